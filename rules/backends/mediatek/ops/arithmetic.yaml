# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ABS, GREATER, HARD_SWISH, LESS, LOGISTIC, MAXIMUM, MINIMUM, PRELU, RELU, RSQRT, SQRT, TANH]
  source: [plugin, builder]
  map: same

- ops: [ADD, SUB, MUL, DIV]
  source: [plugin, builder]
  map: { op: same, inputs: [lhs, rhs, INT32: options.fused_activation_function] }

- ops: [ADD, SUB, MUL, DIV, FULLY_CONNECTED, CONV_2D, DEPTHWISE_CONV_2D, AVERAGE_POOL_2D, MAX_POOL_2D]
  source: options
  require:
    activation:
      effect: driver-decides
      check: options.fused_activation_function in [NONE, RELU, RELU_N1_TO_1, RELU6]
      says: The fused activation is one for which Neuron has a code. The plugin passes any other on unchecked.
      advice: fused-activation
  examples:
    - { lhs: "FLOAT32[4]", rhs: "FLOAT32[4]", options: { fused_activation_function: TANH }, expect: supported, rule: activation }

- ops: [SQUARED_DIFFERENCE]
  source: [plugin, builder]
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs: [lhs, rhs, { use: kernel, with: { name: '"MTKEXT_SQUARED_DIFFERENCE"' } }]

# The plugin always asks for the tanh approximation.
- ops: [GELU]
  source: [plugin, builder]
  map: { op: GELU_V2, inputs: [input, UINT32: 1] }

- ops: [LEAKY_RELU]
  source: [plugin, options]
  map: { op: PRELU, inputs: [input, TENSOR_FLOAT32: "[options.alpha]"] }

- ops: [SOFTMAX]
  source: [plugin, builder]
  map: { op: same, inputs: [input, FLOAT32: options.beta] }

- ops: [MEAN]
  source: [plugin, builder]
  map: { op: same, inputs: [input, axis, INT32: int(options.keep_dims)] }

- ops: [SUM, REDUCE_MAX]
  source: [plugin, options]
  map: { op: { SUM: REDUCE_SUM }, inputs: [input, axis, BOOL: options.keep_dims] }

- ops: [L2_NORMALIZATION, composite:odml.l2_norm]
  source: [plugin, builder]
  map: L2_NORMALIZATION

# The composite's own epsilon gives way to that of float32.
- ops: [composite:odml.rms_norm]
  source: [plugin, rms-norm]
  require:
    scale:
      effect: aborts-setup
      check: size(inputs) >= 2 && inputs[1].rank >= 1
      says: The norm has a scale of at least one dimension, which the plugin reads without checking.
      fix: Give the norm a weight, even if it is all ones.
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs:
      - input
      - TENSOR_INT32: "[input.rank - 1]"
      - tensor: inputs[1]
      - TENSOR_FLOAT32: range(inputs[1].dim(0)).map(i, 0.0)
      - FLOAT32: pow(2.0, -23.0)
      - { use: kernel, with: { name: '"MTKEXT_RMS_NORMALIZATION"' } }
  examples:
    - { inputs: ["FLOAT32[1,8]", "const FLOAT32[8]"], expect: supported }
    - { inputs: ["FLOAT32[1,8]"], expect: supported, rule: scale }
