# yaml-language-server: $schema=../../schema/api.schema.json
# Mappings list TOSA ops by their names in MLIR, without operands and without constants.
templates:
  equalRanks:
    emit:
      - { op: tosa.reshape, for: t, in: inputs, when: "t.rank < outputs[0].rank && !t.constant" }
