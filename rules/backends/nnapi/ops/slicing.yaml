# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONCATENATION]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, FLOAT16, UINT8, INT8] }
  require:
    same-quantization:
      when: target.sdk < 29 && input.type == UINT8
      check: inputs.all(t, sameQuantization(t, input))
      says: Before API level 29, uint8 inputs share one scale and zero point.
      advice: newer-target
  map: { op: same, inputs: [each: inputs, INT32: "positive(options.axis, input.rank)"] }
  examples:
    - { inputs: ["UINT8[2] q(1, 0)", "UINT8[2] q(2, 0)"], outputs: ["UINT8[4] q(2, 0)"], expect: supported }
    - inputs: ["UINT8[2] q(1, 0)", "UINT8[2] q(2, 0)"]
      outputs: ["UINT8[4] q(2, 0)"]
      target: { sdk: 28 }
      expect: unsupported
      rule: same-quantization

- ops: [PACK]
  source: delegate
  maxVersion: 2
  let:
    along: positive(options.axis, input.rank + 1)
  types:
    - { input: [FLOAT32, INT8] }
    - { input: [INT32, UINT8], when: target.sdk >= level6 }
  require:
    axis:
      when: target.sdk < level6
      check: along != input.rank
      says: Before feature level 6, the new dimension is not the last.
      fix: Give each input a last dimension of 1, and concatenate along it.
  map:
    - { when: target.sdk >= level6, op: same, inputs: [INT32: along, each: inputs] }
    - emit:
        - op: CONCATENATION
          inputs: [each: inputs, INT32: along]
          outputs:
            - temp: joined
              like: input
              shape: "range(input.rank).map(d, input.dim(d) * (d == along ? size(inputs) : 1))"
        - { op: RESHAPE, inputs: [joined, TENSOR_INT32: output.shape] }

- ops: [UNPACK]
  source: delegate
  maxVersion: 2
  let:
    along: positive(options.axis, input.rank)
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  require:
    axis:
      check: input.rank > 1 && along != input.rank - 1
      says: The input has 2 dimensions or more, and the one to remove is not the last.
      fix: Use SPLIT, and reshape each part.
  map:
    # Merged into the next dimension, the axis can be split.
    let:
      merged: >-
        slice(input.shape, 0, along) + [input.dim(along) * input.dim(along + 1)]
        + slice(input.shape, along + 2, input.rank)
    emit:
      - { op: RESHAPE, inputs: [input, TENSOR_INT32: merged], outputs: [{ temp: flat, like: input, shape: merged }] }
      - { op: SPLIT, inputs: [flat, INT32: along, INT32: options.num] }

- ops: [SLICE]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, INT32, UINT8, INT8], begin: INT32, size: INT32 }
  map: same

- ops: [STRIDED_SLICE]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map:
    op: same
    inputs: [each: inputs, INT32: options.begin_mask, INT32: options.end_mask, INT32: options.shrink_axis_mask]

- ops: [SPLIT, SPLIT_V]
  source: delegate
  maxVersion: { SPLIT: 3, SPLIT_V: 2 }
  types:
    - { input: [FLOAT32, INT32, UINT8] }
    - { input: INT8, when: target.sdk >= 30 }
  require:
    constant-axis:
      check: storedInt32(axis)
      says: The axis is a constant of type int32.
      advice: fixed-shapes

- ops: [SPLIT]
  map: { op: same, inputs: [input, INT32: "axis.values[0]", INT32: options.num_splits] }

- ops: [SPLIT_V]
  source: delegate
  let:
    lengths: splitSizes(input.dim(axis.values[0]), sizes.values)
  require:
    constant-sizes:
      check: sizes.rank == 1 && storedInt32(sizes)
      says: The sizes are a constant vector of int32.
      advice: fixed-shapes
    not-empty:
      needs: [constant-axis, constant-sizes]
      check: "!(0 in lengths)"
      says: Every part has at least one element along the axis.
      advice: empty-tensor
  map:
    for: part
    in: range(size(lengths))
    let: { along: "positive(axis.values[0], input.rank)" }
    op: SLICE
    inputs:
      - input
      - TENSOR_INT32: "range(input.rank).map(d, d != along ? 0 : sum(slice(lengths, 0, part)))"
      - TENSOR_INT32: "range(input.rank).map(d, d != along ? input.dim(d) : lengths[part])"
    outputs: ["outputs[part]"]

- ops: [GATHER]
  source: delegate
  maxVersion: 2
  require:
    types:
      types:
        - { input: [FLOAT32, FLOAT16, INT32, UINT8, INT8], indices: INT32 }
    scalar-index:
      check: indices.rank != 0
      says: The indices have at least one dimension.
      fix: Gather with a list of one index, then squeeze.
  map: { op: same, inputs: [input, INT32: options.axis, indices] }
  examples:
    - { input: "FLOAT32[4,2]", indices: "INT32[4]", expect: supported }
    - { input: "FLOAT32[4,2]", indices: "INT32[]", output: "FLOAT32[2]", expect: unsupported, rule: scalar-index }

- ops: [EMBEDDING_LOOKUP]
  source: delegate
  maxVersion: 1
  types:
    - { table: FLOAT32 }
  map: same

- ops: [HASHTABLE_LOOKUP]
  source: delegate
  maxVersion: 1
  types:
    - { output: FLOAT32 }
  map: same

- ops: [LSH_PROJECTION]
  source: delegate
  maxVersion: 1
  require:
    sparse:
      when: options.type == SPARSE
      check: target.sdk >= 29 && size(inputs) == 2
      says: A sparse projection has no weights and needs API level 29.
      advice: newer-target
  map:
    op: same
    inputs: [each: inputs, { when: options.type == SPARSE, omitted: TENSOR_FLOAT32 }, INT32: options.type]
