# yaml-language-server: $schema=../../../schema/helpers.schema.json
# Whether SAME padding adds anything along one axis.
"padsAxis(extent: int, stride: int, window: int)": "window > (extent % stride == 0 ? stride : extent % stride)"
"padsImage(x: Tensor, strideH: int, strideW: int, height: int, width: int)": >-
  padsAxis(x.dim(-3), strideH, height) || padsAxis(x.dim(-2), strideW, width)
# A stride does not count along an axis that has one output.
"shortStrides(y: Tensor, strideH: int, strideW: int)": >-
  (strideH <= 3 || y.dim(-3) == 1) && (strideW <= 3 || y.dim(-2) == 1)

"weightSumLimit(x: Tensor)": "u85 && !(x.type in [INT8, UINT8]) ? 127 * 16777216 : 127 * 65536"
"weightZero(w: Tensor, channel: int)": >-
  size(w.zeroPoints) == 0 ? 0 : w.zeroPoints[size(w.zeroPoints) > 1 ? channel : 0]
"fitsBias(b: Tensor)": "b.type != INT64 || max(b.values) < (u85 ? 281474976710656 : 1099511627776)"

# Vela turns SPACE_TO_BATCH_ND, a convolution and BATCH_TO_SPACE_ND back into one dilated convolution. One reshape that
# only moves dimensions of 1 may stand on either side of the convolution.
"onlyMovesOnes(n: Node)": >-
  n.present && n.op in [RESHAPE, SQUEEZE, EXPAND_DIMS] && size(n.inputs[0].consumers) == 1 &&
  size(n.outputs[0].consumers) == 1 && dims(n.inputs[0]).filter(d, d != 1) == dims(n.outputs[0]).filter(d, d != 1)
"before(t: Tensor)": "onlyMovesOnes(t.producer) ? t.producer.inputs[0].producer : t.producer"
"after(t: Tensor)": "onlyMovesOnes(t.consumers[0]) ? t.consumers[0].outputs[0].consumers[0] : t.consumers[0]"
"dilatedConvolution(c: Node)": >-
  c.present && c.op in [CONV_2D, DEPTHWISE_CONV_2D] && c.options.fused_activation_function == NONE &&
  size(c.inputs[0].consumers) == 1 && size(c.outputs[0].consumers) == 1 &&
  cel.bind(first, before(c.inputs[0]), first.present && first.op == SPACE_TO_BATCH_ND && fixed(first.inputs[0])) &&
  cel.bind(last, after(c.outputs[0]), last.op == BATCH_TO_SPACE_ND && fixed(last.outputs[0]))
"plainConvolution(c: Node)": >-
  [c.inputs[0], c.outputs[0]].all(t, narrow(t) && quantized(t)) &&
  readableZeroPoint(c.inputs[0]) && writableZeroPoint(c.outputs[0]) &&
  c.inputs[1].type in [INT8, UINT8] && quantized(c.inputs[1]) &&
  (size(c.inputs) < 3 || !c.inputs[2].present || c.inputs[2].stored && c.inputs[2].type in [INT32, INT64] &&
  fitsBias(c.inputs[2])) &&
  (u85 || c.options.stride_h <= 3 && c.options.stride_w <= 3) &&
  (255 * product(slice(c.inputs[1].shape, 1, c.op == CONV_2D ? 4 : 3)) < weightSumLimit(c.inputs[0]) || undecided)
"widelyDilated(c: Node)": max(c.options.dilation_h_factor, c.options.dilation_w_factor) > 2
