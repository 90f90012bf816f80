# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops:
    [
      RESHAPE,
      TILE,
      TRANSPOSE,
      PAD,
      PADV2,
      MIRROR_PAD,
      RESIZE_BILINEAR,
      RESIZE_NEAREST_NEIGHBOR,
      DEPTH_TO_SPACE,
      SPACE_TO_DEPTH,
      AVERAGE_POOL_2D,
      MAX_POOL_2D,
    ]
  when: checked
  source: signature
  require:
    runtime-input:
      check: runtimeInputs == 1
      says: Exactly one input is not a constant.
      advice: fixed-shapes
  examples:
    - { input: "FLOAT32[1,8]", shape: "const INT32[2] = [2, 4]", output: "FLOAT32[2,4]", expect: supported }
    - { input: "FLOAT32[1,8]", shape: "INT32[2]", output: "FLOAT32[2,4]", expect: unsupported, rule: runtime-input }

- ops: [RESHAPE, TRANSPOSE, PAD, PADV2, MIRROR_PAD, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, SPACE_TO_DEPTH]
  when: delegate
  source: builder
  maxVersion:
    RESHAPE: 1
    TRANSPOSE: 4
    PAD: 2
    PADV2: 2
    MIRROR_PAD: 2
    RESIZE_BILINEAR: 3
    RESIZE_NEAREST_NEIGHBOR: 3
    SPACE_TO_DEPTH: 2

- ops: [TRANSPOSE]
  when: delegate
  source: builder
  require:
    vector:
      effect: aborts-setup
      check: perm.elements >= 2
      says: The input has at least 2 dimensions.
      advice: scalar

- ops: [PAD, PADV2, MIRROR_PAD]
  when: checked
  source: signature
  require:
    paddings-shape:
      check: paddings.shape == [3, 2] || paddings.shape == [4, 2]
      says: The padded tensor has 3 or 4 dimensions.
      fix: Reshape to 4 dimensions around the op.
  examples:
    - { input: "FLOAT32[1,8,8,3]", paddings: "const INT32[4,2]", expect: supported }
    - { input: "FLOAT32[1,8]", paddings: "const INT32[2,2]", expect: unsupported, rule: paddings-shape }

- ops: [PADV2]
  when: delegate
  source: builder
  require:
    float-value:
      effect: wrong-results
      when: value.present
      check: typeSeen(value) == FLOAT32
      says: The pad value is float32, since the delegate reads its bytes as one.
      advice: none

- ops: [MIRROR_PAD]
  when: checked
  source: signature
  require:
    mode:
      check: options.mode == REFLECT
      says: The mode is REFLECT.
      advice: none

- ops: [RESIZE_BILINEAR]
  when: checked
  source: signature
  require:
    sampling:
      check: "!(options.align_corners && options.half_pixel_centers)"
      says: At most one of align_corners and half_pixel_centers is set.
      advice: malformed

- ops: [DEPTH_TO_SPACE, SPACE_TO_DEPTH]
  when: checked
  source: signature
  require:
    block-size:
      check: options.block_size > 1
      says: The block size is at least 2.
      fix: Remove the op, which does nothing with a block size of 1.

- { ops: [CONCATENATION, PACK, SPLIT, SPLIT_V], when: analyzer, source: analyzer }
- { ops: [CONCATENATION], when: delegate, source: builder, maxVersion: 2 }
- { ops: [UNPACK], when: delegate, source: builder }

- ops: [CONCATENATION, PACK]
  when: delegate
  source: builder
  require:
    constant-rank:
      effect: aborts-setup
      check: inputs.all(t, !t.constant || (t.rank == 4 && readable(t)))
      says: A constant input is a 4-D float or quantized tensor.
      fix: Concatenate in 4 dimensions, or feed the constant as an input of the model.
  examples:
    - { inputs: ["FLOAT32[1,4]", "FLOAT32[1,4]"], output: "FLOAT32[2,4]", expect: supported }
    - inputs: ["FLOAT32[1,4]", "const FLOAT32[1,4]"]
      output: "FLOAT32[2,4]"
      expect: supported
      rule: constant-rank

- ops: [SPLIT, SPLIT_V]
  when: delegate
  source: [builder, delegate]
  require:
    opencl:
      check: target.opencl
      says: The device has OpenCL.
      fix: Use a SLICE for each part.
