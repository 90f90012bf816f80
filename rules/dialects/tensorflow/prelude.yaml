# Helpers that every pack of this dialect can call. A pack's own helper of the same name takes the place of one here.

# The node's inputs and outputs
operands: (inputs + outputs).filter(t, t.present)
# An axis or index, of which a negative one counts from the end
"fromStart(axis: int, rank: int)": "axis < 0 ? axis + rank : axis"
# How many dimensions are known only when the graph runs
"unknownDims(t: Tensor)": size(t.signature.filter(d, d < 0))
"fixedShape(t: Tensor)": t.signature.all(d, d >= 0)
