# yaml-language-server: $schema=../../../schema/ops.schema.json
# The shape operand and the new_shape option are never read: the output's declared shape decides.
- ops: [RESHAPE]
  source: reshape_common
  register: { RESHAPE: AddReshape }
  let:
    declared: "size(inputs) == 1 && output.shape == [0] ? slice(output.shape, 0, 0) : output.shape"
    fixed: product(declared.filter(d, d != -1))
  require:
    operands:
      check: "size(inputs) in [1, 2] && size(outputs) == 1"
      says: The node has one or two inputs and one output.
      advice: malformed
    same-type: { check: output.type == input.type, says: The output has the input's type., advice: malformed }
    one-stretch:
      check: size(output.shape.filter(d, d == -1)) <= 1
      says: At most one dimension of the output's shape is -1.
      advice: malformed
    element-count:
      needs: [one-stretch]
      check: "-1 in declared ? fixed != 0 && input.elements % fixed == 0 : input.elements == fixed"
      says: The output has as many elements as the input. With one input, the legacy shape [0] is a scalar.
      advice: fixed-shapes
    not-empty:
      source: micro_graph
      needs: [element-count]
      check: input.elements > 0 || output.rank == 1
      says: An output with several dimensions is not empty. The interpreter takes a dimension of 0 for a dynamic one.
      advice: empty-tensor
  examples:
    - { input: "FLOAT32[0,6]", output: "FLOAT32[0,3]", expect: unsupported, rule: not-empty }
    - { input: "FLOAT32[2,6]", shape: "const INT32[2] = [3, 4]", output: "FLOAT32[3,4]", expect: supported }
    - { input: "FLOAT32[2,6]", output: "FLOAT32[5,2]", expect: unsupported, rule: element-count }

- ops: [SQUEEZE]
  source: squeeze
  register: { SQUEEZE: AddSqueeze }
  let:
    squeezed: options.squeeze_dims.map(d, fromStart(d, input.rank))
    kept: "range(input.rank).filter(i, size(squeezed) == 0 ? input.dim(i) != 1 : !(i in squeezed)).map(i, input.dim(i))"
  require:
    rank: { check: input.rank <= 8 && size(squeezed) <= 8, says: The input has at most 8 dimensions., advice: rank }
    dimensions:
      check: squeezed.all(d, d >= 0 && d < input.rank && input.dim(d) == 1)
      says: Each squeezed dimension exists and is 1.
      advice: malformed
    output-shape:
      needs: [dimensions]
      check: >-
        output.elements == input.elements && output.rank >= size(kept)
        && range(size(kept)).all(i, output.dim(i) >= kept[i])
      says: The output has the dimensions that remain.
      advice: malformed
    same-type: { check: output.type == input.type, says: The output has the input's type., advice: malformed }

- ops: [EXPAND_DIMS]
  source: expand_dims
  register: { EXPAND_DIMS: AddExpandDims }
  require:
    types:
      types: [{ input: [FLOAT32, INT8, INT16], axis: INT32 }]
      fix: Use a RESHAPE, which takes any type.
    constant-axis: { check: loaded(axis) && axis.rank <= 1, says: The axis is a constant., advice: fixed-shapes }
    output-shape:
      needs: [types, constant-axis]
      let: { at: "fromStart(axis.values[0], input.rank + 1)" }
      check: at >= 0 && at <= input.rank && output.shape == before(input, at) + [1] + after(input, at - 1)
      says: The output has the input's shape with a 1 at the axis.
      advice: malformed

- ops: [SHAPE]
  source: shape
  register: { SHAPE: AddShape }
  types:
    - { output: INT32 }

- ops: [ZEROS_LIKE]
  source: zeros_like
  register: { ZEROS_LIKE: AddZerosLike }
  types:
    - { input: [FLOAT32, INT8, INT32, INT64] }

- ops: [FILL]
  source: fill
  register: { FILL: AddFill }
  types:
    - { shape: [INT8, INT16, INT32, INT64], value: FLOAT32, output: FLOAT32 }
    - { shape: [INT8, INT16, INT32, INT64], value: INT32, output: INT32 }
    - { shape: [INT8, INT16, INT32, INT64], value: INT8, output: INT8 }
  require:
    scalar-value: { check: value.rank == 0, says: The value is a scalar., advice: malformed }

- ops: [BROADCAST_TO]
  source: broadcast_to
  register: { BROADCAST_TO: AddBroadcastTo }
  types:
    - { shape: [INT32, INT64] }
  require:
    same-type: { check: output.type == input.type, says: The output has the input's type., advice: malformed }
    rank: { check: output.rank <= 5, says: The output has at most 5 dimensions., advice: rank }
    broadcast:
      check: input.rank <= output.rank && stretchesTo(input, output)
      says: The input broadcasts to the output's shape.
      advice: malformed

- ops: [FILL, BROADCAST_TO]
  source: [fill, broadcast_to]
  require:
    constant-shape:
      check: loaded(shape)
      says: The shape is a constant.
      advice: fixed-shapes
    output-shape:
      needs: [types, constant-shape]
      check: shape.rank == 1 && shape.values == output.shape
      says: The output has the shape that the operand gives.
      advice: malformed

- ops: [BROADCAST_ARGS]
  source: broadcast_args
  register: { BROADCAST_ARGS: AddBroadcastArgs }
  types:
    - { inputs: INT32, output: INT32 }
    - { inputs: INT64, output: INT64 }
  require:
    rank: { check: "operands.all(t, t.rank == 1)", says: All operands are vectors., advice: malformed }

- ops: [TRANSPOSE]
  source: [transpose, transpose_common]
  register: { TRANSPOSE: AddTranspose }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: INT8 }
    - { input: INT16, output: INT16 }
  require:
    rank: { check: input.rank <= 5, says: The input has at most 5 dimensions., advice: rank }
    constant-perm:
      check: "loaded(perm) && perm.type in [INT32, INT64]"
      says: The permutation is an integer constant.
      advice: fixed-shapes
    perm:
      needs: [constant-perm]
      check: perm.shape == [input.rank] && slice(asInt32(perm), 0, input.rank).all(p, p >= 0 && p < input.rank)
      says: The permutation names each dimension by a number that is not negative.
      advice: from-the-front
    perm-type:
      check: perm.type == INT32
      effect: wrong-results
      says: The permutation is int32. The kernel would misread any other.
      advice: int32
  examples:
    - { input: "FLOAT32[2,3]", perm: "const INT32[2] = [1, 0]", output: "FLOAT32[3,2]", expect: supported }
    - input: "FLOAT32[2,3]"
      perm: "const INT32[2] = [-1, 0]"
      output: "FLOAT32[3,2]"
      expect: unsupported
      rule: perm

- ops: [DEPTH_TO_SPACE, SPACE_TO_DEPTH]
  source: [depth_to_space, space_to_depth]
  register: { DEPTH_TO_SPACE: AddDepthToSpace, SPACE_TO_DEPTH: AddSpaceToDepth }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: INT8 }
  let: { block: options.block_size }
  require:
    rank: { check: input.rank == 4 && output.rank == 4, says: The input and the output have 4 dimensions., advice: malformed }
    block:
      needs: [rank]
      check: >-
        block > 0 && (node.op == DEPTH_TO_SPACE ? input.dim(3) % (block * block) == 0
        : input.dim(1) % block == 0 && input.dim(2) % block == 0)
      says: The dimensions that are split are multiples of the block.
      advice: malformed

- ops: [BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND]
  source: [batch_to_space_nd, space_to_batch_nd]
  register: { BATCH_TO_SPACE_ND: AddBatchToSpaceNd, SPACE_TO_BATCH_ND: AddSpaceToBatchNd }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: INT8 }
  require:
    rank:
      check: input.rank in [3, 4] && output.rank == input.rank
      says: The input and the output both have 3 or both have 4 dimensions.
      advice: malformed
    int32-operands:
      check: inputs[1].type == INT32 && inputs[2].type == INT32
      says: The block and the margins are int32. The kernel reads any other type as int32, and may divide by zero.
      advice: int32

- ops: [SPACE_TO_BATCH_ND]
  source: space_to_batch_nd
  require:
    padding-value:
      when: input.type == INT8 && paddings.stored
      check: zeroOf(output) == 0 || paddings.values.all(p, p == 0)
      effect: wrong-results
      says: A padded int8 output has the zero point 0. The kernel never sets its padding value to the zero point.
      advice: keep-float
