# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SUM, REDUCE_MAX, REDUCE_MIN]
  when: regor
  source: [u55, u85]

- ops: [REDUCE_ANY, REDUCE_ALL]
  when: u85
  source: u85

- ops: [MEAN]
  when: regor
  source: checks
  types:
    - { input: [INT8, UINT8, INT16] }
  let:
    shape: dims4(input)
    axes: "distinct(axis.values.map(a, a < 0 ? a + size(shape) : a + size(shape) - size(dims(input))))"
    reduced: axes.map(a, shape[a])
  require:
    constant-axis:
      check: axis.stored
      says: The axes are a constant.
      advice: fixed-shapes
    one-batch:
      check: shape[size(shape) - 4] <= 1
      says: The fourth dimension from the end, if there is one, is 1.
      fix: Export with a batch of 1.
    depth:
      needs: [constant-axis]
      when: size(shape) - 1 in axes
      check: 1 in slice(shape, 1, 4)
      says: A mean over the last axis has an input whose height, width or depth is 1.
      fix: Reshape to [1, 1, rows, depth] first.
    axis-size:
      needs: [constant-axis]
      check: axes.all(a, a < size(shape) - 4 || shape[a] <= 4096)
      says: Each averaged axis has at most 4,096 elements.
      advice: too-large
    elements:
      needs: [constant-axis]
      check: "product(reduced) <= (input.type == INT16 ? 65536 : input.type == UINT8 ? 8388608 : 16777216)"
      says: One mean covers at most 2^24 int8, 2^23 uint8 or 2^16 int16 elements.
      fix: Average one axis at a time.
  examples:
    - input: "INT8[1,7,7,8] q(0.5, 0)"
      axis: "const INT32[2] = [1, 2]"
      output: "INT8[1,8] q(0.5, 0)"
      expect: supported
    - input: "INT8[2,7,7,8] q(0.5, 0)"
      axis: "const INT32[2] = [1, 2]"
      output: "INT8[2,8] q(0.5, 0)"
      expect: unsupported
      rule: one-batch
    - input: "INT8[1,7,7,8] q(0.5, 0)"
      axis: "const INT32[1] = [3]"
      output: "INT8[1,7,7] q(0.5, 0)"
      expect: unsupported
      rule: depth

- ops: [ARG_MAX]
  when: regor
  source: [u55, u85]
  examples:
    - { input: "INT8[1,10] q(0.5, 0)", axis: "const INT32[1] = [1]", output: "INT32[1]", expect: supported }
    - input: "INT8[1,1000] q(0.5, 0)"
      axis: "const INT32[1] = [1]"
      output: "INT32[1]"
      expect: unsupported
      rule: depth
    - input: "INT8[1,1000] q(0.5, 0)"
      axis: "const INT32[1] = [1]"
      output: "INT32[1]"
      target: { npu: u85 }
      expect: supported

- ops: [ARG_MAX]
  when: regor && u55
  source: u55
  require:
    last-axis:
      check: axis.stored && axis.values[0] in [-1, size(dims(input)) - 1]
      says: The axis is the last.
      fix: Transpose that axis to the end.
    depth:
      check: dims(input)[size(dims(input)) - 1] <= 127
      says: The last dimension is at most 127.
      fix: End the model at the scores and pick the largest in the application.
