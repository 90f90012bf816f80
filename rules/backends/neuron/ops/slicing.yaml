# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONCATENATION]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, FLOAT16, UINT8, INT8] }
  require:
    no-activation:
      check: options.fused_activation_function == NONE
      says: There is no fused activation.
      advice: fused-activation
    rank:
      check: input.rank <= 4
      says: The inputs have at most 4 dimensions.
      advice: rank
  map: { op: same, inputs: [each: inputs, INT32: "fromStart(options.axis, input.rank)"] }
  examples:
    - { inputs: ["FLOAT32[1,2]", "FLOAT32[1,2]"], outputs: ["FLOAT32[2,2]"], expect: supported }
    - { inputs: ["INT32[2]", "INT32[2]"], outputs: ["INT32[4]"], expect: unsupported, rule: types }

- ops: [PACK]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, INT8, INT32] }
  require:
    axis:
      check: options.axis != -1 && options.axis != input.rank
      says: The new dimension is not the last.
      fix: Reshape each input to end in a dimension of 1, and use CONCATENATION.
  map: { op: same, inputs: [INT32: "fromStart(options.axis, input.rank + 1)", each: inputs] }

- ops: [UNPACK]
  source: validation
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs: [each: inputs, INT32: options.axis, { use: kernel, with: { name: '"unpackmtk"' } }]

- ops: [SLICE]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8, INT32], begin: INT32, size: INT32 }
  map: same

- ops: [STRIDED_SLICE]
  source: validation
  maxVersion: 2
  map:
    op: same
    inputs: [each: inputs, INT32: options.begin_mask, INT32: options.end_mask, INT32: options.shrink_axis_mask]

- ops: [SPLIT]
  source: validation
  maxVersion: 3
  types:
    - { input: [FLOAT32, UINT8, INT8, INT32] }
  require:
    constant-axis:
      check: constantInt32(axis)
      says: The axis is an int32 constant.
      advice: fixed-shapes
  map: { op: same, inputs: [input, INT32: "axis.values[0]", INT32: options.num_splits] }

- ops: [SPLIT_V]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8, INT32] }
  require:
    constant-sizes:
      check: constantInt32(sizes) && sizes.rank == 1
      says: The sizes are a constant list of int32.
      advice: fixed-shapes
    constant-axis:
      check: constantInt32(axis)
      says: The axis is an int32 constant.
      advice: fixed-shapes
    not-empty:
      needs: [constant-sizes, constant-axis]
      let: { parts: "partSizes(input, sizes, axis)" }
      check: parts.all(s, s != 0)
      says: No part is empty.
      fix: Leave the empty parts out of the split.
  map:
    let:
      parts: partSizes(input, sizes, axis)
      along: fromStart(axis.values[0], input.rank)
    emit:
      - for: i
        in: range(size(parts))
        op: SLICE
        inputs:
          - input
          - TENSOR_INT32: "range(input.rank).map(d, d == along ? sum(slice(parts, 0, i)) : 0)"
          - TENSOR_INT32: "range(input.rank).map(d, d == along ? parts[i] : input.dim(d))"
        outputs: ["outputs[i]"]
  examples:
    - inputs: ["FLOAT32[5]", "const INT32[2] = [2, -1]", "const INT32[] = [0]"]
      outputs: ["FLOAT32[2]", "FLOAT32[3]"]
      expect: supported
    - inputs: ["FLOAT32[5]", "const INT32[2] = [5, -1]", "const INT32[] = [0]"]
      outputs: ["FLOAT32[5]", "FLOAT32[0]"]
      expect: unsupported
      rule: not-empty

- ops: [GATHER]
  source: validation
  maxVersion: 2
  require:
    types:
      types:
        - { input: [FLOAT16, UINT8, INT8, INT32], indices: INT32 }
    indices-rank:
      check: indices.rank > 0
      says: The indices are not a scalar.
      fix: Give the index as a list of one, and reshape the result.
  map: { op: same, inputs: [input, INT32: options.axis, indices] }
  examples:
    - { input: "INT8[4,2] q(0.5, 1)", indices: "INT32[4]", expect: supported }
    - { input: "FLOAT32[4,2]", indices: "INT32[4]", expect: unsupported, rule: types }

- ops: [EMBEDDING_LOOKUP, HASHTABLE_LOOKUP]
  source: validation
  maxVersion: 1
  map: same
