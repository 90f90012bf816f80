# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SELECT, SELECT_V2]
  when: checked
  source: signature
  types:
    - { condition: [BOOL, FLOAT32, FLOAT16] }
  require:
    branch-shapes:
      check: "[lhs, rhs].all(t, t.shape == output.shape || (t.rank <= 1 && t.elements <= 1))"
      says: Each branch has the output's shape or is a single value.
      advice: none
  examples:
    - condition: "BOOL[1,4,4]"
      lhs: "FLOAT32[1,4,4]"
      rhs: "const FLOAT32[]"
      output: "FLOAT32[1,4,4]"
      expect: supported
    - condition: "BOOL[4,4]"
      lhs: "FLOAT32[4,4]"
      rhs: "FLOAT32[4,4]"
      output: "FLOAT32[4,4]"
      expect: unsupported
      rule: matrix
    - condition: "BOOL[1]"
      lhs: "FLOAT32[1,4,4]"
      rhs: "FLOAT32[1,1,4]"
      output: "FLOAT32[1,4,4]"
      op: SELECT_V2
      expect: unsupported
      rule: branch-shapes

- ops: [SELECT, SELECT_V2]
  when: analyzer
  source: analyzer
  require:
    input-type:
      types:
        - { lhs: [FLOAT32, FLOAT16], rhs: [FLOAT32, FLOAT16] }
    matrix:
      check: "[lhs, rhs].all(t, t.rank != 2 || !fixed(t))"
      says: A 2-D branch is not a constant.
      advice: none

- ops: [SELECT, SELECT_V2]
  when: delegate
  source: [signature, builder]
  maxVersion: 1
  require:
    input-type:
      check: "[lhs, rhs].all(t, computable(t) || t.type == BOOL)"
      says: The branches are float, 8-bit, bool or constant.
      advice: float-data
    matrix:
      check: "[lhs, rhs].all(t, t.rank != 2 || t.constant)"
      says: A 2-D branch is a constant.
      fix: Reshape to 3 or 4 dimensions around the op.
    condition-shape:
      check: >-
        condition.rank <= output.rank
        && range(1, condition.rank + 1).all(i, condition.dim(-i) in [1, output.dim(-i)])
      says: The condition broadcasts to the output's shape.
      advice: none
    constant-branches:
      effect: aborts-setup
      check: >-
        (!lhs.constant || (readable(lhs) && (lhs.elements == 1 || lhs.rank == 4)))
        && (!rhs.constant || (readable(rhs) && (rhs.elements == 1 || rhs.rank >= 3)))
      says: A constant branch is a single value or 4-D. The second may also be 3-D.
      advice: none

- ops: [ONE_HOT]
  when: checked
  source: signature
  require:
    input-type:
      types:
        - { indices: INT32, on_value: FLOAT32, off_value: FLOAT32 }
    values:
      check: "[on_value, off_value].all(t, t.stored && fixed(t) && t.rank <= 1 && t.elements <= 1)"
      says: The on and off values are single stored constants.
      advice: fixed-shapes
    # The check compares the axis with the size of the last dimension, not with its index.
    axis:
      check: options.axis == -1 || (indices.rank > 0 && options.axis == indices.dim(-1))
      says: The axis is -1.
      advice: none
    indices-shape:
      check: "range(indices.rank > 3 ? 1 : 0, indices.rank - 1).all(i, indices.dim(i) == 1)"
      says: Only the last dimension of the indices, and the batch of 4-D ones, is larger than 1.
      advice: none

- { ops: [ONE_HOT], when: delegate, source: builder, maxVersion: 1 }
