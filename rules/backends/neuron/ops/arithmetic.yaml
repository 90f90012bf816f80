# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, MUL]
  source: validation
  maxVersion: 2
  types:
    - { lhs: [FLOAT32, UINT8, INT8] }
  map: { op: same, inputs: [{ each: inputs, as: ranked }, INT32: options.fused_activation_function] }
  examples:
    - { lhs: "FLOAT32[1,4]", rhs: "FLOAT32[1,4]", expect: supported }
    - { lhs: "INT32[1,4]", rhs: "INT32[1,4]", expect: unsupported, rule: types }
    - lhs: "FLOAT32[1,4]"
      rhs: "FLOAT32[1,4]"
      options: { fused_activation_function: TANH }
      expect: supported
      rule: activation

- ops: [SUB]
  source: validation
  maxVersion: 3
  require:
    rank:
      check: lhs.rank <= 4 && rhs.rank <= 4
      says: Both inputs have at most 4 dimensions.
      advice: rank
  map: { op: same, inputs: [{ each: inputs, as: ranked }, INT32: options.fused_activation_function] }
  examples:
    - { lhs: "FLOAT32[1,1,2,2,4]", rhs: "FLOAT32[4]", expect: unsupported, rule: rank }
    - { lhs: "INT64[4]", rhs: "INT64[4]", expect: supported, rule: int64 }

- ops: [DIV]
  source: validation
  maxVersion: 1
  map: { op: same, inputs: [{ each: inputs, as: ranked }, INT32: options.fused_activation_function] }

- ops: [MAXIMUM, MINIMUM]
  source: validation
  maxVersion: 3
  types:
    - { lhs: [FLOAT32, UINT8, INT8, INT32] }
  require:
    constant-scalar:
      check: (lhs.rank > 0 || lhs.constant) && (rhs.rank > 0 || rhs.constant)
      says: An input of rank 0 is constant.
      advice: scalar
  map: { op: same, inputs: [{ each: inputs, as: ranked }] }
  examples:
    - { lhs: "FLOAT32[4]", rhs: "const FLOAT32[]", expect: supported }
    - { lhs: "FLOAT32[4]", rhs: "FLOAT32[]", expect: unsupported, rule: constant-scalar }

- ops: [ABS, EXP, LOG]
  source: validation
  maxVersion: 1
  types:
    - { input: [FLOAT32, FLOAT16] }
  map: same

- ops: [POW]
  source: validation
  maxVersion: 1
  types:
    - { lhs: [FLOAT32, FLOAT16] }
  map: { op: same, inputs: [{ each: inputs, as: ranked }] }

- ops: [NEG]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, INT32] }
  map: same

- ops: [FLOOR, SQRT]
  source: validation
  maxVersion: 1
  map: same

- ops: [SQUARED_DIFFERENCE]
  source: validation
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs: [each: inputs, { use: kernel, with: { name: '"MTKEXT_SQUARED_DIFFERENCE"' } }]

- ops: [RSQRT]
  source: validation
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs: [each: inputs, { use: kernel, with: { name: '"MTKEXT_RSQRT"' } }]
