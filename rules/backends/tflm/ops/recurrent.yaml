# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SVDF]
  source: [svdf, svdf_common]
  register: { SVDF: AddSvdf }
  types:
    - input: FLOAT32
      feature_weights: FLOAT32
      time_weights: FLOAT32
      bias: FLOAT32
      state: FLOAT32
      output: FLOAT32
    - input: INT8
      feature_weights: INT8
      time_weights: [INT8, INT16]
      bias: INT32
      state: [INT8, INT16]
      output: INT8
  let: { filters: feature_weights.dim(0) }
  require:
    operands:
      check: size(inputs) == 5 && size(outputs) == 1 && state.present && state.variable
      says: The node has five inputs, the last of them a variable, and one output.
      advice: malformed
    bias: { check: bias.present, says: There is a bias., advice: bias }
    rank:
      needs: [operands]
      check: "[input, feature_weights, time_weights, state, output].all(t, t.rank == 2)"
      says: All operands but the bias are matrices.
      advice: malformed
    shapes:
      needs: [operands, rank]
      check: >-
        options.rank > 0 && filters % options.rank == 0 && output.shape == [input.dim(0), filters / options.rank]
        && feature_weights.dim(1) == input.dim(1) && time_weights.dim(0) == filters
        && state.shape == [input.dim(0), time_weights.dim(1) * filters]
        && (!bias.present || bias.dim(0) == output.dim(1))
      says: The shapes of the weights, the state and the output agree with the input and the rank.
      advice: malformed
    bias-scale:
      needs: [operands, bias]
      when: input.type == INT8
      check: abs(double(scaleOf(bias)) - double(scaleOf(state)) * double(scaleOf(time_weights))) < 0.00001
      says: The bias scale is the state's times that of the time weights.
      advice: standard-quantization

- ops: [UNIDIRECTIONAL_SEQUENCE_LSTM]
  source: [unidirectional_sequence_lstm, lstm_eval, lstm_eval_common]
  register: { UNIDIRECTIONAL_SEQUENCE_LSTM: AddUnidirectionalSequenceLSTM }
  let:
    weights: slice(inputs, 1, 9)
    biases: slice(inputs, 12, 16)
    units: output_state.dim(1)
    batch: "input.dim(options.time_major ? 1 : 0)"
  require:
    types:
      types:
        - { input: FLOAT32, output_state: FLOAT32, cell_state: [FLOAT32, INT16], output: FLOAT32 }
        - { input: INT8, input_to_forget: INT8, output_state: INT8, cell_state: [FLOAT32, INT16], output: INT8 }
        - { input: INT16, input_to_forget: INT8, output_state: INT16, cell_state: [FLOAT32, INT16], output: INT16 }
    operands:
      check: size(inputs) == 24 && size(outputs) == 1 && [output_state, cell_state].all(t, t.present && t.variable)
      says: The node has 24 inputs, with both states as variables, and one output.
      advice: malformed
    all-gates:
      needs: [operands]
      check: (weights + biases).all(t, t.present)
      says: All four gates have weights and a bias, so the input and forget gates are not coupled.
      advice: plain-lstm
    plain-cell:
      needs: [operands]
      check: "[9, 10, 11, 16, 17, 20, 21, 22, 23].all(i, !inputs[i].present)"
      says: There is no peephole, projection or layer normalization.
      fix: Use a plain Keras LSTM layer, followed by a Dense layer for a projection.
    gate-types:
      needs: [operands, all-gates]
      check: weights.all(t, t.type == input_to_forget.type) && biases.all(t, t.type == forget_bias.type)
      says: All weights have one type, and so do all biases.
      advice: malformed
    shapes:
      needs: [operands, all-gates]
      check: >-
        input.rank == 3 && output_state.rank >= 2 && output.shape == [input.dim(0), input.dim(1), units]
        && range(8).all(i, weights[i].shape == [units, i < 4 ? input.dim(2) : units])
        && biases.all(t, t.shape == [units])
        && output_state.elements == batch * units && cell_state.elements == batch * units
      says: The shapes of the weights, the states and the output agree with the input.
      advice: malformed
    symmetric-weights:
      needs: [operands, all-gates]
      when: input.type in signed && cell_state.type == INT16
      check: weights.all(t, zeroOf(t) == 0)
      effect: aborts-setup
      says: Quantized weights have a zero point of 0. A build with assertions aborts otherwise.
      advice: symmetric
    hybrid:
      needs: [operands, all-gates]
      check: >-
        input.type == FLOAT32 ? input_to_forget.type == FLOAT32 && cell_state.type == FLOAT32 : cell_state.type == INT16
      effect: wrong-results
      says: The node is all float or all integer. The kernel would read dynamic-range weights as floats.
      fix: Quantize fully to int8, with a representative data set, or not at all.
    activation:
      check: options.fused_activation_function == TANH
      effect: wrong-results
      says: The cell's activation is TANH. The kernel skips any other, or fails an assertion.
      advice: plain-lstm
    hidden-scale:
      needs: [operands]
      when: input.type in signed && size(node.intermediates) == 5
      check: sameQuantization(node.intermediates[4], output_state)
      effect: wrong-results
      says: The hidden state is quantized as the output state is. The kernel ignores the former, and LiteRT's goes by it.
      fix: Give the fifth intermediate tensor the scale and zero point of the output state, as TensorFlow's converter does.
