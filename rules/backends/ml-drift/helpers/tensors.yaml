# yaml-language-server: $schema=../../../schema/helpers.schema.json
floats: "[FLOAT32, FLOAT16]"
integers: "[INT8, INT16, INT32, UINT8, UINT16, UINT32]"

# The checks count operands, and mostly do not ask which of them is the constant one.
runtimeInputs: size(inputs.filter(t, t.present && !t.constant))

# Only tensors in the runtime's arena have their type checked.
"inArena(t: Tensor)": t.present && !(t.constant || t.precomputed || (t.isInput && t.type == STRING))
"hasData(t: Tensor)": t.constant || t.precomputed

# A folded DEQUANTIZE is skipped, so its consumers see the float16 constant behind it.
"typeSeen(t: Tensor)": "t.constant && !t.stored ? FLOAT16 : t.type"

# A quantized tensor of 8 bits or fewer becomes float on the GPU. Any other integer stays one.
"quantized(t: Tensor)": t.type in [INT8, UINT8, INT4] && size(t.scales) > 0
"becomesFloat(t: Tensor)": t.type in floats || quantized(t)
"plainInteger(t: Tensor)": t.type in integers && size(t.scales) == 0
"staysInteger(t: Tensor)": t.type in integers && !quantized(t)
"readableAsFloat(t: Tensor)": hasData(t) && t.type in [FLOAT32, FLOAT16, INT4, INT8, UINT8, INT32]
"oneScale(t: Tensor)": "!(t.type in quant8) || size(t.scales) <= 1"
"int32Data(t: Tensor)": hasData(t) && t.type == INT32
"isVector(t: Tensor)": t.rank > 0 && t.elements == t.dim(-1)

# The GPU gives every tensor a batch, a height, a width and channels. The first dimension is always the batch.
"batch(t: Tensor)": "t.rank > 0 ? t.dim(0) : 1"
"height(t: Tensor)": "t.rank == 4 ? t.dim(1) : 1"
"width(t: Tensor)": "t.rank >= 3 ? t.dim(-2) : 1"
"channels(t: Tensor)": "t.rank >= 2 ? t.dim(-1) : 1"
"layout(t: Tensor)": "[batch(t), height(t), width(t), channels(t)]"

# Broadcasting lines dimensions up from the last. These tell whether the GPU's layouts of an operand and the output do.
"linesUp(t: Tensor, out: Tensor)": t.rank == out.rank || batch(t) == 1
"linesUpFromLast(t: Tensor, out: Tensor)": t.rank < out.rank || out.rank == 4 || batch(t) == 1

# The constant inputs of these types become tensors of the GPU's graph.
"uploadable(t: Tensor)": becomesFloat(t) || t.type in [BOOL, INT32]
"readOnce(t: Tensor)": "!t.isOutput && size(t.consumers) == 1"
repeatsInput: size(distinct(inputs.filter(t, t.present && !t.constant).map(t, t.index))) < runtimeInputs

# Only lookups and matrix products keep their weights quantized.
"bitsOnGpu(t: Tensor)": >-
  node.op in [EMBEDDING_LOOKUP, FULLY_CONNECTED] && t.type in [INT8, INT4, INT2]
  ? (t.type == INT8 ? 8 : t.type == INT4 ? 4 : 2)
  : half && becomesFloat(t) ? 16 : 32

# For a transposed convolution, the GPU uses the formula of an ordinary one.
"samePadAgrees(from: int, kernel: int, stride: int, to: int)": >-
  max(0, kernel - (from - 1) % stride - 1) / 2 == max(0, (from - 1) * stride + kernel - to) / 2

# Of a FULLY_CONNECTED: whether each row of the input is one of the product, and whether the rows stay where they are.
rows: inputs[0].elements / channels(inputs[0])
keepsRows: channels(inputs[0]) == inputs[1].dim(-1)
keepsLayout: slice(layout(inputs[0]), 0, 3) == slice(layout(outputs[0]), 0, 3)

"matrices(t: Tensor)": product(slice(t.shape, 0, t.rank - 2))
"isChannelWeights(t: Tensor, x: Tensor)": readableAsFloat(t) && isVector(t) && t.elements == channels(x)
"isSmallPower(t: Tensor)": t.stored && t.type == FLOAT32 && t.elements == 1 && t.floats[0] in [2.0, 3.0]
