# yaml-language-server: $schema=../../../schema/rewrites.schema.json
# Matrix products, convolutions and their weights.
define:
  "swapLast(rank: int)": range(rank - 2) + [rank - 1, rank - 2]
  # Half of a tensor that is smaller than this fits any buffer.
  "isHuge(t: Tensor)": t.stored && t.elements >= 4194304

rewrites:
  matmul-without-adjoint:
    says: A BATCH_MATMUL's transposed operand gets a TRANSPOSE of its own.
    ops: [BATCH_MATMUL]
    accuracy: rounding
    when: options.adj_x || options.adj_y
    emit:
      - when: options.adj_x
        op: TRANSPOSE
        inputs: [lhs, TENSOR_INT32: swapLast(lhs.rank)]
        outputs: [{ temp: left, like: lhs, shape: "permuted(lhs.shape, swapLast(lhs.rank))" }]
      - when: options.adj_y
        op: TRANSPOSE
        inputs: [rhs, TENSOR_INT32: swapLast(rhs.rank)]
        outputs: [{ temp: right, like: rhs, shape: "permuted(rhs.shape, swapLast(rhs.rank))" }]
      - op: same
        inputs:
          - { when: options.adj_x, tensor: left }
          - { when: "!options.adj_x", tensor: lhs }
          - { when: options.adj_y, tensor: right }
          - { when: "!options.adj_y", tensor: rhs }
        options: { adj_x: false, adj_y: false }
    examples:
      - { lhs: "FLOAT32[2,3,4]", rhs: "FLOAT32[2,5,4]", output: "FLOAT32[2,3,5]", options: { adj_y: true }, becomes: [TRANSPOSE, BATCH_MATMUL] }

  matmul-constant-second:
    says: A BATCH_MATMUL by a constant from the left becomes the transposed product, with the constant on the right.
    ops: [BATCH_MATMUL]
    accuracy: rounding
    when: lhs.stored && !rhs.stored && !options.adj_x && !options.adj_y && lhs.type == rhs.type
    emit:
      - op: TRANSPOSE
        inputs: [rhs, TENSOR_INT32: swapLast(rhs.rank)]
        outputs: [{ temp: left, like: rhs, shape: "permuted(rhs.shape, swapLast(rhs.rank))" }]
      - op: TRANSPOSE
        inputs: [lhs, TENSOR_INT32: swapLast(lhs.rank)]
        outputs: [{ temp: right, like: lhs, shape: "permuted(lhs.shape, swapLast(lhs.rank))" }]
      - op: same
        inputs: [left, right]
        outputs: [{ temp: turned, like: output, shape: "permuted(output.shape, swapLast(output.rank))" }]
      - { op: TRANSPOSE, inputs: [turned, TENSOR_INT32: swapLast(output.rank)] }
    examples:
      - { lhs: "const FLOAT32[3,4]", rhs: "FLOAT32[2,4,5]", output: "FLOAT32[2,3,5]", becomes: [TRANSPOSE, BATCH_MATMUL, TRANSPOSE] }

  tile-batches:
    says: The matrices that a BATCH_MATMUL shares between batches are repeated for each.
    ops: [BATCH_MATMUL]
    repeats: true
    let:
      batches: slice(output.shape, 0, output.rank - 2)
      at: range(2).filter(k, batchOf(inputs[k]) != product(batches))[0]
      from: padded(inputs[at].shape, output.rank)
      to: batches + slice(from, output.rank - 2, output.rank)
    when: size(inputs[at].scales) <= 1 && (!inputs[at].stored || product(to) <= 65536)
    emit:
      - op: TILE
        inputs: [{ tensor: "inputs[at]", shape: from }, TENSOR_INT32: "range(output.rank).map(i, to[i] / from[i])"]
        outputs: [{ temp: tiled, like: "inputs[at]", shape: to }]
      - { op: same, inputs: [each: "slice(inputs, 0, at)", tiled, each: "slice(inputs, at + 1, 2)"] }
    examples:
      - { lhs: "FLOAT32[2,3,4]", rhs: "FLOAT32[1,4,5]", output: "FLOAT32[2,3,5]", becomes: [TILE, BATCH_MATMUL] }

  matmul-as-dense:
    says: A BATCH_MATMUL by one matrix becomes a FULLY_CONNECTED.
    ops: [BATCH_MATMUL]
    accuracy: rounding
    let:
      matrix: "[rhs.dim(-2), rhs.dim(-1)]"
    when: operands.all(t, isFloat(t)) && rhs.elements == product(matrix) && !options.adj_x && !lhs.stored
    emit:
      - when: "!options.adj_y"
        op: TRANSPOSE
        inputs: [{ tensor: rhs, shape: matrix }, TENSOR_INT32: "[1, 0]"]
        outputs: [{ temp: weights, like: rhs, shape: "[matrix[1], matrix[0]]" }]
      - op: FULLY_CONNECTED
        inputs:
          - { tensor: lhs, shape: "padded(lhs.shape, output.rank)" }
          - { when: "!options.adj_y", tensor: weights }
          - { when: options.adj_y, tensor: rhs, shape: matrix }
          - { constant: 0, like: output, shape: "[output.dim(-1)]" }
        options: { keep_num_dims: true }
    examples:
      - { lhs: "FLOAT32[2,3,4]", rhs: "const FLOAT32[1,4,5]", output: "FLOAT32[2,3,5]", becomes: [FULLY_CONNECTED] }

  dense-as-matmul:
    says: A FULLY_CONNECTED with computed weights becomes a BATCH_MATMUL.
    ops: [FULLY_CONNECTED]
    accuracy: rounding
    let:
      rows: input.elements / filter.dim(1)
    when: operands.all(t, isFloat(t)) && !filter.stored && !bias.present && options.fused_activation_function == NONE
    emit:
      - op: BATCH_MATMUL
        inputs: [{ tensor: input, shape: "[1, rows, filter.dim(1)]" }, { tensor: filter, shape: "[1] + filter.shape" }]
        outputs: [{ tensor: output, shape: "[1, rows, filter.dim(0)]" }]
        options: { adj_y: true }
    examples:
      - { input: "FLOAT32[3,4]", filter: "FLOAT32[5,4]", output: "FLOAT32[3,5]", becomes: [BATCH_MATMUL] }

  separate-bias:
    says: Where the bias or the weights are computed, the bias is added by a node of its own.
    ops: [FULLY_CONNECTED, CONV_2D, DEPTHWISE_CONV_2D]
    accuracy: rounding
    when: isFloat(bias) && !(bias.stored && (filter.stored || bias.floats.all(x, x == 0.0)))
    emit:
      - op: same
        inputs: [input, filter, { constant: 0, like: bias, shape: bias.shape }]
        outputs: [{ temp: linear, like: output }]
        options: { fused_activation_function: NONE }
      - { op: ADD, inputs: [linear, bias], options: { fused_activation_function: options.fused_activation_function } }
    examples:
      - { input: "FLOAT32[3,4]", filter: "const FLOAT32[5,4]", bias: "FLOAT32[5]", output: "FLOAT32[3,5]", becomes: [FULLY_CONNECTED, ADD] }

  widen-pointwise-filter:
    says: A 1x1 filter with a stride or groups gets a column of zeros, so that it is not taken for a matrix product.
    ops: [CONV_2D]
    let:
      isStrided: options.stride_h * options.stride_w > 1
      # LiteRT's dynamic-range kernel for one scale knows no groups.
      isGrouped: filter.dim(3) != input.dim(3)
    when: >-
      filter.stored && filter.dim(1) * filter.dim(2) == 1 && filter.zeroPoints.all(z, z == 0)
      && (isGrouped ? !isFloat(input) || size(filter.scales) != 1 : isStrided)
    emit:
      - op: PAD
        inputs: [filter, { TENSOR_INT32: "[0, 0, 0, 0, 0, 1, 0, 0]", shape: "[4, 2]" }]
        outputs: [{ temp: wider, like: filter, shape: "withItem(filter.shape, 2, 2)" }]
      - op: same
        inputs: [input, wider, each: "slice(inputs, 2, size(inputs))"]
        options: { padding: SAME, dilation_w_factor: 1, dilation_h_factor: 1 }
    examples:
      - input: "FLOAT32[1,5,5,4]"
        filter: "const INT8[2,1,1,4] q([0.1, 0.2], [0, 0], 0)"
        bias: "const FLOAT32[2]"
        output: "FLOAT32[1,3,3,2]"
        options: { padding: VALID, stride_w: 2, stride_h: 2 }
        becomes: [CONV_2D]

  crop-transposed-convolution:
    says: A TRANSPOSE_CONV with SAME padding computes its whole output, of which a SLICE keeps the middle.
    ops: [TRANSPOSE_CONV]
    let:
      height: (input.dim(1) - 1) * options.stride_h + filter.dim(1)
      width: (input.dim(2) - 1) * options.stride_w + filter.dim(2)
      whole: "[output.dim(0), height, width, output.dim(3)]"
    when: >-
      options.padding == SAME && height >= output.dim(1) && width >= output.dim(2) && whole != output.shape
      && input.dim(1) == (output.dim(1) - 1) / options.stride_h + 1 && input.dim(2) == (output.dim(2) - 1) / options.stride_w + 1
    emit:
      - op: same
        inputs: [TENSOR_INT32: whole, each: "slice(inputs, 1, size(inputs))"]
        outputs: [{ temp: uncropped, like: output, shape: whole }]
        options: { padding: VALID }
      - op: SLICE
        inputs:
          - uncropped
          - TENSOR_INT32: "[0, (height - output.dim(1)) / 2, (width - output.dim(2)) / 2, 0]"
          - TENSOR_INT32: output.shape
    examples:
      - output_shape: "const INT32[4] = [1, 6, 5, 2]"
        filter: "const FLOAT32[2,4,3,3]"
        input: "FLOAT32[1,3,3,3]"
        output: "FLOAT32[1,6,5,2]"
        options: { padding: SAME, stride_w: 2, stride_h: 2 }
        becomes: [TRANSPOSE_CONV, SLICE]

  keep-apart:
    says: An op that changes nothing stands between two others, so that a backend does not merge them.
    ops: [AVERAGE_POOL_2D, MAX_POOL_2D, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, ADD, MUL]
    anyShape: true
    let:
      merged: >-
        node.op in [ADD, MUL] ? [PAD, PADV2, SPLIT, SPLIT_V, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
        : [PAD, PADV2, CONCATENATION, ADD, MUL]
      at: range(size(inputs)).filter(k, inputs[k].present && inputs[k].producer.present && inputs[k].producer.op in merged)[0]
    emit:
      - op: MAXIMUM
        inputs: ["inputs[at]", { constant: -infinity, like: "inputs[at]" }]
        outputs: [{ temp: copy, like: "inputs[at]" }]
      - { op: same, inputs: [each: "slice(inputs, 0, at)", copy, each: "slice(inputs, at + 1, size(inputs))"] }
    examples:
      - { input: "FLOAT32[1,4,4,1]", options: { filter_width: 1, filter_height: 1, stride_w: 1, stride_h: 1 }, becomes: false }

  ungroup-convolution:
    says: A grouped convolution becomes one convolution for each group.
    ops: [CONV_2D]
    accuracy: rounding
    let:
      depth: filter.dim(3)
      groups: input.dim(3) / depth
      width: filter.dim(0) / groups
    when: groups > 1 && groups <= 64 && isFloat(input) == isFloat(filter)
    emit:
      - for: g
        in: range(groups)
        emit:
          - op: SLICE
            inputs: [input, TENSOR_INT32: "[0, 0, 0, g * depth]", TENSOR_INT32: "withItem(input.shape, 3, depth)"]
            outputs: [{ temp: group, like: input, shape: "withItem(input.shape, 3, depth)" }]
          - op: same
            inputs: [group, { each: "slice(inputs, 1, size(inputs))", rows: "[g * width, (g + 1) * width]" }]
            outputs: [{ temp: part, like: output, shape: "withItem(output.shape, 3, width)" }]
      - { op: CONCATENATION, inputs: [each: part], options: { axis: 3 } }
    examples:
      - input: "FLOAT32[1,3,3,4]"
        filter: "const FLOAT32[6,1,1,2]"
        bias: "const FLOAT32[6]"
        output: "FLOAT32[1,3,3,6]"
        options: { stride_w: 1, stride_h: 1 }
        becomes: [SLICE, CONV_2D, SLICE, CONV_2D, CONCATENATION]

  split-weights:
    says: Weights that are too large for one buffer are split between two FULLY_CONNECTED nodes.
    ops: [FULLY_CONNECTED]
    accuracy: rounding
    repeats: true
    let:
      cuts: "[0, filter.dim(0) / 8 * 4, filter.dim(0)]"
    when: isHuge(filter)
    emit:
      - for: k
        in: range(2)
        op: same
        inputs: [input, { each: "slice(inputs, 1, size(inputs))", rows: "[cuts[k], cuts[k + 1]]" }]
        outputs: [{ temp: part, like: output, shape: "withItem(output.shape, output.rank - 1, cuts[k + 1] - cuts[k])" }]
      - { op: CONCATENATION, inputs: [each: part], options: { axis: output.rank - 1 } }
    examples:
      - { input: "FLOAT32[1,2048]", filter: "const INT8[2048,2048] q(0.1, 0)", output: "FLOAT32[1,2048]", becomes: [FULLY_CONNECTED, FULLY_CONNECTED, CONCATENATION] }

  split-table:
    says: An embedding table that is too large for one buffer is split in two, and each row is taken from its half.
    ops: [EMBEDDING_LOOKUP]
    repeats: true
    let:
      half: table.dim(0) / 2
    when: isHuge(table) && isFloat(output) && table.rank == 2
    emit:
      - { op: MINIMUM, inputs: [indices, { constant: half - 1, like: indices }], outputs: [{ temp: low, like: indices }] }
      - { op: SUB, inputs: [indices, { constant: half, like: indices }], outputs: [{ temp: past, like: indices }] }
      - { op: MAXIMUM, inputs: [past, { constant: 0, like: indices }], outputs: [{ temp: high, like: indices }] }
      - { op: same, inputs: [low, { tensor: table, rows: "[0, half]" }], outputs: [{ temp: first, like: output }] }
      - { op: same, inputs: [high, { tensor: table, rows: "[half, table.dim(0)]" }], outputs: [{ temp: second, like: output }] }
      # 1 for a row of the second half, and else 0
      - { op: SUB, inputs: [indices, low], outputs: [{ temp: excess, like: indices }] }
      - { op: MINIMUM, inputs: [excess, { constant: 1, like: indices }], outputs: [{ temp: side, like: indices }] }
      - op: MUL
        inputs: [second, { tensor: side, as: FLOAT32, shape: "[indices.elements, 1]" }]
        outputs: [{ temp: picked, like: output }]
      - op: MUL
        inputs: [first, { tensor: side, as: FLOAT32, shape: "[indices.elements, 1]" }]
        outputs: [{ temp: unwanted, like: output }]
      - { op: SUB, inputs: [first, unwanted], outputs: [{ temp: kept, like: output }] }
      - { op: ADD, inputs: [kept, picked] }
    examples:
      - indices: "INT32[8]"
        table: "const INT8[4096,1024] q(0.1, 0)"
        output: "FLOAT32[8,1024]"
        becomes: [MINIMUM, SUB, MAXIMUM, EMBEDDING_LOOKUP, EMBEDDING_LOOKUP, SUB, MINIMUM, MUL, MUL, SUB, ADD]

  unpack-table:
    says: A quantized embedding table is stored as floats, which makes the file larger.
    ops: [EMBEDDING_LOOKUP]
    anyShape: true
    when: table.stored && !isPlain(table) && isFloat(output)
    emit:
      - op: same
        inputs: [TENSOR_INT32: range(table.dim(0)), table]
        outputs: [{ temp: rows, like: output, shape: table.shape }]
      - { op: same, inputs: [indices, rows] }
    examples:
      - { indices: "INT32[3]", table: "const INT8[6,4] q(0.1, 0)", output: "FLOAT32[3,4]", becomes: [EMBEDDING_LOOKUP] }

  float-weights:
    says: Weights are unpacked to float, so that the activations are no longer quantized on the way.
    ops: [FULLY_CONNECTED, CONV_2D, DEPTHWISE_CONV_2D]
    accuracy: approximate
    anyShape: true
    when: isFloat(input) && filter.stored && filter.type == INT8
    emit:
      - { op: DEQUANTIZE, inputs: [filter], outputs: [{ temp: weights, like: filter, as: FLOAT32 }] }
      - { op: same, inputs: [input, weights, each: "slice(inputs, 2, size(inputs))"] }
    examples:
      - { input: "FLOAT32[3,8]", filter: "const INT8[4,8] q(0.1, 0)", output: "FLOAT32[3,4]", becomes: [DEQUANTIZE, FULLY_CONNECTED] }
