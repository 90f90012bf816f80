# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D]
  source: kernels
  types:
    - { input: FLOAT32, filter: [FLOAT32, INT8, UINT8, INT4], bias: FLOAT32, output: FLOAT32 }
    - { input: INT8, filter: [INT8, INT4], bias: INT32, output: INT8 }
    - { input: UINT8, filter: UINT8, bias: INT32, output: UINT8 }
    - { input: INT16, filter: [INT8, INT4], bias: [INT32, INT64], output: INT16 }

- ops: [DEPTHWISE_CONV_2D]
  source: kernels
  types:
    - { input: FLOAT32, filter: [FLOAT32, INT8], bias: FLOAT32, output: FLOAT32 }
    - { input: INT8, filter: [INT8, INT4], bias: INT32, output: INT8 }
    - { input: UINT8, filter: UINT8, bias: INT32, output: UINT8 }
    - { input: INT16, filter: INT8, bias: INT64, output: INT16 }

- ops: [TRANSPOSE_CONV]
  source: kernels
  types:
    - { input: FLOAT32, filter: [FLOAT32, INT8], bias: FLOAT32, output: FLOAT32 }
    - { input: INT8, filter: INT8, bias: INT32, output: INT8 }
    - { input: UINT8, filter: UINT8, bias: INT32, output: UINT8 }
    - { input: INT16, filter: INT8, bias: [INT32, INT64], output: INT16 }

- ops: [CONV_3D, CONV_3D_TRANSPOSE]
  source: kernels
  types:
    - { input: FLOAT32, filter: FLOAT32, bias: FLOAT32, output: FLOAT32 }

- ops: [FULLY_CONNECTED]
  source: kernels
  types:
    - { input: FLOAT32, filter: [FLOAT32, INT8, UINT8, INT4], bias: FLOAT32, output: FLOAT32 }
    - { input: INT8, filter: [INT8, INT4], bias: INT32, output: INT8 }
    - { input: UINT8, filter: UINT8, bias: INT32, output: [UINT8, INT16] }
    - { input: INT16, filter: [INT8, INT4], bias: [INT32, INT64], output: INT16 }
    - { input: FLOAT32, filter: INT2, bias: FLOAT32, output: FLOAT32, when: target.since("litert 2.1.6") }
    - { input: INT8, filter: INT2, bias: INT32, output: INT8, when: target.since("litert 2.1.6") }
    - { input: INT16, filter: [INT2, INT16], bias: [INT32, INT64], output: INT16, when: target.since("litert 2.1.6") }
  require:
    symmetric-filter:
      when: filter.type in [INT4, INT2]
      check: filter.zeroPoints.all(z, z == 0)
      says: A filter of 4 or 2 bits has zero points of 0.
      fix: Quantize the weights symmetrically.
  examples:
    - { input: "FLOAT32[1,8]", filter: "const INT8[4,8] q(0.5, 0)", output: "FLOAT32[1,4]", expect: supported }
    - { input: "INT32[1,8]", filter: "const INT32[4,8]", output: "INT32[1,4]", expect: unsupported, rule: types }

- ops: [BATCH_MATMUL]
  source: kernels
  types:
    - { lhs: FLOAT32, rhs: [FLOAT32, INT8] }
    - { inputs: INT8 }
    - { inputs: INT16 }
    - { lhs: INT16, rhs: INT8, when: target.since("litert 2.1.6") }
  require:
    integer-product:
      effect: wrong-results
      when: lhs.type == INT8
      check: output.type in [INT8, INT32]
      says: The product of int8 inputs is int8 or int32. The kernel writes int32 values into an output of any other type.
      fix: Keep this op in float. Dynamic-range quantization writes such a node where both inputs are constants.
  examples:
    - lhs: "const INT8[2,2] q(0.5, 0)"
      rhs: "const INT8[2,2] q(0.5, 0)"
      output: "FLOAT32[2,2]"
      expect: supported
      rule: integer-product

- ops: [RNN, UNIDIRECTIONAL_SEQUENCE_RNN]
  source: kernels
  types:
    - { input: FLOAT32, weights: FLOAT32, recurrent_weights: FLOAT32 }
    - { input: FLOAT32, weights: INT8, recurrent_weights: INT8 }
    - { input: FLOAT32, weights: UINT8, recurrent_weights: UINT8 }

- ops: [BIDIRECTIONAL_SEQUENCE_RNN]
  source: kernels
  types:
    - { input: FLOAT32, fw_weights: [FLOAT32, INT8, UINT8] }

- ops: [BIDIRECTIONAL_SEQUENCE_LSTM]
  source: kernels
  types:
    - { input: FLOAT32 }

- ops: [LSTM, UNIDIRECTIONAL_SEQUENCE_LSTM]
  source: kernels
  types:
    - { input: FLOAT32, input_to_forget: [FLOAT32, INT8, UINT8], forget_bias: FLOAT32 }
    - { input: INT8, input_to_forget: INT8, forget_bias: INT32 }
    - { input: UINT8, when: node.op == LSTM && size(inputs) == 5 } # the basic kernel
  require:
    peephole-type:
      when: cell_to_forget.present
      check: "cell_to_forget.type == (input.type == INT8 ? INT16 : input_to_forget.type)"
      says: Peephole weights are int16 with an int8 input, and else of the other weights' type.
      advice: malformed

- ops: [SVDF]
  source: kernels
  types:
    - { input: FLOAT32, feature_weights: [FLOAT32, INT8, UINT8] }
    - { input: INT8, feature_weights: INT8 }

- ops: [RFFT2D]
  source: kernels
  types:
    - { input: FLOAT32, fft_length: INT32, output: COMPLEX64 }
