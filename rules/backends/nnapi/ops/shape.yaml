# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RESHAPE]
  source: delegate
  maxVersion: 1
  types:
    - { input: [FLOAT32, UINT8, INT8] }
    - { input: INT32, when: target.sdk >= level6 }
  require:
    output-rank:
      check: output.rank <= 4
      says: The output's rank is at most 4.
      advice: rank
    constant-shape:
      check: size(inputs) < 2 || shape.constant
      says: The shape input is a constant.
      advice: fixed-shapes
    scalar:
      when: size(inputs) == 1
      check: "!(size(options.new_shape) == 0 || options.new_shape == [0])"
      says: The shape in the node's options has at least one dimension.
      advice: scalar
  map:
    - { when: size(inputs) == 1, op: same, inputs: [input, TENSOR_INT32: options.new_shape] }
    - same
  examples:
    - { input: "FLOAT32[4]", shape: "const INT32[2] = [2, 2]", output: "FLOAT32[2,2]", expect: supported }
    - { input: "FLOAT32[4]", shape: "INT32[2]", output: "FLOAT32[2,2]", expect: unsupported, rule: constant-shape }

- ops: [SQUEEZE]
  source: delegate
  maxVersion: 1
  require:
    early-axes:
      when: target.sdk == 28
      check: size(options.squeeze_dims) > 0
      says: At API level 28, the dimensions to remove are listed.
      fix: Name the axes in the call of squeeze.
  map:
    - { when: size(options.squeeze_dims) == 0, op: same, inputs: [input, omitted: TENSOR_INT32] }
    - { op: same, inputs: [input, TENSOR_INT32: options.squeeze_dims] }

- ops: [EXPAND_DIMS]
  source: delegate
  maxVersion: 1
  types:
    - { input: [FLOAT32, FLOAT16, INT32, UINT8, INT8] }
  require:
    constant-axis:
      check: storedInt32(axis)
      says: The axis is a constant of type int32.
      advice: fixed-shapes
  map: { op: same, inputs: [input, INT32: "axis.values[0]"] }

- ops: [TRANSPOSE]
  source: delegate
  maxVersion: 2
  require:
    constant-perm:
      check: size(inputs) > 1 && perm.constant
      says: The order of the dimensions is a constant.
      advice: fixed-shapes
  map: same

- ops: [TILE]
  source: delegate
  maxVersion: 1
  types:
    - { input: [FLOAT32, INT32, UINT8, INT8], multiples: INT32 }
  map: same

- ops: [REVERSE_V2, MIRROR_PAD]
  source: delegate
  maxVersion: { REVERSE_V2: 3, MIRROR_PAD: 2 }
  types:
    - { input: [FLOAT32, INT32, UINT8, INT8] }
  require:
    inputs:
      check: size(inputs) == 2
      says: The node has two inputs.
      advice: malformed

- ops: [REVERSE_V2]
  map: REVERSE

- ops: [MIRROR_PAD]
  map: { op: same, inputs: [input, paddings, INT32: options.mode] }

- ops: [PAD, PADV2, MIRROR_PAD]
  source: delegate
  require:
    not-empty:
      check: "!(0 in input.shape)"
      says: No dimension of the input is 0.
      advice: empty-tensor

- ops: [PAD, PADV2]
  source: delegate
  maxVersion: 2
  types:
    - { input: FLOAT32 }
    - { input: [UINT8, INT8], when: target.sdk >= 29 }
  require:
    inputs:
      check: "size(inputs) >= 2 && (size(inputs) != 3 || target.sdk >= 29)"
      says: The node has paddings, and before API level 29 no pad value.
      advice: newer-target
  map:
    - when: size(inputs) > 2 && inputs[2].present
      op: PAD_V2
      inputs: [input, paddings, { use: scalar, with: { t: "inputs[2]" } }]
    - { op: PAD, inputs: [input, paddings] }
  examples:
    - input: "FLOAT32[2]"
      paddings: "const INT64[1,2] = [1, 1]"
      output: "FLOAT32[4]"
      expect: supported
      rule: operand-types

- ops: [FILL]
  source: delegate
  maxVersion: 1
  types:
    - { shape: [INT32, INT64], value: [FLOAT32, INT32, INT64] }
  require:
    constant-shape:
      check: shape.constant && shape.dim(0) != 0
      says: The shape is a constant, and not that of a scalar.
      advice: fixed-shapes
    int64-range:
      check: "[shape, value].all(t, t.type != INT64 || !t.constant || fitsInt32(t))"
      says: Constants of type int64 fit 32 bits.
      advice: int32
    int64-output:
      effect: aborts-setup
      check: output.type != INT64
      says: The output is not int64, which NNAPI has no type for.
      fix: Fill with an int32 value.
  map:
    op: same
    inputs:
      - cases: [{ when: shape.type == INT64, TENSOR_INT32: shape.values }, shape]
      - { use: scalar, with: { t: value } }

- ops: [SPACE_TO_DEPTH, DEPTH_TO_SPACE]
  source: delegate
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: { op: same, inputs: [input, INT32: options.block_size] }

- ops: [SPACE_TO_DEPTH, SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND]
  source: delegate
  maxVersion: 2

- ops: [SPACE_TO_BATCH_ND]
  map: same

- ops: [BATCH_TO_SPACE_ND]
  source: delegate
  require:
    no-crops:
      check: (crops.precomputed || crops.constant) && crops.values == [0, 0, 0, 0]
      says: There are four crops, all constant and 0.
      fix: Follow the node with a SLICE in place of the crops.
  map: { op: same, inputs: [input, block] }

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: delegate
  maxVersion: 3
  let:
    centred: options.align_corners || options.half_pixel_centers
  types:
    - { input: FLOAT32 }
    - { input: [UINT8, INT8], when: target.sdk >= 29 }
  require:
    constant-size:
      check: size.present && size.constant
      says: The size is a constant.
      advice: fixed-shapes
    sampling:
      when: target.sdk < 30
      check: "!centred"
      says: Before API level 30, align_corners and half_pixel_centers are off.
      fix: Resize with tf.compat.v1.image.resize, which sets neither.
  map:
    op: same
    inputs:
      - emit: [input, INT32: "size.values[1]", INT32: "size.values[0]"]
      - { when: centred || node.op == RESIZE_NEAREST_NEIGHBOR, BOOL: false }
      - { when: centred, emit: [BOOL: options.align_corners, BOOL: options.half_pixel_centers] }

- ops: [RESIZE_BILINEAR]
  source: delegate
  require:
    rank:
      check: input.rank == 4
      says: The input's rank is 4.
      advice: four-dimensions
    square:
      when: target.sdk < 29
      check: output.dim(1) == output.dim(2)
      says: Before API level 29, the output is as high as it is wide.
      advice: newer-target
