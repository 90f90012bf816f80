# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ABS, COS, ELU, EXP, FLOOR, GELU, LOG, LOGISTIC, NEG, RSQRT, SIGN, SIN, SQRT, SQUARE, TANH, HARD_SWISH]
  when: checked
  source: signature
  require:
    runtime-input:
      check: runtimeInputs == 1
      says: The input is not a constant.
      advice: constant-operands
  examples:
    - { input: "FLOAT32[1,8,8,3]", expect: supported }
    - { input: "const FLOAT32[1,8]", expect: unsupported, rule: runtime-input }
    - { input: "INT32[1,8]", expect: unsupported, rule: input-type }
    - { input: "FLOAT32[1,2,2,2,2]", expect: unsupported, rule: rank }
    - { input: "FLOAT32[1,2,2,2,2]", target: { stage: analyzer, version: "2.17.0" }, expect: supported }
    - { input: "INT2[1,8]", target: { stage: analyzer, version: "2.17.0" }, expect: unsupported, rule: runtime-input }
    - { input: "INT8[1,8] q(0.5, 0)", target: { quantized: false }, expect: unsupported, rule: input-type }
    - { input: "FLOAT32[]", expect: supported, rule: scalar }
    - { input: "INT8[1,8]", expect: supported, rule: quantization }

- ops: [ABS, COS, ELU, EXP, FLOOR, GELU, LOG, LOGISTIC, NEG, RSQRT, SIGN, SIN, SQRT, SQUARE, TANH]
  when: delegate
  source: builder
  maxVersion: 2

- ops: [RELU, RELU6, RELU_N1_TO_1, LEAKY_RELU, PRELU]
  when: analyzer
  source: analyzer

- ops: [RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, LEAKY_RELU]
  when: delegate
  source: builder
  maxVersion: 2
  examples:
    - { input: "FLOAT32[1,8]", version: 3, expect: unsupported, rule: version }
    - { input: "const FLOAT32[1,8]", expect: supported, rule: computed-input }

- ops: [PRELU]
  when: delegate
  source: builder
  maxVersion: 1
  require:
    constant-alpha:
      effect: aborts-setup
      check: readable(alpha)
      says: Alpha is a float or quantized constant.
      advice: stored-weights
    alpha-shape:
      effect: aborts-setup
      let:
        image: "[height(input), width(input), channels(input)]"
      check: "isVector(alpha) ? alpha.elements == channels(input) : alpha.shape == image || alpha.shape == [1] + image"
      says: Alpha has one value for each channel, or for each element of one batch.
      fix: Repeat a shared alpha for each channel, or use LEAKY_RELU.
  examples:
    - { input: "FLOAT32[1,8,8,3]", alpha: "const FLOAT32[1,1,3]", expect: supported }
    - { input: "FLOAT32[1,8,8,3]", alpha: "const FLOAT32[1]", expect: supported, rule: alpha-shape }

- ops: [SOFTMAX]
  when: checked
  source: signature
  require:
    beta:
      check: options.beta == 1.0
      says: Beta is 1.
      fix: Multiply the input by beta first.
  examples:
    - { input: "FLOAT32[1,10]", options: { beta: 1.0 }, expect: supported }
    - { input: "FLOAT32[1,10]", options: { beta: 0.5 }, expect: unsupported, rule: beta }

- { ops: [SOFTMAX], when: delegate, source: builder, maxVersion: 2 }
