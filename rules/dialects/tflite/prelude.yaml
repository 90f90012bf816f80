# Helpers that every pack of this dialect can call. A pack's own helper of the same name takes the place of one here.

# The node's inputs and outputs, without the omitted ones
operands: (inputs + outputs).filter(t, t.present)
quant8: "[UINT8, INT8]"
# An axis or index, of which a negative one counts from the end
"fromStart(axis: int, rank: int)": "axis < 0 ? axis + rank : axis"
"sameQuantization(a: Tensor, b: Tensor)": a.scale == b.scale && a.zeroPoint == b.zeroPoint
