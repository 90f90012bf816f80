# yaml-language-server: $schema=../../../schema/rewrites.schema.json
# Helpers of the rewrites beside this file, and of every pack's own. The files are tried in the order of their names.
define:
  "ones(count: int)": range(count).map(i, 1)
  "padded(shape: list<int>, rank: int)": ones(rank - size(shape)) + shape
  "withItem(items: list<int>, at: int, item: int)": "range(size(items)).map(i, i == at ? item : items[i])"
  "permuted(items: list<int>, order: list<int>)": order.map(i, items[i])
  "positionIn(rising: list<int>, item: int)": size(rising.filter(each, each < item))
  "longAxes(shape: list<int>)": range(size(shape)).filter(i, shape[i] != 1)

  # The shape as [1, before, size, after] about one axis, or as [1, 1, before, size] about the last
  "about(shape: list<int>, axis: int)": >-
    axis == size(shape) - 1
    ? [1, 1, product(slice(shape, 0, axis)), shape[axis]]
    : [1, product(slice(shape, 0, axis)), shape[axis], product(slice(shape, axis + 1, size(shape)))]
  "axisAbout(rank: int, axis: int)": "axis == rank - 1 ? 3 : 2"

  # Above rank 4, an op works on runs of neighbouring axes that it treats alike, as `kinds` tells. Axes of size 1 join
  # any run. This gives the first axis of each run.
  "runs(shape: list<int>, kinds: list<int>)": >-
    size(shape) <= 4 ? range(size(shape)) : cel.bind(long, longAxes(shape),
      range(size(long)).filter(k, k == 0 || kinds[long[k]] != kinds[long[k - 1]]).map(k, long[k]))
  # The shape at rank 4, with one axis for each run
  "joined(shape: list<int>, starts: list<int>)": >-
    padded(range(size(starts)).map(k, product(slice(shape, starts[k], (starts + [size(shape)])[k + 1]))), 4)
  # A value for each axis as one for each run, after zeros up to rank 4
  "perRun(items: list<int>, starts: list<int>)": range(4 - size(starts)).map(i, 0) + permuted(items, starts)
  # Kinds by which an axis that the op changes is a run of its own
  "changedAxes(a: list<int>, b: list<int>)": "range(size(a)).map(i, a[i] == b[i] ? -1 : i)"
  # Kinds by which an axis of the output tells which inputs are broadcast along it
  broadcastKinds: >-
    range(outputs[0].rank).map(i, sum(range(size(inputs)).map(k,
      padded(inputs[k].shape, outputs[0].rank)[i] == 1 ? pow(2, k) : 0)))

  "batchOf(t: Tensor)": product(slice(t.shape, 0, t.rank - 2))
  "isFloat(t: Tensor)": t.type == FLOAT32
  "isPlain(t: Tensor)": t.quantization == UNQUANTIZED
  "alike(a: Tensor, b: Tensor)": a.type == b.type && a.scales == b.scales && a.zeroPoints == b.zeroPoints
  # A float constant of one element. Weights in float16 are read through their DEQUANTIZE.
  "scalarOf(t: Tensor)": >-
    t.elements != 1 ? undecided
    : t.stored ? t.floats[0]
    : t.producer.op == DEQUANTIZE ? t.producer.inputs[0].floats[0] : undecided
  infinity: float(pow(10.0, 400.0))
  "isFinite(x: float)": abs(double(x)) < 1e39
  "isRising(items: list<int>)": range(1, size(items)).all(i, items[i - 1] < items[i])
