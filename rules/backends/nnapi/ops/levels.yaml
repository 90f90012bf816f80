# yaml-language-server: $schema=../../../schema/ops.schema.json
# The level from which the delegate takes each op. Those not listed here need only API level 27.
- ops:
    [
      DIV,
      SUB,
      SQUARED_DIFFERENCE,
      MEAN,
      PAD,
      PADV2,
      SQUEEZE,
      STRIDED_SLICE,
      TRANSPOSE,
      SPACE_TO_BATCH_ND,
      BATCH_TO_SPACE_ND,
      SVDF,
      LSTM,
    ]
  source: delegate
  require:
    level:
      check: target.sdk >= 28
      says: The API level is at least 28 (Android 9).
      advice: newer-target

- ops:
    [
      ABS,
      EXP,
      LOG,
      POW,
      NEG,
      SQRT,
      RSQRT,
      SIN,
      COS,
      MAXIMUM,
      MINIMUM,
      PRELU,
      LEAKY_RELU,
      LOG_SOFTMAX,
      CAST,
      QUANTIZE,
      EQUAL,
      NOT_EQUAL,
      LESS,
      LESS_EQUAL,
      GREATER,
      GREATER_EQUAL,
      LOGICAL_AND,
      LOGICAL_OR,
      LOGICAL_NOT,
      SELECT,
      ARG_MAX,
      ARG_MIN,
      TOPK_V2,
      SUM,
      REDUCE_ANY,
      REDUCE_MAX,
      REDUCE_MIN,
      REDUCE_PROD,
      TRANSPOSE_CONV,
      RESIZE_NEAREST_NEIGHBOR,
      EXPAND_DIMS,
      GATHER,
      SLICE,
      SPLIT,
      TILE,
      UNIDIRECTIONAL_SEQUENCE_RNN,
      UNIDIRECTIONAL_SEQUENCE_LSTM,
      BIDIRECTIONAL_SEQUENCE_LSTM,
    ]
  source: delegate
  require:
    level:
      check: target.sdk >= 29
      says: The API level is at least 29 (Android 10).
      advice: newer-target
  examples:
    - { input: "FLOAT32[4]", target: { sdk: 28 }, expect: unsupported, rule: level }
    - { input: "FLOAT32[4]", target: { sdk: 29 }, expect: supported }

- ops: [DENSIFY, ELU, FILL, PACK, UNPACK, SPLIT_V]
  source: delegate
  require:
    level:
      check: target.sdk >= 30
      says: The API level is at least 30 (Android 11).
      advice: newer-target

- ops: [BATCH_MATMUL]
  source: delegate
  require:
    level:
      check: target.sdk >= level6
      says: The device has feature level 6 (sdk=1000006).
      advice: matmul

- ops: [MIRROR_PAD, REVERSE_V2]
  source: delegate
  require:
    level:
      check: target.sdk >= level7
      says: The device has feature level 7 (sdk=1000007).
      advice: newer-target
