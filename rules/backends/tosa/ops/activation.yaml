# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, LEAKY_RELU, PRELU, LOGISTIC, TANH, GELU, HARD_SWISH, SOFTMAX]
  source: [importer, legalize]
  require:
    one-type:
      check: input.type == output.type && quantized(input) == quantized(output)
      says: The input and the output have one type, and both or neither are quantized.
      fix: Change the type with a QUANTIZE op of its own.

- ops: [RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1]
  map: { emit: [{ op: tosa.rescale, when: quantized(input) }, tosa.clamp] }

- ops: [RELU]
  when: "!legacy"
  source: legalize
  require:
    plain-integers:
      check: quantized(input) || !(input.type in [INT8, INT16, INT32])
      says: An integer input is quantized or int64.
      fix: Use MAXIMUM with 0.

- ops: [LOGISTIC, TANH]
  source: legalize
  require:
    zero-point:
      when: quantized(input) && !eightBit(input)
      check: input.zeroPoint == 0 && output.zeroPoint == 0
      says: 16-bit operands have zero point 0.
      advice: symmetric
  map:
    - { op: tosa.table, when: eightBit(input) }
    - { when: quantized(input), emit: [tosa.table, tosa.rescale] }
    - { op: { LOGISTIC: tosa.sigmoid, TANH: tosa.tanh } }

- ops: [GELU, HARD_SWISH]
  source: legalize
  types:
    - { input: FLOAT32 }
    - { input: [INT8, UINT8], when: quantized(input) }
  map:
    - { op: tosa.table, when: quantized(input) }
    - when: node.op == GELU
      emit: [tosa.pow, tosa.mul, tosa.add, tosa.mul, tosa.tanh, tosa.add, tosa.mul, tosa.mul]
    - emit: [tosa.add, tosa.clamp, tosa.mul, tosa.mul]
  examples:
    - { input: "INT8[4] q(0.5, 0)", expect: supported }
    - { input: "INT16[4] q(0.5, 0)", expect: unsupported, rule: types }

- ops: [ELU]
  source: common
  types:
    - { input: FLOAT32 }
  map: { emit: [tosa.exp, tosa.sub, tosa.greater_equal, tosa.select] }

- ops: [LEAKY_RELU]
  source: legalize
  types:
    - { input: [FLOAT32, FLOAT16] }
    - { input: [INT8, UINT8, INT16], when: quantized(input) }
  map:
    emit:
      - { when: quantized(input), emit: [tosa.rescale, tosa.rescale] }
      - { op: tosa.mul, when: "!quantized(input) && options.alpha != 1.0" }
      - { cases: [{ op: tosa.maximum, when: options.alpha <= 1.0 }, tosa.minimum] }
      - { op: tosa.rescale, when: quantized(input) }

- ops: [PRELU]
  source: [importer, legalize]
  types:
    - { input: FLOAT32, alpha: FLOAT32 }
    - { input: [INT8, UINT8, INT16], when: input.quantization == PER_TENSOR && alpha.quantization == PER_TENSOR }
  require:
    alpha-rank:
      when: fixed(input) && fixed(alpha)
      check: alpha.rank == input.rank - 1
      says: Alpha has one dimension fewer than the input.
      fix: Reshape alpha, for instance to [1, 1, channels] for an image.
    alpha-shape:
      needs: [alpha-rank]
      when: fixed(input) && fixed(alpha)
      check: range(alpha.rank).all(i, alpha.dim(i) in [1, input.dim(i + 1)])
      says: Alpha broadcasts to the input.
      advice: malformed
  map:
    - when: quantized(input)
      emit: [tosa.rescale, tosa.greater_equal, tosa.rescale, tosa.reshape, tosa.mul, tosa.rescale, tosa.rescale, tosa.select]
    - emit: [{ use: equalRanks }, tosa.mul, tosa.greater_equal, tosa.select]

- ops: [SOFTMAX, LOG_SOFTMAX, L2_NORMALIZATION]
  source: [importer, common]
  require:
    rank:
      check: input.rank >= 1 || (legacy && node.op == LOG_SOFTMAX)
      says: The input is not a scalar.
      advice: malformed

- ops: [SOFTMAX]
  source: [pipeline, common]
  let:
    integer: quantized(input) && !legacy && !target.dequantizeSoftmax
    reduces: input.signature[input.rank - 1] != 1
  require:
    beta:
      check: options.beta == 1.0
      says: Beta is 1.
      fix: Multiply the input by beta first.
  map:
    - when: integer
      emit:
        - emit: [tosa.rescale, { op: tosa.reduce_max, when: reduces }, tosa.sub, tosa.rescale]
        - { op: tosa.cast, when: "!eightBit(input)" }
        - emit: [tosa.table, tosa.logical_left_shift, tosa.arithmetic_right_shift, tosa.add]
        - emit: [{ op: tosa.reduce_sum, when: reduces }, tosa.clz, tosa.sub, tosa.logical_left_shift]
        - emit: [tosa.mul, tosa.arithmetic_right_shift, tosa.rescale]
    - emit:
        - { use: dequantize, with: { t: input } }
        - emit: [{ op: tosa.reduce_max, when: reduces }, tosa.sub, tosa.exp]
        - emit: [{ op: tosa.reduce_sum, when: reduces }, tosa.reciprocal, tosa.mul]
        - { use: quantize, with: { t: output } }
  examples:
    - { input: "FLOAT32[1,4]", options: { beta: 1 }, expect: supported }
    - { input: "FLOAT32[1,4]", options: { beta: 2 }, expect: unsupported, rule: beta }

- ops: [LOG_SOFTMAX]
  source: common
  require:
    not-quantized:
      check: "!quantized(input) && !quantized(output)"
      says: The operands are not quantized.
      fix: Keep this op in float.
  map:
    emit:
      - tosa.exp
      - { op: tosa.reduce_sum, when: input.rank > 0 && input.dim(-1) != 1 }
      - emit: [tosa.reciprocal, tosa.mul, tosa.log]

- ops: [L2_NORMALIZATION]
  source: legalize
  types:
    - { input: FLOAT32 }
  map:
    emit:
      - emit: [tosa.mul, { op: tosa.reduce_sum, when: input.dim(-1) != 1 }, tosa.maximum, tosa.rsqrt, tosa.mul]
      - { use: activation }
