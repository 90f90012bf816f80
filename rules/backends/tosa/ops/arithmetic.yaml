# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, FLOOR_DIV, FLOOR_MOD]
  source: [legalize, common]
  require:
    one-kind:
      check: quantized(lhs) == quantized(output) && quantized(rhs) == quantized(output)
      says: The operands are all quantized or all plain. A plain unsigned tensor counts as quantized unless it is constant.
      advice: keep-float
    one-type:
      when: "!quantized(output)"
      check: lhs.type == rhs.type && (lhs.type == output.type || node.op == MUL)
      says: Plain operands have one type.
      advice: malformed
    int64-constant:
      check: (!truncated(lhs) && !truncated(rhs)) || (lhs.stored && rhs.stored && node.op in [ADD, SUB, MUL, DIV])
      says: No operand is an int64 constant.
      fix: Compute in int32, or use tosa-converter-for-tflite.
  examples:
    - { lhs: "INT64[2]", rhs: "const INT64[2]", expect: supported }
    - { lhs: "INT64[2]", rhs: "const INT64[2]", target: { version: "2.17.0" }, expect: unsupported, rule: int64-constant }
    - lhs: "INT32[2]"
      rhs: "INT32[2]"
      options: { fused_activation_function: RELU }
      expect: unsupported
      rule: activation

- ops: [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, FLOOR_DIV, FLOOR_MOD, LOGICAL_AND, LOGICAL_OR]
  when: "!legacy"
  grants: false
  source: common
  require:
    resizable-broadcast:
      when: lhs.rank != rhs.rank
      check: "resizable(lhs.rank < rhs.rank ? lhs : rhs) <= 1"
      says: The operand of lower rank has at most one resizable dimension.
      advice: fixed-shapes

- ops: [ADD, SUB]
  map:
    emit:
      - { use: equalRanks }
      - when: quantized(output)
        emit:
          - { use: widen, with: { t: lhs, other: rhs } }
          - { use: widen, with: { t: rhs, other: lhs } }
      - { op: { ADD: tosa.add, SUB: tosa.sub } }
      - { op: tosa.rescale, when: quantized(output) }
      - { use: activation }

- ops: [MUL]
  map:
    emit:
      - { when: quantized(output), emit: [tosa.rescale, tosa.rescale] }
      - { use: equalRanks }
      - tosa.mul
      - { op: tosa.rescale, when: quantized(output) }
      - { use: activation }

- ops: [MAXIMUM, MINIMUM]
  map:
    emit:
      - { when: quantized(output), emit: [tosa.rescale, tosa.rescale] }
      - { use: equalRanks }
      - { op: { MAXIMUM: tosa.maximum, MINIMUM: tosa.minimum } }
      - { op: tosa.rescale, when: quantized(output) }

- ops: [SQUARED_DIFFERENCE]
  source: common
  require:
    eight-bits:
      when: quantized(output)
      check: eightBit(output)
      says: Quantized operands have 8 bits.
      advice: int8
  map:
    emit:
      - { when: quantized(output), emit: [tosa.rescale, tosa.rescale] }
      - { use: equalRanks }
      - tosa.sub
      - tosa.mul
      - { op: tosa.rescale, when: quantized(output) }

- ops: [DIV, FLOOR_DIV, FLOOR_MOD, POW]
  source: legalize
  require:
    requantizes:
      when: quantized(output)
      check: (!legacy || node.op == POW) && sameElements(lhs, output) && sameElements(rhs, output)
      says: The operands are not quantized.
      fix: Keep this op in float.
    raw-values:
      effect: wrong-results
      check: "!quantized(output)"
      says: The operands are not quantized, since the lowering ignores their scales.
      advice: keep-float

- ops: [DIV]
  source: legalize
  types:
    - { output: [FLOAT32, FLOAT16, BFLOAT16, INT32] }
    - { output: INT64, when: "!legacy" }
    - { output: [INT8, UINT8, INT16], when: quantized(output) }
  map:
    emit:
      - { op: tosa.reciprocal, when: "!(output.type in [INT32, INT64])" }
      - { use: equalRanks }
      - { cases: [{ use: intDiv, when: "output.type in [INT32, INT64]" }, tosa.mul] }
      - { use: activation }

- ops: [FLOOR_DIV]
  source: common
  types:
    - { output: [FLOAT32, FLOAT16, BFLOAT16, INT32] }
    - { output: [INT8, UINT8, INT16], when: quantized(output) }
  require:
    broadcast:
      when: "!legacy && output.type == INT32"
      check: lhs.elements == output.elements
      says: An integer dividend is not broadcast.
      advice: float-data
    rounding:
      effect: wrong-results
      when: legacy
      check: output.type != INT32
      says: The operands are not integers, whose quotient the lowering rounds toward zero.
      advice: float-data
  map:
    - when: output.type == INT32
      emit:
        - { use: equalRanks }
        - { use: intDiv }
        - when: "!legacy"
          emit:
            [tosa.mul, tosa.mul, tosa.equal, tosa.logical_not, tosa.greater, tosa.sub, tosa.logical_and, tosa.select]
    - emit: [tosa.reciprocal, { use: equalRanks }, tosa.mul, tosa.floor]
  examples:
    - { lhs: "INT32[2,5]", rhs: "INT32[5]", expect: supported }
    - { lhs: "INT16[5]", rhs: "INT16[5]", expect: unsupported, rule: types }

- ops: [FLOOR_MOD]
  source: common
  require:
    fraction:
      effect: wrong-results
      check: floating(rhs) && rhs.stored && rhs.floats.all(x, x == 1.0)
      says: The divisor is 1, since the lowering gives the quotient's fraction in place of the remainder.
      fix: Write it as x - floor(x / y) * y.
  map: { emit: [tosa.reciprocal, { use: equalRanks }, tosa.mul, tosa.floor, tosa.sub] }

- ops: [POW]
  map: { emit: [{ use: equalRanks }, tosa.pow] }

- ops: [ADD_N]
  source: legalize
  require:
    one-type:
      check: inputs.all(t, sameElements(t, output) && !truncated(t))
      says: The operands have one type and quantization.
      advice: one-quantization
  map: { op: tosa.add, for: i, in: "range(1, size(inputs))" }

- ops: [ATAN2]
  source: [importer, legalize]
  types:
    - { lhs: FLOAT32, rhs: FLOAT32 }
  require:
    one-shape:
      check: "legacy ? lhs.shape == rhs.shape : lhs.signature == rhs.signature && lhs.signature == output.signature"
      says: The operands have one shape.
      fix: Broadcast them with BROADCAST_TO first.
  map:
    emit:
      - emit: [tosa.abs, tosa.abs, tosa.minimum, tosa.maximum, tosa.reciprocal, tosa.mul]
      - emit: [tosa.mul, tosa.sub, tosa.mul, tosa.cast, tosa.table, tosa.cast, tosa.mul]
      - emit: [tosa.sub, tosa.greater, tosa.select, tosa.sub, tosa.greater, tosa.select]
      - emit: [tosa.negate, tosa.greater, tosa.select]
