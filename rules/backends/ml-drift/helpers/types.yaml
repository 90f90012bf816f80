# yaml-language-server: $schema=../../../schema/helpers.schema.json
movesData: >-
  node.op in [BITCAST, CAST, CONCATENATION, DYNAMIC_UPDATE_SLICE, GATHER, PACK, PAD, PADV2, RESHAPE, REVERSE_V2, SELECT,
    SELECT_V2, SLICE, STRIDED_SLICE, TRANSPOSE, STABLEHLO_BROADCAST_IN_DIM]
compares: node.op in [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
takesIntegers: >-
  node.op in [ABS, ADD, ATAN2, COS, DIV, FLOOR_DIV, FLOOR_MOD, MAXIMUM, MINIMUM, MUL, NEG, REDUCE_MAX, REDUCE_MIN,
    REDUCE_PROD, RIGHT_SHIFT, SIGN, SIN, SUB, SUM, TILE, STABLEHLO_CLAMP, STABLEHLO_REMAINDER, STABLEHLO_SHIFT_LEFT]
takesBfloat16: >-
  node.op in [ABS, ADD, ATAN2, CEIL, CONV_2D, COS, DIV, EXP, FLOOR, LOG, LOGISTIC, MAXIMUM, MINIMUM, MUL, NEG, POW, ROUND,
    RSQRT, SIGN, SIN, SQRT, SUB, TANH, STABLEHLO_CBRT, STABLEHLO_CLAMP]
isLogical: node.op in [LOGICAL_AND, LOGICAL_OR, LOGICAL_NOT]
integerComposites: '["odml.rope", "odml.cache_update", "odml.runtime_bmm", "odml.sdpa_transposed"]'
reducesBools: node.op in [REDUCE_ALL, REDUCE_ANY]

# What inputs and outputs alike may be.
"commonType(type: TensorType)": >-
  type in [FLOAT32, FLOAT16, INT8, UINT8]
  || (type in [INT16, INT32] && (takesIntegers || movesData))
  || (type in [UINT16, UINT32, BOOL] && movesData)
  || (type == BFLOAT16 && (takesBfloat16 || movesData))
"inputType(type: TensorType)": >-
  reducesBools ? type == BOOL
  : isLogical ? type in [BOOL, INT8, INT16, INT32]
  : commonType(type) || type in [BOOL, INT4, INT2] || (compares && type in integers)
    || (type == INT32 && (node.op in [EMBEDDING_LOOKUP, ONE_HOT] || node.op == ARG_MAX && since23))
    || (type == INT32 && node.op == STABLEHLO_COMPOSITE && node.options.name in integerComposites)
"outputType(type: TensorType)": >-
  reducesBools ? type == BOOL
  : isLogical ? type in [BOOL, INT8, INT16, INT32]
  : node.op == ARG_MAX ? type == INT32
  : commonType(type) || (compares && type == BOOL) || (type == INT32 && node.op == TOPK_V2)
    || (since24 && type in [INT4, INT2])
