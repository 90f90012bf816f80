# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RNN, SVDF]
  source: delegate
  maxVersion: 1
  require:
    inputs:
      check: size(inputs) == 5
      says: The node has five inputs, the last being its state.
      advice: malformed
    float-weights:
      when: size(inputs) >= 2
      check: inputs[1].type == FLOAT32
      says: The weights are float32.
      advice: keep-float

- ops: [RNN]
  map:
    op: same
    inputs: [each: inputs, INT32: options.fused_activation_function]
    outputs: [state: state, output]

- ops: [SVDF]
  map:
    op: same
    inputs:
      - { for: t, in: inputs, use: optional, with: { t: t } }
      - INT32: options.rank
      - INT32: options.fused_activation_function
    outputs: [state: state, output]

- ops: [UNIDIRECTIONAL_SEQUENCE_RNN, UNIDIRECTIONAL_SEQUENCE_LSTM, BIDIRECTIONAL_SEQUENCE_LSTM]
  source: delegate
  maxVersion: { UNIDIRECTIONAL_SEQUENCE_RNN: 1, UNIDIRECTIONAL_SEQUENCE_LSTM: 2, BIDIRECTIONAL_SEQUENCE_LSTM: 1 }
  require:
    hybrid:
      check: "!hybridOp"
      says: A float input has float weights.
      fix: Convert without dynamic-range quantization.
  examples:
    - inputs: ["FLOAT32[1,2,2]", "const FLOAT32[2,2]", "const FLOAT32[2,2]", "const FLOAT32[2]", "var FLOAT32[1,2]"]
      outputs: ["FLOAT32[1,2,2]"]
      expect: supported
    - inputs: ["FLOAT32[1,2,2]", "const INT8[2,2]", "const INT8[2,2]", "const FLOAT32[2]", "var FLOAT32[1,2]"]
      outputs: ["FLOAT32[1,2,2]"]
      expect: unsupported
      rule: hybrid

- ops: [UNIDIRECTIONAL_SEQUENCE_RNN]
  map: { op: same, inputs: [each: inputs, INT32: options.fused_activation_function, INT32: int(options.time_major)] }

- ops: [UNIDIRECTIONAL_SEQUENCE_LSTM]
  source: delegate
  require:
    inputs:
      check: size(inputs) in [20, 24]
      says: The node has 20 or 24 inputs.
      advice: malformed
  map:
    op: same
    inputs:
      - { for: t, in: "slice(inputs, 0, 20)", use: optional, with: { t: t } }
      - emit: [INT32: options.fused_activation_function, FLOAT32: options.cell_clip, FLOAT32: options.proj_clip]
      - BOOL: options.time_major
      - { for: t, in: "[input_norm, forget_norm, cell_norm, output_norm]", use: optional, with: { t: t } }

- ops: [BIDIRECTIONAL_SEQUENCE_LSTM]
  map:
    op: same
    inputs:
      - { for: t, in: inputs, use: optional, with: { t: t } }
      - emit: [INT32: options.fused_activation_function, FLOAT32: options.cell_clip, FLOAT32: options.proj_clip]
      - emit: [BOOL: options.merge_outputs, BOOL: options.time_major]
      # NNAPI has places for layer normalization, which TFLite's op lacks.
      - { for: i, in: range(8), omitted: TENSOR_FLOAT32 }

# The basic kernel's inputs are the data, the last output, the joined weights, the joined biases and the last state.
- ops: [LSTM]
  source: delegate
  maxVersion: 3
  let:
    basic: size(inputs) == 5
  require:
    hybrid:
      when: target.sdk < 29
      check: "!hybridOp"
      says: Before API level 29, a float input has float weights.
      advice: newer-target
    layer-norm:
      when: target.sdk < 29
      check: size(inputs) != 24
      says: Before API level 29, the node has no inputs for layer normalization.
      advice: newer-target
    weight-type:
      when: "!basic"
      types:
        - { input_to_output: [FLOAT32, UINT8] }
        - { input_to_output: INT8, when: target.sdk >= 30 }
    basic-weights:
      when: basic
      check: inputs[2].type == UINT8 && inputs[2].constant && inputs[3].constant
      says: The basic kernel's weights are uint8, and they and its biases are constants.
      advice: plain-lstm
    basic-quantization:
      when: basic
      check: "[input, output].all(t, t.scale == 0.0078125 && t.zeroPoint == 128)"
      says: The basic kernel's input and output have a scale of 1/128 and a zero point of 128.
      advice: plain-lstm
    basic-state:
      when: basic
      check: outputs[1].scale == 0.00048828125 || outputs[1].zeroPoint == 0
      says: The basic kernel's state has a scale of 1/2048 or a zero point of 0.
      advice: plain-lstm
  map:
    - when: basic
      let:
        joined: inputs[2]
        units: joined.dim(0) / 4
        # TFLite stores the gates as input, cell, forget, output. NNAPI wants forget before cell.
        gates: "[0, 2, 1, 3]"
      op: QUANTIZED_16BIT_LSTM
      inputs:
        - input
        - for: recurrent
          in: "[false, true]"
          emit:
            - for: gate
              in: gates
              hook: gateWeights
              with: { weights: joined, gate: gate, recurrent: recurrent }
              like: joined
              shape: "[units, recurrent ? units : joined.dim(1) - units]"
        - for: gate
          in: gates
          hook: gateBias
          with: { biases: "inputs[3]", gate: gate }
          like: inputs[3]
          shape: "[outputs[1].dim(1)]"
        - each: "[inputs[4], inputs[1]]"
      outputs: [{ tensor: "outputs[1]", state: "inputs[4]" }, { tensor: output, state: "inputs[1]" }]
    - when: target.sdk >= 30 && input.type == INT8
      op: QUANTIZED_LSTM
      inputs:
        - for: i
          in: range(size(inputs))
          cases:
            - { when: "i in [0, 18]", tensor: "inputs[i]" }
            - { when: "inputs[i].present", tensor: "inputs[i]", as: symmetric }
            - { when: "i in [1, 5, 16]", omitted: TENSOR_QUANT8_SYMM }
            - { when: "i in [12, 13, 14, 15, 17]", omitted: TENSOR_INT32 }
            - omitted: TENSOR_QUANT16_SYMM
        - emit: [FLOAT32: options.cell_clip, FLOAT32: options.proj_clip]
        - { for: t, in: "slice(node.intermediates, 0, 4)", FLOAT32: "t.scales[0]" }
        - INT32: node.intermediates[4].zeroPoints[0]
        - FLOAT32: node.intermediates[4].scales[0]
      outputs: [state: output_state, state: cell_state, output]
    - op: same
      inputs:
        - { for: t, in: "slice(inputs, 0, 20)", use: weights, with: { t: t } }
        - emit: [INT32: options.fused_activation_function, FLOAT32: options.cell_clip, FLOAT32: options.proj_clip]
        - { for: t, in: "slice(inputs, 20, size(inputs))", use: optional, with: { t: t } }
      outputs:
        - { temp: scratch, as: TENSOR_FLOAT32, shape: "[0, 0]" }
        - { state: output_state, as: TENSOR_FLOAT32 }
        - { state: cell_state, as: TENSOR_FLOAT32 }
        - output
