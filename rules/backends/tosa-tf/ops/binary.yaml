# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [Add, AddV2, Sub, Mul, Maximum, Minimum, Pow, BitwiseAnd, BitwiseOr, BitwiseXor, LeftShift]
  source: legalize
  map:
    emit:
      - use: equalRanks
      - op:
          Add: tosa.add
          AddV2: tosa.add
          Sub: tosa.sub
          Mul: tosa.mul
          Maximum: tosa.maximum
          Minimum: tosa.minimum
          Pow: tosa.pow
          BitwiseAnd: tosa.bitwise_and
          BitwiseOr: tosa.bitwise_or
          BitwiseXor: tosa.bitwise_xor
          LeftShift: tosa.logical_left_shift
  examples:
    - { x: "INT32[2,4]", y: "INT32[4]", expect: supported }

- ops: [RightShift]
  source: legalize
  map:
    emit:
      - use: equalRanks
      - cases: [{ op: tosa.arithmetic_right_shift, when: "x.type in [INT8, INT16, INT32, INT64]" }, tosa.logical_right_shift]
  examples:
    - { x: "INT32[2,4]", y: "INT32[4]", expect: supported }

- ops: [SquaredDifference]
  source: common
  map: { emit: [{ use: equalRanks }, tosa.sub, tosa.mul] }
  examples:
    - { x: "FLOAT32[2,4]", y: "FLOAT32[4]", expect: supported }

- ops: [AddN]
  source: legalize
  map: { op: tosa.add, for: i, in: "range(1, size(inputs))" }
  examples:
    - { inputs: ["FLOAT32[2,4]", "FLOAT32[2,4]", "FLOAT32[2,4]"], expect: supported }

- ops: [Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual, LogicalAnd, LogicalOr]
  source: legalize
  map:
    emit:
      - use: equalRanks
      - op:
          Equal: tosa.equal
          NotEqual: tosa.equal
          Greater: tosa.greater
          GreaterEqual: tosa.greater_equal
          Less: tosa.greater_equal
          LessEqual: tosa.greater
          LogicalAnd: tosa.logical_and
          LogicalOr: tosa.logical_or
      - { op: tosa.logical_not, when: "node.op in [NotEqual, Less, LessEqual]" }
  examples:
    - { x: "FLOAT32[2,4]", y: "FLOAT32[4]", z: "BOOL[2,4]", expect: supported }
    - { op: LogicalAnd, x: "BOOL[2,4]", y: "BOOL[4]", expect: supported }

- ops: [SelectV2]
  source: common
  map: { emit: [{ use: equalRanks }, tosa.select] }
  examples:
    - { condition: "BOOL[4]", t: "FLOAT32[2,4]", e: "FLOAT32[2,4]", output: "FLOAT32[2,4]", expect: supported }

- ops: [RealDiv, FloorDiv]
  source: [legalize, common]
  types:
    - { x: [FLOAT32, FLOAT16, BFLOAT16, FLOAT64, INT32] }
  map:
    emit:
      - use: equalRanks
      - cases:
          - { op: tosa.int_div, when: integer(x) }
          - emit: [{ op: tosa.reciprocal, when: "!y.constant" }, tosa.mul, { op: tosa.floor, when: node.op == FloorDiv }]
  examples:
    - { x: "FLOAT32[2,4]", y: "FLOAT32[4]", expect: supported }
    - { x: "INT64[2,4]", y: "INT64[4]", expect: unsupported, rule: types }

- ops: [FloorDiv]
  source: common
  require:
    rounding:
      effect: wrong-results
      check: floating(x)
      says: The operands are floats, since the integer lowering rounds a negative quotient up.
      fix: Divide in float32, or make sure that the operands have one sign.
  examples:
    - { x: "INT32[4]", y: "INT32[4]", expect: supported, rule: rounding }

- ops: [FloorMod]
  source: common
  require:
    remainder:
      effect: wrong-results
      check: y.constant && floating(y) && y.floats.all(v, v == 1.0)
      says: The divisor is 1, since the lowering gives the quotient's fraction and not the remainder.
      fix: Write it as x - y * tf.floor(x / y).
  map: { emit: [{ use: equalRanks }, { op: tosa.reciprocal, when: "!y.constant || integer(y)" }, tosa.mul, tosa.floor, tosa.sub] }
  examples:
    - { x: "FLOAT32[4]", y: "FLOAT32[4]", expect: supported, rule: remainder }

# These two have no lowering, but TensorFlow rewrites some of them to Mul.
- ops: [Div]
  source: legalize
  require:
    by-square-root:
      check: y.producer.present && y.producer.op == Sqrt
      says: The divisor is a square root.
      fix: Use tf.divide, which writes RealDiv.
  map: { emit: [{ use: equalRanks }, tosa.mul] }
  examples:
    - { x: "FLOAT32[4]", y: "FLOAT32[4]", expect: unsupported, rule: by-square-root }
- ops: [MulNoNan]
  source: legalize
  require:
    nonzero-factor:
      check: y.constant && !(0.0 in y.floats)
      says: The second factor is a constant without zeros.
      fix: Use tf.multiply.
  map: { emit: [{ use: equalRanks }, tosa.mul] }
  examples:
    - { x: "FLOAT32[2]", y: "const FLOAT32[2] = [1, 2]", expect: supported }
    - { x: "FLOAT32[2]", y: "FLOAT32[2]", expect: unsupported, rule: nonzero-factor }
