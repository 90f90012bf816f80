# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD]
  when: checked
  source: signature
  require:
    constant-axis:
      check: runtimeInputs == 1 && fixed(axis) && axis.type == INT32
      says: The axes are an int32 constant, and the input is not a constant.
      advice: fixed-shapes
  examples:
    - { input: "FLOAT32[1,8,8,3]", axis: "const INT32[2] = [1, 2]", output: "FLOAT32[1,3]", expect: supported }
    - { input: "FLOAT32[8]", axis: "const INT32[1] = [0]", output: "FLOAT32[]", expect: supported, rule: scalar }

- ops: [CUMSUM]
  when: checked
  source: signature
  types:
    - { input: [FLOAT32, FLOAT16], axis: INT32 }
  require:
    same-type:
      check: typeSeen(input) == output.type
      says: The output has the input's type.
      advice: malformed
    constant-axis:
      check: fixed(axis)
      says: The axis is a constant.
      advice: fixed-shapes
  examples:
    - { input: "FLOAT32[1,8]", axis: "const INT32[] = [1]", expect: supported }
    - { input: "FLOAT32[1,8]", axis: "const INT32[]", output: "FLOAT16[1,8]", expect: unsupported, rule: same-type }

- ops: [CUMSUM]
  when: delegate
  source: builder
  maxVersion: 1
  require:
    plain:
      effect: wrong-results
      check: "!options.exclusive && !options.reverse"
      says: Neither exclusive nor reverse is set, since the delegate ignores them.
      advice: none
