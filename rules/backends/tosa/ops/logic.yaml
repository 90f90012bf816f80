# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL]
  source: legalize
  require:
    not-quantized:
      check: lhs.quantization == UNQUANTIZED && rhs.quantization == UNQUANTIZED && !quantized(lhs) && !quantized(rhs)
      says: The inputs are not quantized.
      fix: Dequantize the inputs first.
    one-type:
      check: lhs.type == rhs.type && truncated(lhs) == truncated(rhs)
      says: The inputs have one type. For TensorFlow 2.17.0 an int64 constant is a type of its own.
      advice: malformed
  map:
    emit:
      - { use: equalRanks }
      - { op: tosa.equal, when: "node.op in [EQUAL, NOT_EQUAL]" }
      - { op: tosa.logical_not, when: node.op == NOT_EQUAL }
      - { op: tosa.greater, when: "node.op in [GREATER, LESS]" }
      - { op: tosa.greater_equal, when: "node.op in [GREATER_EQUAL, LESS_EQUAL]" }
  examples:
    - { lhs: "FLOAT32[2,3]", rhs: "FLOAT32[3]", output: "BOOL[2,3]", expect: supported }
    - { lhs: "INT8[3] q(0.5, 0)", rhs: "INT8[3] q(0.5, 0)", output: "BOOL[3]", expect: unsupported, rule: not-quantized }

- ops: [LOGICAL_AND, LOGICAL_OR]
  source: legalize
  types:
    - { inputs: BOOL }
  map: { emit: [{ use: equalRanks }, { op: { LOGICAL_AND: tosa.logical_and, LOGICAL_OR: tosa.logical_or } }] }

- ops: [LOGICAL_NOT]
  source: legalize
  types:
    - { input: BOOL }
  map: tosa.logical_not

- ops: [BITWISE_XOR]
  when: "!legacy"
  source: importer
  types:
    - { inputs: [INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64] }
  require:
    one-type:
      check: inputs.all(t, sameElements(t, output) && quantized(t) == quantized(output))
      says: The operands have one type, and an unsigned one is not constant.
      advice: none
  map: { emit: [{ use: equalRanks }, tosa.bitwise_xor] }

- ops: [SELECT, SELECT_V2]
  source: common
  require:
    one-kind:
      check: quantized(lhs) == quantized(rhs)
      says: Both choices are quantized or both are plain. A plain unsigned tensor counts as quantized unless it is constant.
      advice: keep-float
    trailing-broadcast:
      check: range(condition.rank).all(i, condition.dim(-1 - i) in [1, output.dim(-1 - i)] || !fixed(output))
      says: The condition broadcasts against the last dimensions.
      fix: Reshape the condition to the rank of the output.
    quantized-splat:
      when: legacy
      check: "[lhs, rhs].all(t, t.rank == output.rank || !quantizedSplat(t))"
      says: A quantized constant of lower rank does not repeat one value, which crashes the converter.
      fix: Give the constant the rank of the output.
  map: { emit: [{ use: equalRanks }, tosa.select] }

- ops: [SELECT]
  source: common
  require:
    row-condition:
      effect: wrong-results
      check: condition.rank != 1 || output.rank == 1 || condition.elements == 1
      says: The condition does not pick whole rows, since the lowering applies it to the last dimension.
      fix: Reshape the condition to the rank of the output.
