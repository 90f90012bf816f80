# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SVDF]
  source: cmsis_svdf
  require:
    constant-weights:
      when: input.type == INT8
      check: feature_weights.stored
      effect: driver-decides
      says: >-
        The feature weights are a constant. A build for speed refuses others where the library sums them ahead of time.
      advice: stored-weights
  kernels:
    int8: { when: input.type == INT8, use: optimized, says: An int8 input., fix: Quantize the model. }
  examples:
    - input: "INT8[1,4] q(0.5, 0)"
      feature_weights: "const INT8[2,4] q(0.5, 0)"
      time_weights: "const INT8[2,4] q(0.5, 0)"
      bias: "const INT32[2] q(0.25, 0)"
      state: "var INT8[1,8] q(0.5, 0)"
      output: "INT8[1,2] q(0.5, 0)"
      options: { rank: 1 }
      expect: optimized
    - input: "FLOAT32[1,4]"
      feature_weights: "const FLOAT32[2,4]"
      time_weights: "const FLOAT32[2,4]"
      bias: "const FLOAT32[2]"
      state: "var FLOAT32[1,8]"
      output: "FLOAT32[1,2]"
      options: { rank: 1 }
      expect: reference

- ops: [UNIDIRECTIONAL_SEQUENCE_LSTM]
  source: cmsis_unidirectional_sequence_lstm
  require:
    constant-weights:
      needs: [operands, all-gates]
      check: (slice(inputs, 1, 9) + slice(inputs, 12, 16)).all(t, t.stored)
      says: The weights and the biases are constants.
      advice: stored-weights
  kernels:
    quantized: { when: input.type in signed, use: optimized, says: An int8 or int16 input., fix: Quantize the model. }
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
    - inputs:
        ["FLOAT32[1,3,2]",
        "FLOAT32[2,2]", "FLOAT32[2,2]", "FLOAT32[2,2]", "FLOAT32[2,2]",
        "FLOAT32[2,2]", "FLOAT32[2,2]", "FLOAT32[2,2]", "FLOAT32[2,2]",
        null, null, null,
        "const FLOAT32[2]", "const FLOAT32[2]", "const FLOAT32[2]", "const FLOAT32[2]",
        null, null, "var FLOAT32[1,2]", "var FLOAT32[1,2]", null, null, null, null]
      options: { fused_activation_function: TANH }
      expect: unsupported
      rule: constant-weights
