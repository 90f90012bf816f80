# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RELU, RELU6, RELU_N1_TO_1, LOGISTIC, TANH]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: { op: { RELU_N1_TO_1: RELU1 } }
  examples:
    - { input: "INT8[1,8] q(0.1, -128)", version: 2, expect: supported }
    - { input: "INT16[1,8] q(0.1, 0)", expect: unsupported, rule: types }

- ops: [HARD_SWISH]
  source: validation
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: same

- ops: [PRELU]
  source: validation
  maxVersion: 1
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: { op: same, inputs: [{ each: inputs, as: ranked }] }

- ops: [LEAKY_RELU]
  source: validation
  maxVersion: 1
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map:
    op: PRELU
    inputs:
      - { tensor: input, as: ranked }
      # A quantized slope is the value 1 at a scale of alpha.
      - cases:
          - { when: input.type == FLOAT32, TENSOR_FLOAT32: "[options.alpha]" }
          - { when: input.type == INT8, TENSOR_QUANT8_ASYMM_SIGNED: "[1]", scale: options.alpha }
          - { TENSOR_QUANT8_ASYMM: "[1]", scale: options.alpha }

- ops: [SOFTMAX]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  require:
    float-output:
      types:
        - { output: FLOAT32 }
      says: The output is float32.
      advice: keep-float
    rank:
      check: input.rank <= 4
      says: The input has at most 4 dimensions.
      advice: rank
  map: { op: same, inputs: [input, FLOAT32: options.beta] }
  examples:
    - { input: "FLOAT32[1,10]", options: { beta: 1 }, expect: supported }
    - { input: "UINT8[1,10] q(0.00390625, 0)", expect: unsupported, rule: float-output }

- ops: [L2_NORMALIZATION]
  source: validation
  maxVersion: 2
  require:
    no-activation:
      check: options.fused_activation_function == NONE
      says: There is no fused activation.
      advice: fused-activation
  map: same
