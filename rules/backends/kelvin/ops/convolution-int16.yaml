# yaml-language-server: $schema=../../../schema/ops.schema.json
# The library picks one of three kernels by the shapes alone, and each leaves out some of the node's arguments.
- ops: [CONV_2D]
  source: conv_s16_b64
  let:
    depth: filter.dim(3)
    inPairs: input.type == INT16 && bias.present && bias.type == INT64 && filter.dim(1) == 1 && output.dim(3) % 2 == 0
    row: inPairs && input.dim(1) == 1 && filter.dim(2) * depth % 32 == 0
    pointwise: inPairs && !row && filter.dim(2) == 1 && depth % 32 == 0
  require:
    int16-pointwise-stride:
      needs: [rank]
      when: pointwise
      check: output.dim(1) == input.dim(1) && output.dim(2) == input.dim(2)
      effect: wrong-results
      says: An int16 1x1 convolution of a multiple of 32 channels has stride 1. Its kernel ignores the stride.
      fix: Subsample first, with a 1x1 pool of that stride.
    int16-row-window:
      needs: [rank]
      when: row && filter.dim(2) > 1
      check: options.dilation_w_factor == 1 && (output.dim(2) - 1) * options.stride_w + filter.dim(2) <= input.dim(2)
      effect: wrong-results
      says: An int16 convolution of one row is undilated and unpadded. Its kernel ignores both.
      fix: Pad with a PAD op and convolve with VALID. Write a dilation as zeros in the filter.
    int16-depth:
      needs: [rank]
      when: input.type == INT16
      check: "row ? depth % 32 == 0 : depth < 16 || depth % 16 == 0"
      effect: wrong-results
      says: >-
        An int16 filter's depth is below 16 or a multiple of it, and for the one-row kernel a multiple of 32. The
        kernels drop the channels after the last whole block.
      fix: Round the input's channels up to a multiple of 32.
      source: [conv_s16_b64, conv_s16_b32]
    int16-group-pairs:
      needs: [rank, groups]
      when: row || pointwise
      check: output.dim(3) / (input.dim(3) / depth) % 2 == 0
      effect: wrong-results
      says: Each group has an even number of output channels. The kernel computes pairs and leaves the last unwritten.
      fix: Split the groups into convolutions of their own.
  examples:
    - input: "INT16[1,8,8,32] q(0.5, 0)"
      filter: "const INT8[8,1,1,32] q(0.5, 0)"
      bias: "const INT64[8]"
      output: "INT16[1,4,4,8] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
      rule: int16-pointwise-stride
    - input: "INT16[1,1,16,32] q(0.5, 0)"
      filter: "const INT8[8,1,3,32] q(0.5, 0)"
      bias: "const INT64[8]"
      output: "INT16[1,1,12,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 2, padding: VALID }
      expect: optimized
      rule: int16-row-window
    - input: "INT16[1,1,16,32] q(0.5, 0)"
      filter: "const INT8[8,1,3,32] q(0.5, 0)"
      bias: "const INT64[8]"
      output: "INT16[1,1,16,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: int16-row-window
    - input: "INT16[1,4,4,24] q(0.5, 0)"
      filter: "const INT8[8,3,3,24] q(0.5, 0)"
      bias: "const INT64[8]"
      output: "INT16[1,4,4,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: int16-depth
    - input: "INT16[1,4,4,64] q(0.5, 0)"
      filter: "const INT8[6,1,1,32] q(0.5, 0)"
      bias: "const INT64[6]"
      output: "INT16[1,4,4,6] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: int16-group-pairs
