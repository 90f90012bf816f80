# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
  source: validation
  maxVersion: 2
  types:
    - { lhs: [FLOAT32, UINT8, INT8, INT32, BOOL] }
  map: { op: same, inputs: [{ each: inputs, as: ranked }] }
  examples:
    - { lhs: "FLOAT32[4]", rhs: "FLOAT32[4]", output: "BOOL[4]", expect: supported }
    - { lhs: "INT64[4]", rhs: "INT64[4]", output: "BOOL[4]", expect: unsupported, rule: types }

- ops: [LOGICAL_AND, LOGICAL_OR, LOGICAL_NOT]
  source: validation
  maxVersion: 1
  types:
    - { input: BOOL }
  map: same

- ops: [SELECT]
  source: validation
  maxVersion: 2
  types:
    - { lhs: [FLOAT32, UINT8, INT8, INT32] }
  require:
    same-shape:
      check: condition.shape == lhs.shape
      says: The condition has the shape of the values.
      fix: Compute the condition at the values' full shape.
  map: same
  examples:
    - { condition: "BOOL[2,3]", lhs: "FLOAT32[2,3]", rhs: "FLOAT32[2,3]", output: "FLOAT32[2,3]", expect: supported }
    - condition: "BOOL[2]"
      lhs: "FLOAT32[2,3]"
      rhs: "FLOAT32[2,3]"
      output: "FLOAT32[2,3]"
      expect: unsupported
      rule: same-shape
