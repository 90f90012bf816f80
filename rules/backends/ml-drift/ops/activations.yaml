# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops:
    [
      ABS,
      CEIL,
      COS,
      ELU,
      EXP,
      FLOOR,
      GELU,
      HARD_SWISH,
      LOG,
      LOGICAL_NOT,
      LOGISTIC,
      NEG,
      ROUND,
      RSQRT,
      SIGN,
      SIN,
      SQRT,
      SQUARE,
      TANH,
      RELU,
      RELU6,
      RELU_N1_TO_1,
      LEAKY_RELU,
      STABLEHLO_CBRT,
    ]
  source: [builder, signature]
  require:
    runtime-input:
      check: "!input.constant"
      says: The input is not a constant.
      fix: Fold the op into a constant when exporting.
  examples:
    - { input: "FLOAT32[1,8]", expect: supported }
    - { input: "const FLOAT32[1,8]", expect: unsupported, rule: runtime-input }

- ops: [CEIL, COS, ELU, EXP, FLOOR, LOG, LOGICAL_NOT, LOGISTIC, NEG, ROUND, RSQRT, SIGN, SIN, SQRT, SQUARE, TANH]
  source: builder
  maxVersion: 2

- { ops: [RELU, RELU6, RELU_N1_TO_1, LEAKY_RELU], source: builder, maxVersion: 2 }
- { ops: [ABS, GELU, SOFTMAX, PRELU], source: builder, maxVersion: { ABS: 5, GELU: 3, SOFTMAX: 4, PRELU: 1 } }

- ops: [LEAKY_RELU]
  source: builder
  require:
    slope:
      effect: wrong-results
      check: options.alpha >= 0.0 && options.alpha <= 1.0
      says: The slope is between 0 and 1.
      fix: Use PRELU, with that slope for each channel.
  examples:
    - { input: "FLOAT32[1,8]", options: { alpha: 2.0 }, expect: supported, rule: slope }

- ops: [SOFTMAX]
  source: builder
  require:
    beta:
      check: options.beta == 1.0
      says: Beta is 1.
      fix: Multiply the input by beta first.
    vector:
      effect: wrong-results
      check: input.rank > 1 || input.elements == 1
      says: The input has at least 2 dimensions, since the GPU takes a single one for the batch.
      fix: Give the input the shape [1, N].
  examples:
    - { input: "FLOAT32[1,8]", options: { beta: 0.5 }, expect: unsupported, rule: beta }
    - { input: "FLOAT32[8]", options: { beta: 1.0 }, expect: supported, rule: vector }

- ops: [PRELU]
  source: builder
  require:
    constant-slopes:
      check: readableAsFloat(alpha)
      says: The slopes are a float or 8-bit constant.
      fix: Write the op out with MUL, MAXIMUM and MINIMUM.
    slopes-shape:
      check: >-
        isVector(alpha) ? alpha.elements == channels(input)
        : (alpha.rank == 3 || alpha.rank == 4 && alpha.dim(0) == 1)
          && [alpha.dim(-3), alpha.dim(-2), alpha.dim(-1)] == [height(input), width(input), channels(input)]
      says: There is one slope for each channel, or one for each element of an image.
      fix: Repeat a shared slope for each channel, or use LEAKY_RELU.
  examples:
    - { input: "FLOAT32[1,4,4,8]", alpha: "const FLOAT32[8]", expect: supported }
    - { input: "FLOAT32[1,4,4,8]", alpha: "FLOAT32[8]", expect: unsupported, rule: constant-slopes }
    - { input: "FLOAT32[1,4,4,8]", alpha: "const FLOAT32[1]", expect: unsupported, rule: slopes-shape }
