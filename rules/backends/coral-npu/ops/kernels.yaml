# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D]
  source: coral_conv
  register:
    CONV_2D:
      method: AddConv2D
      kernel: coralnpu_v2::opt::litert_micro::Register_CONV_2D
      header: sw/opt/litert-micro/conv.h
  let:
    fourByFour: filter.dim(1) == 4 && filter.dim(2) == 4
    library: fourByFour && input.type == INT8 && filter.type == INT8
    # Of the four 4x4 kernels, these two hold several output channels in a vector. The others hold input channels.
    blocked: library && input.dim(3) % 4 == 0 && output.dim(3) <= 256
    shallow: input.dim(3) <= 16 || input.dim(3) <= 48 && options.stride_w == 1 && options.stride_h == 1
    general: library && !blocked && (output.dim(3) >= 32 || !shallow)
  require:
    constant-filter:
      needs: [rank]
      when: fourByFour
      check: filter.stored
      says: A 4x4 filter is a constant. It is repacked once, before the model runs.
      advice: stored-weights
    ungrouped:
      needs: [rank]
      when: library
      check: filter.dim(3) == input.dim(3)
      effect: wrong-results
      says: A 4x4 convolution is not grouped. The filter is repacked as if it had the input's depth.
      advice: ungrouped
    dilation:
      needs: [rank]
      when: library
      check: >-
        general ? options.padding == VALID || options.dilation_w_factor <= 2
        : options.dilation_w_factor == 1 && options.dilation_h_factor == 1
      effect: wrong-results
      says: >-
        A 4x4 convolution is not dilated. Three of its four kernels ignore dilation, and the fourth pads a row by at
        most 4 columns.
      fix: Register the reference kernel for CONV_2D, or write the dilation as zeros in a larger filter.
    bias:
      needs: [rank]
      when: blocked || general
      check: bias.present
      effect: wrong-results
      says: A 4x4 convolution has a bias. The kernel for this shape reads one without looking.
      advice: bias
    output-blocks:
      needs: [rank]
      when: blocked
      check: output.dim(3) % 16 == 0
      effect: wrong-results
      says: >-
        A 4x4 convolution from a multiple of 4 channels has a multiple of 16 outputs. Its weights are repacked in whole
        blocks of 16, past the end of their buffer.
      fix: Round the output channels up to a multiple of 16.
  kernels:
    four-by-four:
      when: library
      use: optimized
      says: int8 with a 4x4 filter.
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,4,4,4] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,4] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,4,4,4] q(0.5, 0)"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,4,4,2] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: ungrouped
    - input: "INT8[1,12,12,4] q(0.5, 0)"
      filter: "const INT8[16,4,4,4] q(0.5, 0)"
      bias: "const INT32[16]"
      output: "INT8[1,12,12,16] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 2, dilation_h_factor: 2 }
      expect: optimized
      rule: dilation
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[16,4,4,4] q(0.5, 0)"
      output: "INT8[1,8,8,16] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: bias
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[8,4,4,4] q(0.5, 0)"
      bias: "const INT32[8]"
      output: "INT8[1,8,8,8] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: output-blocks

- ops: [DEPTHWISE_CONV_2D]
  source: coral_depthwise_conv
  register:
    DEPTHWISE_CONV_2D:
      method: AddDepthwiseConv2D
      kernel: coralnpu_v2::opt::litert_micro::Register_DEPTHWISE_CONV_2D
      header: sw/opt/litert-micro/depthwise_conv.h
  let: { int8: input.type == INT8 && filter.type == INT8 }
  require:
    bands:
      needs: [rank]
      let:
        same: options.padding == SAME
        above: leadingPad(same, input.dim(1), filter.dim(1), options.stride_h, options.dilation_h_factor)
        left: leadingPad(same, input.dim(2), filter.dim(2), options.stride_w, options.dilation_w_factor)
        bottom: lastBand(output.dim(1), above, filter.dim(1) * options.dilation_h_factor, options.stride_h)
        right: lastBand(output.dim(2), left, filter.dim(2) * options.dilation_w_factor, options.stride_w)
      when: int8 && options.stride_h > 0 && options.stride_w > 0
      check: bottom >= 0 && (right >= 0 || bottom * options.stride_h < above + options.stride_h)
      effect: wrong-results
      says: >-
        The output is not much smaller than the filter. The kernel measures its border on the output, and would start
        to write before the first row or column.
      fix: Register the reference kernel for DEPTHWISE_CONV_2D.
  kernels:
    three-by-three:
      when: int8 && filter.dim(1) == 3 && filter.dim(2) == 3 && options.stride_w == options.dilation_w_factor
      use: optimized
      says: int8 with a 3x3 filter whose width stride equals its width dilation, which is fastest.
    int8: { when: int8, use: optimized, says: An int8 input and filter. }
  examples:
    - input: "INT8[1,7,7,4] q(0.5, 0)"
      filter: "const INT8[1,7,7,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,1,1,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1, padding: VALID }
      expect: optimized
      rule: bands
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: optimized
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,5,5,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: optimized
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: reference
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT4[1,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: reference

- ops: [FULLY_CONNECTED]
  source: coral_fully_connected
  register:
    FULLY_CONNECTED:
      method: AddFullyConnected
      kernel: coralnpu_v2::opt::litert_micro::Register_FULLY_CONNECTED
      header: sw/opt/litert-micro/fully_connected.h
  let: { int8: input.type == INT8 && filter.type == INT8 }
  require:
    per-tensor:
      when: int8
      check: "!perChannel(filter)"
      effect: wrong-results
      says: The filter has one scale. The kernel applies one multiplier, which is never set for per-channel weights.
      fix: Set converter._experimental_disable_per_channel_quantization_for_dense_layers to True.
  kernels:
    int8: { when: int8, use: optimized, says: An int8 input and filter. }
  examples:
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      expect: optimized
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q([0.5, 0.25], [0, 0], 0)"
      output: "INT8[1,2] q(0.5, 0)"
      expect: optimized
      rule: per-tensor
    - input: "INT16[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      output: "INT16[1,2] q(0.5, 0)"
      expect: reference

- ops: [MAX_POOL_2D]
  source: coral_pooling
  register:
    MAX_POOL_2D:
      method: AddMaxPool2D
      kernel: coralnpu_v2::opt::litert_micro::Register_MAX_POOL_2D
      header: sw/opt/litert-micro/pooling.h
  kernels:
    int8: { when: input.type == INT8, use: optimized, says: An int8 input. }
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      output: "INT8[1,4,4,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      expect: optimized
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      output: "INT16[1,4,4,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      expect: reference

- ops: [LOGISTIC]
  source: coral_logistic
  register:
    LOGISTIC:
      method: AddLogistic
      kernel: coralnpu_v2::opt::litert_micro::Register_LOGISTIC
      header: sw/opt/litert-micro/logistic.h
  require:
    shared-table:
      when: input.type == INT8
      let: { first: "int8Logistics[0].inputs[0]" }
      check: sameQuantization(input, first)
      effect: wrong-results
      says: >-
        Every int8 LOGISTIC has the input quantization of the first. All share one table, which the first to run fills.
      fix: Register the reference kernel for LOGISTIC, or quantize these inputs alike.
  kernels:
    int8: { when: input.type == INT8, use: optimized, says: An int8 input. }
  examples:
    - { input: "INT8[8] q(0.1, 0)", output: "INT8[8] q(0.00390625, -128)", expect: optimized }
    - { input: "FLOAT32[8]", expect: reference }
