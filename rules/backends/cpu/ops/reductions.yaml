# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MEAN]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64], axis: INT32 }

- ops: [REDUCE_MAX, REDUCE_MIN, SUM]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64], axis: INT32 }

- ops: [REDUCE_PROD]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, INT16, INT32, INT64], axis: INT32 }

- ops: [REDUCE_ALL, REDUCE_ANY]
  source: kernels
  types:
    - { input: BOOL, axis: INT32 }

- ops: [CUMSUM]
  source: kernels
  types:
    - { input: [FLOAT32, INT32, INT64], axis: INT32 }

- ops: [ARG_MAX, ARG_MIN]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT32, BOOL], axis: [INT32, INT64] }

- ops: [TOPK_V2]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64], k: [INT16, INT32], indices: [INT16, INT32] }

- ops: [SEGMENT_SUM, UNSORTED_SEGMENT_MAX, UNSORTED_SEGMENT_MIN, UNSORTED_SEGMENT_PROD, UNSORTED_SEGMENT_SUM]
  source: kernels
  types:
    - { input: [FLOAT32, INT32], segment_ids: INT32 }

- ops: [UNSORTED_SEGMENT_MAX, UNSORTED_SEGMENT_MIN, UNSORTED_SEGMENT_PROD, UNSORTED_SEGMENT_SUM]
  source: kernels
  require:
    segment-count: { check: segments.type == INT32, says: The number of segments is int32., advice: int32 }

- ops: [TOPK_V2]
  source: kernels
  require:
    output-type:
      check: output.type == input.type
      says: The output has the input's type.
      advice: malformed

- ops: [UNIQUE]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64] }

- ops: [WHERE]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT32, UINT32, INT64, BOOL] }

- ops: [NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5]
  source: kernels
  types:
    - { boxes: FLOAT32, scores: FLOAT32, max_output_size: INT32, iou_threshold: FLOAT32, score_threshold: FLOAT32 }
