# yaml-language-server: $schema=../../../schema/helpers.schema.json
"quant8(t: Tensor)": t.type in [INT8, UINT8]
"nonEmpty(t: Tensor)": t.shape.all(d, d > 0)
"ranked(t: Tensor, low: int, high: int)": t.rank >= low && t.rank <= high && nonEmpty(t)
"perTensor(t: Tensor)": t.quantization == PER_TENSOR && t.channelAxis == 0
"indexVector(t: Tensor)": t.stored && t.rank == 1
"distinctAxes(axes: list<int>, rank: int)": size(distinct(axes.map(a, (a + rank) % rank))) == size(axes)
"normal(x: float)": abs(x) >= 1.17549435e-38 && abs(x) <= 3.40282346e38
# 0 / 0 slips through the delegate's comparisons.
"ratioFits(from: float, to: float, least: float)": "to == 0.0 ? from == 0.0 : from / to >= least && from / to < 256.0"

# What the library accepts as a tensor's scales and zero points
"usableScales(t: Tensor)": size(t.scales) > 0 && t.scales.all(s, s > 0.0 && normal(s))
"zeroPointFits(t: Tensor)": >-
  t.type == UINT8 ? t.zeroPoint >= 0 && t.zeroPoint <= 255 : t.zeroPoint >= -128 && t.zeroPoint <= 127
"validWeights(t: Tensor)": >-
  usableScales(t) && zeroPointFits(t)
  && (t.quantization == PER_TENSOR || (litert ? t.zeroPoints[0] == 0 : t.zeroPoints[0] >= -128
  && t.zeroPoints[0] <= 127))

# Weights have one scale, or, unless they are uint8, one for each slice along `axis`.
"scaledAlong(t: Tensor, axis: int)": >-
  t.type == UINT8 ? perTensor(t) : t.quantization == PER_TENSOR || t.quantization == PER_CHANNEL
  && t.channelAxis == axis

"densifies(n: Node)": >-
  n.op == DENSIFY && n.inputs[0].stored && n.inputs[0].sparse
  && n.inputs[0].type in [FLOAT32, FLOAT16, INT8] && n.outputs[0].type == n.inputs[0].type
"packedWeights(t: Tensor)": >-
  (t.stored && !t.sparse || t.producer.present && densifies(t.producer))
  && (t.type == FLOAT16 || t.type == INT8 && t.quantization != UNQUANTIZED)
"unpacksWeights(n: Node)": >-
  densifies(n) || n.op == DEQUANTIZE && packedWeights(n.inputs[0]) && n.outputs[0].type == FLOAT32

# The delegate skips a folded DEQUANTIZE of float16 data that serves only as weights, and passes the float16 data on.
"staysHalf(t: Tensor)": >-
  t.constant && t.producer.present && t.producer.op == DEQUANTIZE && t.producer.inputs[0].type == FLOAT16
  && t.consumers.all(n, n.op in [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED] && n.inputs[0] != t)
"passedType(t: Tensor)": "staysHalf(t) ? FLOAT16 : t.type"

# Whether a transposed convolution's sizes along one axis can be had with the library's paddings
"upsamples(same: bool, from: int, to: int, kernel: int, stride: int)": >-
  same ? (to + stride - 1) / stride == from && kernel >= stride : kernel <= to

"expertWeights(t: Tensor, kind: string, count: int)": >-
  kind == "int4" && t.type == INT8 ? t.elements == (count + 1) / 2
  : t.elements == count && t.type == (kind == "fp32" ? FLOAT32 : kind == "int8" ? INT8 : INT4)
"expertScales(t: Tensor, rows: int, inBlocks: bool)": >-
  t.stored && t.type == FLOAT32 && (inBlocks ? t.elements > 0 && t.elements % rows == 0 : t.elements == rows)
