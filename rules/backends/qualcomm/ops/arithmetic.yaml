# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: all
  source: graph
  require:
    tensor-types:
      check: operands.all(t, convertible(t))
      says: Each tensor holds bools, integers other than uint4, or float16, float32 or float64, and is not quantized in blocks.
      fix: Quantize per channel, not in blocks. Keep strings and complex numbers out of the model.

- ops: [CAST, DEQUANTIZE, QUANTIZE]
  source: graph
  examples:
    - { input: "INT32[4]", output: "FLOAT32[4]", expect: supported }
    - { input: "BFLOAT16[4]", output: "FLOAT32[4]", expect: unsupported, rule: tensor-types }

# The plugin's builders for these refuse nothing.
- source: graph
  ops:
    [
      ADD, SUB, MUL, DIV, FLOOR_DIV, FLOOR_MOD, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE,
      ABS, CEIL, COS, EXP, FLOOR, LOG, NEG, ROUND, RSQRT, SIGN, SIN, SQRT, SQUARE,
      ELU, GELU, HARD_SWISH, LOGISTIC, PRELU, RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, TANH,
      SOFTMAX, LOG_SOFTMAX, L2_NORMALIZATION,
      EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL,
      LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, SELECT, SELECT_V2,
      BATCH_MATMUL, CONV_3D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV,
      AVERAGE_POOL_2D, L2_POOL_2D, MAX_POOL_2D, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR,
      CONCATENATION, DEPTH_TO_SPACE, GATHER_ND, PACK, RESHAPE, SPACE_TO_DEPTH, UNPACK,
    ]

- ops: [composite:odml.rms_norm, composite:odml.group_norm, composite:odml.l2_norm]
  source: graph
  attributes: { epsilon: float }
  require:
    epsilon:
      effect: wrong-results
      check: has(options.epsilon)
      says: The composite's attributes give an epsilon. Otherwise the plugin takes 0, or crashes if there are none at all.
      fix: Give the composite an epsilon attribute.
  examples:
    - { inputs: ["FLOAT32[1,8]", "const FLOAT32[8]"], expect: supported, rule: epsilon }

- source: activations
  ops:
    [
      ADD, SUB, MUL, DIV, CONCATENATION, FULLY_CONNECTED, CONV_2D, CONV_3D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV,
      AVERAGE_POOL_2D, L2_POOL_2D, MAX_POOL_2D,
    ]
  require:
    activation:
      effect: aborts-setup
      check: options.fused_activation_function != SIGN_BIT
      says: The fused activation is not SIGN_BIT, for which the plugin leaves the output unwritten.
      advice: fused-activation
  examples:
    - { lhs: "FLOAT32[4]", rhs: "FLOAT32[4]", options: { fused_activation_function: SIGN_BIT }, expect: supported, rule: activation }

- ops: [CONV_2D, FULLY_CONNECTED]
  source: [conv2d, fully-connected]
  require:
    bias-range:
      when: bias.present && bias.stored && bias.type == INT64
      check: bias.values.all(v, v >= -2147483648 && v <= 2147483647)
      says: An int64 bias fits int32, to which the plugin converts it.
      fix: Quantize this layer's activations to 8 bits, or keep it in float.
  examples:
    - op: FULLY_CONNECTED
      input: "INT16[1,4] q(0.5, 0)"
      filter: "const INT8[1,4] q(0.5, 0)"
      bias: "const INT64[1] q(0.25, 0) = [3000000000]"
      expect: unsupported
      rule: bias-range

- ops: [LEAKY_RELU]
  source: leaky-relu
  require:
    slope-type:
      check: "fixedPoint(input) || input.quantization == UNQUANTIZED && input.type in [FLOAT32, INT32, UINT32]"
      says: The input is float32, a 32-bit integer, or quantized per tensor to 8 or 16 bits.
      advice: no-float16
  examples:
    - { input: "FLOAT16[4]", expect: unsupported, rule: slope-type }

- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ALL, REDUCE_ANY]
  source: reduce
  require:
    axis:
      check: storedInt32(axis) && axis.rank <= 1
      says: The axes are a constant int32 scalar or list.
      advice: computed-shape
  examples:
    - { input: "FLOAT32[2,4]", axis: "const INT32[] = [1]", output: "FLOAT32[2]", expect: supported }
    - { input: "FLOAT32[2,4]", axis: "INT32[1]", output: "FLOAT32[2]", expect: unsupported, rule: axis }

- ops: [ARG_MAX, ARG_MIN]
  source: arg-min-max
  require:
    axis: { check: storedIndex(axis), says: The axis is a constant., advice: computed-shape }
  examples:
    - { input: "FLOAT32[2,4]", axis: "INT32[1]", output: "INT32[2]", expect: unsupported, rule: axis }

- ops: [CUMSUM]
  source: cumsum
  require:
    axis: { check: storedInt32(axis), says: The axis is an int32 constant., advice: computed-shape }
  examples:
    - { input: "FLOAT32[2,4]", axis: "INT32[]", expect: unsupported, rule: axis }

- ops: [TOPK_V2]
  source: graph
  require:
    k:
      check: storedScalar(k) && k.type in [INT32, UINT32]
      says: The number of results is a 32-bit constant.
      advice: computed-shape
  examples:
    - { input: "FLOAT32[1,8]", k: "INT32[]", expect: unsupported, rule: k }
