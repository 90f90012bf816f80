# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SLICE]
  source: slice
  register: { SLICE: AddSlice }
  types:
    - { input: [FLOAT32, INT8, INT16, INT32, BOOL], begin: INT32, size: INT32 }
    - { input: [FLOAT32, INT8, INT16, INT32, BOOL], begin: INT64, size: INT64 }
  require:
    same-type: { check: output.type == input.type, says: The output has the input's type., advice: malformed }
    rank: { check: input.rank <= 5, says: The input has at most 5 dimensions., advice: rank }
    vectors:
      check: begin.elements >= input.rank && size.elements >= input.rank
      says: Begin and size have a value for each dimension.
      advice: malformed
    bounds:
      needs: [types, vectors]
      when: begin.stored && size.stored
      check: range(input.rank).all(i, begin.values[i] >= 0 && begin.values[i] + size.values[i] <= input.dim(i))
      effect: wrong-results
      says: The slice lies within the input's declared shape. Only an assertion checks this.
      advice: fixed-shapes

- ops: [STRIDED_SLICE]
  source: [strided_slice, strided_slice_common]
  register: { STRIDED_SLICE: AddStridedSlice }
  types:
    - { output: [FLOAT32, INT8, INT16, INT32, BOOL] }
  let:
    kept: range(input.rank).filter(i, !bit(options.shrink_axis_mask, i))
    lengths: >-
      kept.map(i, sliceLength(input.dim(i), begin.values[i], end.values[i], strides.values[i],
      bit(options.begin_mask, i), bit(options.end_mask, i)))
  require:
    operands: { check: takes(4) && size(outputs) == 1, says: The node has four inputs and one output., advice: malformed }
    rank:
      check: input.rank <= 4
      says: The input has at most 4 dimensions.
      fix: Use a SLICE, which takes 5, or merge dimensions with a RESHAPE.
    constant-bounds:
      check: loaded(begin) && loaded(end) && loaded(strides)
      says: Begin, end and strides are constants.
      fix: Use a SLICE, whose begin may be computed, or convert the model with fixed input shapes.
    bounds:
      needs: [constant-bounds]
      check: >-
        [begin, end, strides].all(t, t.type == INT32 && t.elements >= input.rank)
        && !(0 in slice(strides.values, 0, input.rank))
      says: Begin, end and strides hold an int32 for each dimension, and no stride is 0.
      advice: malformed
    output-shape:
      needs: [rank, constant-bounds, bounds]
      check: output.shape == lengths
      says: The output has the slice's shape, computed without ellipsis_mask, new_axis_mask and offset.
      fix: Name every dimension in the slice, and add new axes with a RESHAPE.
  examples:
    - input: "FLOAT32[8]"
      begin: "const INT32[1] = [-2]"
      end: "const INT32[1] = [0]"
      strides: "const INT32[1] = [-2]"
      output: "FLOAT32[3]"
      expect: supported
    - input: "FLOAT32[8]"
      begin: "INT32[1]"
      end: "const INT32[1] = [4]"
      strides: "const INT32[1] = [1]"
      output: "FLOAT32[4]"
      expect: unsupported
      rule: constant-bounds

- ops: [GATHER, GATHER_ND]
  source: [gather, gather_nd]
  register: { GATHER: AddGather, GATHER_ND: AddGatherNd }
  require:
    types:
      types: [{ input: [FLOAT32, INT8], indices: INT32 }]
  examples:
    - { input: "FLOAT32[8,2]", indices: "INT32[3]", output: "FLOAT32[3,2]", expect: supported }
    - { input: "FLOAT32[8,2]", indices: "INT64[3]", output: "FLOAT32[3,2]", expect: unsupported, rule: types }

- ops: [GATHER]
  source: gather
  let:
    at: fromStart(options.axis, input.rank)
    batch: fromStart(options.batch_dims, indices.rank)
  require:
    axis: { check: "isAxis(options.axis, input.rank)", says: The axis is a dimension of the input., advice: malformed }
    batch:
      needs: [axis]
      check: batch >= 0 && batch <= at && batch <= indices.rank && before(input, batch) == before(indices, batch)
      says: The input and the indices share their batch dimensions, which come before the axis.
      advice: malformed
    output-shape:
      needs: [axis, batch]
      check: output.elements >= product(before(input, at) + after(indices, batch - 1) + after(input, at))
      effect: wrong-results
      says: The output's declared shape holds the result. The kernel would write past its end.
      advice: malformed
    indices:
      needs: [types, axis]
      when: indices.stored
      check: indices.values.all(i, i >= 0 && i < input.dim(at))
      says: Constant indices lie within the axis, and none is negative.
      advice: from-the-front
  examples:
    - { input: "FLOAT32[4]", indices: "const INT32[1] = [4]", output: "FLOAT32[1]", expect: unsupported, rule: indices }

- ops: [GATHER_ND]
  source: gather_nd
  require:
    index-depth:
      check: input.rank >= 1 && indices.rank >= 1 && indices.dim(-1) <= min(input.rank, 5)
      says: Each index has at most 5 coordinates, and no more than the input has dimensions.
      advice: malformed
    output-shape:
      needs: [index-depth]
      check: output.elements >= product(before(indices, indices.rank - 1) + after(input, indices.dim(-1) - 1))
      effect: wrong-results
      says: The output's declared shape holds the result. The kernel would write past its end.
      advice: malformed
    indices:
      needs: [types, index-depth]
      when: indices.stored
      let: { depth: indices.dim(-1) }
      check: range(indices.elements).all(i, indices.values[i] >= 0 && indices.values[i] < input.dim(i % depth))
      says: Constant indices lie within the input, and none is negative.
      advice: from-the-front

- ops: [EMBEDDING_LOOKUP]
  source: embedding_lookup
  register: { EMBEDDING_LOOKUP: AddEmbeddingLookup }
  types:
    - { indices: INT32, table: FLOAT32, output: FLOAT32 }
    - { indices: INT32, table: INT8, output: [FLOAT32, INT8] }
  require:
    rank:
      check: indices.rank == 1 && table.rank >= 2 && output.rank >= table.rank
      says: The indices are a vector, and the table and the output have at least 2 dimensions.
      advice: none
    output-shape:
      needs: [rank]
      check: output.elements >= indices.elements * product(after(table, 0))
      says: The output's declared shape holds a row for each index.
      advice: malformed
    indices:
      needs: [types, rank]
      when: indices.stored
      check: indices.values.all(i, i >= 0 && i < table.dim(0))
      says: Constant indices are rows of the table.
      advice: from-the-front
    rows:
      needs: [rank]
      when: table.type != output.type
      check: table.dim(0) > 0 || indices.elements == 0
      says: A table that is dequantized has a row to look up.
      advice: empty-tensor
    symmetric-table:
      when: table.type == INT8 && output.type == FLOAT32
      check: zeroOf(table) == 0
      says: A table that is dequantized has a zero point of 0.
      advice: symmetric
    per-tensor:
      when: table.type == INT8 && output.type == FLOAT32
      check: "!perChannel(table)"
      effect: wrong-results
      says: A table that is dequantized has one scale. The kernel would apply the first row's to all.
      advice: per-tensor

- ops: [DYNAMIC_UPDATE_SLICE]
  source: dynamic_update_slice
  register: { DYNAMIC_UPDATE_SLICE: AddDynamicUpdateSlice }
  types:
    - { input: FLOAT32, update: FLOAT32, begin: [INT32, INT64] }
    - { input: INT8, update: INT8, begin: [INT32, INT64] }
    - { input: INT16, update: INT16, begin: [INT32, INT64] }
    - { input: INT32, update: INT32, begin: [INT32, INT64] }
  require:
    rank:
      check: input.rank >= 1 && update.rank == input.rank && begin.shape == [input.rank]
      says: The input is not a scalar, the update has its rank, and there is a start for each dimension.
      advice: malformed
    update-shape:
      needs: [rank]
      check: range(input.rank).all(i, update.dim(i) <= input.dim(i))
      says: The update fits within the input.
      advice: malformed

- ops: [REVERSE_V2]
  source: reverse
  register: { REVERSE_V2: AddReverseV2 }
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, BOOL], axis: INT32 }
  require:
    same-type: { check: output.type == input.type, says: The output has the input's type., advice: malformed }
    axis-count:
      check: axis.rank == 1 && axis.elements <= input.rank
      says: The axes are a vector no longer than the input's rank.
      advice: malformed
    adjacent-axes:
      needs: [types, axis-count]
      when: axis.stored
      let: { axes: "sorted(axis.values.map(a, fromStart(a, input.rank)))" }
      check: range(size(axes)).all(i, axes[i] == axes[0] + i && axes[i] >= 0 && axes[i] < input.rank)
      says: The axes are adjacent dimensions of the input.
      fix: Reverse one axis at a time.
