# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV]
  when: checked
  source: signature
  require:
    runtime-inputs:
      check: runtimeInputs <= 2 && (runtimeInputs > 0 || analyzer)
      says: One or two of the inputs are not constants.
      fix: >-
        Store the weights and the bias in the model. If they are float16 and this is the Analyzer's verdict, ignore it,
        since the delegate looks through their DEQUANTIZE.
    strides:
      check: options.stride_h > 0 && options.stride_w > 0
      says: The strides are positive.
      advice: malformed
  examples:
    - { input: "FLOAT32[1,8,8,3]", filter: "const FLOAT32[3,1,1,3]", expect: unsupported, rule: strides }

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  when: checked
  source: signature
  require:
    dilation:
      check: options.dilation_h_factor > 0 && options.dilation_w_factor > 0
      says: The dilation factors are positive.
      advice: malformed
  examples:
    - input: "FLOAT32[1,8,8,3]"
      filter: "const FLOAT32[4,1,1,3]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      filter: "FLOAT32[4,1,1,3]"
      bias: "FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: runtime-inputs
    - input: "FLOAT32[1,8,8,3]"
      filter: "const FLOAT32[3,1,1,3]"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 0 }
      expect: unsupported
      rule: dilation

- ops: [DEPTHWISE_CONV_2D]
  when: checked
  source: signature
  require:
    shapes:
      check: >-
        [input, filter, output].all(t, t.rank == 4) && input.dim(0) == output.dim(0) && filter.dim(3) == output.dim(3)
      says: The input, filter and output are 4-D and agree on batch and depth.
      advice: malformed
    multiplier:
      needs: [shapes]
      check: output.dim(3) == input.dim(3) * options.depth_multiplier
      says: The output's depth is the input's times the depth multiplier.
      advice: malformed
    bias-size:
      needs: [shapes]
      when: size(inputs) > 2
      check: "(bias.present ? bias.elements : 1) == output.dim(3)"
      says: The bias has one value for each output channel.
      advice: bias
  examples:
    - input: "FLOAT32[1,8,8,3]"
      filter: "const FLOAT32[1,1,1,6]"
      bias: "const FLOAT32[6]"
      output: "FLOAT32[1,8,8,6]"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 2 }
      expect: supported

- ops: [DEPTHWISE_CONV_2D]
  when: analyzer
  source: analyzer
  require:
    single-channel:
      needs: [shapes]
      check: options.depth_multiplier == 1 || input.dim(3) == 1
      says: The depth multiplier is 1, or the input has one channel.
      advice: none

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV]
  when: delegate
  source: builder
  maxVersion: { CONV_2D: 6, DEPTHWISE_CONV_2D: 6, TRANSPOSE_CONV: 3 }

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  when: delegate
  source: [builder, reader]
  require:
    constant-bias:
      effect: aborts-setup
      when: bias.present
      check: bias.constant
      says: The bias is a constant.
      fix: Store the bias in the model, or add it with an ADD of its own.
    bias-scale:
      effect: aborts-setup
      when: bias.present && bias.constant && bias.type == INT32
      check: size(bias.scales) > 0
      says: An int32 bias has a scale.
      advice: standard-quantization
    filter-type:
      effect: aborts-setup
      when: filter.constant
      check: readable(filter)
      says: A constant filter is float, or 8-bit with a scale.
      advice: eight-bit-weights

- ops: [CONV_2D]
  when: delegate
  source: builder
  require:
    runtime-groups:
      effect: aborts-setup
      when: "!filter.constant"
      check: channels(input) == channels(filter)
      says: A grouped convolution has a constant filter.
      advice: stored-weights

- ops: [DEPTHWISE_CONV_2D]
  when: delegate
  source: builder
  require:
    runtime-multiplier:
      effect: aborts-setup
      when: "!filter.constant"
      check: options.depth_multiplier == 1
      says: With a depth multiplier above 1, the filter is a constant.
      advice: stored-weights

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  when: checked
  source: signature
  require:
    window:
      check: min([options.filter_height, options.filter_width, options.stride_h, options.stride_w]) > 0
      says: The window's size and the strides are positive.
      advice: custom-op
  examples:
    - input: "FLOAT32[1,8,8,3]"
      output: "FLOAT32[1,4,4,3]"
      options: { filter_width: 2, filter_height: 2, stride_w: 2, stride_h: 2 }
      expect: supported
    - { op: AVERAGE_POOL_2D, input: "FLOAT32[1,8,8,3]", expect: unsupported, rule: window }
    - { op: MAX_POOL_2D, input: "FLOAT32[1,8,8,3]", expect: unsupported, rule: window }

- { ops: [AVERAGE_POOL_2D, MAX_POOL_2D], when: delegate, source: builder, maxVersion: 2 }
