# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SLICE, STRIDED_SLICE]
  when: checked
  source: signature
  require:
    input-rank:
      check: input.rank in [3, 4]
      says: The input has 3 or 4 dimensions.
      fix: Reshape so that the sliced tensor has 3 or 4 dimensions.
  examples:
    - input: "FLOAT32[4,8]"
      begin: "const INT32[2]"
      size: "const INT32[2] = [4, 8]"
      expect: unsupported
      rule: input-rank

- ops: [STRIDED_SLICE]
  when: checked
  source: signature
  require:
    masks:
      check: options.ellipsis_mask == 0 && options.new_axis_mask == 0 && options.shrink_axis_mask == 0
      says: The slice has no ellipsis, and neither adds nor drops a dimension.
      advice: bounds

- { ops: [SLICE], when: delegate, source: builder, maxVersion: 2 }

- ops: [STRIDED_SLICE]
  when: delegate
  source: builder
  maxVersion: 4
  require:
    forward:
      effect: aborts-setup
      when: strides.stored
      check: strides.values.all(s, s > 0)
      says: The strides are positive.
      advice: none
    # The builder works the output's shape out again without clamping, and takes a 3-D input's first axis for a height.
    bounds:
      effect: aborts-setup
      needs: [input-rank, masks, forward]
      when: "[begin, end, strides].all(t, t.stored)"
      let:
        extent: "input.rank == 3 ? [1, input.dim(1), input.dim(2)] : input.shape"
        wanted: "output.rank == 3 ? [1, output.dim(1), output.dim(2)] : output.shape"
        first: "range(begin.elements).map(i, bit(options.begin_mask, i) ? 0 : fromStart(begin.values[i], extent[i]))"
        last: "range(end.elements).map(i, bit(options.end_mask, i) ? extent[i] : fromStart(end.values[i], extent[i]))"
      check: >-
        begin.elements == input.rank && (input.rank == 4 || input.dim(0) == output.dim(0))
        && range(input.rank).all(i, (last[i] - first[i] + strides.values[i] - 1) / strides.values[i] == wanted[i])
      says: The bounds lie within the input. A 3-D input's first dimension is of size 1 or left whole by the masks.
      fix: Give exact bounds for each dimension of a 4-D input.
  examples:
    - input: "FLOAT32[1,8,8,3]"
      begin: "const INT32[4]"
      end: "const INT32[4] = [1, 8, 8, 3]"
      strides: "const INT32[4] = [1, 2, 2, 1]"
      output: "FLOAT32[1,4,4,3]"
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      begin: "const INT32[4]"
      end: "const INT32[4] = [1, 100, 8, 3]"
      strides: "const INT32[4] = [1, 1, 1, 1]"
      expect: supported
      rule: bounds

- ops: [GATHER]
  when: checked
  source: signature
  require:
    runtime-input:
      check: runtimeInputs > 0
      says: At least one input is not a constant.
      advice: constant-operands
    indices:
      check: indices.rank == 1 && indices.type == INT32
      says: The indices are a 1-D int32 tensor.
      fix: Flatten the indices and reshape the result.
  examples:
    - { input: "FLOAT32[8,4]", indices: "INT32[8]", expect: supported }
    - { input: "FLOAT32[8,4]", indices: "INT64[8]", expect: unsupported, rule: indices }

- ops: [GATHER]
  when: analyzer
  source: analyzer
  require:
    integer-input:
      check: input.type != INT32
      says: The input is not int32.
      advice: float-data

- ops: [GATHER]
  when: delegate
  source: builder
  maxVersion: 1
  require:
    input-type:
      when: inArena(input)
      types:
        - { input: [FLOAT32, FLOAT16, INT32] }
        - { input: [INT8, UINT8], when: target.quantized }
