# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ABS, CEIL, FLOOR, GELU, HARD_SWISH, NEG, RELU, RELU6, RELU_N1_TO_1, ROUND, RSQRT, SQRT, SQUARE]
  source: [tensorflow, litert]
  types:
    - { input: FLOAT32, output: FLOAT32, when: tensorflow }
    - { input: [FLOAT32, FLOAT16], output: [FLOAT32, FLOAT16], when: litert }
  examples:
    - { input: "FLOAT32[1,8]", expect: supported }
    - { op: RELU, input: "INT8[1,8] q(0.5, 0)", expect: unsupported, rule: types }
    - { input: "FLOAT32[1,1,1,1,1,2,2]", target: { version: "2.19.1" }, expect: supported, rule: library-rank }

- ops: [COS, EXP, LOG, SIN]
  when: litert
  source: litert
  types:
    - { input: [FLOAT32, FLOAT16], output: [FLOAT32, FLOAT16] }
  examples:
    - { input: "FLOAT32[1,8]", expect: supported }

- ops: [ELU]
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8], output: [FLOAT32, INT8], when: tensorflow }
    - { input: [FLOAT32, FLOAT16, INT8], output: [FLOAT32, FLOAT16, INT8], when: litert }

- ops: [LEAKY_RELU, LOGISTIC, TANH]
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8, UINT8], output: [FLOAT32, INT8, UINT8], when: tensorflow }
    - { input: [FLOAT32, FLOAT16, INT8, UINT8], output: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }

- ops: [ABS, CEIL, COS, EXP, FLOOR, LOG, NEG, ROUND, RSQRT, SIN, SQRT]
  when: litert
  source: litert
  require: &shape
    shape:
      check: size(inputs) == 1 && ranked(input, 0, 6)
      says: There is one input, which has at most 6 dimensions and is not empty.
      advice: rank
- ops: [ELU, GELU, HARD_SWISH, LEAKY_RELU, LOGISTIC, RELU, RELU6, RELU_N1_TO_1, TANH]
  when: litert
  source: litert
  require: *shape
- ops: [SQUARE, QUANTIZE, DEQUANTIZE]
  source: [tensorflow, litert]
  require: *shape

- ops: [GELU]
  when: tensorflow
  source: tensorflow
  require:
    exact:
      check: "!options.approximate"
      says: GELU is the exact form, not the tanh approximation.
      fix: Export GELU with approximate=False, or move to LiteRT.

- ops: [LEAKY_RELU]
  source: [tensorflow, litert]
  let:
    rescales: quant8(input) && quant8(output) && normal(input.scale) && normal(output.scale)
    ratio: input.scale / output.scale
  require:
    slope:
      check: normal(options.alpha)
      says: The slope is a normal number other than 0.
      fix: Use RELU for a slope of 0.
    scale-ratio:
      when: rescales
      check: ratio >= 0.00390625 && ratio <= 128.0
      says: The input scale divided by the output scale is between 1/256 and 128.
      advice: calibration
    slope-ratio:
      when: rescales
      needs: [slope]
      let: { negative: ratio * options.alpha }
      check: negative >= -127.99609375 && negative <= 128.0 && abs(negative) >= 0.00390625
      says: The slope times the input scale divided by the output scale is between 1/256 and 128 in size.
      advice: calibration
  examples:
    - { input: "INT8[4] q(0.5, 0)", options: { alpha: 0.2 }, expect: supported }
    - { input: "INT8[4] q(0.5, 0)", options: { alpha: 0.001 }, expect: unsupported, rule: slope-ratio }

- ops: [SOFTMAX]
  source: [tensorflow, litert]
  types:
    - { input: FLOAT32, output: FLOAT32, when: tensorflow }
    - { input: [FLOAT32, FLOAT16], output: [FLOAT32, FLOAT16], when: litert }
  require:
    beta:
      check: options.beta == 1.0
      says: Beta is 1.
      fix: Multiply the logits by beta in a MUL before the SOFTMAX.
  examples:
    - { input: "FLOAT32[1,10]", options: { beta: 1 }, expect: supported }
    - { input: "FLOAT32[1,10]", options: { beta: 0.5 }, expect: unsupported, rule: beta }
