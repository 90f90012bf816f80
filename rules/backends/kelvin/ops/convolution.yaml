# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D]
  source: conv_s8
  let:
    int8: input.type == INT8 && filter.type == INT8
    undilated: options.dilation_w_factor == 1 && options.dilation_h_factor == 1
    strides: "[options.stride_h, options.stride_w]"
    kernel: "[filter.dim(1), filter.dim(2)]"
    padHeight: >-
      leadingPad(options.padding == SAME, input.dim(1), filter.dim(1), options.stride_h, options.dilation_h_factor)
    padWidth: >-
      leadingPad(options.padding == SAME, input.dim(2), filter.dim(2), options.stride_w, options.dilation_w_factor)
    unpadded: undilated && padHeight == 0 && padWidth == 0
    depth: input.dim(3)
    channels: output.dim(3)
    rgbStem: >-
      int8 && unpadded && strides == [2, 2] && depth == 3 && filter.dim(3) == 3 && channels % 8 == 0
      && output.dim(2) % 4 == 0 && output.dim(1) % 2 == 0
    pointwise: int8 && unpadded && kernel == [1, 1] && strides == [1, 1] && depth == filter.dim(3)
    pointwise32: pointwise && depth == 32 && input.elements >= 4 * 32
    smallSteps: int8 && undilated && max(strides) <= 2
    pointwise32n: pointwise && depth % 32 == 0 && (channels % 8 == 0 || channels < 8)
    pointwise16: pointwise && depth == 16 && channels % 16 == 0
    depth4n: smallSteps && filter.dim(3) % 4 == 0 && channels >= 8 && output.dim(2) >= 8 && padWidth <= 1
    depth32n: smallSteps && filter.dim(3) % 32 == 0
    depth1: int8 && depth == 1 && channels % 4 == 0
  require:
    rgb-stem-filter:
      needs: [types, rank]
      when: rgbStem
      check: kernel == [3, 3]
      says: >-
        An unpadded stride-2 convolution of 3 channels is 3x3. The library picks its 3x3 kernel for any, which asserts.
      fix: Use a 3x3 filter, or a number of output channels that is not a multiple of 8.
      source: conv_s8_I3xD8
    pointwise-channels:
      needs: [types, rank]
      when: pointwise32
      check: channels % 8 == 0
      says: A 1x1 convolution of 32 channels has a multiple of 8 outputs. Its kernel asserts otherwise.
      fix: Pad the output channels to a multiple of 8.
      source: conv_s8_1x1
    int8-groups:
      needs: [types, rank]
      when: depth4n || depth32n || int8 && unpadded && filter.dim(2) > 1
      check: depth == filter.dim(3)
      effect: wrong-results
      says: The convolution is not grouped. Its kernel would read the channels of other groups.
      fix: Split the groups into convolutions of their own.
      source: [conv_s8, conv_s8_d4, conv_s8_d32]
    int8-bias:
      needs: [types, rank]
      let:
        optional: >-
          pointwise32 || pointwise32n || pointwise16 || depth1 || (depth4n ? strides == [2, 2] : depth32n)
      when: int8 && (depth4n || unpadded) && !optional
      check: bias.present
      effect: wrong-results
      says: There is a bias. The kernel for this shape reads one without looking.
      advice: bias
      source: [conv_s8, conv_s8_d4, conv_s8_I3xD8]
  kernels:
    rgb-stem:
      when: rgbStem
      use: optimized
      says: >-
        int8, unpadded, stride 2, from 3 channels to a multiple of 8, with an even height and a width that is a multiple
        of 4.
    pointwise-32:
      when: pointwise32
      use: optimized
      says: int8, 1x1, stride 1, from 32 channels, over at least 4 positions.
    pointwise-32n:
      when: pointwise32n
      use: optimized
      says: int8, 1x1, stride 1, from a multiple of 32 channels to fewer than 8 or a multiple of 8.
    pointwise-16:
      when: pointwise16
      use: optimized
      says: int8, 1x1, stride 1, from 16 channels to a multiple of 16.
    gray-stem:
      when: >-
        int8 && depth == 1 && channels == 24 && kernel == [5, 5] && options.stride_w == 2
        && options.dilation_w_factor == 1
        && clampsNothing(options.fused_activation_function, output) && padHeight < 5 && padWidth < 5
        && input.dim(2) >= 19
        && (output.dim(1) - 1) * options.stride_h - padHeight < input.dim(1)
        && (output.dim(2) - 1) * 2 - padWidth < input.dim(2)
      use: optimized
      says: int8, 5x5, stride 2, from 1 channel to 24, at least 19 wide, with an activation that clamps nothing.
    depth-4n:
      when: depth4n
      use: optimized
      says: >-
        int8, undilated, stride 1 or 2, from a multiple of 4 channels to at least 8, at least 8 wide, padded by at most
        1.
    depth-32n:
      when: depth32n
      use: optimized
      says: int8, undilated, stride 1 or 2, from a multiple of 32 channels.
    column-48:
      when: >-
        int8 && unpadded && kernel == [3, 1] && strides == [1, 1] && input.dim(0) == 1 && input.dim(2) == 1
        && depth == 48 && channels == 48
      use: optimized
      says: int8, 3x1, unpadded, stride 1, over one column, from 48 channels to 48.
    depth-1:
      when: depth1
      use: optimized
      says: int8, from 1 channel to a multiple of 4.
    generic:
      when: int8 && unpadded
      use: optimized
      says: int8, with no padding and no dilation.
    int16:
      when: input.type == INT16
      use: optimized
      says: int16 activations.
    padded:
      when: int8 && !unpadded
      use: reference
      says: No special kernel fits, and the generic one hands padding and dilation to the reference code.
      fix: >-
        Drop any dilation, then either pad with a PAD op and convolve with VALID, or give the input a multiple of 32
        channels (of 4, if the output has at least 8 channels and 8 columns and the filter is at most 3 wide).
  examples:
    - input: "INT8[1,16,16,3] q(0.5, 0)"
      filter: "const INT8[8,3,3,3] q(0.5, 0)"
      output: "INT8[1,8,8,8] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
    - input: "INT8[1,15,15,3] q(0.5, 0)"
      filter: "const INT8[8,3,3,3] q(0.5, 0)"
      output: "INT8[1,8,8,8] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: reference
    - input: "INT8[1,16,16,3] q(0.5, 0)"
      filter: "const INT8[8,2,2,3] q(0.5, 0)"
      output: "INT8[1,8,8,8] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: unsupported
      rule: rgb-stem-filter
    - input: "INT8[1,2,2,32] q(0.5, 0)"
      filter: "const INT8[8,1,1,32] q(0.5, 0)"
      output: "INT8[1,2,2,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,2,2,32] q(0.5, 0)"
      filter: "const INT8[10,1,1,32] q(0.5, 0)"
      output: "INT8[1,2,2,10] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: pointwise-channels
    - input: "INT8[1,2,2,64] q(0.5, 0)"
      filter: "const INT8[4,1,1,64] q(0.5, 0)"
      output: "INT8[1,2,2,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,2,2,16] q(0.5, 0)"
      filter: "const INT8[16,1,1,16] q(0.5, 0)"
      output: "INT8[1,2,2,16] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,2,2,16] q(0.5, 0)"
      filter: "const INT8[16,1,1,16] q(0.5, 0)"
      output: "INT8[1,2,2,16] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 2, dilation_h_factor: 2 }
      expect: reference
    - input: "INT8[1,20,20,1] q(0.5, 0)"
      filter: "const INT8[24,5,5,1] q(0.5, 0)"
      output: "INT8[1,10,10,24] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[8,3,3,4] q(0.5, 0)"
      output: "INT8[1,8,8,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,7,7,4] q(0.5, 0)"
      filter: "const INT8[8,3,3,4] q(0.5, 0)"
      output: "INT8[1,7,7,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[8,5,5,4] q(0.5, 0)"
      output: "INT8[1,8,8,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT8[1,4,4,32] q(0.5, 0)"
      filter: "const INT8[2,5,5,32] q(0.5, 0)"
      output: "INT8[1,4,4,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,6,6,32] q(0.5, 0)"
      filter: "const INT8[2,5,5,32] q(0.5, 0)"
      output: "INT8[1,2,2,2] q(0.5, 0)"
      options: { stride_w: 3, stride_h: 3 }
      expect: reference
    - input: "INT8[1,8,1,48] q(0.5, 0)"
      filter: "const INT8[48,3,1,48] q(0.5, 0)"
      output: "INT8[1,6,1,48] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, padding: VALID }
      expect: optimized
    - input: "INT8[1,8,1,48] q(0.5, 0)"
      filter: "const INT8[48,3,1,48] q(0.5, 0)"
      output: "INT8[1,8,1,48] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT8[1,8,8,1] q(0.5, 0)"
      filter: "const INT8[4,3,3,1] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,8,8,1] q(0.5, 0)"
      filter: "const INT8[6,3,3,1] q(0.5, 0)"
      output: "INT8[1,8,8,6] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT8[1,8,8,5] q(0.5, 0)"
      filter: "const INT8[6,3,3,5] q(0.5, 0)"
      output: "INT8[1,6,6,6] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, padding: VALID }
      expect: optimized
    - input: "INT16[1,8,8,5] q(0.5, 0)"
      filter: "const INT8[6,3,3,5] q(0.5, 0)"
      output: "INT16[1,8,8,6] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "FLOAT32[1,8,8,5]"
      filter: "const FLOAT32[6,3,3,5]"
      output: "FLOAT32[1,8,8,6]"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT8[1,4,4,64] q(0.5, 0)"
      filter: "const INT8[2,1,1,32] q(0.5, 0)"
      bias: "const INT32[2]"
      output: "INT8[1,4,4,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: int8-groups
    - input: "INT8[1,4,4,5] q(0.5, 0)"
      filter: "const INT8[2,1,1,5] q(0.5, 0)"
      output: "INT8[1,4,4,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: int8-bias
