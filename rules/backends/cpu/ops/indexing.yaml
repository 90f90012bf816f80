# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [GATHER]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, INT4, BOOL, STRING], indices: [INT16, INT32, INT64] }
    - { input: [FLOAT16, BFLOAT16], indices: [INT16, INT32, INT64] }

- ops: [GATHER_ND]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, BOOL, STRING], indices: [INT16, INT32, INT64] }
    - { input: [FLOAT16, BFLOAT16], indices: [INT16, INT32, INT64] }

- ops: [SCATTER_ND]
  source: kernels
  types:
    - { indices: INT32, updates: [FLOAT32, INT8, UINT8, INT32, INT64, BOOL], shape: INT32 }

- ops: [DYNAMIC_UPDATE_SLICE]
  source: kernels
  types:
    - { input: [FLOAT32, FLOAT16, INT8, INT32, INT64, BOOL], begin: [INT32, INT64] }
    - input: [BFLOAT16, FLOAT64, INT4, UINT8, INT16, UINT16, UINT32, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2]
      begin: [INT32, INT64]

- ops: [EMBEDDING_LOOKUP]
  source: kernels
  types:
    - { indices: INT32 }

- ops: [EMBEDDING_LOOKUP_SPARSE]
  source: kernels
  types:
    - { ids: INT32, indices: INT32, shape: INT32, weights: FLOAT32, output: FLOAT32 }

- ops: [ONE_HOT]
  source: kernels
  types:
    - { indices: [INT32, INT64], on_value: [FLOAT32, INT8, UINT8, INT32, INT64, BOOL] }

- ops: [SPARSE_TO_DENSE]
  source: kernels
  types:
    - { indices: [INT32, INT64], shape: [INT32, INT64], values: [FLOAT32, INT8, UINT8, INT32, INT64] }

- ops: [FILL]
  source: kernels
  types:
    - { shape: [INT32, INT64], value: [FLOAT32, FLOAT16, INT8, INT16, INT32, INT64, BOOL, STRING] }
    - shape: [INT32, INT64]
      value: [BFLOAT16, FLOAT64, UINT8, UINT16, UINT32, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2]

- ops: [RANGE]
  source: kernels
  types:
    - { inputs: FLOAT32 }
    - { inputs: INT32 }
    - { inputs: INT64 }

- ops: [ZEROS_LIKE]
  source: kernels
  types:
    - { input: [FLOAT32, INT32, INT64] }

- ops: [RANDOM_STANDARD_NORMAL, RANDOM_UNIFORM]
  source: kernels
  types:
    - { shape: INT32, output: FLOAT32 }

- ops: [MULTINOMIAL]
  source: kernels
  types:
    - { input: FLOAT32, samples: INT32, output: [INT32, INT64] }

- ops: [HASHTABLE_LOOKUP]
  source: kernels
  types:
    - { lookups: INT32, keys: INT32, hits: UINT8 }

- ops: [SKIP_GRAM]
  source: kernels
  types:
    - { input: STRING, output: STRING }

- ops: [LSH_PROJECTION]
  source: kernels
  types:
    - { hash: FLOAT32 }

- ops: [DYNAMIC_UPDATE_SLICE]
  source: kernels
  require:
    one-type:
      check: input.type == update.type
      says: The operands input and update have one type.
      advice: malformed

- ops: [ONE_HOT]
  source: kernels
  require:
    one-type:
      check: on_value.type == off_value.type
      says: The operands on_value and off_value have one type.
      advice: malformed
