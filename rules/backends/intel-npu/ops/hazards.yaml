# yaml-language-server: $schema=../../../schema/ops.schema.json
# The plugin claims these nodes, and then describes them wrongly to OpenVINO, or OpenVINO's front end fails on them.
- ops: all
  source: tensors
  require:
    blocks:
      effect: aborts-setup
      check: "!inputs.exists(t, t.quantization == PER_BLOCK)"
      says: No input is quantized in blocks, which the plugin cannot describe to OpenVINO.
      advice: per-tensor

- source: decoder
  ops: [ADD, SUB, MUL, DIV, FULLY_CONNECTED, CONV_2D, CONV_3D, DEPTHWISE_CONV_2D, AVERAGE_POOL_2D, MAX_POOL_2D]
  require:
    activation:
      effect: aborts-setup
      check: options.fused_activation_function != SIGN_BIT
      says: The fused activation is not SIGN_BIT, whose result OpenVINO makes a bool.
      advice: fused-activation
  examples:
    - { lhs: "FLOAT32[4]", rhs: "FLOAT32[4]", options: { fused_activation_function: SIGN_BIT }, expect: supported, rule: activation }

- ops: [TRANSPOSE_CONV]
  source: transpose-conv
  require:
    activation:
      effect: wrong-results
      check: options.fused_activation_function == NONE
      says: There is no fused activation. OpenVINO's front end drops it.
      advice: fused-activation
  examples:
    - { input: "FLOAT32[1,2,2,1]", options: { fused_activation_function: RELU }, expect: supported, rule: activation }

- ops: [MIRROR_PAD]
  source: decoder
  require:
    mode:
      effect: wrong-results
      check: options.mode == REFLECT
      says: The mode is REFLECT, which the plugin passes for SYMMETRIC too.
      fix: Pad by reflection, or join reversed slices of the edges to the tensor.
    reflection:
      effect: aborts-setup
      when: options.mode == SYMMETRIC && paddings.stored
      check: range(input.rank).all(i, input.signature[i] < 0 || max(paddings.values[2 * i], paddings.values[2 * i + 1]) < input.dim(i))
      says: Each padding is smaller than its dimension, as reflection needs.
      fix: Join reversed slices of the edges to the tensor.
  examples:
    - { input: "FLOAT32[4]", paddings: "const INT32[1,2] = [1,1]", options: { mode: SYMMETRIC }, expect: supported, rule: mode }
    - { input: "FLOAT32[2]", paddings: "const INT32[1,2] = [2,0]", options: { mode: SYMMETRIC }, expect: supported, rule: reflection }

- ops: [ONE_HOT]
  source: decoder
  require:
    axis:
      effect: wrong-results
      check: options.axis == -1 || options.axis == indices.rank
      says: The new dimension is the last. The plugin passes no other axis.
      fix: Add the new dimension last, and transpose the result.
  examples:
    - { indices: "INT32[4]", options: { axis: 0 }, expect: supported, rule: axis }

- ops: [STRIDED_SLICE]
  source: decoder
  require:
    offset:
      effect: wrong-results
      check: "!options.offset"
      says: The end is not an offset from the start. The plugin drops that option.
      fix: Give the slice a constant start and end.
  examples:
    - { input: "FLOAT32[4]", options: { offset: true }, expect: supported, rule: offset }

- ops: [PADV2]
  source: decoder
  require:
    value:
      effect: aborts-setup
      check: "!value.present || value.rank == 0"
      says: The value to pad with is a scalar, and not a tensor of one element.
      fix: Pass the value as a number.
  examples:
    - { input: "FLOAT32[2]", paddings: "const INT32[1,2]", value: "const FLOAT32[1]", expect: supported, rule: value }

- ops: [ARG_MAX]
  source: decoder
  require:
    axis: { effect: aborts-setup, check: axis.stored, says: The axis is a constant., advice: computed-shape }
  examples:
    - { input: "FLOAT32[2,4]", axis: "INT32[1]", output: "INT32[2]", expect: supported, rule: axis }

- ops: [RESHAPE]
  source: decoder
  require:
    shape:
      effect: aborts-setup
      check: shape.present
      says: The new shape is an input. The plugin cannot read it from the options alone.
      fix: Convert the model again with a current converter, which writes the shape as an input.
  examples:
    - { input: "FLOAT32[4]", expect: supported, rule: shape }

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: decoder
  require:
    corners:
      effect: aborts-setup
      check: "!(options.align_corners && options.half_pixel_centers)"
      says: Corners are not aligned together with half-pixel centers.
      fix: Set only one of align_corners and half_pixel_centers.
  examples:
    - { input: "FLOAT32[1,2,2,1]", options: { align_corners: true, half_pixel_centers: true }, expect: supported, rule: corners }

- ops: [RESIZE_BILINEAR]
  source: decoder
  require:
    plain-integers:
      effect: aborts-setup
      check: input.type == FLOAT32 || input.quantization != UNQUANTIZED
      says: The input is float32 or quantized, since OpenVINO gives a float32 result.
      fix: Cast to float32 before resizing.
  examples:
    - { input: "INT16[1,2,2,1]", expect: supported, rule: plain-integers }

- ops: [TRANSPOSE]
  source: decoder
  require:
    negative-axes:
      effect: aborts-setup
      when: perm.stored
      check: perm.values.all(axis, axis >= 0)
      says: No axis of the permutation counts from the end.
      fix: Number the axes from 0.
  examples:
    - { input: "FLOAT32[2,2]", perm: "const INT32[2] = [-1,0]", expect: supported, rule: negative-axes }

- ops: [REVERSE_V2]
  source: decoder
  require:
    axis:
      effect: aborts-setup
      check: axis.stored && axis.elements == 1
      says: There is one axis, and it is a constant.
      fix: Reverse one fixed dimension at a time.
  examples:
    - { input: "FLOAT32[2,2]", axis: "const INT32[2] = [0,1]", expect: supported, rule: axis }

- ops: [SPLIT]
  source: decoder
  require:
    axis:
      effect: aborts-setup
      check: axis.rank == 0
      says: The axis is a scalar, and not a tensor of one element.
      fix: Pass the axis as a number.
  examples:
    - { axis: "const INT32[1]", input: "FLOAT32[4]", expect: supported, rule: axis }

- ops: [GELU]
  source: decoder
  require:
    plain-integers:
      effect: aborts-setup
      check: input.type in [FLOAT32, FLOAT16, BFLOAT16, FLOAT64] || input.quantization != UNQUANTIZED
      says: The input is float or quantized.
      fix: Cast to float32 first.
  examples:
    - { input: "INT16[4]", expect: supported, rule: plain-integers }
