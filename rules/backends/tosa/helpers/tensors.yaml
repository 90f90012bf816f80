# yaml-language-server: $schema=../../../schema/helpers.schema.json
floatTypes: "[FLOAT32, FLOAT16, BFLOAT16, FLOAT64]"
unsignedTypes: "[UINT8, UINT16, UINT32]"
integerTypes: "[INT4, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64]"
"floating(t: Tensor)": t.type in floatTypes

# The current converter makes a plain unsigned activation signed by quantizing it with scale 1. Constants stay plain.
"quantized(t: Tensor)": t.quantization != UNQUANTIZED || (!legacy && t.type in unsignedTypes && !t.stored)
"plainConstant(t: Tensor)": t.stored && t.type in [INT32, INT64]
"quantizedSplat(t: Tensor)": t.stored && quantized(t) && min(t.values) == max(t.values)
"eightBit(t: Tensor)": quantized(t) && t.type in [INT8, UINT8]
"sameElements(a: Tensor, b: Tensor)": a.type == b.type && a.scales == b.scales && a.zeroPoints == b.zeroPoints
"madeSigned(t: Tensor)": quantized(t) && t.type in unsignedTypes && t.quantization != PER_CHANNEL
"offCentre(t: Tensor)": "t.zeroPoints.exists(z, z != (t.type == UINT8 ? 128 : 0))"
# RELU6 leaves 8 bits alone if 6 rounds to their last step or beyond: the 255th, which begins at 254.5.
"clampsNothing(t: Tensor)": >-
  eightBit(t) && t.zeroPoint == (t.type == UINT8 ? 0 : -128)
  && (options.fused_activation_function == RELU || (options.fused_activation_function == RELU6 && 254.5 * t.scale <= 6.0))

# The converter reads the shape signature, where the runtime reads the shape.
"resizable(t: Tensor)": size(t.signature.filter(d, d < 0))
"fixed(t: Tensor)": resizable(t) == 0
"flat(t: Tensor)": size(t.signature.filter(d, d != 1)) <= 1
"unranked(t: Tensor)": t.rank == 0 && !t.hasRank && !t.stored
"axisOf(axis: int, t: Tensor)": "axis < 0 ? axis + t.rank : axis"

# The converter may or may not fold what the runtime computes while it prepares the graph.
"known(t: Tensor)": t.stored || (t.precomputed && undecided)

# TensorFlow 2.17.0 cuts int64 constants to 48 bits, after which they match no other int64 tensor.
"truncated(t: Tensor)": legacy && t.stored && t.type == INT64

# Whether the node changes nothing and is removed before the unsigned tensors are rewritten.
sameShape: fixed(inputs[0]) && inputs[0].signature == outputs[0].signature
"passesThrough(t: Tensor)": (t.isInput || t.stored) && outputs[0].isOutput && madeSigned(outputs[0])

# One bound of a strided slice on axis i, counted from the start of the axis.
"sliceBound(bounds: Tensor, mask: int, i: int, whole: int)": >-
  i >= bounds.elements || bit(mask, i) ? whole
  : bounds.values[i] < 0 ? bounds.values[i] + inputs[0].dim(i) : bounds.values[i]

# Whether two shapes agree wherever both give a size
"compatible(a: list<int>, b: list<int>)": size(a) == size(b) && range(size(a)).all(i, a[i] < 0 || b[i] < 0 || a[i] == b[i])
"sizeFromEnd(t: Tensor, i: int)": "i < t.rank ? t.signature[t.rank - 1 - i] : 1"
