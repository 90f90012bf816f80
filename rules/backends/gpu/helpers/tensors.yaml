# yaml-language-server: $schema=../../../schema/helpers.schema.json
floats: "[FLOAT32, FLOAT16]"

# The Analyzer knows a constant only by its bytes in the FlatBuffer.
"fixed(t: Tensor)": t.constant && (delegate || (!t.detached && t.elements > 0))

# It takes an operand of a type that is newer than itself for an omitted one.
"typeKnown(t: Tensor)": delegate || int(t.type) <= int(BFLOAT16)

# The checks count operands, and mostly do not ask which of them is the constant one.
runtimeInputs: size(inputs.filter(t, t.present && !fixed(t) && typeKnown(t)))
constantInputs: size(inputs.filter(t, t.present && fixed(t)))

# A folded DEQUANTIZE is skipped, so its consumers see the float16 constant behind it.
"typeSeen(t: Tensor)": "t.constant && !t.stored ? FLOAT16 : t.type"

# Only tensors in the runtime's arena have their type checked.
"inArena(t: Tensor)": >-
  t.present && !(t.constant || t.variable || t.precomputed || (t.isInput && t.type == STRING))
"computable(t: Tensor)": "!inArena(t) || t.type in floats || (target.quantized && t.type in quant8)"

# Whether the graph builder can turn a tensor into float32 weights.
"readable(t: Tensor)": >-
  (t.constant || t.precomputed)
  && (t.type in floats || (!t.sparse && t.type in [INT8, UINT8, INT32] && size(t.scales) > 0))

# The builder gives every tensor a batch, a height, a width and channels. The first dimension is always the batch.
"height(t: Tensor)": "t.rank == 4 ? t.dim(1) : 1"
"width(t: Tensor)": "t.rank >= 3 ? t.dim(-2) : 1"
"channels(t: Tensor)": "t.rank >= 2 ? t.dim(-1) : 1"
"isVector(t: Tensor)": t.rank > 0 && t.elements == t.dim(-1)

"readOnce(t: Tensor)": size(t.consumers) == 1 && size(t.consumers[0].inputs.filter(i, i.present && i == t)) == 1

"computed(tensors: list<Tensor>)": tensors.filter(t, t.present && !t.constant)
"allDiffer(tensors: list<Tensor>)": size(distinct(tensors.map(t, t.index))) == size(tensors)
"asImage(shape: list<int>)": >-
  size(shape) == 0 ? [1, 1, 1, 1] : [shape[0]] + range(4 - size(shape)).map(i, 1) + slice(shape, 1, size(shape))
