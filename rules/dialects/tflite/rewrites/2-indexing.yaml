# yaml-language-server: $schema=../../../schema/rewrites.schema.json
# Ops that pick, join and pad elements, as others.
define:
  # The row that each index of a GATHER_ND picks, with the indexed axes taken as one
  "flatRows(table: Tensor, at: Tensor)": >-
    cel.bind(depth, at.dim(-1), cel.bind(values, at.values, range(at.elements / depth).map(k,
      sum(range(depth).map(i, values[k * depth + i] * product(slice(table.shape, i + 1, depth)))))))
  # Where each run of consecutive indices starts, and where the last one ends
  "breaks(picks: list<int>)": range(size(picks)).filter(k, k == 0 || picks[k] != picks[k - 1] + 1) + [size(picks)]
  "zeros(count: int)": range(count).map(i, 0)
  # Whether no element can be negative
  "isRectified(t: Tensor)": >-
    t.producer.op in [RELU, RELU6, RELU_0_TO_1, LOGISTIC, ABS]
    || (t.producer.op in [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, ADD, MUL]
      && t.producer.options.fused_activation_function in [RELU, RELU6])
  # Whether only max pools read a padded tensor, and each of their windows holds an element that is no padding
  "isPooled(t: Tensor, amounts: list<int>)": >-
    !t.isOutput && t.consumers.all(n, n.op == MAX_POOL_2D && n.options.padding == VALID
      && amounts[0] + amounts[1] + amounts[6] + amounts[7] == 0
      && min(n.options.filter_height, n.options.filter_width) > max(amounts))

rewrites:
  gather-nd-as-reshape:
    says: A GATHER_ND that keeps every element in order becomes a RESHAPE.
    ops: [GATHER_ND]
    when: input.elements == output.elements && isRising(flatRows(input, indices))
    emit: [{ op: RESHAPE, inputs: [input] }]
    examples:
      - { input: "BOOL[1,3]", indices: "const INT32[1,1,3,2] = [0, 0, 0, 1, 0, 2]", output: "BOOL[1,1,3]", becomes: [] }
      - { input: "BOOL[1,3]", indices: "const INT32[1,1,3,2] = [0, 0, 0, 2, 0, 1]", output: "BOOL[1,1,3]", becomes: false }

  gather-nd-as-gather:
    says: A GATHER_ND becomes a GATHER of rows.
    ops: [GATHER_ND]
    let:
      depth: indices.dim(-1)
      rows: product(slice(input.shape, 0, depth))
      count: indices.elements / depth
      width: input.elements / rows
      isComputed: "!indices.stored && depth > 1"
    when: "!isComputed || indices.type == INT32"
    emit:
      - when: isComputed
        emit:
          - op: MUL
            inputs:
              - { tensor: indices, shape: "[count, depth]" }
              - { TENSOR_INT32: "range(depth).map(i, product(slice(input.shape, i + 1, depth)))", shape: "[1, depth]" }
            outputs: [{ temp: offsets, like: indices, shape: "[count, depth]" }]
          - { op: SUM, inputs: [offsets, TENSOR_INT32: "[1]"], outputs: [{ temp: flat, like: indices, shape: "[count]" }] }
      - op: GATHER
        inputs:
          - { tensor: input, shape: "[rows, width]" }
          - { when: indices.stored, TENSOR_INT32: "flatRows(input, indices)" }
          - { when: "!indices.stored && depth == 1", tensor: indices, shape: "[count]" }
          - { when: isComputed, tensor: flat }
        outputs: [{ tensor: output, shape: "[count, width]" }]
    examples:
      - { input: "FLOAT32[2,3,4]", indices: "const INT32[2,2] = [1, 2, 0, 1]", output: "FLOAT32[2,4]", becomes: [GATHER] }
      - { input: "FLOAT32[2,3,4]", indices: "INT32[5,2]", output: "FLOAT32[5,4]", becomes: [MUL, SUM, GATHER] }

  gather-at-rank-4:
    says: A GATHER picks from a tensor of rank 4, by a plain list of int32 indices.
    ops: [GATHER]
    let:
      at: fromStart(options.axis, input.rank)
      shape: about(input.shape, at)
      lifted: axisAbout(input.rank, at)
    when: >-
      product(slice(input.shape, 0, options.batch_dims)) == 1
      && (input.rank != 4 || indices.rank != 1 || indices.type != INT32 || options.batch_dims != 0)
    emit:
      - op: same
        inputs: [{ tensor: input, shape: shape }, { tensor: indices, shape: "[indices.elements]", as: INT32 }]
        outputs: [{ tensor: output, shape: "withItem(shape, lifted, indices.elements)" }]
        options: { axis: lifted, batch_dims: 0 }
    examples:
      - { input: "FLOAT32[6,4]", indices: "INT64[2,3]", output: "FLOAT32[2,3,4]", becomes: [GATHER] }

  gather-as-lookup:
    says: A GATHER from a stored table becomes an EMBEDDING_LOOKUP.
    ops: [GATHER]
    let:
      at: fromStart(options.axis, input.rank)
      width: input.elements / input.dim(at)
    when: product(slice(input.shape, 0, at)) == 1 && isFloat(input) && (input.stored || input.producer.op == DEQUANTIZE)
    emit:
      - op: EMBEDDING_LOOKUP
        inputs: [{ tensor: indices, shape: "[indices.elements]", as: INT32 }, { tensor: input, shape: "[input.dim(at), width]" }]
        outputs: [{ tensor: output, shape: "[indices.elements, width]" }]
    examples:
      - { input: "const FLOAT32[6,4]", indices: "INT32[2,3]", output: "FLOAT32[2,3,4]", becomes: [EMBEDDING_LOOKUP] }

  lookup-as-gather:
    says: An EMBEDDING_LOOKUP becomes a GATHER.
    ops: [EMBEDDING_LOOKUP]
    anyShape: true
    when: alike(table, output)
    emit: [{ op: GATHER, inputs: [table, indices] }]
    examples:
      - { indices: "INT32[3]", table: "const FLOAT32[6,4]", output: "FLOAT32[3,4]", becomes: [GATHER] }
      - { indices: "INT32[3]", table: "const INT8[6,4] q(0.1, 0)", output: "FLOAT32[3,4]", becomes: false }

  gather-as-slices:
    says: A GATHER by stored indices becomes slices.
    ops: [GATHER]
    let:
      at: fromStart(options.axis, input.rank)
      shape: about(input.shape, at)
      lifted: axisAbout(input.rank, at)
      picks: indices.values
      cuts: breaks(picks)
    when: options.batch_dims == 0 && size(cuts) <= 33 && alike(input, output)
    emit:
      - for: k
        in: range(size(cuts) - 1)
        op: SLICE
        inputs:
          - { tensor: input, shape: shape }
          - TENSOR_INT32: withItem(zeros(4), lifted, picks[cuts[k]])
          - TENSOR_INT32: withItem(shape, lifted, cuts[k + 1] - cuts[k])
        outputs: [{ temp: part, like: output, shape: "withItem(shape, lifted, cuts[k + 1] - cuts[k])" }]
      - { when: size(cuts) == 2, op: RESHAPE, inputs: [part] }
      - when: size(cuts) > 2
        op: CONCATENATION
        inputs: [each: part]
        outputs: [{ tensor: output, shape: "withItem(shape, lifted, size(picks))" }]
        options: { axis: lifted }
    examples:
      - { input: "FLOAT32[6,4]", indices: "const INT32[3] = [4, 1, 2]", output: "FLOAT32[3,4]", becomes: [SLICE, SLICE, CONCATENATION] }

  pack-as-concatenation:
    says: A PACK becomes a CONCATENATION.
    ops: [PACK]
    let:
      at: fromStart(options.axis, output.rank)
    when: size(inputs) > 1
    emit:
      - op: CONCATENATION
        inputs: [{ each: inputs, shape: "about(withItem(output.shape, at, 1), at)" }]
        outputs: [{ tensor: output, shape: "about(output.shape, at)" }]
        options: { axis: "axisAbout(output.rank, at)" }
    examples:
      - { inputs: ["FLOAT32[2,3]", "FLOAT32[2,3]"], output: "FLOAT32[2,2,3]", options: { axis: 1, values_count: 2 }, becomes: [CONCATENATION] }

  unpack-as-slices:
    says: An UNPACK becomes a SLICE for each output.
    ops: [UNPACK]
    let:
      at: fromStart(options.axis, input.rank)
      sizes: withItem(input.shape, at, 1)
    when: outputs.all(t, alike(t, input))
    emit:
      - for: k
        in: range(size(outputs))
        op: SLICE
        inputs: [input, TENSOR_INT32: "withItem(zeros(input.rank), at, k)", TENSOR_INT32: sizes]
        outputs: [{ tensor: "outputs[k]", shape: sizes }]
    examples:
      - { input: "FLOAT32[3,2]", outputs: ["FLOAT32[3]", "FLOAT32[3]"], options: { axis: 1, num: 2 }, becomes: [SLICE, SLICE] }

  split-as-slices:
    says: A SPLIT becomes a SLICE for each output.
    ops: [SPLIT, SPLIT_V]
    let:
      at: fromStart(axis.values[0], input.rank)
    when: outputs.all(t, alike(t, input) && t.elements > 0)
    emit:
      - for: k
        in: range(size(outputs))
        op: SLICE
        inputs:
          - input
          - TENSOR_INT32: withItem(zeros(input.rank), at, sum(slice(outputs, 0, k).map(t, t.dim(at))))
          - TENSOR_INT32: outputs[k].shape
        outputs: ["outputs[k]"]
    examples:
      - { axis: "const INT32[] = [1]", input: "FLOAT32[3,4]", outputs: ["FLOAT32[3,2]", "FLOAT32[3,2]"], options: { num_splits: 2 }, becomes: [SLICE, SLICE] }

  concatenation-in-halves:
    says: A CONCATENATION of many tensors joins them half by half.
    ops: [CONCATENATION]
    repeats: true
    let:
      at: fromStart(options.axis, output.rank)
      halves: "[slice(inputs, 0, size(inputs) / 2), slice(inputs, size(inputs) / 2, size(inputs))]"
    when: size(inputs) > 7
    emit:
      - for: half
        in: halves
        op: same
        inputs: [each: half]
        outputs: [{ temp: part, like: output, shape: "withItem(output.shape, at, sum(half.map(t, t.dim(at))))" }]
      - { op: same, inputs: [each: part] }
    examples:
      - inputs: ["FLOAT32[1]", "FLOAT32[2]", "FLOAT32[1]", "FLOAT32[1]", "FLOAT32[3]", "FLOAT32[1]", "FLOAT32[1]", "FLOAT32[1]"]
        output: "FLOAT32[11]"
        becomes: [CONCATENATION, CONCATENATION, CONCATENATION]

  tile-as-concatenation:
    says: A TILE becomes a CONCATENATION of copies.
    ops: [TILE]
    repeats: true
    let:
      tiled: range(input.rank).filter(i, input.dim(i) != output.dim(i))
      at: tiled[0]
      copies: output.dim(at) / input.dim(at)
    when: copies <= 64 && !input.stored
    emit:
      - op: CONCATENATION
        inputs: [{ for: k, in: range(copies), tensor: input }]
        outputs:
          - { when: size(tiled) == 1, tensor: output }
          - { when: size(tiled) > 1, temp: part, like: output, shape: "withItem(input.shape, at, output.dim(at))" }
        options: { axis: at }
      - { when: size(tiled) > 1, op: same, inputs: [part, TENSOR_INT32: "withItem(multiples.values, at, 1)"] }
    examples:
      - { input: "FLOAT32[2,1,3]", multiples: "const INT32[3] = [1, 2, 2]", output: "FLOAT32[2,2,6]", becomes: [CONCATENATION, TILE] }

  update-as-concatenation:
    says: An update at a fixed place along one axis becomes a CONCATENATION with the parts that stay.
    ops: [DYNAMIC_UPDATE_SLICE]
    let:
      partial: range(input.rank).filter(i, update.dim(i) != input.dim(i))
      at: partial[0]
      start: max(0, min(begin.values[at], input.dim(at) - update.dim(at)))
      end: start + update.dim(at)
    when: size(partial) == 1 && alike(input, update) && alike(input, output)
    emit:
      - when: start > 0
        op: SLICE
        inputs: [input, TENSOR_INT32: zeros(input.rank), TENSOR_INT32: "withItem(input.shape, at, start)"]
        outputs: [{ temp: before, like: input, shape: "withItem(input.shape, at, start)" }]
      - when: end < input.dim(at)
        op: SLICE
        inputs: [input, TENSOR_INT32: "withItem(zeros(input.rank), at, end)", TENSOR_INT32: "withItem(input.shape, at, input.dim(at) - end)"]
        outputs: [{ temp: after, like: input, shape: "withItem(input.shape, at, input.dim(at) - end)" }]
      - op: CONCATENATION
        inputs: [{ when: start > 0, tensor: before }, update, { when: end < input.dim(at), tensor: after }]
        options: { axis: at }
    examples:
      - { input: "FLOAT32[2,6]", update: "FLOAT32[2,2]", begin: "const INT32[2] = [0, 1]", becomes: [SLICE, SLICE, CONCATENATION] }

  cumsum-by-doubling:
    says: A CUMSUM of integers adds copies of itself that are shifted by 1, 2, 4 and so on.
    ops: [CUMSUM]
    let:
      at: fromStart(axis.values[0], input.rank)
      length: input.dim(at)
      shifts: range(ceil(log2(double(length)))).map(k, pow(2, k))
    when: input.type in [INT32, INT64] && length > 1 && !options.exclusive && !options.reverse
    emit:
      - for: shift
        in: shifts
        emit:
          - op: SLICE
            inputs:
              - { when: shift == 1, tensor: input }
              - { when: shift > 1, tensor: total }
              - TENSOR_INT32: zeros(input.rank)
              - TENSOR_INT32: withItem(input.shape, at, length - shift)
            outputs: [{ temp: head, like: input, shape: "withItem(input.shape, at, length - shift)" }]
          - op: CONCATENATION
            inputs: [{ constant: 0, like: input, shape: "withItem(input.shape, at, shift)" }, head]
            outputs: [{ temp: shifted, like: input }]
            options: { axis: at }
          - op: ADD
            inputs: [{ when: shift == 1, tensor: input }, { when: shift > 1, tensor: total }, shifted]
            outputs: [{ when: 2 * shift < length, temp: total, like: input }, { when: 2 * shift >= length, tensor: output }]
    examples:
      - { input: "INT32[2,3]", axis: "const INT32[] = [1]", becomes: [SLICE, CONCATENATION, ADD, SLICE, CONCATENATION, ADD] }

  zero-padding:
    says: Padding with zero, or with minus infinity between a RELU and a max pool, becomes a plain PAD.
    ops: [PADV2]
    anyShape: true
    let:
      fill: "isFloat(value) ? scalarOf(value) : float(value.values[0] - value.zeroPoint)"
    when: fill == 0.0 || (fill < 0.0 && isRectified(input) && isPooled(output, paddings.values))
    emit: [{ op: PAD, inputs: [input, paddings] }]
    examples:
      - { input: "FLOAT32[2,3]", paddings: "const INT32[2,2] = [0, 1, 1, 0]", value: "const FLOAT32[] = [0]", output: "FLOAT32[3,4]", becomes: [PAD] }
      - { input: "FLOAT32[2,3]", paddings: "const INT32[2,2] = [0, 1, 1, 0]", value: "const FLOAT32[] = [-1]", output: "FLOAT32[3,4]", becomes: false }

  padding-as-sum:
    says: Padding with a value becomes a plain PAD, to which a stored border is added.
    ops: [PADV2]
    let:
      extent: "range(input.rank).map(i, input.dim(i) == output.dim(i) ? 1 : input.dim(i))"
      border: "range(input.rank).map(i, input.dim(i) == output.dim(i) ? 1 : output.dim(i))"
    # ADD turns an infinity into the largest number.
    when: isFloat(input) && !input.stored && (isFinite(value.floats[0]) || (value.floats[0] < 0.0 && isPooled(output, paddings.values)))
    emit:
      - { op: PAD, inputs: [input, paddings], outputs: [{ temp: framed, like: output }] }
      - op: same
        inputs: [{ constant: 0.0, like: input, shape: extent }, paddings, value]
        outputs: [{ temp: frame, like: output, shape: border }]
      - { op: ADD, inputs: [framed, frame] }
    examples:
      - { input: "FLOAT32[2,3]", paddings: "const INT32[2,2] = [0, 0, 1, 2]", value: "const FLOAT32[] = [-7]", output: "FLOAT32[2,6]", becomes: [PAD, ADD] }

  mirror-pad-as-gather:
    says: A MIRROR_PAD becomes a GATHER along each padded axis.
    ops: [MIRROR_PAD]
    repeats: true
    let:
      wider: range(input.rank).filter(i, input.dim(i) != output.dim(i))
      at: wider[0]
      edge: int(options.mode == SYMMETRIC)
      picks: >-
        range(output.dim(at)).map(k, k - paddings.values[2 * at])
        .map(k, k < 0 ? -k - edge : k < input.dim(at) ? k : 2 * input.dim(at) - 2 + edge - k)
    emit:
      - op: GATHER
        inputs: [input, TENSOR_INT32: picks]
        outputs:
          - { when: size(wider) == 1, tensor: output }
          - { when: size(wider) > 1, temp: part, like: output, shape: "withItem(input.shape, at, output.dim(at))" }
        options: { axis: at }
      - when: size(wider) > 1
        op: same
        inputs: [part, { TENSOR_INT32: "withItem(withItem(paddings.values, 2 * at, 0), 2 * at + 1, 0)", shape: paddings.shape }]
    examples:
      - { input: "FLOAT32[3,4]", paddings: "const INT32[2,2] = [1, 2, 2, 0]", output: "FLOAT32[6,6]", options: { mode: SYMMETRIC }, becomes: [GATHER, MIRROR_PAD] }

  reverse-as-gather:
    says: A REVERSE_V2 becomes a GATHER.
    ops: [REVERSE_V2]
    let:
      at: fromStart(axis.values[0], input.rank)
    when: axis.elements == 1
    emit:
      - op: GATHER
        inputs: [input, TENSOR_INT32: "range(input.dim(at)).map(k, input.dim(at) - 1 - k)"]
        options: { axis: at }
    examples:
      - { input: "FLOAT32[3,4]", axis: "const INT32[1] = [1]", becomes: [GATHER] }
