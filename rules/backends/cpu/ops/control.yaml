# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [IF]
  source: kernels
  types:
    - { condition: BOOL }

- ops: [WHILE, CALL_ONCE, STABLEHLO_CASE, STABLEHLO_COMPOSITE]
  source: resolver

- ops: [VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE]
  source: resolver

- ops: [HASHTABLE, HASHTABLE_SIZE]
  source: resolver

- ops: [HASHTABLE_FIND]
  source: kernels
  types:
    - { keys: INT64, output: STRING }
    - { keys: STRING, output: INT64 }

- ops: [HASHTABLE_IMPORT]
  source: kernels
  types:
    - { keys: INT64, values: STRING }
    - { keys: STRING, values: INT64 }
