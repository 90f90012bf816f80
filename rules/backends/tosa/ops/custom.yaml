# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: ["custom:*"]
  source: legalize
  require:
    all-operands:
      check: inputs.all(t, t.present)
      says: No input is omitted.
      advice: custom-op
    implementation:
      effect: driver-decides
      check: lifted
      says: The op becomes standard TOSA. This one stays a tosa.custom, which runs only where the consumer implements it.
      fix: Replace the op with builtin ones, or move it out of the model.
  # A lifted op has the mapping that tosa-tf gives it.
  map: tosa.custom
  examples:
    - { input: "FLOAT32[4]", expect: supported, rule: implementation }
    - { input: "STRING[4]", expect: unsupported, rule: real-numbers }

- ops: ["custom:Flex*"]
  when: target.liftFlex
  grants: false
  source: tensorflow
  require:
    tensorflow-op:
      flexPack: tosa-tf
      check: undecided
      says: A lifted Flex op is a TensorFlow op that has a lowering.
      fix: Replace the op with builtin ones.
  examples:
    # An example meets this pack alone.
    - { input: "FLOAT32[4]", target: { liftFlex: true }, expect: unknown, rule: tensorflow-op }
