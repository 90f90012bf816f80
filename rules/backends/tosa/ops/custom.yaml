# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: ["custom:*"]
  source: legalize
  require:
    all-operands:
      check: inputs.all(t, t.present)
      says: No input is omitted.
    implementation:
      effect: driver-decides
      check: lifted
      says: The op becomes standard TOSA. This one stays a tosa.custom, which runs only where the consumer implements it.
      fix: Replace the op with builtin ones, or move it out of the model.
  map:
    - { op: tosa.custom, when: "!lifted" }
    - { op: tosa.add, when: 'isFlex(["Add", "AddV2"])' }
    - { op: tosa.sub, when: 'isFlex(["Sub"])' }
    - { op: tosa.mul, when: 'isFlex(["Mul", "Square"])' }
    - { op: tosa.maximum, when: 'isFlex(["Maximum"])' }
    - { op: tosa.minimum, when: 'isFlex(["Minimum"])' }
    - { op: tosa.clamp, when: 'isFlex(["Relu", "Relu6"])' }
  examples:
    - { input: "FLOAT32[4]", expect: supported, rule: implementation }
    - { input: "STRING[4]", expect: unsupported, rule: real-numbers }

- ops: ["custom:Flex*"]
  when: target.liftFlex
  grants: false
  source: tensorflow
  require:
    tensorflow-op:
      check: >-
        (isFlex(elementwiseFlex) && operands.all(t, t.type == FLOAT32))
        || (isFlex(elementwiseFlex + otherFlex) && undecided)
      says: A lifted Flex op is a TensorFlow op that has a lowering.
      fix: Replace the op with builtin ones.
  examples:
    - { input: "FLOAT32[4]", target: { liftFlex: true }, expect: unsupported, rule: tensorflow-op }
