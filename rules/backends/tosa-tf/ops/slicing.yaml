# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [Slice]
  source: legalize
  require:
    constant-begin: { check: begin.constant, says: The begin is constant., fix: Use tf.gather for a computed position. }
  map: tosa.slice
  examples:
    - { inputs: ["FLOAT32[2,4]", "const INT32[2]", "const INT32[2] = [1, 2]"], output: "FLOAT32[1,2]", expect: supported }
    - { inputs: ["FLOAT32[2,4]", "INT32[2]", "const INT32[2] = [1, 2]"], output: "FLOAT32[1,2]", expect: unsupported, rule: constant-begin }

# The lowering cuts from begin to end as if each stride were positive, and then thins out or reverses the cut. It takes
# the nth bound for the input's nth axis, even after a new axis.
- ops: [StridedSlice]
  source: common
  let:
    count: strides.elements
    axes: range(input.rank)
    remaining: axes.filter(i, !bit(options.shrink_axis_mask, i))
    open: "axes.map(i, i >= count || bit(options.end_mask, i))"
    firsts: "axes.map(i, i >= count || bit(options.begin_mask, i) ? 0 : fromStart(begin.values[i], input.signature[i]))"
    lasts: "axes.map(i, open[i] ? input.signature[i] : fromStart(end.values[i], input.signature[i]))"
    lengths: "axes.map(i, !(i in remaining) ? 1 : lasts[i] < 0 && input.signature[i] < 0 ? -1 : lasts[i] - firsts[i])"
    steps: "axes.map(i, i >= count || !(i in remaining) ? 1 : abs(strides.values[i]))"
    divides: axes.all(i, lengths[i] == -1 || lengths[i] % steps[i] == 0)
  require:
    no-ellipsis:
      check: options.ellipsis_mask == 0
      says: There is no ellipsis.
      fix: Write out every axis of the slice.
    constant-bounds:
      check: >-
        strides.constant && (begin.constant || range(count).all(i, bit(options.begin_mask, i)))
        && (end.constant || range(count).all(i, bit(options.end_mask, i)))
      says: The strides are constant, and so are the begin and the end unless they are wholly left out.
      fix: Give the bounds as numbers, and export the model with a fixed input shape.
    strides:
      needs: [constant-bounds]
      check: min(strides.values) >= -1
      says: No stride is below -1.
      fix: Reverse with tf.reverse and then slice.
    unknown-axis:
      needs: [no-ellipsis, constant-bounds]
      check: >-
        axes.all(i, input.signature[i] >= 0 || (firsts[i] >= 0 && (open[i] || end.values[i] >= 0)))
        && size(lengths.filter(n, n == -1)) <= 1
      says: Bounds on an unknown dimension count from its start, and at most one dimension of the result is unknown.
      fix: Export the model with a fixed input shape.
    no-new-axis:
      needs: [no-ellipsis, constant-bounds]
      check: "!(0 in lengths) && output.rank == size(remaining) + size(remaining.filter(i, bit(options.new_axis_mask, i)))"
      says: The slice adds no axis.
      fix: Use tf.expand_dims.
    whole-strides:
      needs: [no-ellipsis, constant-bounds, strides]
      check: -1 in lengths || divides
      says: On each axis the stride divides the distance from begin to end.
      fix: Pad the input, or use tf.gather.
    plain-bounds:
      effect: wrong-results
      needs: [no-ellipsis, constant-bounds]
      check: >-
        options.new_axis_mask == 0 && divides && remaining.all(i, i >= count
        || (strides.values[i] > 0 ? input.signature[i] < 0 || lasts[i] <= input.signature[i] : bit(options.begin_mask, i) && open[i]))
      says: The slice lies inside the input, fits its strides, takes a backward axis whole and adds none. The lowering misreads others.
      fix: Use tf.reverse, tf.expand_dims and tf.slice.
  map:
    emit:
      - { op: tosa.slice, when: lengths != input.signature }
      - { when: max(steps) > 1, emit: [tosa.reshape, tosa.slice] }
      - { op: tosa.reshape, when: max(steps) > 1 || output.rank != input.rank }
      - { op: tosa.reverse, for: i, in: "remaining.filter(i, i < count && strides.values[i] < 0)" }
  examples:
    - { inputs: &half ["FLOAT32[6]", "const INT32[1]", "const INT32[1] = [6]", "const INT32[1] = [2]"], output: "FLOAT32[3]", expect: supported }
    - { inputs: *half, options: { ellipsis_mask: 1 }, expect: unsupported, rule: no-ellipsis }
    - inputs: ["FLOAT32[6]", "INT32[1]", "const INT32[1] = [6]", "const INT32[1] = [1]"]
      expect: unsupported
      rule: constant-bounds
    - inputs: ["FLOAT32[6]", "const INT32[1] = [5]", "const INT32[1]", "const INT32[1] = [-2]"]
      expect: unsupported
      rule: strides
    - inputs: ["FLOAT32[-1]", "const INT32[1]", "const INT32[1] = [-1]", "const INT32[1] = [1]"]
      expect: unsupported
      rule: unknown-axis
    - inputs: ["FLOAT32[6]", "const INT32[1]", "const INT32[1]", "const INT32[1] = [1]"]
      output: "FLOAT32[1,6]"
      options: { new_axis_mask: 1 }
      expect: unsupported
      rule: no-new-axis
    - inputs: ["FLOAT32[6]", "const INT32[1]", "const INT32[1] = [5]", "const INT32[1] = [2]"]
      expect: unsupported
      rule: whole-strides
    - inputs: ["FLOAT32[6]", "const INT32[1] = [5]", "const INT32[1] = [1]", "const INT32[1] = [-1]"]
      expect: supported
      rule: plain-bounds

- ops: [Split, SplitV]
  map: { op: tosa.slice, for: part, in: outputs, when: size(outputs) > 1 }

- ops: [Split]
  source: legalize
  require:
    fixed-axis:
      when: unknownDims(value) > 1
      check: value.signature[fromStart(split_dim.values[0], value.rank)] >= 0
      says: Where several dimensions are unknown, the split one is fixed.
      fix: Export the model with a fixed size.
    constant-axis:
      effect: wrong-results
      check: split_dim.constant
      says: The axis is constant, since the lowering takes any other for 0.
      fix: Give the axis as a number.
  examples:
    - { inputs: ["const INT32[] = [1]", "FLOAT32[2,4]"], outputs: &halves ["FLOAT32[2,2]", "FLOAT32[2,2]"], expect: supported }
    - { inputs: ["INT32[]", "FLOAT32[2,4]"], outputs: *halves, expect: supported, rule: constant-axis }
    - { inputs: ["const INT32[]", "FLOAT32[-1,-1]"], outputs: *halves, expect: unsupported, rule: fixed-axis }

- ops: [SplitV]
  source: legalize
  require:
    constant-arguments:
      check: size_splits.constant && split_dim.constant
      says: The sizes and the axis are constant.
      fix: Give them as numbers.
  examples:
    - { inputs: ["FLOAT32[2,4]", "const INT32[2] = [2, 2]", "const INT32[] = [1]"], outputs: *halves, expect: supported }
    - { inputs: ["FLOAT32[2,4]", "INT32[2]", "const INT32[] = [1]"], outputs: *halves, expect: unsupported, rule: constant-arguments }

- ops: [Unpack]
  source: common
  let:
    axis: fromStart(options.axis, value.rank)
  require:
    fixed-axis:
      check: value.signature[axis] >= 0 && unknownDims(value) <= 1
      says: The unpacked dimension is fixed, and at most one other is unknown.
      fix: Export the model with a fixed input shape.
  map:
    emit:
      - { op: tosa.transpose, when: axis > 0 }
      - { for: part, in: outputs, emit: [{ op: tosa.slice, when: size(outputs) > 1 }, tosa.reshape] }
  examples:
    - { value: "FLOAT32[2,2,2]", outputs: *halves, options: { axis: 1 }, expect: supported }
    - { value: "FLOAT32[-1,2,2]", outputs: *halves, expect: unsupported, rule: fixed-axis }

- ops: [Gather, GatherV2]
  source: common
  let:
    along: { Gather: "0", GatherV2: "inputs[2].values[0]" }
  require:
    one-unknown:
      check: fixedShape(params) || operands.all(t, unknownDims(t) <= 1) || undecided
      says: The table's shape is fixed, or no operand has more than one unknown dimension.
      fix: Export the model with a fixed size.
  map:
    emit:
      - { op: tosa.cast, when: indices.type != INT32 && !indices.constant }
      - { op: tosa.transpose, when: along > 0 }
      - emit: [tosa.reshape, tosa.gather, tosa.reshape, { op: tosa.transpose, when: along > 0 }]
  examples:
    - { params: "FLOAT32[4,2]", indices: "INT32[4]", expect: supported }
    - { params: "FLOAT32[-1,2]", indices: "INT32[-1,-1]", output: "FLOAT32[-1,-1,2]", expect: unknown, rule: one-unknown }

- ops: [GatherV2]
  source: [legalize, common]
  require:
    positive-axis:
      check: axis.constant && axis.values[0] >= 0
      says: The axis is a constant that counts from the front.
      fix: Give tf.gather an axis of 0 or more.
  examples:
    - { params: "FLOAT32[2,4]", indices: "INT32[4]", axis: "const INT32[] = [1]", expect: supported }
    - { params: "FLOAT32[2,4]", indices: "INT32[4]", axis: "const INT32[] = [-1]", expect: unsupported, rule: positive-axis }

- ops: [GatherNd, OneHot]
  source: common
  types:
    - { indices: INT32 }
  require:
    fixed-shapes:
      check: inputs.all(t, fixedShape(t))
      says: The inputs' shapes are fixed.
      fix: Export the model with a fixed input shape, the batch size included.

- ops: [GatherNd]
  map: { emit: [tosa.reshape, { op: tosa.mul, when: indices.dim(-1) > 1 }, tosa.reduce_sum, tosa.gather, tosa.reshape] }
  examples:
    - { params: "FLOAT32[2,4]", indices: "INT32[2,1]", expect: supported }
    - { params: "FLOAT32[2,4]", indices: "INT64[2,1]", expect: unsupported, rule: types }
    - { params: "FLOAT32[-1,4]", indices: "INT32[2,1]", expect: unsupported, rule: fixed-shapes }

- ops: [OneHot]
  source: legalize
  require:
    constant-depth: { check: depth.constant, says: The depth is constant., fix: Give the depth as a number. }
  map: { emit: [tosa.reshape, tosa.tile, tosa.scatter, tosa.reshape, { op: tosa.transpose, when: "!(options.axis in [-1, indices.rank])" }] }
  examples:
    - { inputs: ["INT32[2]", "const INT32[] = [4]", "const FLOAT32[] = [1]", "const FLOAT32[]"], output: "FLOAT32[2,4]", expect: supported }
    - { inputs: ["INT32[2]", "INT32[]", "const FLOAT32[] = [1]", "const FLOAT32[]"], output: "FLOAT32[2,-1]", expect: unsupported, rule: constant-depth }
