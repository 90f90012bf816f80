# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL]
  source: delegate
  maxVersion: 2
  types:
    - { lhs: [FLOAT32, INT32, UINT8, INT8, BOOL] }
  map: { op: same, inputs: [{ each: inputs, as: broadcast }] }
  examples:
    - { lhs: "INT32[3]", rhs: "const INT32[]", output: "BOOL[3]", expect: supported }
    - { lhs: "INT64[3]", rhs: "INT64[3]", output: "BOOL[3]", expect: unsupported, rule: types }

- ops: [LOGICAL_NOT, LOGICAL_AND, LOGICAL_OR]
  source: delegate
  maxVersion: 1
  types:
    - { input: BOOL }
  map: same

- ops: [SELECT]
  source: delegate
  maxVersion: 2
  types:
    - { lhs: [FLOAT32, INT32, UINT8, INT8] }
  require:
    same-shape:
      check: lhs.shape == condition.shape
      says: The values and the condition have one shape.
      fix: Tile the condition to the shape of the values.
  map: same
