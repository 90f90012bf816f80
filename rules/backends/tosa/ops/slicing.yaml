# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SLICE]
  source: [folding, legalize]
  require:
    constant-bounds:
      check: (known(begin) && known(inputs[2])) || (!legacy && sameShape)
      says: The begin and the size are constant.
      advice: fixed-shapes
    quantized-constant:
      check: legacy || sameShape || !(input.stored && madeSigned(input))
      says: The input is not a quantized uint8 constant, which crashes the converter.
      fix: Store the result as a constant.
  map: { emit: [{ op: tosa.slice, when: "!sameShape" }] }

# The lowering cuts from begin to end as if each stride were positive, and then thins out or reverses the cut.
- ops: [STRIDED_SLICE]
  source: common
  let:
    count: strides.elements
    axes: range(input.rank)
    steps: "axes.map(i, i >= count || bit(options.shrink_axis_mask, i) ? 1 : abs(strides.values[i]))"
    firsts: axes.map(i, sliceBound(begin, options.begin_mask, i, 0))
    lasts: axes.map(i, sliceBound(end, options.end_mask, i, input.signature[i]))
    lengths: >-
      axes.map(i, bit(options.shrink_axis_mask, i) ? 1
      : lasts[i] < 0 && input.signature[i] < 0 ? -1 : lasts[i] - firsts[i])
    masks: options.begin_mask + options.end_mask + options.new_axis_mask + options.shrink_axis_mask
  require:
    vectors:
      source: folding
      check: "[begin, end, strides].all(t, t.rank == 1 && t.elements <= input.rank)"
      says: The begin, end and strides are vectors no longer than the input's rank.
      fix: Add new axes with RESHAPE.
    ellipsis:
      check: options.ellipsis_mask == 0
      says: There is no ellipsis.
      fix: Write out every axis of the slice.
    constant-bounds:
      check: >-
        known(strides) && (known(begin) || range(count).all(i, bit(options.begin_mask, i)))
        && (known(end) || range(count).all(i, bit(options.end_mask, i)))
      says: The strides are constant, and so are the begin and the end unless they are wholly masked.
      advice: fixed-shapes
    strides:
      needs: [constant-bounds]
      check: min(strides.values) >= -1
      says: No stride is below -1.
      fix: Reverse with REVERSE_V2 and then slice.
    resizable-axis:
      needs: [vectors, constant-bounds]
      check: >-
        range(count).all(i, input.signature[i] >= 0
        || ((bit(options.begin_mask, i) || begin.values[i] >= 0) && (bit(options.end_mask, i) || end.values[i] >= 0)))
      says: Bounds on a resizable dimension count from its start.
      advice: fixed-shapes
    lengths:
      needs: [vectors, ellipsis, constant-bounds]
      check: >-
        lengths.all(n, n > 0 || n == -1)
        && (size(lengths.filter(n, n == -1)) <= 1 || (output.rank == input.rank && max(steps) == 1))
      says: On each axis the end lies after the begin.
      fix: Reverse with REVERSE_V2 and then slice, and give the end as an index rather than an offset.
    whole-strides:
      needs: [vectors, ellipsis, constant-bounds, lengths]
      when: legacy
      check: axes.all(i, lengths[i] == -1 || lengths[i] % steps[i] == 0)
      says: On each axis the stride divides the distance from begin to end.
      fix: Pad the input, or use tosa-converter-for-tflite.
    unsigned-copy:
      source: [folding, unsigned]
      needs: [constant-bounds]
      when: masks == 0 && sameShape && max(steps) == 1 && end.values == input.shape
      check: "!passesThrough(input)"
      says: The node does more than copy an unsigned input of the model to an output.
      advice: none
    forward:
      effect: wrong-results
      needs: [vectors, constant-bounds]
      check: >-
        range(count).all(i, (!options.offset || firsts[i] == 0)
        && (strides.values[i] > 0 || input.dim(i) == 1 || (bit(options.begin_mask, i) && bit(options.end_mask, i))))
      says: The end is not an offset and a backward axis is taken whole, since the lowering misreads other bounds.
      fix: Reverse with REVERSE_V2 and then slice.
  map:
    emit:
      - { op: tosa.slice, when: lengths != input.signature }
      - when: max(steps) > 1
        emit:
          - { op: tosa.pad, when: "axes.exists(i, lengths[i] > 0 && lengths[i] % steps[i] != 0)" }
          - emit: [tosa.reshape, tosa.slice]
      - { op: tosa.reshape, when: max(steps) > 1 || output.rank != input.rank }
      - { op: tosa.reverse, for: i, in: "range(count).filter(i, strides.values[i] < 0 && lengths[i] != 1)" }
  examples:
    - input: "FLOAT32[5]"
      begin: "const INT32[1] = [0]"
      end: "const INT32[1] = [5]"
      strides: "const INT32[1] = [2]"
      output: "FLOAT32[3]"
      expect: supported
    - input: "FLOAT32[5]"
      begin: "const INT32[1] = [4]"
      end: "const INT32[1] = [1]"
      strides: "const INT32[1] = [-1]"
      output: "FLOAT32[3]"
      expect: unsupported
      rule: lengths

- ops: [SPLIT, SPLIT_V]
  source: common
  require:
    constant-axis: { check: known(axis), says: The axis is constant., advice: fixed-shapes }
  map: { op: tosa.slice, for: part, in: outputs, when: size(outputs) > 1 }

- ops: [SPLIT_V]
  source: [importer, common]
  types:
    - { sizes: INT32 }
  require:
    scalar-axis: { check: axis.rank == 0, says: The axis is a scalar., advice: none }
    constant-sizes: { check: known(sizes), says: The sizes are constant., advice: fixed-shapes }

- ops: [UNPACK]
  source: common
  let:
    axis: axisOf(options.axis, input)
  require:
    fixed-axis: { check: "input.signature[axis] >= 0", says: The unpacked dimension is not resizable., advice: fixed-shapes }
    resizable: { check: resizable(input) <= 1, says: The input has at most one resizable dimension., advice: fixed-shapes }
  map:
    emit:
      - { op: tosa.transpose, when: "size(outputs) > 1 && product(slice(input.shape, 0, axis)) > 1" }
      - { for: part, in: outputs, emit: [{ op: tosa.slice, when: size(outputs) > 1 }, tosa.reshape] }

- ops: [CONCATENATION, PACK]
  source: common
  require:
    one-kind:
      check: inputs.all(t, quantized(t) == quantized(output))
      says: The operands are all quantized or all plain. A plain unsigned tensor counts as quantized unless it is constant.
      advice: keep-float
    int64-constant:
      check: "!truncated(input) || (node.op == CONCATENATION && inputs.all(t, t.stored))"
      says: The first input is not an int64 constant.
      fix: Compute in int32, or use tosa-converter-for-tflite.

- ops: [CONCATENATION]
  map: { emit: [{ op: tosa.concat, when: "size(inputs) > 1 && !inputs.all(t, t.stored)" }] }
  examples:
    - { inputs: ["UINT8[2] q(0.5, 1)", "UINT8[2] q(0.5, 1)"], output: "UINT8[4] q(0.5, 1)", expect: supported }
    - inputs: ["UINT8[2] q(0.5, 1)", "UINT8[2] q(0.25, 1)"]
      output: "UINT8[4] q(0.5, 1)"
      expect: unsupported
      rule: same-quantization

- ops: [PACK]
  source: common
  let:
    axis: axisOf(options.axis, output)
    joined: "axis == input.rank ? 0 : axis"
  require:
    positive-axis:
      check: "!legacy || options.axis >= 0 || size(inputs) == 1"
      says: The axis counts from the front.
      advice: from-the-front
    one-shape:
      check: legacy || inputs.all(t, t.signature == input.signature)
      says: The inputs have the same resizable dimensions.
      advice: fixed-shapes
    # The lowering multiplies that size by the number of inputs without asking whether it is known. MLIR writes an unknown
    # size as the smallest int64, which an odd factor leaves as it is and an even one wraps to 0.
    fixed-axis:
      when: input.rank > 0 && size(inputs) > 1
      check: input.signature[joined] >= 0 || size(inputs) % 2 == 1
      says: With an even number of inputs, the dimension that they are joined along is not resizable.
      fix: Use EXPAND_DIMS and CONCATENATION.
  map:
    emit:
      - { op: tosa.concat, when: size(inputs) > 1 }
      - tosa.reshape
      - { op: tosa.transpose, when: axis == input.rank && size(inputs) > 1 && input.elements > 1 }

- ops: [PAD, PADV2]
  source: legalize
  types:
    - { paddings: [INT32, INT64] }
    - { paddings: [INT8, INT16], when: "!legacy" }
  require:
    constant-paddings:
      check: legacy || known(paddings)
      says: The paddings are constant.
      advice: fixed-shapes
    int64-paddings:
      check: "!truncated(paddings) || sameShape"
      says: Constant paddings are int32.
      fix: Cast the paddings to int32, or use tosa-converter-for-tflite.
  map:
    emit:
      - { op: tosa.reshape, when: "!legacy && node.op == PADV2 && !inputs[2].stored" }
      - { op: tosa.pad, when: "!sameShape || !paddings.stored" }

- ops: [PADV2]
  source: importer
  require:
    scalar-value: { check: value.rank == 0 || sameShape, says: The pad value is a scalar., advice: malformed }
    one-kind:
      check: quantized(value) == quantized(input)
      says: The input and the pad value are both quantized or both plain.
      advice: keep-float

- ops: [MIRROR_PAD]
  source: common
  require:
    constant-paddings: { check: known(paddings), says: The paddings are constant., advice: fixed-shapes }
  map:
    for: i
    in: range(input.rank)
    let: { sides: "slice(paddings.values, 2 * i, 2 * i + 2).filter(n, n > 0)" }
    emit:
      - for: n
        in: sides
        emit: [{ op: tosa.slice, when: "n != input.signature[i]" }, { op: tosa.reverse, when: n > 1 }]
      - { op: tosa.concat, when: size(sides) > 0 }
