# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, MUL]
  when: checked
  source: signature
  require:
    broadcast:
      when: lhs.rank != rhs.rank && min(lhs.rank, rhs.rank) > 1
      let:
        longer: "lhs.rank > rhs.rank ? lhs.shape : rhs.shape"
        shorter: "lhs.rank > rhs.rank ? rhs.shape : lhs.shape"
      check: >-
        size(longer) == 4
        && (shorter == [longer[0], longer[3]] || (longer[0] == 1 && (size(shorter) == 3 || shorter == [1, 1])))
      says: Inputs of different ranks above 1 are [B,H,W,C] with [B,C], or [1,H,W,C] with [1,1] or a 3-D tensor.
      advice: equal-ranks
  examples:
    - { lhs: "FLOAT32[1,8,8,3]", rhs: "const FLOAT32[3]", expect: supported }
    - { lhs: "FLOAT32[1,8,3]", rhs: "FLOAT32[8,3]", expect: unsupported, rule: broadcast }
    - { lhs: "FLOAT32[2,8,8,3]", rhs: "const FLOAT32[2,8,8,3]", expect: supported, rule: constant-batch }

- ops: [ADD_N]
  when: checked
  source: signature
  require:
    two-inputs:
      check: size(inputs) == 2
      says: There are exactly two inputs.
      fix: Use a chain of ADDs.

- ops: [SUB, DIV, FLOOR_DIV, FLOOR_MOD, MAXIMUM, MINIMUM, POW, SQUARED_DIFFERENCE, LOGICAL_AND]
  when: checked
  source: signature
  require:
    runtime-input:
      check: runtimeInputs > 0
      says: At least one input is not a constant.
      advice: constant-operands

- ops: [MUL]
  when: analyzer
  source: analyzer
  require:
    outer-product:
      when: lhs.rank == rhs.rank
      check: range(lhs.rank).all(i, lhs.dim(i) >= rhs.dim(i)) || range(lhs.rank).all(i, lhs.dim(i) <= rhs.dim(i))
      says: Only one of the inputs is broadcast.
      advice: none

- ops: [ADD, ADD_N, SUB, DIV, FLOOR_DIV, FLOOR_MOD, MAXIMUM, MINIMUM, POW, SQUARED_DIFFERENCE, LOGICAL_AND]
  when: delegate
  source: builder
  maxVersion: 2

- { ops: [MUL], when: delegate, source: builder, maxVersion: 3 }

- ops: [LOGICAL_AND]
  when: delegate
  source: builder
  types:
    - { inputs: BOOL, output: BOOL }

# The delegate has no boolean results of its own: it takes a comparison only with the op that makes it float.
- ops: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
  when: delegate
  source: builder
  maxVersion: 2
  require:
    consumer:
      check: >-
        readOnce(output)
        && output.consumers.all(n, n.op in [CAST, SELECT, SELECT_V2] && n.outputs[0].type in floats)
      says: The result goes only to one CAST, SELECT or SELECT_V2 with a float output.
      fix: Cast the result to float at once, and repeat the comparison for each use.
  examples:
    - { lhs: "FLOAT32[1,8]", rhs: "FLOAT32[1,8]", output: "BOOL[1,8]", expect: unsupported, rule: consumer }

- ops: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
  when: analyzer
  source: analyzer
  require:
    runtime-input:
      check: runtimeInputs > 0
      says: At least one input is not a constant.
      advice: constant-operands

- ops: [ADD, ADD_N, MUL, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
  when: delegate
  source: builder
  require:
    computed-input:
      effect: aborts-setup
      check: runtimeInputs > 0
      says: At least one input is not a constant.
      advice: constant-operands

- ops:
    [
      SUB,
      DIV,
      FLOOR_DIV,
      FLOOR_MOD,
      MAXIMUM,
      MINIMUM,
      POW,
      SQUARED_DIFFERENCE,
      LOGICAL_AND,
      EQUAL,
      NOT_EQUAL,
      LESS,
      LESS_EQUAL,
      GREATER,
      GREATER_EQUAL,
    ]
  when: delegate
  source: builder
  require:
    same-input:
      effect: aborts-setup
      check: lhs != rhs
      says: The inputs are different tensors.
      advice: none

- ops:
    [
      ADD,
      ADD_N,
      MUL,
      SUB,
      DIV,
      FLOOR_DIV,
      FLOOR_MOD,
      MAXIMUM,
      MINIMUM,
      POW,
      SQUARED_DIFFERENCE,
      LOGICAL_AND,
      EQUAL,
      NOT_EQUAL,
      LESS,
      LESS_EQUAL,
      GREATER,
      GREATER_EQUAL,
    ]
  when: delegate
  source: builder
  require:
    constant-batch:
      effect: aborts-setup
      check: inputs.all(t, !t.constant || t.rank < 4 || t.dim(0) == 1)
      says: A 4-D constant has a batch of 1.
      fix: Let the constant broadcast over the batch.
    constant-type:
      effect: aborts-setup
      source: reader
      check: inputs.all(t, !t.constant || readable(t) || t.type in [BOOL, INT32])
      says: A constant is float, bool, int32, or 8-bit with a scale.
      advice: int32
