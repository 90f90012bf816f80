# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: [builder, signature]
  maxVersion: 6
  require:
    runtime-inputs:
      check: runtimeInputs in [1, 2] && (node.op != CONV_2D || !input.constant)
      says: The input is not a constant, and the filter or the bias is.
      fix: Store the bias as a constant. With quantized weights, leave it in float.
    steps:
      check: min([options.stride_h, options.stride_w, options.dilation_h_factor, options.dilation_w_factor]) > 0
      says: The strides and dilations are positive.
      fix: Export the model again.
    filter-scales:
      when: runtimeInputs == 2 && (since22 || node.op != CONV_2D)
      check: oneScale(filter)
      says: If the filter or the bias is computed, the filter has at most one scale.
      fix: Store the filter and the bias as constants.
    computed-scales:
      effect: aborts-setup
      when: "!since22"
      check: filter.constant || oneScale(filter)
      says: A computed filter has at most one scale.
      fix: Store the filter as a constant.
    computed-bias:
      effect: aborts-setup
      check: "!(filter.constant && runtimeInputs == 2)"
      says: With a constant filter, the bias is a constant too.
      fix: Add the bias in an ADD of its own.
  examples:
    - { input: "FLOAT32[1,8,8,4]", filter: "const FLOAT32[4,3,3,4]", options: { stride_h: 1, stride_w: 1 }, expect: supported }
    - { input: "FLOAT32[1,8,8,4]", filter: "const FLOAT32[4,3,3,4]", expect: unsupported, rule: steps }
    - { input: "FLOAT32[1,8,8,4]", filter: "FLOAT32[4,3,3,4]", bias: "FLOAT32[4]", expect: unsupported, rule: runtime-inputs }
    - { input: "FLOAT32[1,8,8,4]", filter: "INT8[2,3,3,4] q([1, 2], [0, 0], 0)", expect: unsupported, rule: filter-scales }
    - input: "FLOAT32[1,8,8,4]"
      filter: "INT8[2,3,3,4] q([1, 2], [0, 0], 0)"
      options: { stride_h: 1, stride_w: 1 }
      target: { litert: "2.1.6" }
      expect: supported
      rule: computed-scales
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[4,3,3,4]"
      bias: "FLOAT32[4]"
      options: { stride_h: 1, stride_w: 1 }
      expect: supported
      rule: computed-bias

- ops: [CONV_2D]
  source: builder
  let:
    grouped: filter.dim(3) != input.dim(3)
  require:
    quantized-pointwise:
      effect: wrong-results
      when: isQuantizedPointwise(node)
      check: "!grouped && height(output) == height(input) && width(output) == width(input)"
      says: A quantized 1x1 convolution has no stride and no groups, since the GPU runs it as a matrix product.
      fix: Keep this layer's weights in float, or take the stride in a STRIDED_SLICE before it.
    computed-groups:
      effect: wrong-results
      check: filter.constant || !grouped
      says: A convolution with groups has a constant filter.
      fix: Store the filter as a constant in float.
  examples:
    - input: "FLOAT32[1,8,8,4]"
      filter: "const INT8[4,1,1,4] q(0.5, 0)"
      output: "FLOAT32[1,4,4,4]"
      options: { stride_h: 2, stride_w: 2 }
      expect: supported
      rule: quantized-pointwise
    - { input: "FLOAT32[1,8,8,8]", filter: "FLOAT32[8,3,3,4]", options: { stride_h: 1, stride_w: 1 }, expect: supported, rule: computed-groups }

- ops: [DEPTHWISE_CONV_2D]
  source: [builder, signature]
  require:
    shapes:
      check: >-
        [input, filter, output].all(t, t.rank == 4) && filter.dim(3) == output.dim(3)
        && output.dim(3) == input.dim(3) * options.depth_multiplier
        && (size(inputs) < 3 || (bias.present ? bias.elements : 1) == output.dim(3))
      says: The output has depth_multiplier channels for each of the input's, and the filter and the bias have as many.
      fix: Export the model again, with a bias.
    filter-type:
      when: runtimeInputs == 1
      check: readableAsFloat(filter)
      says: The filter is float or quantized to at most 8 bits.
      fix: Quantize the weights to 8 bits.
    computed-multiplier:
      effect: aborts-setup
      check: filter.constant || options.depth_multiplier == 1
      says: With a depth multiplier above 1, the filter is a constant.
      fix: Store the filter as a constant in float.
    pointwise-multiplier:
      effect: wrong-results
      when: filter.dim(1) == 1 && filter.dim(2) == 1
      check: options.depth_multiplier == 1 || input.dim(3) == 1
      says: A 1x1 filter has a depth multiplier of 1, since the GPU reads its weights in the wrong order.
      fix: Use a CONV_2D.
  examples:
    - { input: "FLOAT32[1,8,8,4]", filter: "const FLOAT32[1,3,3,4]", options: { depth_multiplier: 2 }, expect: unsupported, rule: shapes }
    - inputs: ["FLOAT32[1,8,8,2]", "FLOAT32[1,3,3,4]"]
      output: "FLOAT32[1,8,8,4]"
      options: { stride_h: 1, stride_w: 1, depth_multiplier: 2 }
      expect: supported
      rule: computed-multiplier
    - inputs: ["FLOAT32[1,8,8,2]", "const FLOAT32[1,1,1,4]"]
      output: "FLOAT32[1,8,8,4]"
      options: { stride_h: 1, stride_w: 1, depth_multiplier: 2 }
      expect: supported
      rule: pointwise-multiplier

- ops: [TRANSPOSE_CONV]
  source: [builder, signature]
  maxVersion: 3
  require:
    operands:
      check: "runtimeInputs in [1, 2] && (runtimeInputs == 2 ? oneScale(filter) : readableAsFloat(filter))"
      says: The filter is a float or 8-bit constant, or is computed and has at most one scale.
      fix: Store the filter as a constant.
    constant-bias:
      when: since24
      check: "!bias.present || (bias.constant && readableAsFloat(bias))"
      says: The bias is a float or int32 constant.
      fix: Add the bias in an ADD of its own.
    computed-bias:
      effect: aborts-setup
      when: "!since24"
      check: "!bias.present || bias.constant"
      says: The bias is a constant.
      fix: Add the bias in an ADD of its own.
    fused-activation:
      effect: wrong-results
      check: options.fused_activation_function == NONE
      says: There is no fused activation, since the GPU leaves it out.
      fix: Apply the activation in an op of its own.
    same-padding:
      effect: wrong-results
      when: options.padding == SAME
      check: >-
        samePadAgrees(input.dim(1), filter.dim(1), options.stride_h, output.dim(1))
        && samePadAgrees(input.dim(2), filter.dim(2), options.stride_w, output.dim(2))
      says: >-
        The GPU works SAME padding out as the CPU does. It goes by the input's size, so that a 3x3 filter at stride 2
        needs an even one.
      fix: Use VALID padding, and crop the result.
  examples:
    - inputs: ["const INT32[4] = [1, 6, 6, 4]", "const FLOAT32[4,3,3,4]", "FLOAT32[1,3,3,4]"]
      output: "FLOAT32[1,6,6,4]"
      options: { stride_h: 2, stride_w: 2 }
      expect: supported
      rule: same-padding
    - inputs: ["const INT32[4] = [1, 8, 8, 4]", "const FLOAT32[4,2,2,4]", "FLOAT32[1,4,4,4]", "FLOAT32[4]"]
      output: "FLOAT32[1,8,8,4]"
      options: { stride_h: 2, stride_w: 2 }
      expect: unsupported
      rule: constant-bias
    - inputs: ["const INT32[4] = [1, 8, 8, 4]", "const FLOAT32[4,2,2,4]", "FLOAT32[1,4,4,4]", "FLOAT32[4]"]
      output: "FLOAT32[1,8,8,4]"
      options: { stride_h: 2, stride_w: 2 }
      target: { litert: "2.3.0" }
      expect: supported
      rule: computed-bias
    - inputs: ["const INT32[4] = [1, 8, 8, 4]", "const FLOAT32[4,2,2,4]", "FLOAT32[1,4,4,4]"]
      output: "FLOAT32[1,8,8,4]"
      options: { stride_h: 2, stride_w: 2, fused_activation_function: RELU }
      expect: supported
      rule: fused-activation

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: [builder, signature]
  maxVersion: 2
  require:
    window:
      check: min([options.filter_height, options.filter_width, options.stride_h, options.stride_w]) > 0
      says: The window's size and the strides are positive.
      fix: Export the model again.
  examples:
    - { input: "FLOAT32[1,8,8,4]", expect: unsupported, rule: window }

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: builder
  maxVersion: 3
  require:
    sampling:
      check: node.op != RESIZE_BILINEAR || !(options.align_corners && options.half_pixel_centers)
      says: A bilinear resize has at most one of align_corners and half_pixel_centers.
      fix: Choose one of them.
  examples:
    - input: "FLOAT32[1,4,4,3]"
      size: "const INT32[2] = [4, 4]"
      options: { align_corners: true, half_pixel_centers: true }
      expect: unsupported
      rule: sampling
