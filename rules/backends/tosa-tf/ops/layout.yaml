# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [Reshape]
  source: legalize
  require:
    fixed-result:
      check: fixedShape(output) || !fixedShape(tensor)
      says: Where the input's shape is fixed, so is the output's.
      fix: Give the new shape as numbers.
  map: tosa.reshape
  examples:
    - { tensor: "FLOAT32[2,4]", shape: "const INT32[1] = [-1]", output: "FLOAT32[8]", expect: supported }
    - { tensor: "FLOAT32[2,4]", shape: "INT32[2]", output: "FLOAT32[-1,-1]", expect: unsupported, rule: fixed-result }

- ops: [Squeeze]
  source: common
  require:
    named-axes:
      check: size(options.squeeze_dims) > 0 || fixedShape(input)
      says: The axes are given, or the input's shape is fixed.
      fix: Give tf.squeeze its axis.
  examples:
    - { input: "FLOAT32[2,1]", output: "FLOAT32[2]", options: { squeeze_dims: [1] }, expect: supported }
    - { input: "FLOAT32[-1,1]", output: "FLOAT32[*]", expect: unsupported, rule: named-axes }

- ops: [ExpandDims, Squeeze]
  source: common
  map: tosa.reshape
  examples:
    - { input: "FLOAT32[2,4]", dim: "const INT32[]", output: "FLOAT32[1,2,4]", expect: supported }

- ops: [ExpandDims, Tile, ReverseV2, MirrorPad, BroadcastTo, SpaceToBatchND, BatchToSpaceND]
  source: [legalize, common]
  require:
    constant-arguments:
      check: slice(inputs, 1, size(inputs)).all(t, t.constant)
      says: Every input but the first is constant.
      fix: Give axes, sizes and paddings as numbers, and export the model with a fixed input shape.
  examples:
    - { input: "FLOAT32[2,4]", dim: "INT32[]", output: "FLOAT32[-1,-1,-1]", expect: unsupported, rule: constant-arguments }

- ops: [Tile]
  map: { emit: [{ op: tosa.tile, when: "multiples.values.exists(n, n != 1)" }] }
  examples:
    - { input: "FLOAT32[2,4]", multiples: "const INT32[2] = [1, 2]", output: "FLOAT32[2,8]", expect: supported }

- ops: [ReverseV2]
  map: { op: tosa.reverse, for: a, in: axis.values }
  examples:
    - { tensor: "FLOAT32[2,4]", axis: "const INT32[1] = [1]", expect: supported }

- ops: [Transpose]
  source: legalize
  map: { emit: [{ op: tosa.transpose, when: "!perm.constant || perm.values != range(x.rank)" }] }
  examples:
    - { x: "FLOAT32[4,4]", perm: "const INT32[2] = [1, 0]", expect: supported }

- ops: [Pad]
  source: legalize
  map: tosa.pad
  examples:
    - { input: "FLOAT32[4]", paddings: "const INT32[1,2] = [1, 1]", output: "FLOAT32[6]", expect: supported }

- ops: [MirrorPad]
  source: common
  let:
    padded: range(input.rank).filter(a, paddings.values[2 * a] + paddings.values[2 * a + 1] > 0)
  map:
    for: a
    in: padded
    emit:
      - for: width
        in: slice(paddings.values, 2 * a, 2 * a + 2).filter(n, n > 0)
        emit: [tosa.slice, { op: tosa.reverse, when: width > 1 }]
      - tosa.concat
  examples:
    - input: "FLOAT32[2,4]"
      paddings: "const INT32[2,2] = [0, 0, 1, 2]"
      output: "FLOAT32[2,7]"
      options: { mode: REFLECT }
      expect: supported

- ops: [BroadcastTo]
  source: common
  require:
    fixed-input:
      check: fixedShape(input)
      says: The input's shape is fixed.
      fix: Export the model with a fixed input shape, or use tf.tile.
  map:
    emit:
      - when: input.signature != output.signature
        emit:
          - { op: tosa.reshape, when: input.rank < output.rank }
          - cases:
              - { op: tosa.logical_or, when: input.type == BOOL }
              - { op: tosa.add, when: floating(input) || input.type == INT32 }
              - emit: [tosa.cast, tosa.add, tosa.cast]
  examples:
    - { input: "FLOAT32[4]", shape: "const INT32[2] = [2, 4]", output: "FLOAT32[2,4]", expect: supported }
    - { input: "FLOAT32[-1]", shape: "const INT32[2] = [2, 4]", output: "FLOAT32[2,4]", expect: unsupported, rule: fixed-input }

- ops: [SpaceToDepth, DepthToSpace]
  source: common
  require:
    channels-last:
      check: options.data_format == NHWC
      says: The channels come last.
      fix: Export the model with data_format="NHWC".
  map: { emit: [tosa.reshape, tosa.transpose, tosa.reshape] }
  examples:
    - { input: "FLOAT32[1,4,4,4]", output: "FLOAT32[1,2,2,16]", options: { block_size: 2 }, expect: supported }
    - { input: "FLOAT32[1,4,4,4]", options: { block_size: 2, data_format: NCHW }, expect: unsupported, rule: channels-last }
    - { input: "FLOAT32[1,-1,4,4]", options: { block_size: 2 }, expect: unsupported, rule: fixed-size }

- ops: [SpaceToDepth, DepthToSpace, SpaceToBatchND, BatchToSpaceND]
  source: common
  require:
    fixed-size:
      check: slice(input.signature, 1, input.rank).all(d, d >= 0)
      says: Only the batch size may be unknown.
      fix: Export the model with a fixed image size.

- ops: [SpaceToBatchND]
  map: { emit: [tosa.pad, tosa.reshape, tosa.transpose, tosa.reshape] }
  examples:
    - { inputs: ["FLOAT32[1,4,4,2]", "const INT32[2] = [2, 2]", "const INT32[2,2]"], output: "FLOAT32[4,2,2,2]", expect: supported }
- ops: [BatchToSpaceND]
  source: common
  require:
    fixed-batch:
      when: input.producer.present && input.producer.op in [Squeeze, ExpandDims, Reshape]
      check: fixedShape(input) || (input.producer.op != Squeeze && undecided)
      says: After a change of shape, as in a dilated 1-D convolution, the batch size is fixed.
      fix: Export the model with a fixed batch size.
  map: { emit: [tosa.reshape, tosa.transpose, tosa.reshape, { op: tosa.slice, when: "max(crops.values) > 0" }] }
  examples:
    - { inputs: ["FLOAT32[4,2,2,2]", "const INT32[2] = [2, 2]", "const INT32[2,2]"], output: "FLOAT32[1,4,4,2]", expect: supported }

- ops: [ConcatV2, Concat]
  source: legalize
  let:
    position: { ConcatV2: size(inputs) - 1, Concat: "0" }
  require:
    constant-axis: { check: "inputs[position].constant", says: The axis is constant., fix: Give the axis as a number. }
  map: tosa.concat
  examples:
    - { inputs: ["FLOAT32[2,4]", "FLOAT32[2,4]", "const INT32[]"], output: "FLOAT32[4,4]", expect: supported }
    - { inputs: ["FLOAT32[2,4]", "FLOAT32[2,4]", "INT32[]"], output: "FLOAT32[-1,-1]", expect: unsupported, rule: constant-axis }

# The inputs are joined along the new axis, or along the first if the new one is last, and then reshaped.
- ops: [Pack]
  source: common
  let:
    joined: "options.axis == input.rank ? 0 : options.axis"
  require:
    positive-axis:
      check: options.axis >= 0 || size(inputs) == 1
      says: The axis counts from the front.
      fix: Give tf.stack an axis of 0 or more.
    fixed-axis:
      needs: [positive-axis]
      when: input.rank > 0 && size(inputs) > 1
      check: multipliable([input.signature[joined], size(inputs)]) && unknownDims(output) <= 1
      says: The dimension that the inputs are joined along is fixed, and at most one other is unknown.
      fix: Use tf.expand_dims and tf.concat.
  map: { emit: [{ op: tosa.concat, when: size(inputs) > 1 }, tosa.reshape, { op: tosa.transpose, when: size(inputs) > 1 && joined != options.axis }] }
  examples:
    - { inputs: &pair ["FLOAT32[2,4]", "FLOAT32[2,4]"], output: "FLOAT32[2,2,4]", expect: supported }
    - { inputs: *pair, output: "FLOAT32[2,4,2]", options: { axis: -1 }, expect: unsupported, rule: positive-axis }
    - { inputs: ["FLOAT32[-1]", "FLOAT32[-1]"], output: "FLOAT32[2,-1]", expect: unsupported, rule: fixed-axis }
