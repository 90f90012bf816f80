# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SIN, COS, LOG, SQRT, SQUARE, CEIL, ROUND, EXP]
  source: [elementwise, ceil, round, exp]
  register:
    SIN: AddSin
    COS: AddCos
    LOG: AddLog
    SQRT: AddSqrt
    SQUARE: AddSquare
    CEIL: AddCeil
    ROUND: AddRound
    EXP: AddExp
  require:
    types:
      types: [{ input: FLOAT32, output: FLOAT32 }]
  examples:
    - { input: "FLOAT32[1,8]", expect: supported }
    - { op: EXP, input: "INT8[1,8] q(0.5, 0)", expect: unsupported, rule: types }

- ops: [FLOOR, NEG]
  source: [floor, neg]
  register: { FLOOR: AddFloor, NEG: AddNeg }
  types:
    - { input: FLOAT32 }

- ops: [ABS, RSQRT]
  source: elementwise
  register: { ABS: AddAbs, RSQRT: AddRsqrt }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: INT8 }
    - { input: INT16, output: INT16 }
  require:
    quantized: { when: input.type == INT8, check: affine(input) && affine(output), says: int8 operands are quantized., advice: standard-quantization }
    symmetric-int16:
      when: input.type == INT16 && affine(input)
      check: affine(output) && zeroOf(input) == 0 && zeroOf(output) == 0
      says: Quantized int16 operands have a zero point of 0.
      advice: symmetric

- ops: [RSQRT]
  source: elementwise
  require:
    domain:
      when: input.type in signed && input.stored
      check: input.values.all(x, x >= zeroOf(input))
      says: A constant quantized input holds no negative number.
      advice: constant-operands

- ops: [CAST]
  source: cast
  register: { CAST: AddCast }
  require:
    types:
      types:
        - { input: [FLOAT32, INT8, INT16, INT32, UINT32, BOOL], output: [FLOAT32, INT8, INT16, INT32, UINT32, BOOL] }
  examples:
    - { input: "BOOL[4]", output: "FLOAT32[4]", expect: supported }
    - { input: "INT64[4]", output: "INT32[4]", expect: unsupported, rule: types }

- ops: [QUANTIZE]
  source: quantize_common
  register: { QUANTIZE: AddQuantize }
  require:
    types:
      types:
        - { input: [FLOAT32, INT32], output: [INT8, INT16] }
        - { input: INT16, output: [INT8, INT16, INT32] }
        - { input: INT8, output: [INT8, UINT8, INT16, INT32] }
        - { input: UINT8, output: INT8 }
      fix: Quantize the model to int8. uint8 is only converted to and from int8.
    per-tensor: { check: affine(output) && !perChannel(output), says: The output has one scale., advice: per-tensor }
  examples:
    - { input: "UINT8[4] q(0.5, 128)", output: "INT8[4] q(0.5, 0)", expect: supported }
    - { input: "FLOAT32[4]", output: "UINT8[4] q(0.5, 128)", expect: unsupported, rule: types }

- ops: [DEQUANTIZE]
  source: [dequantize, dequantize_common]
  register: { DEQUANTIZE: AddDequantize }
  require:
    types:
      types: [{ input: [INT8, INT16, UINT8], output: FLOAT32 }]
      fix: Convert without float16 weights, to float32 or to full int8.
    per-tensor:
      when: input.type in [INT8, INT16, UINT8]
      check: affine(input) && !perChannel(input)
      effect: wrong-results
      says: The input has one scale. The kernel would apply the first channel's to all, or 0 if there is none.
      advice: per-tensor
  examples:
    - { input: "INT8[4] q(0.5, 0)", output: "FLOAT32[4]", expect: supported }
    - { input: "const FLOAT16[4]", output: "FLOAT32[4]", expect: unsupported, rule: types }

- ops: [CEIL, ROUND, EXP, LOG_SOFTMAX]
  source: [ceil, round, exp, log_softmax]
  require:
    output-shape: { check: output.shape == input.shape, says: The output has the shape of the input., advice: malformed }

- ops: [FLOOR, NEG, CAST, DEQUANTIZE, QUANTIZE, ZEROS_LIKE, RELU, RELU6, LEAKY_RELU, ELU, HARD_SWISH, TANH, LOGISTIC,
    SOFTMAX, L2_NORMALIZATION]
  source: reference_ops
  require:
    output-shape:
      when: "!(node.op in [QUANTIZE, LOGISTIC]) || input.type == FLOAT32"
      check: output.shape == input.shape
      effect: wrong-results
      says: The output has the input's shape. Only an assertion checks this.
      advice: fixed-shapes
