# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [EQUAL, NOT_EQUAL]
  source: comparisons
  register: { EQUAL: AddEqual, NOT_EQUAL: AddNotEqual }
  types:
    - { lhs: [BOOL, FLOAT32, INT32, INT64, INT8] }
  examples:
    - { lhs: "BOOL[4]", rhs: "BOOL[4]", expect: supported }
    - { lhs: "INT16[4] q(0.5, 0)", rhs: "INT16[4] q(0.5, 0)", output: "BOOL[4]", expect: unsupported, rule: types }

- ops: [GREATER_EQUAL, LESS, LESS_EQUAL]
  source: comparisons
  register: { GREATER_EQUAL: AddGreaterEqual, LESS: AddLess, LESS_EQUAL: AddLessEqual }
  types:
    - { lhs: [FLOAT32, INT32, INT64, INT8] }

- ops: [GREATER]
  source: comparisons
  register: { GREATER: AddGreater }
  types:
    - { lhs: [FLOAT32, INT32, INT64, INT8, INT16] }
  require:
    int16:
      check: lhs.type != INT16
      effect: wrong-results
      says: The inputs are not int16. The kernel compares those with scaling factors that it prepares only for int8.
      advice: keep-float

- ops: [EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL]
  source: comparisons
  require:
    scales:
      when: lhs.type == INT8
      check: inputs.all(t, scaleOf(t) > 0.0 && scaleOf(t) < 1.0)
      says: int8 inputs are quantized with scales below 1.
      fix: Cast plain integers to int32 first.
    one-type:
      check: lhs.type == rhs.type && output.type in [BOOL, INT8, UINT8]
      effect: wrong-results
      says: The inputs have one type and the output takes a byte each. The kernel would misread any others.
      advice: malformed

- ops: [LOGICAL_AND, LOGICAL_OR]
  source: logical_common
  register: { LOGICAL_AND: AddLogicalAnd, LOGICAL_OR: AddLogicalOr }
  require:
    bools:
      check: operands.all(t, t.type == BOOL)
      effect: wrong-results
      says: All operands are bool. The kernel does not check this and would misread them.
      advice: malformed

- ops: [LOGICAL_NOT]
  source: elementwise
  register: { LOGICAL_NOT: AddLogicalNot }
  types:
    - { input: BOOL, output: BOOL }

- ops: [SELECT_V2]
  source: select
  register: { SELECT_V2: AddSelectV2 }
  types:
    - { condition: BOOL, lhs: FLOAT32, rhs: FLOAT32 }
    - { condition: BOOL, lhs: INT8, rhs: INT8 }
    - { condition: BOOL, lhs: INT16, rhs: INT16 }
  require:
    output-shape:
      when: operands.exists(t, t.elements != 1)
      check: >-
        output.rank == max(inputs.map(t, t.rank)) && inputs.all(t, stretchesTo(t, output))
        && range(output.rank).all(i, inputs.exists(t, trailing(t, i) == trailing(output, i)))
      says: The output has the shape to which the three inputs broadcast.
      advice: malformed
  examples:
    - { condition: "BOOL[4]", lhs: "FLOAT32[2,4]", rhs: "FLOAT32[]", output: "FLOAT32[2,4]", expect: supported }
    - { condition: "BOOL[4]", lhs: "INT32[4]", rhs: "INT32[4]", output: "INT32[4]", expect: unsupported, rule: types }
