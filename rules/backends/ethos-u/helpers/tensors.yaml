# yaml-language-server: $schema=../../../schema/helpers.schema.json
# The inputs that Vela treats as data, as opposed to weights and parameters. EXPAND_DIMS's axis is among them.
dataInputs: >-
  (node.op in [SPLIT, ASSIGN_VARIABLE] ? slice(inputs, 1, 2)
  : node.op == TRANSPOSE_CONV ? slice(inputs, 2, 3)
  : node.op == SCATTER_ND ? slice(inputs, 0, 2)
  : node.op == READ_VARIABLE ? slice(inputs, 0, 0)
  : node.op in [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, UNIDIRECTIONAL_SEQUENCE_LSTM, PRELU, MEAN, SUM, REDUCE_MAX,
  REDUCE_MIN, REDUCE_ANY, REDUCE_ALL, ARG_MAX, PAD, PADV2, MIRROR_PAD, RESHAPE, RESIZE_BILINEAR,
  RESIZE_NEAREST_NEIGHBOR, REVERSE_V2, SLICE, STRIDED_SLICE, SPLIT_V, TILE, TRANSPOSE] ? slice(inputs, 0, 1)
  : inputs).filter(t, t.present)
featureMaps: dataInputs + outputs
operands: inputs.filter(t, t.present) + outputs + node.intermediates

# Vela reads the signature, sets a resizable first dimension to 1, and gives a constant scalar one dimension.
"dims(t: Tensor)": >-
  size(t.signature) == 0 ? [1]
  : t.signature[0] == -1 ? [1] + slice(t.signature, 1, size(t.signature)) : t.signature
"dims4(t: Tensor)": range(max(0, 4 - size(dims(t)))).map(i, 1) + dims(t)
"fixed(t: Tensor)": range(1, max(1, size(t.signature))).all(i, t.signature[i] >= 0)
"declared(t: Tensor)": size(t.signature) > 0 || t.stored
# Some elementwise ops pass their inputs' shape on to an output that has none.
"shaped(t: Tensor)": >-
  declared(t) || t.producer.present && t.producer.inputs.all(x, x.present && declared(x)) &&
  t.producer.op in [ABS, GELU, ELU, LEAKY_RELU, LOGICAL_NOT, NEG, QUANTIZE, ADD, SUB, MUL, DIV, MINIMUM, MAXIMUM,
  LOGICAL_AND, LOGICAL_OR, EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL]

"integer(t: Tensor)": t.type in [INT8, UINT8, INT16, INT32, INT64]
"narrow(t: Tensor)": t.type in [INT8, UINT8, INT16]
"quantized(t: Tensor)": size(t.scales) > 0 && size(t.zeroPoints) > 0
"oneScale(t: Tensor)": size(t.scales) <= 1 && size(t.zeroPoints) <= 1
"sameQuantization(a: Tensor, b: Tensor)": >-
  a.scales == b.scales && a.zeroPoints == b.zeroPoints && a.channelAxis == b.channelAxis

"readableZeroPoint(t: Tensor)": >-
  t.zeroPoints.all(z, u55 ? (t.type == INT32 ? z == 0 : t.type != UINT8 || z >= 0)
  : t.type == INT8 ? z >= -128 && z <= 127 : t.type == UINT8 ? z >= 0 && z <= 255 : z == 0)
"writableZeroPoint(t: Tensor)": >-
  u55 ? readableZeroPoint(t)
  : t.zeroPoints.all(z, t.type in [UINT8, BOOL] ? z >= 0 && z <= 255 || z == 32768 : z >= -128 && z <= 127)

"powerOfTwo(n: int)": n > 0 && bitAnd(n, n - 1) == 0
