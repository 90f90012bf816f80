# yaml-language-server: $schema=../../../schema/helpers.schema.json
signed: "[INT8, INT16]"
# Unlike the full runtime, TFLite Micro gives a per-channel tensor the parameters of its first channel.
"affine(t: Tensor)": size(t.scales) > 0 && size(t.zeroPoints) > 0
"scaleOf(t: Tensor)": "affine(t) ? t.scales[0] : float(0)"
"zeroOf(t: Tensor)": "affine(t) ? t.zeroPoints[0] : 0"
"sameQuantization(a: Tensor, b: Tensor)": scaleOf(a) == scaleOf(b) && zeroOf(a) == zeroOf(b)
"zeroFitsInt8(t: Tensor)": zeroOf(t) >= -128 && zeroOf(t) <= 127
"near(scale: float, wanted: double)": abs(double(scale) - wanted) <= 0.001 * wanted
# Sums are computed at twice the widest input scale with `headroom` extra bits, and may only be scaled down from there.
"sumFits(widest: float, result: Tensor, headroom: double)": 2.0 * double(widest) < headroom * double(scaleOf(result))
"perChannel(t: Tensor)": affine(t) && size(t.scales) > 1
"biasTypes(x: Tensor)": >-
  x.type == FLOAT32 ? [FLOAT32] : x.type == INT8 ? [INT32]
  : node.op == DEPTHWISE_CONV_2D ? [INT64] : node.op == TRANSPOSE_CONV ? [INT64, INT16] : [INT64, INT32]
