# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RESHAPE, TRANSPOSE, SLICE, PAD, PADV2]
  source: [plugin, builder]
  map: { op: { PADV2: PAD_V2 } }

- ops: [CONCATENATION]
  source: [plugin, concatenation]
  require:
    activation:
      effect: wrong-results
      check: options.fused_activation_function == NONE
      says: There is no fused activation. The plugin drops it.
      advice: fused-activation
  map: { op: same, inputs: [each: inputs, INT32: options.axis] }
  examples:
    - { inputs: ["FLOAT32[2]", "FLOAT32[2]"], options: { fused_activation_function: RELU }, expect: supported, rule: activation }

- ops: [SPLIT]
  source: [plugin, builder]
  map: { op: same, inputs: [input, axis, INT32: options.num_splits] }

- ops: [STRIDED_SLICE]
  source: [plugin, strided-slice]
  require:
    masks:
      effect: wrong-results
      check: options.ellipsis_mask == 0 && options.new_axis_mask == 0 && !options.offset
      says: There is no ellipsis, new axis or offset. The plugin drops all three.
      fix: Write a range for each dimension, and add new dimensions with a reshape.
  map:
    op: same
    inputs: [input, begin, end, strides, INT32: options.begin_mask, INT32: options.end_mask, INT32: options.shrink_axis_mask]
  examples:
    - inputs: ["FLOAT32[4,4]", "const INT32[2]", "const INT32[2] = [0,2]", "const INT32[2] = [1,1]"]
      options: { ellipsis_mask: 1 }
      expect: supported
      rule: masks
