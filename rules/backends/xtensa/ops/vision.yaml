# yaml-language-server: $schema=../../../schema/ops.schema.json
# Most of these are prepared for the library whatever their type, in arrays of 4 dimensions.
- ops: [ADD, FULLY_CONNECTED, PAD, PADV2, REDUCE_MAX, SOFTMAX]
  when: vision
  source: [xtensa_add_vision, xtensa_fully_connected_vision, xtensa_pad_vision, xtensa_reduce_vision,
    xtensa_softmax_vision]
  require:
    vision-rank: { check: "operands.all(t, t.rank <= 4)", says: No operand has more than 4 dimensions., advice: rank }
  examples:
    - lhs: "FLOAT32[1,1,1,1,8]"
      rhs: "FLOAT32[8]"
      target: { core: vision_p6 }
      expect: unsupported
      rule: vision-rank

- ops: [ADD, PAD, PADV2, REDUCE_MAX, SOFTMAX, DEPTHWISE_CONV_2D]
  when: vision
  source: [xtensa_add, xtensa_pad, xtensa_reduce, xtensa_softmax, xtensa_depthwise_conv]
  kernels:
    vision: { when: input.type == INT8 && output.type == INT8, use: optimized, says: An int8 input and output. }
  examples:
    - { lhs: "INT8[8] q(0.5, 0)", rhs: "INT8[8] q(0.5, 0)", target: { core: vision_p6 }, expect: optimized }
    - { lhs: "INT16[8] q(0.5, 0)", rhs: "INT16[8] q(0.5, 0)", target: { core: vision_p6 }, expect: reference }

- ops: [REDUCE_MAX]
  when: vision
  source: xtensa_reduce_vision
  require:
    constant-axis: { check: axis.stored, says: The axes are a constant., advice: fixed-shapes }
  examples:
    - input: "FLOAT32[4]"
      axis: "INT32[1]"
      output: "FLOAT32[]"
      target: { core: vision_p6 }
      expect: unsupported
      rule: constant-axis

- ops: [DEPTHWISE_CONV_2D]
  when: vision
  source: xtensa_depthwise_conv_vision
  require:
    int8-bias:
      when: input.type == INT8
      check: bias.present
      says: An int8 node has a bias.
      advice: bias

- ops: [PADV2]
  when: vision
  source: xtensa_pad_vision
  require:
    constant-value: { when: value.present, check: value.stored, says: The padding value is a constant., advice: fixed-shapes }

- ops: [RESHAPE]
  when: vision
  source: xtensa_reshape
  kernels:
    vision:
      when: input.type == INT8 && input.rank <= 4
      use: optimized
      says: An int8 input of at most 4 dimensions.
  examples:
    - { input: "INT8[2,4] q(0.5, 0)", output: "INT8[8] q(0.5, 0)", target: { core: vision_p6 }, expect: optimized }
    - { input: "FLOAT32[2,4]", output: "FLOAT32[8]", target: { core: vision_p6 }, expect: reference }

- ops: [CONV_2D]
  when: vision
  source: [xtensa_conv, xtensa_conv_vision]
  require:
    quantized-filter:
      check: affine(filter)
      says: The filter is quantized. The kernel reads its scales whatever its type.
      fix: Quantize the model.
    bias: { check: bias.present, says: There is a bias., advice: bias }
  kernels:
    vision:
      when: visionConvolves(input, filter)
      use: optimized
      says: int8, with one filter scale and a square input.
      fix: Set converter._experimental_disable_per_channel to True.
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[2,3,3,4] q(0.5, 0)"
      bias: "const INT32[2]"
      output: "INT8[1,8,8,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      target: { core: vision_p6 }
      expect: optimized
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[2,3,3,4] q([0.5, 0.25], [0, 0], 0)"
      bias: "const INT32[2]"
      output: "INT8[1,8,8,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      target: { core: vision_p6 }
      expect: reference
    - input: "INT8[1,8,6,4] q(0.5, 0)"
      filter: "const INT8[2,3,3,4] q(0.5, 0)"
      bias: "const INT32[2]"
      output: "INT8[1,8,6,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      target: { core: vision_p6 }
      expect: reference
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[2,3,3,4]"
      output: "FLOAT32[1,8,8,2]"
      options: { stride_w: 1, stride_h: 1 }
      target: { core: vision_p6 }
      expect: unsupported
      rule: quantized-filter

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  when: vision
  source: [xtensa_conv_vision, xtensa_depthwise_conv_vision]
  require:
    plain-steps:
      needs: [rank]
      when: "node.op == CONV_2D ? visionConvolves(input, filter) : input.type == INT8"
      check: options.stride_w == options.stride_h && options.dilation_w_factor == 1 && options.dilation_h_factor == 1
      effect: wrong-results
      says: The strides are equal and there is no dilation. The library is told only the width's stride.
      advice: none
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[2,3,3,4] q(0.5, 0)"
      bias: "const INT32[2]"
      output: "INT8[1,8,8,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, dilation_w_factor: 2, dilation_h_factor: 2 }
      target: { core: vision_p6 }
      expect: optimized
      rule: plain-steps

- ops: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
  when: vision
  source: [xtensa_conv_vision, xtensa_depthwise_conv_vision, xtensa_fully_connected_vision]
  require:
    constant-weights:
      when: node.op != DEPTHWISE_CONV_2D || input.type != INT16
      check: filter.stored && (!bias.present || bias.stored)
      says: The filter and the bias are constants. They are reordered once, before the model runs.
      advice: stored-weights
  examples:
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "INT8[2,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      target: { core: vision_p6 }
      expect: unsupported
      rule: constant-weights
