# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RESHAPE]
  source: validation
  maxVersion: 1
  types:
    - { input: [FLOAT32, UINT8, INT8, INT32] }
  require:
    constant-shape:
      when: size(inputs) >= 2
      check: shape.constant
      says: The new shape is constant.
      advice: fixed-shapes
    scalar:
      when: size(inputs) == 1
      check: size(options.new_shape) > 0 && options.new_shape != [0]
      says: A new shape given as an option is not that of a scalar.
      advice: scalar
  map: { op: same, inputs: [each: inputs, { when: size(inputs) == 1, TENSOR_INT32: options.new_shape }] }
  examples:
    - { input: "FLOAT32[2,3]", shape: "const INT32[1] = [6]", output: "FLOAT32[6]", expect: supported }
    - { input: "FLOAT32[2,3]", shape: "INT32[1]", output: "FLOAT32[6]", expect: unsupported, rule: constant-shape }

- ops: [SQUEEZE]
  source: validation
  maxVersion: 1
  map:
    op: same
    inputs:
      - input
      - cases: [{ when: size(options.squeeze_dims) > 0, TENSOR_INT32: options.squeeze_dims }, omitted: TENSOR_INT32]

- ops: [TRANSPOSE]
  source: validation
  maxVersion: 2
  require:
    constant-perm:
      check: perm.present && perm.constant
      says: The permutation is constant.
      advice: fixed-shapes
  map: same

- ops: [SPACE_TO_DEPTH]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: { op: same, inputs: [input, INT32: options.block_size] }

- ops: [DEPTH_TO_SPACE]
  source: validation
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: { op: same, inputs: [input, INT32: options.block_size] }

- ops: [SPACE_TO_BATCH_ND]
  source: validation
  maxVersion: 2
  map: same

- ops: [BATCH_TO_SPACE_ND]
  source: validation
  maxVersion: 2
  require:
    no-crops:
      check: (crops.constant || crops.precomputed) && crops.values == [0, 0, 0, 0]
      says: The crops are constant zeros for two dimensions.
      fix: Crop with a SLICE afterwards, or use a dilated convolution instead.
  map: { op: same, inputs: [input, block] }

- ops: [REVERSE_V2]
  source: validation
  require:
    input-type:
      check: input.type != INT64
      says: The input is not int64.
      fix: Cast to int32 first.
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs: [each: inputs, { use: kernel, with: { name: '"reversemtk"' } }]

- ops: [PAD, PADV2]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  require:
    not-empty:
      check: input.shape.all(d, d != 0)
      says: The input has at least one element.
      advice: empty-tensor
    paddings:
      check: size(inputs) >= 2
      says: The node has a paddings input.
      advice: malformed
    int64:
      effect: wrong-results
      source: builder
      needs: [paddings]
      check: paddings.type != INT64 || paddings.constant
      says: Paddings of int64 are constant. Others are declared as int32 without being converted.
      fix: Cast the paddings to int32.
    int8-value:
      effect: wrong-results
      source: kernel
      when: size(inputs) == 3 && inputs[2].present
      check: inputs[2].type != INT8 || !inputs[2].constant
      says: The pad value is not an int8 constant, to which the delegate wrongly adds 128.
      fix: Pad with zeros, or pad before quantizing.
  map:
    - { when: "size(inputs) == 2 || !inputs[2].present", op: PAD, inputs: [input, paddings] }
    - let: { fill: "inputs[2]" }
      op: PAD_V2
      inputs:
        - input
        - paddings
        - cases:
            - { when: fill.type == FLOAT32 && fill.constant, FLOAT32: "fill.floats[0]" }
            - { when: fill.type == FLOAT32, tensor: fill, as: FLOAT32 }
            - { when: "!fill.constant", tensor: fill, as: INT32 }
            # The byte is read without its sign, and then shifted as if the tensor had become uint8.
            - { when: fill.type == INT8, INT32: "bitAnd(fill.values[0], 255) + 128" }
            - INT32: fill.values[0]
  examples:
    - { input: "FLOAT32[2]", paddings: "const INT32[1,2] = [1, 1]", output: "FLOAT32[4]", expect: supported }
    - op: PADV2
      inputs: ["INT8[2] q(0.5, 1)", "const INT32[1,2] = [1, 1]", "const INT8[] q(0.5, 1) = [3]"]
      outputs: ["INT8[4] q(0.5, 1)"]
      expect: supported
      rule: int8-value

- ops: [MIRROR_PAD]
  source: validation
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs: [each: inputs, INT32: options.mode, { use: kernel, with: { name: '"mirrorpadmtk"' } }]

- ops: [RESIZE_BILINEAR]
  source: validation
  maxVersion: 3
  require:
    rank:
      check: input.rank == 4
      says: The input has 4 dimensions.
      advice: four-dimensions
    constant-size:
      check: size.present && size.constant
      says: The new size is constant.
      advice: fixed-shapes
  map:
    op: same
    inputs:
      - input
      - INT32: size.values[1]
      - INT32: size.values[0]
      - BOOL: false
      - BOOL: options.align_corners
      - BOOL: options.half_pixel_centers

- ops: [RESIZE_NEAREST_NEIGHBOR]
  source: validation
  maxVersion: 3
  require:
    constant-size:
      effect: aborts-setup
      source: kernel
      check: size.constant || size.precomputed
      says: The new size is constant. Otherwise the delegate crashes reading it.
      advice: fixed-shapes
  map:
    op: same
    inputs:
      - input
      - INT32: "size.precomputed ? output.dim(2) : size.values[1]"
      - INT32: "size.precomputed ? output.dim(1) : size.values[0]"
      - BOOL: false
      - when: options.align_corners || options.half_pixel_centers
        emit: [BOOL: options.align_corners, BOOL: options.half_pixel_centers]
