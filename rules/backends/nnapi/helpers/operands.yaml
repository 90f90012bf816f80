# yaml-language-server: $schema=../../../schema/helpers.schema.json
# What the mappings need to know to declare an operand.

# NNAPI refuses an 8-bit operand whose scale is 0.
"validScale(t: Tensor)": "t.scale != 0.0 ? t.scale : 1.0"
"plainInt8(t: Tensor)": t.type == INT8 && size(t.scales) <= 1

# A float16 input is widened to float32 if it, or an input before it, is a float16 constant.
"widened(t: Tensor)": >-
  t.type == FLOAT16 && range(size(inputs)).exists(i, inputs[i].present && inputs[i] == t
    && slice(inputs, 0, i + 1).exists(x, x.present && x.type == FLOAT16 && x.constant))

# Before API level 30 there is no signed 8-bit activation, so most ops get int8 shifted up into uint8.
shiftsInt8: >-
  target.sdk < 30 && (
    node.op in [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
      ? inputs[0].type == INT8 && inputs[1].type in quant8 && size(inputs[1].scales) > 0
      : node.op == SELECT ? inputs[1].type == INT8
      : node.op == TRANSPOSE_CONV ? node.subgraph.tensors[2].type == INT8
      : node.op in shiftedOps && inputs[0].type == INT8)
shiftedOps: >-
  [ADD, ARG_MAX, ARG_MIN, AVERAGE_POOL_2D, BATCH_TO_SPACE_ND, CONCATENATION, DEPTH_TO_SPACE, EQUAL, EXPAND_DIMS, GATHER,
  GREATER, GREATER_EQUAL, HARD_SWISH, L2_NORMALIZATION, LEAKY_RELU, LESS, LESS_EQUAL, LOGISTIC, MAXIMUM, MAX_POOL_2D,
  MEAN, MINIMUM, MUL, NOT_EQUAL, PAD, PADV2, PRELU, REDUCE_MAX, REDUCE_MIN, RELU, RELU_N1_TO_1, RELU6, RESHAPE,
  RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, SLICE, SOFTMAX, SPACE_TO_BATCH_ND, SPACE_TO_DEPTH, STRIDED_SLICE, SUB, TANH,
  TILE, TOPK_V2, TRANSPOSE]

# Each part's size along a SPLIT_V's axis. A size of -1 stands for whatever the others leave.
"splitSizes(whole: int, sizes: list<int>)": "sizes.map(s, s == -1 ? whole - sum(sizes.filter(n, n != -1)) : s)"

# The uint8 zero point of a temporary whose values span low to high.
"zeroPointOf(low: float, high: float)": "low > 0.0 ? 0 : high < 0.0 ? 255 : int(-low / ((high - low) / 255.0))"

# Whether a node's output is only ever the filter of a CONV_2D, which is where the delegate unpacks sparse weights.
"onlyFilter(t: Tensor)": "!t.isOutput && t.consumers.all(n, n.op == CONV_2D && n.inputs[1] == t)"
"densified(t: Tensor)": t.producer.present && t.producer.op == DENSIFY && t.producer.inputs[0].constant
