# yaml-language-server: $schema=../../rules/schema/config.schema.json
format: 1
models: ../models/classifier.tflite
targets: [xnnpack, "neuron:runtime=7"]
budgets:
  - { targets: xnnpack, minDelegated: 90% }
  - { targets: neuron, maxPartitions: 4, allowFallback: [GELU, REDUCE_MAX, SOFTMAX] }
