# yaml-language-server: $schema=../../../schema/ops.schema.json
# The plugin claims these by name, whatever their types and options.
- source: plugin
  ops:
    [
      CONV_2D, CONV_3D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, BATCH_MATMUL,
      AVERAGE_POOL_2D, MAX_POOL_2D, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR,
      ADD, SUB, MUL, DIV, FLOOR_DIV, FLOOR_MOD, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE,
      ABS, COS, EXP, LOG, RSQRT, SIGN, SIN, SQRT, SQUARE,
      GELU, HARD_SWISH, LEAKY_RELU, LOGISTIC, PRELU, RELU, RELU_0_TO_1, SOFTMAX, TANH, L2_NORMALIZATION,
      EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL,
      LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, SELECT, SELECT_V2,
      ARG_MAX, CUMSUM, MEAN, REDUCE_ALL, REDUCE_MAX, SUM,
      BROADCAST_TO, DEPTH_TO_SPACE, EXPAND_DIMS, RESHAPE, REVERSE_V2, TILE, TRANSPOSE,
      CONCATENATION, PACK, SLICE, SPLIT, STRIDED_SLICE, UNPACK, MIRROR_PAD, PAD, PADV2,
      EMBEDDING_LOOKUP, GATHER, GATHER_ND, ONE_HOT, RANGE,
      CAST, DEQUANTIZE, QUANTIZE,
      composite:odml.rms_norm,
    ]

- ops: [TOPK_V2]
  source: plugin
  require:
    k:
      check: k.stored
      says: The number of results is a constant.
      advice: computed-shape
  examples:
    - { input: "FLOAT32[1,8]", k: "const INT32[] = [2]", expect: supported }
    - { input: "FLOAT32[1,8]", k: "INT32[]", expect: unsupported, rule: k }

- ops: all
  source: plugin
  require:
    input-rank:
      check: "!inputs.exists(t, t.present && t.isInput && size(t.shape) > 5)"
      says: The node reads no input of its graph that has more than 5 dimensions.
      fix: Give the input fewer dimensions, and reshape it inside the model.

- ops: [RELU]
  examples:
    - { input: "FLOAT32[1,2,2,2,2]", expect: supported }
    - { input: "FLOAT32[1,2,2,2,2,2]", expect: unsupported, rule: input-rank }
