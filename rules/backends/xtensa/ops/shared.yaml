# yaml-language-server: $schema=../../../schema/ops.schema.json
# These files replace the reference kernels on every core, and lack some of their later additions.
- ops: [SUB]
  source: xtensa_sub
  require:
    no-int32: { check: output.type != INT32, says: The operands are not int32., fix: Use ADD and MUL. }
  examples:
    - { lhs: "INT32[4]", rhs: "INT32[4]", expect: unsupported, rule: no-int32 }

- ops: [DEPTHWISE_CONV_2D]
  source: xtensa_depthwise_conv
  require:
    no-float: { check: input.type != FLOAT32, says: The input is not float32., fix: Quantize the model. }
  examples:
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[1,3,3,4]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: unsupported
      rule: no-float

- ops: [FULLY_CONNECTED]
  source: [xtensa_fully_connected, xtensa_fully_connected_common_xtensa]
  require:
    first-bias-scale:
      when: input.type in signed && bias.present && perChannel(filter)
      check: >-
        abs(double(scaleOf(input)) * double(scaleOf(filter)) - double(scaleOf(bias))) <= 0.02 * double(scaleOf(output))
      says: The first bias scale is the input scale times the first filter scale, to within 2% of the output scale.
      advice: standard-quantization
    per-tensor:
      when: input.type in signed
      check: size(distinct(filter.scales)) <= 1
      effect: wrong-results
      says: The filter has one scale. The kernel would apply the first channel's to all.
      fix: Set converter._experimental_disable_per_channel_quantization_for_dense_layers to True.
    int64-bias:
      when: input.type == INT16 && bias.present
      check: bias.type == INT64
      effect: wrong-results
      says: The bias of an int16 node is int64. The kernel would misread any other.
      advice: standard-quantization
  examples:
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q([0.5, 0.25], [0, 0], 0)"
      output: "INT8[1,2] q(0.5, 0)"
      expect: optimized
      rule: per-tensor
    - input: "INT16[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      bias: "const INT32[2] q(0.25, 0)"
      output: "INT16[1,2] q(0.5, 0)"
      expect: reference
      rule: int64-bias

- ops: [FULLY_CONNECTED]
  source: xtensa_fully_connected_int8
  kernels:
    int8: { when: input.type == INT8, use: optimized, says: An int8 input. }
  examples:
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      expect: optimized
    - input: "INT16[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      output: "INT16[1,2] q(0.5, 0)"
      expect: reference

- ops: [TRANSPOSE_CONV]
  source: xtensa_transpose_conv
  require:
    int16-bias: { when: input.type == INT16, check: bias.present, says: An int16 node has a bias., advice: bias }
    quantized-activation:
      when: input.type in signed
      check: clampsNothing(options.fused_activation_function, output)
      effect: wrong-results
      says: The output's quantized range already clamps as the fused activation would. The kernel skips it.
      advice: fused-activation
  examples:
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT16[1,4,4,3] q(0.5, 0)"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: unsupported
      rule: int16-bias
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, fused_activation_function: RELU }
      expect: reference
      rule: quantized-activation

- ops: [custom:SignalFilterBankSquareRoot]
  source: xtensa_filter_bank_square_root
  kernels:
    assembly: { use: optimized, says: Any node. }
  examples:
    - { inputs: ["UINT64[8]", "INT32[]"], output: "UINT32[8]", expect: optimized }
