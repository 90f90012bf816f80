# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SLICE]
  source: builder
  maxVersion: 8
  require:
    operands:
      check: "!input.constant && input.rank > 0 && int32Data(begin) && int32Data(size)"
      says: The input is computed, and the start and the size are int32 constants.
      fix: Slice at a fixed place, or use GATHER with computed indices.
  examples:
    - { input: "FLOAT32[4,8]", begin: "const INT32[2]", size: "const INT32[2] = [4, 8]", expect: supported }
    - { input: "FLOAT32[4,8]", begin: "const INT64[2]", size: "const INT64[2] = [4, 8]", expect: unsupported, rule: operands }

- ops: [STRIDED_SLICE]
  source: builder
  maxVersion: 2
  require:
    masks:
      check: options.ellipsis_mask == 0 && options.new_axis_mask == 0 && options.shrink_axis_mask == 0
      says: The slice has no ellipsis, and neither adds nor drops a dimension.
      advice: bounds
    constant-bounds:
      check: "[begin, end, strides].all(t, int32Data(t)) && input.rank - begin.elements in [0, 1]"
      says: The bounds and strides are int32 constants, with one for each dimension.
      fix: Slice at a fixed place.
    forward:
      needs: [constant-bounds]
      when: strides.stored
      check: strides.values.all(s, s > 0)
      says: The strides are positive.
      fix: Use REVERSE_V2 and a forward slice.
    # The builder works the output's shape out again, without clamping. It takes a short list for the last dimensions.
    bounds:
      needs: [masks, constant-bounds, forward]
      when: "[begin, end, strides].all(t, t.stored)"
      let:
        skipped: input.rank - begin.elements
        first: >-
          range(input.rank).map(i,
            i < skipped || bit(options.begin_mask, i) ? 0 : fromStart(begin.values[i - skipped], input.dim(i)))
        last: >-
          range(input.rank).map(i,
            i < skipped || bit(options.end_mask, i) ? input.dim(i) : fromStart(end.values[i - skipped], input.dim(i)))
        steps: "range(input.rank).map(i, i < skipped ? 1 : strides.values[i - skipped])"
      check: range(input.rank).all(i, (last[i] - first[i] + steps[i] - 1) / steps[i] == output.dim(i))
      says: The bounds lie within the input.
      fix: Give exact bounds for each dimension.
  examples:
    - inputs: ["FLOAT32[4,8]", "const INT32[2]", "const INT32[2] = [4, 100]", "const INT32[2] = [1, 1]"]
      expect: unsupported
      rule: bounds
    - inputs: ["FLOAT32[4,8]", "const INT32[2]", "const INT32[2] = [4, 8]", "const INT32[2] = [1, -1]"]
      expect: unsupported
      rule: forward
    - inputs: ["FLOAT32[4,8]", "const INT32[2]", "const INT32[2] = [1, 8]", "const INT32[2] = [1, 1]"]
      options: { shrink_axis_mask: 1 }
      expect: unsupported
      rule: masks

- ops: [GATHER]
  source: [builder, signature]
  require:
    runtime-input:
      check: runtimeInputs > 0
      says: At least one input is not a constant.
      fix: Fold the op into a constant when exporting.
    indices:
      check: indices.rank == 1 && indices.type == INT32
      says: The indices are a 1-D int32 tensor.
      fix: Flatten the indices, as int32, and reshape the result.
    same-type:
      check: typeSeen(input) == output.type
      says: The output has the input's type. A float16 table behind a DEQUANTIZE does not.
      fix: Store the table as float32.
    constant-type:
      effect: aborts-setup
      source: reader
      check: "!input.constant || uploadable(input)"
      says: A constant input is float, int32, bool or quantized to 8 bits.
      fix: Store the table as float or int32.
    batch-dims:
      effect: wrong-results
      check: options.batch_dims == 0
      says: There are no batch dimensions, since the GPU ignores them.
      fix: Flatten the input, and add each batch's offset to its indices.
  examples:
    - { input: "FLOAT32[8,4]", indices: "INT32[8]", expect: supported }
    - { input: "const FLOAT32[8,4]", indices: "const INT32[8]", expect: unsupported, rule: runtime-input }
    - { input: "FLOAT32[8,4]", indices: "INT32[1,8]", expect: unsupported, rule: indices }
    - { input: "const INT16[8,4]", indices: "INT32[8]", expect: supported, rule: constant-type }
    - { input: "FLOAT32[8,4]", indices: "INT32[8]", options: { axis: 1, batch_dims: 1 }, expect: supported, rule: batch-dims }

- ops: [DYNAMIC_UPDATE_SLICE]
  source: [builder, signature]
  require:
    start:
      check: "!begin.constant && begin.type == INT32 && begin.rank == 1 && input.rank > 0"
      says: The start is a computed 1-D int32 tensor.
      fix: At a fixed place, join slices with CONCATENATION. Otherwise give the start as int32.
    computed-update:
      effect: aborts-setup
      check: "!update.constant"
      says: The update is not a constant.
      fix: Feed the update as an input of the model.
    first-dimension:
      effect: wrong-results
      check: input.rank == 4 || update.dim(0) == input.dim(0)
      says: With fewer than 4 dimensions, the update spans the first.
      fix: Reshape to 4 dimensions around the op.
  examples:
    - { input: "FLOAT32[1,6,4]", update: "FLOAT32[1,2,4]", begin: "const INT32[3]", expect: unsupported, rule: start }
    - { input: "FLOAT32[1,6,4]", update: "const FLOAT32[1,2,4]", begin: "INT32[3]", expect: supported, rule: computed-update }
    - { input: "FLOAT32[6,4]", update: "FLOAT32[2,4]", begin: "INT32[2]", expect: supported, rule: first-dimension }

- ops: [ONE_HOT]
  source: builder
  maxVersion: 1
  require:
    axis:
      check: options.axis == -1 || (indices.rank > 0 && options.axis == indices.dim(-1))
      says: The axis is -1.
      fix: Put the new dimension last, and transpose afterwards.
    classic-operands:
      when: "!since22"
      check: >-
        indices.type == INT32 && range(indices.rank - 1).all(i, indices.dim(i) == 1)
        && [on_value, off_value].all(t, t.constant && t.type == FLOAT32)
      says: The indices are one row of int32, and the on and off values are float32 constants.
      fix: Flatten the indices, and reshape the result.
    indices-layout:
      effect: wrong-results
      check: indices.rank > 0 && (indices.rank < 3 || indices.dim(1) == 1)
      says: The indices have 1 or 2 dimensions, or 3 of which the second is 1.
      fix: Flatten the indices, and reshape the result.
    constant-values:
      effect: aborts-setup
      check: hasData(on_value) && hasData(off_value)
      says: The on and off values are constants.
      fix: Scale the result afterwards.
    float-values:
      effect: wrong-results
      check: on_value.type == FLOAT32
      says: The on and off values are float32, since the GPU reads their bytes as such.
      fix: Cast or quantize the result afterwards.
  examples:
    - inputs: ["INT32[3]", "const INT32[] = [4]", "const FLOAT32[]", "const FLOAT32[]"]
      output: "FLOAT32[4,3]"
      expect: unsupported
      rule: axis
    - inputs: ["INT32[3]", "const INT32[] = [4]", "FLOAT32[]", "const FLOAT32[]"]
      output: "FLOAT32[3,4]"
      options: { axis: -1 }
      expect: supported
      rule: constant-values
    - inputs: ["INT32[3]", "const INT32[] = [4]", "const INT8[]", "const INT8[]"]
      output: "INT8[3,4]"
      options: { axis: -1 }
      expect: supported
      rule: float-values
    - inputs: ["INT32[1,3,2]", "const INT32[] = [4]", "const FLOAT32[]", "const FLOAT32[]"]
      output: "FLOAT32[1,3,2,4]"
      options: { axis: -1 }
      expect: supported
      rule: indices-layout
    - inputs: ["INT32[3,2]", "const INT32[] = [4]", "const FLOAT32[]", "const FLOAT32[]"]
      output: "FLOAT32[3,2,4]"
      options: { axis: -1 }
      target: { litert: "2.1.6" }
      expect: unsupported
      rule: classic-operands
