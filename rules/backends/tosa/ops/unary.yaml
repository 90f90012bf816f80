# yaml-language-server: $schema=../../../schema/ops.schema.json
# These lowerings take no account of quantization.
- ops: [ABS, NEG, CEIL, FLOOR, ROUND, SQRT, SQUARE]
  source: legalize
  require:
    same-elements:
      check: sameElements(input, output)
      says: The input and the output have one type, scale and zero point.
      fix: Keep this op in float.
    int64-constant:
      check: "!truncated(input)"
      says: The input is not an int64 constant.
      advice: int32
  examples:
    - { input: "FLOAT32[4]", expect: supported }
    - { input: "INT8[4] q(0.5, 0)", output: "INT8[4] q(0.25, 0)", expect: unsupported, rule: same-elements }

- ops: [ABS, CEIL, FLOOR, ROUND, SQRT]
  source: legalize
  require:
    raw-values:
      effect: wrong-results
      check: input.quantization == UNQUANTIZED || (node.op == ABS && input.zeroPoint == 0)
      says: The input is not quantized, since the lowering ignores its scale and zero point.
      advice: keep-float

- ops: [ABS, NEG, CEIL, FLOOR]
  map: { op: { ABS: tosa.abs, NEG: tosa.negate, CEIL: tosa.ceil, FLOOR: tosa.floor } }
- ops: [SQRT]
  map: { emit: [tosa.rsqrt, tosa.reciprocal] }
- ops: [SQUARE]
  map: [{ when: quantized(input), emit: [tosa.rescale, tosa.mul, tosa.rescale] }, tosa.mul]
- ops: [ROUND]
  source: common
  require:
    single-precision: { check: input.type == FLOAT32 || !floating(input), says: A float input is float32., advice: no-float16 }
  map: [{ when: floating(input), emit: [tosa.add, tosa.floor] }, { emit: [] }]

- ops: [EXP, LOG]
  source: legalize
  require:
    same-elements:
      check: sameElements(input, output) || (!legacy && quantized(input) && input.type == output.type)
      says: The input and the output have one type. TensorFlow 2.17.0 also needs one scale and zero point.
      fix: Keep this op in float, or use tosa-converter-for-tflite.
    raw-values:
      effect: wrong-results
      when: legacy
      check: "!quantized(input)"
      says: The input is not quantized, since the lowering ignores its scale and zero point.
      advice: keep-float
  map: [{ op: tosa.table, when: "!legacy && quantized(input)" }, { op: { EXP: tosa.exp, LOG: tosa.log } }]

- ops: [RSQRT]
  source: legalize
  require:
    eight-bits:
      when: quantized(input)
      check: eightBit(input) && eightBit(output)
      says: Quantized operands have 8 bits.
      fix: Keep this op in float.
  map: [{ op: tosa.table, when: quantized(input) }, tosa.rsqrt]

- ops: [SIN, COS]
  source: legalize
  types:
    - { input: FLOAT32 }
    - { input: [FLOAT16, BFLOAT16], when: "!legacy" }
  map:
    - when: legacy
      emit:
        - { op: tosa.add, when: node.op == COS }
        - emit: [tosa.mul, tosa.floor, tosa.sub, tosa.mul, tosa.sub, tosa.mul]
        - emit: [tosa.cast, tosa.table, tosa.cast, tosa.mul]
    - { op: { SIN: tosa.sin, COS: tosa.cos } }

- ops: [SIGN]
  source: common
  types:
    - { input: [FLOAT32, INT8, INT16, INT32, INT64], when: input.quantization == UNQUANTIZED }
  map: { emit: [tosa.greater, tosa.greater, tosa.select, tosa.select] }

- ops: [BUCKETIZE]
  source: legalize
  map: { emit: [tosa.reshape, tosa.greater_equal, tosa.cast, tosa.reduce_sum, tosa.reshape] }
