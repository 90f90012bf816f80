# Helpers that every pack of this dialect can call. A pack's own helper of the same name takes the place of one here.

# The node's inputs and outputs, without the omitted ones
operands: (inputs + outputs).filter(t, t.present)
quant8: "[UINT8, INT8]"
# An axis or index, of which a negative one counts from the end
"fromStart(axis: int, rank: int)": "axis < 0 ? axis + rank : axis"
"sameQuantization(a: Tensor, b: Tensor)": a.scale == b.scale && a.zeroPoint == b.zeroPoint
# The zeros before the first row or column. SAME pads nothing around a 1x1 filter.
"leadingPad(same: bool, extent: int, taps: int, stride: int, dilation: int)": >-
  same ? max(0, (extent - 1) / stride * stride + (taps - 1) * dilation + 1 - extent) / 2 : 0
# Whether an int8 or int16 tensor can hold nothing that the activation would clamp, so that a kernel may as well skip it
"clampsNothing(activation: ActivationFunctionType, t: Tensor)": >-
  cel.bind(top, t.type == INT8 ? 127 : 32767,
  activation == RELU ? t.zeroPoint < -top
  : activation == RELU6 ? t.zeroPoint < -top && t.zeroPoint + round(6.0 / t.scale) >= top
  : activation != RELU_N1_TO_1 || t.zeroPoint + round(-1.0 / t.scale) < -top && t.zeroPoint + round(1.0 / t.scale) >= top)
