# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [STABLEHLO_ADD, STABLEHLO_MULTIPLY, STABLEHLO_MAXIMUM, STABLEHLO_MINIMUM]
  source: kernels
  types:
    - { inputs: [FLOAT32, FLOAT16, FLOAT64, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64] }
    - { inputs: BOOL, when: target.since("tensorflow 2.19.1") }

- ops: [STABLEHLO_AND]
  source: kernels
  types:
    - { inputs: [INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL] }

- ops: [STABLEHLO_SHIFT_LEFT]
  source: kernels
  types:
    - { inputs: [INT8, INT16, INT32] }

- ops: [STABLEHLO_GATHER, STABLEHLO_SCATTER]
  source: kernels
  types:
    - input: [FLOAT32, FLOAT16, FLOAT64, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64]
      indices: [INT32, INT64]

- ops: [STABLEHLO_RNG_BIT_GENERATOR]
  source: kernels
  types:
    - { input: UINT64 }

- ops: [REDUCE_WINDOW, STABLEHLO_REDUCE_WINDOW]
  source: kernels
  types:
    - { input: [FLOAT32, FLOAT64, INT8, UINT8, INT16, INT32, INT64, BOOL] }

- ops: [STABLEHLO_PAD]
  source: resolver
