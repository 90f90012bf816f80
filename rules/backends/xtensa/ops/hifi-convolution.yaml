# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D]
  when: hifi
  source: [xtensa_conv, xtensa_conv_hifi]
  let:
    undilated: options.dilation_w_factor == 1 && options.dilation_h_factor == 1
    wideSums: "input.type == INT16 && (bias.present ? bias.type != INT32 : options.quantized_bias_type != INT32)"
    library: input.type == INT8 && undilated || wideSums
    pointwise: filter.dim(1) == 1 && filter.dim(2) == 1
  require:
    ungrouped:
      needs: [rank]
      when: library
      check: input.dim(3) == filter.dim(3)
      says: The convolution is not grouped.
      fix: Split the groups into convolutions of their own.
    pointwise-stride:
      needs: [rank]
      when: library && pointwise
      check: options.stride_w == 1 && options.stride_h == 1
      effect: wrong-results
      says: A 1x1 convolution has stride 1. Its kernel ignores the stride.
      fix: Subsample first, with a 1x1 pool of that stride.
    scratch:
      needs: [rank]
      when: library && !pointwise
      check: bias.present && undilated && input.dim(1) >= filter.dim(1) && input.dim(2) >= filter.dim(2)
      effect: wrong-results
      says: >-
        There is a bias, no dilation, and an input at least as large as the filter. Otherwise the kernel uses a scratch
        buffer that it never reserved.
      advice: none
  kernels:
    hifi-int8: { when: input.type == INT8 && undilated, use: optimized, says: int8 without dilation. }
    hifi-int16: { when: wideSums, use: optimized, says: int16 with an int64 bias. }
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 2, dilation_h_factor: 2 }
      expect: reference
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,4] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      target: { core: fusion_f1 }
      expect: optimized
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,2] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: ungrouped
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,1,1,4] q(0.5, 0)"
      output: "INT8[1,4,4,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
      rule: pointwise-stride
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,4] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: scratch

- ops: [DEPTHWISE_CONV_2D]
  when: hifi
  source: [xtensa_depthwise_conv, xtensa_depthwise_conv_hifi]
  kernels:
    hifi:
      when: >-
        (input.type == INT8 || input.type == INT16 && hifi5) && options.dilation_w_factor == 1
        && options.dilation_h_factor == 1 && bias.present
      use: optimized
      says: int8, or on HiFi 5 int16, with a bias and without dilation.
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: reference
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      target: { core: hifi_3z }
      expect: optimized
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 2, dilation_h_factor: 2, depth_multiplier: 1 }
      expect: reference
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: optimized
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      target: { core: hifi_3z }
      expect: reference

- ops: [TRANSPOSE_CONV]
  when: hifi
  source: xtensa_transpose_conv
  kernels:
    hifi:
      when: bias.present && (input.type == INT8 && bias.type == INT32 || input.type == INT16 && bias.type != INT16)
      use: optimized
      says: int8 with an int32 bias, or int16 with an int64 bias.
      fix: Add a bias, if only of zeros.
  examples:
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: reference
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT16[1,4,4,3] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT16[1,4,4,3] q(0.5, 0)"
      bias: "const INT16[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: reference

- ops: [FULLY_CONNECTED]
  when: hifiMini
  source: xtensa_fully_connected_hifimini
  require:
    pairs:
      needs: [rank]
      when: input.type == INT8
      check: filter.dim(-1) % 2 == 0 && output.rank == 2
      effect: wrong-results
      says: The input's depth is even and the output is a matrix. The kernel multiplies in pairs and drops the rest.
      advice: none
  examples:
    - input: "INT8[1,7] q(0.5, 0)"
      filter: "const INT8[2,7] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      target: { core: hifi_mini }
      expect: optimized
      rule: pairs

- ops: [FULLY_CONNECTED]
  when: hifi
  source: xtensa_fully_connected_int8
  require:
    filter-zero-point:
      when: input.type == INT8
      check: zeroOf(filter) == 0
      effect: wrong-results
      says: The filter's zero point is 0. The library is not told of any other.
      fix: Quantize the weights symmetrically.
  examples:
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 3)"
      output: "INT8[1,2] q(0.5, 0)"
      expect: optimized
      rule: filter-zero-point
