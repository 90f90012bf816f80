# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RELU, RELU6]
  source: [activations, activations_common]
  register: { RELU: AddRelu, RELU6: AddRelu6 }
  types:
    - { input: [FLOAT32, INT8, INT16] }
  examples:
    - { input: "INT8[1,8] q(0.5, -128)", expect: supported }
    - { input: "UINT8[1,8] q(0.5, 0)", expect: unsupported, rule: types }

- ops: [RELU6]
  source: activations_common
  require:
    same-quantization:
      when: input.type in signed
      check: sameQuantization(input, output)
      effect: wrong-results
      says: The input and the output are quantized alike. The kernel clamps without rescaling.
      advice: one-quantization

- ops: [LEAKY_RELU, TANH, LOGISTIC]
  source: [leaky_relu, tanh, logistic]
  register: { LEAKY_RELU: AddLeakyRelu, TANH: AddTanh, LOGISTIC: AddLogistic }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: INT8 }
    - { input: INT16, output: INT16 }

- ops: [RELU, TANH, LOGISTIC, SOFTMAX]
  source: [activations_common, tanh, logistic_common, softmax_common]
  require:
    symmetric-int16:
      when: input.type == INT16
      check: zeroOf(input) == 0 && zeroOf(output) == 0
      says: int16 operands have a zero point of 0.
      advice: symmetric

- ops: [TANH, LOGISTIC]
  source: [tanh, logistic_common]
  require:
    int16-input-scale:
      when: input.type == INT16
      check: double(scaleOf(input)) * 12288.0 < 32768.0
      effect: wrong-results
      says: The scale of an int16 input is below 8/3. Only an assertion checks this.
      advice: calibration
    int16-output-scale:
      when: input.type == INT16
      check: scaleOf(output) > 0.0 && abs(log2(double(scaleOf(output))) + 15.0) < 0.001
      says: The scale of an int16 output is 1/32768.
      advice: standard-quantization

- ops: [LOGISTIC]
  source: logistic_common
  require:
    int8-zero-point:
      when: input.type == INT8
      check: zeroOf(output) == -128
      says: The zero point of an int8 output is -128.
      advice: standard-quantization
    int8-scale:
      when: input.type == INT8
      check: near(scaleOf(output), 0.00390625)
      effect: wrong-results
      says: The scale of an int8 output is 1/256, which the kernel assumes.
      advice: standard-quantization
  examples:
    - { input: "INT8[8] q(0.1, 0)", output: "INT8[8] q(0.00390625, -128)", expect: supported }
    - { input: "INT8[8] q(0.1, 0)", expect: unsupported, rule: int8-zero-point }

- ops: [TANH, L2_NORMALIZATION]
  source: [tanh, l2norm]
  require:
    int8-output:
      when: input.type == INT8
      check: near(scaleOf(output), 0.0078125) && zeroOf(output) == 0
      effect: wrong-results
      says: An int8 output has the scale 1/128 and the zero point 0, which the kernel assumes.
      advice: standard-quantization

- ops: [ELU, LOG_SOFTMAX, L2_NORMALIZATION]
  source: [elu, log_softmax, l2norm]
  register: { ELU: AddElu, LOG_SOFTMAX: AddLogSoftmax, L2_NORMALIZATION: AddL2Normalization }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: INT8 }

- ops: [HARD_SWISH]
  source: [hard_swish, hard_swish_common]
  register: { HARD_SWISH: AddHardSwish }
  types:
    - { input: [FLOAT32, INT8] }
  require:
    scales:
      when: input.type == INT8 && scaleOf(output) > 0.0
      check: scaleOf(input) < 128.0 * scaleOf(output)
      says: The input scale is below 128 times the output scale.
      advice: calibration

- ops: [PRELU]
  source: [prelu, prelu_common]
  register: { PRELU: AddPrelu }
  types:
    - { input: [FLOAT32, INT8] }
    - { input: INT16, alpha: INT8 }
  require:
    int16-output:
      when: output.type == INT16
      check: alpha.type == INT8
      says: Alpha is int8 if the output is int16.
      advice: int8
    float-rank:
      when: input.type == FLOAT32
      check: operands.all(t, t.rank <= 4)
      says: Float operands have at most 4 dimensions.
      advice: rank
    alpha-type:
      when: input.type in [FLOAT32, INT8]
      check: alpha.type == input.type
      effect: wrong-results
      says: Alpha has the input's type. The kernel does not check this and would misread it.
      advice: malformed

- ops: [SOFTMAX]
  source: [softmax, softmax_common]
  register: { SOFTMAX: AddSoftmax }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: [INT8, INT16] }
    - { input: INT16, output: INT16 }
  require:
    rank: { check: input.rank >= 1, says: The input is not a scalar., advice: malformed }
    int8-output:
      when: output.type == INT8
      check: scaleOf(output) == 0.00390625 && zeroOf(output) == -128
      says: An int8 output has the scale 1/256 and the zero point -128.
      advice: standard-quantization
    int16-output:
      when: output.type == INT16
      check: >-
        input.type == INT16 ? near(scaleOf(output), 1.0 / 32768.0)
        : near(scaleOf(output), 1.0 / 65536.0) && zeroOf(output) == -32768
      says: An int16 output has the scale 1/32768, or for an int8 input the scale 1/65536 and the zero point -32768.
      advice: standard-quantization
    input-scale:
      when: input.type == INT8
      check: double(options.beta) * double(scaleOf(input)) * 67108864.0 > 1.0
      says: Beta times the scale of an int8 input is above 2^-26.
      advice: calibration
  examples:
    - { input: "INT8[1,8] q(0.1, 0)", output: "INT8[1,8] q(0.00390625, -128)", options: { beta: 1 }, expect: supported }
    - { input: "INT8[1,8] q(0.1, 0)", options: { beta: 1 }, expect: unsupported, rule: int8-output }

- ops: [LOG_SOFTMAX]
  source: log_softmax
  require:
    rank:
      check: input.rank >= 1
      effect: wrong-results
      says: The input is not a scalar. Only an assertion checks this.
      advice: malformed
    int8-output:
      when: input.type == INT8
      check: scaleOf(output) == 0.0625 && zeroOf(output) == 127
      says: An int8 output has the scale 1/16 and the zero point 127.
      advice: standard-quantization
    input-scale:
      when: input.type == INT8
      check: double(scaleOf(input)) * 67108864.0 > 1.0
      says: The scale of an int8 input is above 2^-26.
      advice: calibration

- ops: [L2_NORMALIZATION]
  source: l2norm
  require:
    rank: { check: input.rank <= 4, says: The input has at most 4 dimensions., advice: rank }
    activation: { check: options.fused_activation_function == NONE, says: There is no fused activation., advice: fused-activation }
