# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, SUB]
  when: hifi
  source: [xtensa_add, xtensa_sub]
  require:
    library-rank:
      when: output.type in signed
      check: "operands.all(t, t.rank <= (node.op == ADD ? 4 : 5))"
      says: Quantized operands have at most 4 dimensions, or 5 in a SUB.
      advice: rank
  kernels:
    hifi: { when: output.type in signed, use: optimized, says: int8 or int16 operands. }
  examples:
    - { lhs: "INT16[2,8] q(0.5, 0)", rhs: "INT16[8] q(0.5, 0)", expect: optimized }
    - { lhs: "FLOAT32[8]", rhs: "FLOAT32[8]", expect: reference }
    - { lhs: "INT8[1,1,1,1,8] q(0.5, 0)", rhs: "INT8[8] q(0.5, 0)", expect: unsupported, rule: library-rank }

- ops: [SUB]
  when: hifi
  source: xtensa_sub
  require:
    fifth-dimension:
      when: output.type in signed
      check: trailing(rhs, 4) == 1
      effect: wrong-results
      says: The second input does not extend along a fifth dimension. The kernel would reuse its first part.
      advice: rank
  examples:
    - { lhs: "INT8[2,1,1,1,8] q(0.5, 0)", rhs: "INT8[2,1,1,1,8] q(0.5, 0)", expect: optimized, rule: fifth-dimension }

- ops: [LEAKY_RELU, STRIDED_SLICE]
  when: hifi
  source: [xtensa_leaky_relu, xtensa_strided_slice]
  kernels:
    hifi: { when: input.type == INT16, use: optimized, says: An int16 input. }
  examples:
    - { input: "INT16[8] q(0.5, 0)", expect: optimized }
    - { input: "INT8[8] q(0.5, 0)", expect: reference }

- ops: [LOGISTIC]
  when: hifi
  source: xtensa_logistic
  kernels:
    hifi:
      when: input.type == INT8 || input.type == FLOAT32 && target.vfpu
      use: optimized
      says: An int8 input, or float32 with the vector floating-point unit.
  examples:
    - { input: "INT8[8] q(0.1, 0)", output: "INT8[8] q(0.00390625, -128)", expect: optimized }
    - { input: "FLOAT32[8]", target: { vfpu: true }, expect: optimized }
    - { input: "FLOAT32[8]", expect: reference }

- ops: [SOFTMAX]
  when: hifi
  source: [xtensa_softmax, xtensa_softmax_int8_int16]
  kernels:
    hifi: { when: input.type == INT8, use: optimized, says: An int8 input. }
  examples:
    - { input: "INT8[8] q(0.1, 0)", output: "INT8[8] q(0.00390625, -128)", options: { beta: 1 }, expect: optimized }
    - { input: "FLOAT32[8]", options: { beta: 1 }, expect: reference }

- ops: [PAD, PADV2]
  when: hifi
  source: xtensa_pad
  kernels:
    hifi: { when: input.type == INT16 && input.rank == 4, use: optimized, says: An int16 input of 4 dimensions. }
  examples:
    - { input: "INT16[1,2,2,1] q(0.5, 0)", paddings: "const INT32[4,2]", expect: optimized }
    - { input: "INT16[2,2,1] q(0.5, 0)", paddings: "const INT32[3,2]", expect: reference }

- ops: [QUANTIZE]
  when: hifi
  source: xtensa_quantize
  kernels:
    requantize:
      when: input.type == INT16 || input.type == INT8 && output.type in [INT8, INT32]
      use: optimized
      says: From int16, or from int8 to int8 or int32.
    from-float:
      when: input.type == FLOAT32 && target.vfpu
      use: optimized
      says: From float32, with the vector floating-point unit.
  examples:
    - { input: "INT16[8] q(0.5, 0)", output: "INT8[8] q(0.5, 0)", expect: optimized }
    - { input: "INT8[8] q(0.5, 0)", output: "INT16[8] q(0.5, 0)", expect: reference }
    - { input: "FLOAT32[8]", output: "INT8[8] q(0.5, 0)", target: { vfpu: true }, expect: optimized }
    - { input: "FLOAT32[8]", output: "INT8[8] q(0.5, 0)", expect: reference }

- ops: [DEQUANTIZE]
  when: hifi
  source: xtensa_dequantize
  kernels:
    hifi:
      when: input.type in signed && target.vfpu
      use: optimized
      says: An int8 or int16 input, with the vector floating-point unit.
  examples:
    - { input: "INT8[8] q(0.5, 0)", output: "FLOAT32[8]", target: { vfpu: true }, expect: optimized }
    - { input: "INT8[8] q(0.5, 0)", output: "FLOAT32[8]", expect: reference }

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  when: hifi5 || vision
  source: [xtensa_pooling, xtensa_pooling_int8]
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
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      output: "INT8[1,4,4,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      target: { core: hifi_3z }
      expect: reference

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  when: hifi5
  source: xtensa_pooling_int8
  require:
    one-image:
      needs: [rank]
      when: input.type == INT8
      check: input.dim(0) == 1 || input.elements == output.elements
      effect: wrong-results
      says: A pool that shrinks has a batch of 1. The kernel steps through the input by the output's size.
      advice: none
  examples:
    - input: "INT8[2,8,8,4] q(0.5, 0)"
      output: "INT8[2,4,4,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      expect: optimized
      rule: one-image

- ops: [SVDF]
  when: hifi || hifiMini
  source: xtensa_svdf
  let: { wide: input.type == INT8 && time_weights.type == INT16 }
  require:
    int16-state: { when: wide, check: state.type == INT16, says: int16 time weights come with an int16 state., advice: standard-quantization }
    even-input:
      when: wide && hifiMini
      check: input.dim(1) % 2 == 0
      says: On HiFi Mini, the input has an even number of features.
      fix: Pad the input to an even number of features.
  kernels:
    hifi: { when: wide, use: optimized, says: An int8 input with int16 time weights. }
  examples:
    - input: "INT8[1,4] q(0.5, 0)"
      feature_weights: "const INT8[2,4] q(0.5, 0)"
      time_weights: "const INT16[2,4] q(0.5, 0)"
      bias: "const INT32[2] q(0.25, 0)"
      state: "var INT16[1,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      options: { rank: 1 }
      expect: optimized
    - input: "INT8[1,4] q(0.5, 0)"
      feature_weights: "const INT8[2,4] q(0.5, 0)"
      time_weights: "const INT8[2,4] q(0.5, 0)"
      bias: "const INT32[2] q(0.25, 0)"
      state: "var INT8[1,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      options: { rank: 1 }
      expect: reference
    - input: "INT8[1,4] q(0.5, 0)"
      feature_weights: "const INT8[2,4] q(0.5, 0)"
      time_weights: "const INT16[2,4] q(0.5, 0)"
      bias: "const INT32[2] q(0.25, 0)"
      state: "var INT8[1,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      options: { rank: 1 }
      expect: unsupported
      rule: int16-state
    - input: "INT8[1,3] q(0.5, 0)"
      feature_weights: "const INT8[2,3] q(0.5, 0)"
      time_weights: "const INT16[2,4] q(0.5, 0)"
      bias: "const INT32[2] q(0.25, 0)"
      state: "var INT16[1,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      options: { rank: 1 }
      target: { core: hifi_mini }
      expect: unsupported
      rule: even-input

- ops: [UNIDIRECTIONAL_SEQUENCE_LSTM]
  when: hifi
  source: xtensa_lstm_eval
  kernels:
    hifi: { when: input.type in signed, use: optimized, says: An int8 or int16 input. }
  examples:
    - inputs:
        ["INT8[1,3,2] q(0.5, 0)",
        "const INT8[2,2] q(0.5, 0)", "const INT8[2,2] q(0.5, 0)", "const INT8[2,2] q(0.5, 0)",
        "const INT8[2,2] q(0.5, 0)",
        "const INT8[2,2] q(0.5, 0)", "const INT8[2,2] q(0.5, 0)", "const INT8[2,2] q(0.5, 0)",
        "const INT8[2,2] q(0.5, 0)",
        null, null, null,
        "const INT32[2]", "const INT32[2]", "const INT32[2]", "const INT32[2]",
        null, null, "var INT8[1,2] q(0.5, 0)", "var INT16[1,2] q(0.5, 0)", null, null, null, null]
      options: { fused_activation_function: TANH }
      expect: optimized
    - inputs:
        ["FLOAT32[1,3,2]",
        "const FLOAT32[2,2]", "const FLOAT32[2,2]", "const FLOAT32[2,2]", "const FLOAT32[2,2]",
        "const FLOAT32[2,2]", "const FLOAT32[2,2]", "const FLOAT32[2,2]", "const FLOAT32[2,2]",
        null, null, null,
        "const FLOAT32[2]", "const FLOAT32[2]", "const FLOAT32[2]", "const FLOAT32[2]",
        null, null, "var FLOAT32[1,2]", "var FLOAT32[1,2]", null, null, null, null]
      options: { fused_activation_function: TANH }
      expect: reference

# The signal kernels test for the HiFi instructions themselves, which Fusion F1 lacks.
- ops: [custom:SignalRfft]
  when: hifi && target.core != "fusion_f1"
  source: xtensa_rfft_int16
  require:
    library-length:
      when: input.type == INT16
      check: options.fft_length in [32, 64, 128, 256, 512, 1024, 2048, 4096, 8192]
      says: An int16 transform's length is a power of two from 32 to 8192.
      advice: custom-op
  kernels:
    hifi: { when: input.type == INT16, use: optimized, says: An int16 input. }
  examples:
    - { input: "INT16[400]", output: "INT16[514]", options: { T: 7, fft_length: 512 }, expect: optimized }
    - { input: "FLOAT32[400]", output: "FLOAT32[514]", options: { T: 0, fft_length: 512 }, expect: reference }
    - input: "INT16[8]"
      output: "INT16[18]"
      options: { T: 7, fft_length: 16 }
      expect: unsupported
      rule: library-length

- ops: [custom:SignalFftAutoScale]
  when: hifi && target.core != "fusion_f1"
  source: xtensa_fft_auto_scale_kernel
  kernels:
    hifi: { use: optimized, says: Any node. }
  examples:
    - { input: "INT16[8]", outputs: ["INT16[8]", "INT32[]"], expect: optimized }
    - { input: "INT16[8]", outputs: ["INT16[8]", "INT32[]"], target: { core: fusion_f1 }, expect: reference }

- ops: [custom:TFLM_DECODE]
  when: hifi5
  source: xtensa_decode_state
  kernels:
    hifi: { when: "outputs.all(t, t.type == INT8)", use: optimized, says: int8 outputs. }
  examples:
    - { inputs: ["const UINT8[4]", "const UINT8[5] = [0, 1, 0, 0, 1]"], output: "INT8[8]", expect: optimized }
    - { inputs: ["const UINT8[4]", "const UINT8[5] = [0, 1, 0, 0, 1]"], output: "FLOAT32[8]", expect: reference }
