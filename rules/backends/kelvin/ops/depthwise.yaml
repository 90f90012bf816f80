# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [DEPTHWISE_CONV_2D]
  source: [depthwise_conv_s8, depthwise_conv_s16]
  let:
    undilated: options.dilation_w_factor == 1 && options.dilation_h_factor == 1
    stride: max(options.stride_w, options.stride_h)
    plainInt8: input.type == INT8 && filter.type == INT8 && options.depth_multiplier == 1 && undilated && stride <= 2
    int16Row: >-
      input.type == INT16 && options.padding == VALID && stride == 1 && undilated
      && filter.dim(1) == 1 && filter.dim(2) == 3
  require:
    int16-channels:
      needs: [rank]
      when: int16Row
      check: input.dim(3) % 32 == 0 && output.dim(3) == input.dim(3)
      effect: wrong-results
      says: >-
        An int16 node with a 1x3 filter has a multiple of 32 channels and a multiplier of 1. Its kernel computes only
        whole blocks of 32.
      fix: Round the channels up to a multiple of 32, or use SAME padding and slice, which takes the reference kernel.
    int16-one-row:
      needs: [rank]
      when: int16Row
      check: input.dim(0) == 1 && input.dim(1) == 1
      effect: wrong-results
      says: An int16 node with a 1x3 filter has one row and a batch of 1. Its kernel computes only the first row.
      fix: Use SAME padding and slice, which takes the reference kernel.
  kernels:
    depth-32n:
      when: plainInt8 && output.dim(3) % 32 == 0
      use: optimized
      says: int8, multiplier 1, undilated, stride 1 or 2, with a multiple of 32 channels. 3x3 and 5x5 are fastest.
    depth-16n:
      when: plainInt8 && output.dim(3) % 16 == 0
      use: optimized
      says: int8, multiplier 1, undilated, stride 1 or 2, with a multiple of 16 channels.
    int16-row:
      when: int16Row
      use: optimized
      says: int16, VALID, undilated, stride 1, with a filter 1 high and 3 wide.
    odd-depth:
      when: plainInt8 && output.dim(3) % 16 != 0
      use: reference
      says: The number of channels is not a multiple of 16.
      fix: Round the layer's width up to a multiple of 16, or better of 32.
  examples:
    - input: "INT8[1,8,8,32] q(0.5, 0)"
      filter: "const INT8[1,3,3,32] q(0.5, 0)"
      bias: "const INT32[32]"
      output: "INT8[1,8,8,32] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: optimized
    - input: "INT8[1,8,8,16] q(0.5, 0)"
      filter: "const INT8[1,3,3,16] q(0.5, 0)"
      bias: "const INT32[16]"
      output: "INT8[1,8,8,16] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: optimized
    - input: "INT8[1,8,8,24] q(0.5, 0)"
      filter: "const INT8[1,3,3,24] q(0.5, 0)"
      bias: "const INT32[24]"
      output: "INT8[1,8,8,24] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: reference
    - input: "INT8[1,8,8,32] q(0.5, 0)"
      filter: "const INT8[1,3,3,32] q(0.5, 0)"
      bias: "const INT32[32]"
      output: "INT8[1,8,8,32] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 2, dilation_h_factor: 2, depth_multiplier: 1 }
      expect: reference
    - input: "INT8[1,8,8,16] q(0.5, 0)"
      filter: "const INT8[1,3,3,32] q(0.5, 0)"
      bias: "const INT32[32]"
      output: "INT8[1,8,8,32] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 2 }
      expect: reference
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,1,3,4] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,6,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1, padding: VALID }
      expect: optimized
      rule: int16-channels
    - input: "INT16[1,8,8,32] q(0.5, 0)"
      filter: "const INT8[1,1,3,32] q(0.5, 0)"
      bias: "const INT64[32]"
      output: "INT16[1,8,6,32] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1, padding: VALID }
      expect: optimized
      rule: int16-one-row
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,1,3,4] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: reference
