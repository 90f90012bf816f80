# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CEIL, SQUARE]
  source: kernels
  types:
    - { input: FLOAT32 }
  examples:
    - { input: "FLOAT32[4]", expect: supported }
    - { input: "INT32[4]", expect: unsupported, rule: types }

- ops: [FLOOR, ROUND]
  source: kernels
  types:
    - { input: [FLOAT32, FLOAT16, BFLOAT16] }
  examples:
    - { input: "FLOAT16[4]", expect: supported }

- ops: [COS, SIN]
  source: kernels
  types:
    - { input: [FLOAT32, FLOAT16] }

- ops: [SQRT]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, INT16] }

- ops: [EXP, LOG, RSQRT]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, INT16] }

- ops: [ABS]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, INT16, INT32] }

- ops: [NEG]
  source: kernels
  types:
    - { input: [FLOAT32, INT32, INT64, FLOAT16, BFLOAT16, INT8, INT16] }

- ops: [SIGN]
  source: kernels
  types:
    - { input: [FLOAT32, FLOAT64, INT32] }

- ops: [LOGICAL_NOT]
  source: kernels
  types:
    - { input: BOOL }

- ops: [COMPLEX_ABS, IMAG, REAL]
  source: kernels
  types:
    - { input: COMPLEX64, output: FLOAT32 }
    - { input: COMPLEX128, output: FLOAT64 }

- ops: [BUCKETIZE]
  source: kernels
  types:
    - { input: [FLOAT32, FLOAT64, INT32, INT64] }

- ops: [ABS, COS, LOG, LOGICAL_NOT, RSQRT, SIGN, SIN, SQRT, SQUARE]
  source: kernels
  require:
    output-type:
      check: output.type == input.type
      says: The output has the input's type.
      advice: malformed
