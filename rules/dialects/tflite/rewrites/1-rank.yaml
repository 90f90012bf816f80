# yaml-language-server: $schema=../../../schema/rewrites.schema.json
# The same op at another rank. The RESHAPEs that `shape` adds cancel between neighbours, so a whole chain moves at once.
rewrites:
  as-reshape:
    says: An op that leaves every element in its place becomes a RESHAPE.
    ops: [SQUEEZE, EXPAND_DIMS, BROADCAST_TO, TILE, SLICE, PAD, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ALL, REDUCE_ANY, PACK, UNPACK, CONCATENATION]
    when: input.elements == output.elements && alike(input, output)
    emit: [{ op: RESHAPE, inputs: [input] }]
    examples:
      - { input: "FLOAT32[1,4,1]", output: "FLOAT32[4]", becomes: [] }
      - { op: REDUCE_ALL, input: "BOOL[4,1]", axis: "const INT32[1] = [1]", output: "BOOL[4]", becomes: [] }
      - { op: SUM, input: "FLOAT32[4,2]", axis: "const INT32[1] = [1]", output: "FLOAT32[4]", becomes: false }

  transpose-as-reshape:
    says: A TRANSPOSE that moves only axes of size 1 becomes a RESHAPE.
    ops: [TRANSPOSE]
    when: isRising(perm.values.map(p, fromStart(p, input.rank)).filter(p, input.dim(p) != 1))
    emit: [{ op: RESHAPE, inputs: [input] }]
    examples:
      - { input: "FLOAT32[2,1,3]", perm: "const INT32[3] = [1, 0, 2]", output: "FLOAT32[1,2,3]", becomes: [] }
      - { input: "FLOAT32[2,1,3]", perm: "const INT32[3] = [2, 1, 0]", output: "FLOAT32[3,1,2]", becomes: false }

  merge-reshapes:
    says: Two RESHAPEs in a row become one.
    ops: [RESHAPE]
    when: input.producer.op == RESHAPE && !(-1 in input.producer.inputs[0].signature)
    emit: [{ op: RESHAPE, inputs: ["input.producer.inputs[0]"] }]
    examples:
      - { input: "FLOAT32[2,3]", shape: "const INT32[1] = [6]", output: "FLOAT32[6]", becomes: false }

  explicit-broadcast:
    says: The operands of a broadcast get the same rank.
    ops: &broadcasting [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, FLOOR_DIV, FLOOR_MOD, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, LOGICAL_AND, LOGICAL_OR, SELECT_V2, PRELU]
    when: output.rank <= 4 && inputs.exists(t, t.rank != output.rank)
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, shape: "padded(t.shape, output.rank)" }]
    examples:
      - { lhs: "FLOAT32[2,3,4]", rhs: "FLOAT32[3,1]", becomes: [ADD] }
      - { lhs: "FLOAT32[2,3]", rhs: "FLOAT32[2,1]", becomes: false }

  broadcast-at-rank-4:
    says: An elementwise op of several operands works on tensors of rank 4.
    ops: *broadcasting
    let:
      starts: runs(output.shape, broadcastKinds)
    when: output.rank != 4 && size(starts) <= 4
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, shape: "joined(padded(t.shape, output.rank), starts)" }]
        outputs: [{ tensor: output, shape: "joined(output.shape, starts)" }]
    examples:
      - { lhs: "FLOAT32[2,3,2,4,4]", rhs: "const FLOAT32[3,1,4,4]", becomes: [ADD] }
      - { lhs: "FLOAT32[2,3,2,3,2]", rhs: "FLOAT32[2,1,2,1,2]", becomes: false }

  elementwise-at-rank-4:
    says: An elementwise op works on tensors of rank 4.
    ops: [ABS, NEG, EXP, LOG, SQRT, RSQRT, SQUARE, SIN, COS, FLOOR, CEIL, ROUND, SIGN, LOGISTIC, TANH, GELU, ELU, RELU, RELU6, RELU_N1_TO_1, RELU_0_TO_1, LEAKY_RELU, HARD_SWISH, LOGICAL_NOT, CAST, QUANTIZE, DEQUANTIZE, SELECT, ADD_N]
    let:
      shape: "joined(output.shape, runs(output.shape, changedAxes(output.shape, output.shape)))"
    when: output.rank != 4 && !input.stored && inputs.all(t, t.shape == output.shape)
    emit:
      - { op: same, inputs: [{ each: inputs, shape: shape }], outputs: [{ tensor: output, shape: shape }] }
    examples:
      - { input: "FLOAT32[2,3,2,2,2]", becomes: [ABS] }
      - { op: TANH, input: "FLOAT32[]", becomes: [TANH] }

  last-axis-at-rank-4:
    says: An op along the last axis works on tensors of rank 4.
    ops: [SOFTMAX, LOG_SOFTMAX, L2_NORMALIZATION]
    let:
      shape: "input.rank < 4 ? padded(input.shape, 4) : about(input.shape, input.rank - 1)"
    when: input.rank != 4
    emit:
      - { op: same, inputs: [{ tensor: input, shape: shape }], outputs: [{ tensor: output, shape: shape }] }
    examples:
      - { input: "FLOAT32[2,1,2,3,4]", options: { beta: 1.0 }, becomes: [SOFTMAX] }

  reduce-at-rank-4:
    says: A reduction works on tensors of rank 4, and keeps its axes.
    ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, REDUCE_ANY, REDUCE_ALL]
    let:
      axes: axis.values.map(a, fromStart(a, input.rank))
      kinds: range(input.rank).map(i, int(i in axes && input.dim(i) > 1))
      starts: runs(input.shape, kinds)
      reduced: range(4).filter(i, perRun(kinds, starts)[i] == 1)
      shape: joined(input.shape, starts)
    when: (input.rank != 4 || !options.keep_dims || reduced != axis.values) && size(starts) <= 4 && size(reduced) > 0
    emit:
      - op: same
        inputs: [{ tensor: input, shape: shape }, TENSOR_INT32: reduced]
        outputs: [{ tensor: output, shape: "range(4).map(i, i in reduced ? 1 : shape[i])" }]
        options: { keep_dims: true }
    examples:
      - { input: "FLOAT32[1,4,2,3,3]", axis: "const INT32[3] = [2, 3, 4]", output: "FLOAT32[1,4]", becomes: [MEAN] }

  reduce-axis-by-axis:
    says: A reduction over several axes becomes one for each.
    ops: [SUM, MEAN, REDUCE_MAX, REDUCE_MIN]
    accuracy: rounding
    repeats: true
    let:
      axes: sorted(distinct(axis.values.map(a, fromStart(a, input.rank))))
      last: axes[size(axes) - 1]
    when: size(axes) > 1 && isFloat(input)
    emit:
      - op: same
        inputs: [input, TENSOR_INT32: "[last]"]
        outputs: [{ temp: part, like: input, shape: "withItem(input.shape, last, 1)" }]
        options: { keep_dims: true }
      - op: same
        inputs: [part, TENSOR_INT32: "slice(axes, 0, size(axes) - 1)"]
        outputs: [{ tensor: output, shape: "range(input.rank).map(i, i in axes ? 1 : input.dim(i))" }]
        options: { keep_dims: true }
    examples:
      - { input: "FLOAT32[2,3,4]", axis: "const INT32[2] = [0, 2]", output: "FLOAT32[3]", becomes: [SUM, SUM] }

  axis-op-at-rank-4:
    says: An op along one axis works on tensors of rank 4.
    ops: [CUMSUM, REVERSE_V2]
    let:
      at: fromStart(axis.values[0], input.rank)
    when: (input.rank != 4 || axis.values[0] < 0) && axis.elements == 1
    emit:
      - op: same
        inputs:
          - { tensor: input, shape: "about(input.shape, at)" }
          - { TENSOR_INT32: "[axisAbout(input.rank, at)]", shape: axis.shape }
        outputs: [{ tensor: output, shape: "about(input.shape, at)" }]
    examples:
      - { input: "FLOAT32[2,5]", axis: "const INT32[] = [1]", becomes: [CUMSUM] }

  arg-at-rank-4:
    says: ARG_MAX or ARG_MIN works on a tensor of rank 4.
    ops: [ARG_MAX, ARG_MIN]
    let:
      at: fromStart(axis.values[0], input.rank)
      shape: about(input.shape, at)
    when: input.rank != 4
    emit:
      - op: same
        inputs: [{ tensor: input, shape: shape }, TENSOR_INT32: "[axisAbout(input.rank, at)]"]
        outputs: [{ tensor: output, shape: "[1, shape[1], shape[5 - axisAbout(input.rank, at)]]" }]
    examples:
      - { input: "FLOAT32[2,5]", axis: "const INT32[1] = [1]", output: "INT32[2]", options: { output_type: INT32 }, becomes: [ARG_MAX] }

  transpose-at-rank-4:
    says: A TRANSPOSE works at rank 4, with axes that stay together joined and those of size 1 left out.
    ops: [TRANSPOSE]
    let:
      order: perm.values.map(p, fromStart(p, input.rank))
      long: "input.rank <= 4 ? range(input.rank) : longAxes(input.shape)"
      moved: order.filter(p, p in long)
      heads: >-
        range(size(moved))
        .filter(k, k == 0 || input.rank <= 4 || positionIn(long, moved[k]) != positionIn(long, moved[k - 1]) + 1)
        .map(k, moved[k])
      starts: sorted(heads)
      spare: 4 - size(heads)
      lifted: range(spare) + heads.map(head, spare + positionIn(starts, head))
    when: (input.rank != 4 || order != perm.values) && spare >= 0
    emit:
      - op: same
        inputs: [{ tensor: input, shape: "joined(input.shape, starts)" }, TENSOR_INT32: lifted]
        outputs: [{ tensor: output, shape: "permuted(joined(input.shape, starts), lifted)" }]
    examples:
      - { input: "FLOAT32[1,5,3,2,4]", perm: "const INT32[5] = [2, 0, 3, 1, 4]", output: "FLOAT32[3,1,2,5,4]", becomes: [TRANSPOSE] }

  transpose-in-steps:
    says: A TRANSPOSE of more than four independent axes becomes several of rank 4.
    ops: [TRANSPOSE]
    repeats: true
    let:
      order: perm.values.map(p, fromStart(p, input.rank))
      # The first axis that is out of place moves there, with those that follow it in the output too.
      at: range(input.rank).filter(i, order[i] != i)[0]
      from: order[at]
      end: from + size(range(at, input.rank).filter(i, range(at, i + 1).all(k, order[k] == from + k - at)))
      first: range(at) + range(from, end) + range(at, from) + range(end, input.rank)
    when: input.rank > 4 && first != order
    emit:
      - op: same
        inputs: [input, TENSOR_INT32: first]
        outputs: [{ temp: part, like: input, shape: "permuted(input.shape, first)" }]
      - op: same
        inputs: [part, TENSOR_INT32: "order.map(p, range(input.rank).filter(i, first[i] == p)[0])"]
    examples:
      - { input: "FLOAT32[2,3,2,3,2]", perm: "const INT32[5] = [2, 0, 3, 1, 4]", output: "FLOAT32[2,2,3,3,2]", becomes: [TRANSPOSE, TRANSPOSE] }

  slice-at-rank-4:
    says: A SLICE works on a tensor of rank 4.
    ops: [SLICE]
    let:
      starts: runs(input.shape, changedAxes(input.shape, output.shape))
    when: (input.rank != 4 || begin.type != INT32) && size(starts) <= 4
    emit:
      - op: same
        inputs:
          - { tensor: input, shape: "joined(input.shape, starts)" }
          - TENSOR_INT32: perRun(begin.values, starts)
          - TENSOR_INT32: joined(output.shape, starts)
        outputs: [{ tensor: output, shape: "joined(output.shape, starts)" }]
    examples:
      - { input: "FLOAT32[3,2,2,5,4]", begin: "const INT32[5] = [1, 0, 0, 0, 0]", size: "const INT32[5] = [1, 2, 2, 5, 4]", output: "FLOAT32[1,2,2,5,4]", becomes: [SLICE] }

  plain-strided-slice:
    says: A STRIDED_SLICE becomes a SLICE, or one of rank 4 without masks.
    ops: [STRIDED_SLICE]
    let:
      # The entry of begin, end and strides for each axis of the input, or -1 for an axis that is taken whole
      entries: range(begin.elements).filter(e, !bit(options.new_axis_mask, e) || bit(options.ellipsis_mask, e))
      spread: >-
        flatten(entries.map(e, bit(options.ellipsis_mask, e) ? range(input.rank - size(entries) + 1).map(i, -1) : [e]))
      entry: spread + range(input.rank - size(spread)).map(i, -1)
      steps: "entry.map(e, e < 0 || bit(options.shrink_axis_mask, e) ? 1 : strides.values[e])"
      first: >-
        range(input.rank).map(i, entry[i] < 0 || bit(options.begin_mask, entry[i])
          ? 0 : min(input.dim(i), max(0, fromStart(begin.values[entry[i]], input.dim(i)))))
      last: >-
        range(input.rank).map(i, entry[i] < 0 ? input.dim(i)
          : bit(options.shrink_axis_mask, entry[i]) ? first[i] + 1
          : bit(options.end_mask, entry[i]) ? input.dim(i)
          : min(input.dim(i), max(0, fromStart(end.values[entry[i]], input.dim(i)))))
      sizes: range(input.rank).map(i, (last[i] - first[i] + steps[i] - 1) / steps[i])
      starts: runs(input.shape, changedAxes(input.shape, sizes))
      isDense: steps.all(step, step == 1)
    when: "!options.offset && steps.all(step, step > 0) && sizes.all(n, n > 0) && (isDense || size(starts) <= 4)"
    emit:
      - when: isDense
        op: SLICE
        inputs: [input, TENSOR_INT32: first, TENSOR_INT32: sizes]
        outputs: [{ tensor: output, shape: sizes }]
      - when: "!isDense"
        op: same
        inputs:
          - { tensor: input, shape: "joined(input.shape, starts)" }
          - TENSOR_INT32: perRun(first, starts)
          - TENSOR_INT32: joined(last, starts)
          - TENSOR_INT32: padded(permuted(steps, starts), 4)
        outputs: [{ tensor: output, shape: "joined(sizes, starts)" }]
        options: { begin_mask: 0, end_mask: 0, ellipsis_mask: 0, new_axis_mask: 0, shrink_axis_mask: 0 }
    examples:
      - { input: "FLOAT32[1,5,4]", begin: "const INT32[3] = [0, -1, 0]", end: "const INT32[3]", strides: "const INT32[3] = [1, 1, 1]", output: "FLOAT32[1,4]", options: { begin_mask: 5, end_mask: 5, shrink_axis_mask: 2 }, becomes: [SLICE] }
      - { input: "FLOAT32[2,3,6]", begin: "const INT32[2] = [0, 1]", end: "const INT32[2]", strides: "const INT32[2] = [1, 2]", output: "FLOAT32[2,3,3]", options: { ellipsis_mask: 1, end_mask: 2 }, becomes: [STRIDED_SLICE] }

  pad-at-rank-4:
    says: Padding works on a tensor of rank 4.
    ops: [PAD, PADV2, MIRROR_PAD]
    let:
      starts: runs(output.shape, changedAxes(input.shape, output.shape))
      before: perRun(range(input.rank).map(i, paddings.values[2 * i]), starts)
      after: perRun(range(input.rank).map(i, paddings.values[2 * i + 1]), starts)
    when: (input.rank != 4 || paddings.type != INT32) && size(starts) <= 4
    emit:
      - op: same
        inputs:
          - { tensor: input, shape: "joined(input.shape, starts)" }
          - { TENSOR_INT32: "flatten(range(4).map(i, [before[i], after[i]]))", shape: "[4, 2]" }
          - each: slice(inputs, 2, size(inputs))
        outputs: [{ tensor: output, shape: "joined(output.shape, starts)" }]
    examples:
      - { input: "FLOAT32[2,3]", paddings: "const INT32[2,2] = [0, 0, 1, 2]", output: "FLOAT32[2,6]", becomes: [PAD] }

  concatenation-at-rank-4:
    says: A CONCATENATION joins tensors of rank 4.
    ops: [CONCATENATION]
    let:
      at: fromStart(options.axis, output.rank)
      isLow: output.rank < 4
    when: output.rank != 4
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, shape: "isLow ? padded(t.shape, 4) : about(t.shape, at)" }]
        outputs: [{ tensor: output, shape: "isLow ? padded(output.shape, 4) : about(output.shape, at)" }]
        options: { axis: "isLow ? at + 4 - output.rank : axisAbout(output.rank, at)" }
    examples:
      - { inputs: ["const FLOAT32[1,1,4]", "FLOAT32[1,3,4]"], output: "FLOAT32[1,4,4]", options: { axis: 1 }, becomes: [CONCATENATION] }

  repeat-as-tile:
    says: BROADCAST_TO or TILE becomes a TILE of rank 4.
    ops: [BROADCAST_TO, TILE]
    let:
      from: padded(input.shape, output.rank)
      starts: runs(output.shape, changedAxes(from, output.shape))
      small: joined(from, starts)
      large: joined(output.shape, starts)
    when: (node.op == BROADCAST_TO || input.rank != 4 || inputs[1].type != INT32) && size(starts) <= 4
    emit:
      - op: TILE
        inputs: [{ tensor: input, shape: small }, TENSOR_INT32: "range(4).map(i, large[i] / small[i])"]
        outputs: [{ tensor: output, shape: large }]
    examples:
      - { input: "FLOAT32[1,2,1,3,4]", shape: "const INT32[5] = [1, 2, 2, 3, 4]", output: "FLOAT32[1,2,2,3,4]", becomes: [TILE] }

  dense-at-rank-4:
    says: A FULLY_CONNECTED works on a tensor of rank 4.
    ops: [FULLY_CONNECTED]
    let:
      rows: input.elements / filter.dim(1)
    when: input.shape != [1, 1, rows, filter.dim(1)] || !options.keep_num_dims
    emit:
      - op: same
        inputs: [{ tensor: input, shape: "[1, 1, rows, filter.dim(1)]" }, each: "slice(inputs, 1, size(inputs))"]
        outputs: [{ tensor: output, shape: "[1, 1, rows, filter.dim(0)]" }]
        options: { keep_num_dims: true }
    examples:
      - { input: "FLOAT32[1,5,8]", filter: "const INT8[4,8] q(0.1, 0)", output: "FLOAT32[5,4]", becomes: [FULLY_CONNECTED] }

  dense-at-rank-2:
    says: A FULLY_CONNECTED works on a matrix.
    ops: [FULLY_CONNECTED]
    let:
      rows: input.elements / filter.dim(1)
    when: input.shape != [rows, filter.dim(1)] || options.keep_num_dims
    emit:
      - op: same
        inputs: [{ tensor: input, shape: "[rows, filter.dim(1)]" }, each: "slice(inputs, 1, size(inputs))"]
        outputs: [{ tensor: output, shape: "[rows, filter.dim(0)]" }]
        options: { keep_num_dims: false }
    examples:
      - { input: "FLOAT32[1,5,8]", filter: "const FLOAT32[4,8]", output: "FLOAT32[1,5,4]", options: { keep_num_dims: true }, becomes: [FULLY_CONNECTED] }

  matmul-at-rank-4:
    says: A BATCH_MATMUL works on tensors of rank 4.
    ops: [BATCH_MATMUL]
    when: operands.exists(t, t.rank != 4 || t.dim(0) != 1) && inputs.all(t, batchOf(t) in [1, batchOf(output)])
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, shape: "[1, batchOf(t), t.dim(-2), t.dim(-1)]" }]
        outputs: [{ tensor: output, shape: "[1, batchOf(output), output.dim(-2), output.dim(-1)]" }]
    examples:
      - { lhs: "FLOAT32[2,1,3,2,4]", rhs: "FLOAT32[2,1,3,4,5]", output: "FLOAT32[2,1,3,2,5]", becomes: [BATCH_MATMUL] }
      - { lhs: "FLOAT32[2,1,2,4]", rhs: "FLOAT32[1,3,4,5]", output: "FLOAT32[2,3,2,5]", becomes: false }

  matmul-at-rank-3:
    says: A BATCH_MATMUL works on tensors of rank 3.
    ops: [BATCH_MATMUL]
    when: operands.exists(t, t.rank != 3) && inputs.all(t, batchOf(t) in [1, batchOf(output)])
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, shape: "[batchOf(t), t.dim(-2), t.dim(-1)]" }]
        outputs: [{ tensor: output, shape: "[batchOf(output), output.dim(-2), output.dim(-1)]" }]
    examples:
      - { lhs: "FLOAT32[2,3,2,4]", rhs: "FLOAT32[4,5]", output: "FLOAT32[2,3,2,5]", becomes: [BATCH_MATMUL] }
