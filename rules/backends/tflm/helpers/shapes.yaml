# yaml-language-server: $schema=../../../schema/helpers.schema.json
"takes(count: int)": size(inputs) == count && inputs.all(t, t.present)
"isAxis(axis: int, rank: int)": axis >= -rank && axis < rank
"before(t: Tensor, axis: int)": slice(t.shape, 0, axis)
"after(t: Tensor, axis: int)": slice(t.shape, axis + 1, t.rank)
# The i-th dimension from the end, as broadcasting sees it.
"trailing(t: Tensor, i: int)": "i < t.rank ? t.dim(-1 - i) : 1"
"broadcasts(a: Tensor, b: Tensor)": range(max(a.rank, b.rank)).exists(i, trailing(a, i) != trailing(b, i))
"stretchesTo(t: Tensor, result: Tensor)": range(t.rank).all(i, trailing(t, i) in [1, trailing(result, i)])
"sameLayout(a: list<Tensor>, b: list<Tensor>)": >-
  size(a) == size(b) && range(size(a)).all(i, a[i].type == b[i].type && a[i].elements == b[i].elements)
"sliceBound(index: int, extent: int, stride: int)": >-
  stride > 0 ? max(0, min(fromStart(index, extent), extent)) : max(-1, min(fromStart(index, extent), extent - 1))
"sliceLength(extent: int, from: int, to: int, stride: int, openFrom: bool, openTo: bool)": >-
  cel.bind(first, openFrom ? (stride > 0 ? 0 : extent - 1) : sliceBound(from, extent, stride),
  cel.bind(last, openTo ? (stride > 0 ? extent : -1) : sliceBound(to, extent, stride),
  max(0, ceil(double(last - first) / double(stride)))))
"isSubgraph(index: int)": index >= 0 && index < size(model.subgraphs)
"ranks(tensors: list<Tensor>)": tensors.map(t, t.rank)
"typesOf(tensors: list<Tensor>)": tensors.map(t, t.type)
# Some kernels read indices as int32 whatever their type, so that each int64 becomes its two halves.
"asInt32(t: Tensor)": "t.type == INT64 ? flatten(t.values.map(x, [x, x < 0 ? -1 : 0])) : t.values"
# How many windows of this reach fit along a dimension.
"windows(extent: int, reach: int, stride: int, padding: Padding)": >-
  ((padding == SAME ? extent : extent - reach + 1) + stride - 1) / stride
