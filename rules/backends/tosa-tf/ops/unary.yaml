# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [Abs, Ceil, Erf, Exp, Floor, Log, Neg, Reciprocal, Rsqrt, Sigmoid, Square, StopGradient, Tanh]
  source: legalize
  map:
    op:
      Abs: tosa.abs
      Ceil: tosa.ceil
      Erf: tosa.erf
      Exp: tosa.exp
      Floor: tosa.floor
      Log: tosa.log
      Neg: tosa.negate
      Reciprocal: tosa.reciprocal
      Rsqrt: tosa.rsqrt
      Sigmoid: tosa.sigmoid
      Square: tosa.mul
      StopGradient: tosa.identity
      Tanh: tosa.tanh
  examples:
    - { input: "FLOAT32[2,4]", expect: supported }

- ops: [Invert]
  map: tosa.bitwise_not
  examples:
    - { x: "INT32[2,4]", expect: supported }
- ops: [LogicalNot]
  map: tosa.logical_not
  examples:
    - { x: "BOOL[2,4]", expect: supported }
- ops: [Cast]
  map: { emit: [{ op: tosa.cast, when: x.type != y.type }] }
  examples:
    - { x: "FLOAT32[2,4]", y: "INT32[2,4]", expect: supported }

- ops: [Log]
  source: legalize
  let:
    added: x.producer.inputs
  require:
    no-log1p:
      when: x.producer.present && x.producer.op in [Add, AddV2] && x.type == FLOAT32
      check: "!added.exists(t, t.constant && t.rank == 0 && t.floats == [1.0])"
      says: The input is not a sum with the scalar 1, which TensorFlow rewrites to a Log1p that has no lowering.
      fix: Add tf.ones([1]) instead of the scalar.

# TensorFlow rewrites a / sqrt(b) to a * rsqrt(b).
- ops: [Sqrt]
  source: legalize
  require:
    divisor:
      check: "!y.isOutput && y.consumers.all(n, n.op in [RealDiv, Div] && n.inputs[0] != y)"
      says: The square root is only divided by.
      fix: Write it as x ** 0.5, or use tf.math.rsqrt.
  map: tosa.rsqrt
  examples:
    - { x: "FLOAT32[4]", expect: unsupported, rule: divisor }

- ops: [Relu, Relu6]
  source: legalize
  require:
    no-float64: { check: features.type != FLOAT64, says: The input is not float64., fix: Compute in float32. }
  map: tosa.clamp
  examples:
    - { features: "FLOAT32[2,4]", expect: supported }
    - { features: "FLOAT64[2,4]", expect: unsupported, rule: no-float64 }

# These lowerings make float32 constants whatever the input's type.
- ops: [Elu, LeakyRelu, Sin, Cos]
  source: [legalize, common]
  types:
    - { input: FLOAT32 }
  examples:
    - { input: "FLOAT32[2,4]", expect: supported }
    - { input: "FLOAT16[2,4]", expect: unsupported, rule: types }
- ops: [Round, Sign]
  source: common
  types:
    - { x: [FLOAT32, INT8, INT16, INT32, INT64] }
  examples:
    - { x: "FLOAT32[2,4]", expect: supported }
    - { x: "FLOAT64[2,4]", expect: unsupported, rule: types }

- { ops: [Elu], map: { emit: [tosa.exp, tosa.sub, tosa.greater_equal, tosa.select] } }
- { ops: [LeakyRelu], map: { emit: [tosa.mul, tosa.greater_equal, tosa.select] } }
- { ops: [Round], map: { emit: [{ when: floating(x), emit: [tosa.add, tosa.floor] }] } }
- { ops: [Sign], map: { emit: [tosa.greater, tosa.greater, tosa.select, tosa.select] } }
- ops: [Sin, Cos]
  map:
    emit:
      - { op: tosa.add, when: node.op == Cos }
      - emit: [tosa.mul, tosa.floor, tosa.sub, tosa.mul, tosa.sub, tosa.mul, tosa.cast, tosa.table, tosa.cast, tosa.mul]

- ops: [Softmax, LogSoftmax]
  source: common
  let:
    several: logits.signature[logits.rank - 1] != 1
  map:
    emit:
      - { when: node.op == Softmax, emit: [{ op: tosa.reduce_max, when: several }, tosa.sub] }
      - emit: [tosa.exp, { op: tosa.reduce_sum, when: several }, tosa.reciprocal, tosa.mul]
      - { op: tosa.log, when: node.op == LogSoftmax }
  examples:
    - { logits: "FLOAT32[2,4]", expect: supported }

- ops: [FakeQuantWithMinMaxArgs]
  source: common
  require:
    bits: { check: "options.num_bits in [8, 16]", says: The values have 8 or 16 bits., fix: Quantize to 8 bits. }
  map: { emit: [tosa.minimum, tosa.maximum, tosa.sub, tosa.mul, tosa.add, tosa.floor, tosa.mul, tosa.add] }
  examples:
    - { input: "FLOAT32[2,4]", expect: supported }
    - { input: "FLOAT32[2,4]", options: { num_bits: 4 }, expect: unsupported, rule: bits }
