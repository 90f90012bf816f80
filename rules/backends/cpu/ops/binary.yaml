# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, GREATER_EQUAL]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, FLOAT16] }
  examples:
    - { lhs: "INT64[4]", rhs: "INT64[4]", expect: supported }
    - { lhs: "FLOAT64[4]", rhs: "FLOAT64[4]", expect: unsupported, rule: types }

- ops: [SUB]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64] }

- ops: [MUL]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, UINT32, COMPLEX64, FLOAT16] }

- ops: [DIV]
  source: kernels
  types:
    - { inputs: [FLOAT32, UINT8, INT32, INT8, INT16] }

- ops: [ADD_N, POW]
  source: kernels
  types:
    - { inputs: FLOAT32 }
    - { inputs: INT32 }

- ops: [ATAN2, MUL]
  source: kernels
  require:
    output-type:
      check: output.type == input.type
      says: The output has the input's type.
      advice: malformed

- ops: [SQUARED_DIFFERENCE]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, INT32] }

- ops: [FLOOR_DIV]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, INT16, INT32] }

- ops: [FLOOR_MOD]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, INT16, INT32, INT64] }

- ops: [ATAN2]
  source: kernels
  types:
    - { inputs: [FLOAT32, FLOAT64, FLOAT16, BFLOAT16] }

- ops: [LESS, MAXIMUM, MINIMUM]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16] }

- ops: [GREATER]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT32, INT64, FLOAT16, BFLOAT16, INT16] }

- ops: [LESS_EQUAL]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT32, INT64, FLOAT16, INT16] }

- ops: [EQUAL]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, BOOL, STRING, FLOAT16] }

- ops: [NOT_EQUAL]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT32, INT64, BOOL, STRING, FLOAT16, INT16] }

- ops: [LOGICAL_AND, LOGICAL_OR]
  source: kernels
  types:
    - { inputs: BOOL }

- ops: [BITWISE_XOR, RIGHT_SHIFT]
  source: kernels
  types:
    - { inputs: [INT8, UINT8, INT16, UINT16, INT32, UINT32] }

- ops: [SELECT, SELECT_V2]
  source: kernels
  types:
    - { condition: BOOL, lhs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, UINT32, BOOL] }
    - condition: BOOL
      lhs: [FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2]

- ops: [ADD, ATAN2, DIV, FLOOR_DIV, FLOOR_MOD, MAXIMUM, MINIMUM, MUL, SQUARED_DIFFERENCE, SUB]
  source: kernels
  require: &one-type
    one-type:
      check: lhs.type == rhs.type
      says: Both operands have one type.
      fix: Add a CAST.
- ops: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, BITWISE_XOR, RIGHT_SHIFT, SELECT, SELECT_V2]
  source: kernels
  require: *one-type
