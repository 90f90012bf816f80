# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D]
  source: [tensorflow, litert]
  types:
    - { input: FLOAT32, filter: [FLOAT32, INT8], bias: [FLOAT32, FLOAT16, INT32], output: FLOAT32 }
    - { input: FLOAT16, filter: FLOAT16, bias: [FLOAT32, FLOAT16], output: FLOAT16, when: litert }
    - { input: INT8, filter: INT8, bias: [FLOAT32, FLOAT16, INT32], output: INT8 }
    - { input: UINT8, filter: UINT8, bias: [FLOAT32, FLOAT16, INT32], output: UINT8 }
  examples:
    - input: "FLOAT32[1,8,8,3]"
      filter: "const INT8[4,3,3,3] q(0.5, 0)"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      filter: "FLOAT32[4,3,3,3]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: constant-filter
    - input: "FLOAT32[1,8,8,3]"
      filter: "const INT8[2,3,3,3] q([0.5, 0.5], [0, 3], 0)"
      bias: "const FLOAT32[2]"
      output: "FLOAT32[1,8,8,2]"
      options: { stride_w: 1, stride_h: 1 }
      expect: supported
      rule: symmetric-weights

- ops: [DEPTHWISE_CONV_2D]
  source: [tensorflow, litert]
  types:
    - { input: FLOAT32, filter: FLOAT32, bias: [FLOAT32, FLOAT16, INT32], output: FLOAT32 }
    - { input: FLOAT16, filter: FLOAT16, bias: [FLOAT32, FLOAT16], output: FLOAT16, when: litert }
    - { input: INT8, filter: INT8, bias: [FLOAT32, FLOAT16, INT32], output: INT8 }
    - { input: UINT8, filter: UINT8, bias: [FLOAT32, FLOAT16, INT32], output: UINT8 }
  require:
    multiplier:
      check: options.depth_multiplier > 0 && filter.dim(3) % options.depth_multiplier == 0
      says: The depth multiplier is set, and divides the number of output channels.
      advice: malformed
    stated-multiplier:
      effect: aborts-setup
      source: library
      when: target.since("litert 2.2.0")
      check: &multiplies input.dim(3) * options.depth_multiplier == filter.dim(3)
      says: &multipliesSays >-
        The depth multiplier is the filter's depth divided by the input's. The builtin kernel ignores it.
      advice: malformed
    trusted-multiplier:
      effect: wrong-results
      when: '!target.since("litert 2.2.0")'
      check: *multiplies
      says: *multipliesSays
      fix: Set depth_multiplier to that quotient.
    half-filter:
      effect: aborts-setup
      source: library
      when: target.since("tensorflow 2.19.1") && tensorflow && bias.present
      check: staysHalf(bias) || !staysHalf(filter)
      says: If the filter is stored as float16, so is the bias, and no op reads the bias other than as a weight.
      fix: Give the layer a float16 bias of its own, or move to LiteRT.
  examples:
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[1,3,3,4]"
      bias: "const FLOAT32[4]"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: supported
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[1,3,3,4]"
      bias: "const FLOAT32[4]"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 2 }
      expect: supported
      rule: stated-multiplier

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: [tensorflow, litert]
  require:
    bias:
      check: size(inputs) == 3 && bias.present
      says: The node has a bias.
      advice: bias

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV]
  source: [tensorflow, litert]
  let:
    dilation:
      CONV_2D: &dilation min(options.dilation_w_factor, options.dilation_h_factor)
      DEPTHWISE_CONV_2D: *dilation
      TRANSPOSE_CONV: 1
  require:
    shape:
      check: >-
        [input, filter, output].all(t, ranked(t, 4, 4)) && (!bias.present || ranked(bias, 1, 1))
        && (node.op == DEPTHWISE_CONV_2D || filter.dim(3) <= input.dim(3))
        && min([options.stride_w, options.stride_h, dilation]) > 0
      says: >-
        The input, filter and output have 4 dimensions and the bias has one, none of them empty. The filter is no deeper
        than the input, and strides and dilations are positive.
      advice: malformed
    filter-quantization:
      when: quant8(filter)
      check: "scaledAlong(filter, node.op == DEPTHWISE_CONV_2D ? 3 : 0) && validWeights(filter)"
      says: The filter has one positive scale or, if it is symmetric int8, one for each output channel.
      advice: standard-quantization
  # A converter leaves out the shape of a tensor whose rank it does not know.
  examples:
    - input: "FLOAT32[1,8,8,3]"
      filter: "const FLOAT32[4,3,3,3]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[]"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: shape
    - op: DEPTHWISE_CONV_2D
      input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[1,3,3,4]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[]"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: unsupported
      rule: shape
    - op: TRANSPOSE_CONV
      inputs: ["const INT32[4] = [1, 8, 8, 2]", "const FLOAT32[2,2,2,3]", "FLOAT32[1,4,4,3]"]
      output: "FLOAT32[]"
      options: { stride_w: 2, stride_h: 2 }
      expect: unsupported
      rule: shape

- ops: [TRANSPOSE_CONV]
  source: [tensorflow, litert]
  types:
    - input: [FLOAT32, INT8, UINT8]
      filter: [FLOAT32, INT8, UINT8]
      bias: [FLOAT32, FLOAT16, INT32]
      output: [FLOAT32, INT8, UINT8]
    - { input: FLOAT32, filter: FLOAT16, bias: [FLOAT32, FLOAT16], output: FLOAT32, when: litert }
  let:
    same: options.padding == SAME
    wanted: output_shape.values
  require:
    constant-shape:
      check: output_shape.type == INT32 && indexVector(output_shape) && output_shape.elements == 4
      says: The output shape is a constant of four int32 values.
      advice: fixed-shapes
    sizes:
      needs: [constant-shape, shape]
      check: >-
        wanted[3] == filter.dim(0) && input.dim(3) == filter.dim(3)
        && upsamples(same, input.dim(1), wanted[1], filter.dim(1), options.stride_h)
        && upsamples(same, input.dim(2), wanted[2], filter.dim(2), options.stride_w)
      says: >-
        The channels match the filter's. With SAME padding the kernel is at least as large as the stride, and the output
        is the input scaled by the stride; with VALID the kernel fits in the output.
      fix: Use a kernel that is at least as large as the stride.
    one-type:
      effect: aborts-setup
      source: library
      check: filter.type == input.type || input.type == FLOAT32 && filter.type != UINT8
      says: The filter has the input's type, apart from int8 weights for a float input.
      advice: int8
  examples:
    - inputs: ["const INT32[4] = [1, 8, 8, 2]", "const FLOAT32[2,1,1,3]", "FLOAT32[1,4,4,3]"]
      output: "FLOAT32[1,8,8,2]"
      options: { stride_w: 2, stride_h: 2 }
      expect: unsupported
      rule: sizes
    - inputs: ["const INT32[4] = [1, 8, 8, 2]", "const INT8[2,2,2,3] q([0.5, 0.5], [0, 3], 0)", "FLOAT32[1,4,4,3]"]
      output: "FLOAT32[1,8,8,2]"
      options: { stride_w: 2, stride_h: 2 }
      expect: supported
      rule: symmetric-weights
