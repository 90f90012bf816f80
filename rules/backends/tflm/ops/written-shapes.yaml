# yaml-language-server: $schema=../../../schema/ops.schema.json
# LiteRT works out each output's shape as it prepares a model. These kernels trust the one in the file, where a converter
# writes 1 for a size that it left open.
- ops: [SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND]
  source: reference_ops
  require:
    inferred-shape:
      needs: [rank, int32-operands]
      let:
        wide: "node.op == SPACE_TO_BATCH_ND ? input : output"
        batched: "node.op == SPACE_TO_BATCH_ND ? output : input"
        blocks: inputs[1].values
        margins: inputs[2].values
      when: inputs[1].stored && inputs[2].stored
      check: >-
        wide.dim(0) * product(blocks) == batched.dim(0) && wide.dim(-1) == batched.dim(-1)
        && range(input.rank - 2).all(i, wide.dim(i + 1) + margins[2 * i] + margins[2 * i + 1] == batched.dim(i + 1) * blocks[i])
      effect: wrong-results
      says: The declared shapes fit the block, batch included. The kernel computes only as much as they say.
      advice: fixed-shapes
  examples:
    - inputs: ["FLOAT32[-1,8,1]", "const INT32[1] = [2]", "const INT32[1,2] = [2, 2]"]
      output: "FLOAT32[-1,6,1]"
      op: SPACE_TO_BATCH_ND
      expect: supported
      rule: inferred-shape

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: reference_ops
  require:
    inferred-shape:
      needs: [rank]
      let:
        reach: >-
          [(filter.dim(1) - 1) * options.dilation_h_factor + 1, (filter.dim(2) - 1) * options.dilation_w_factor + 1]
      when: options.stride_h > 0 && options.stride_w > 0
      check: >-
        output.dim(1) == windows(input.dim(1), reach[0], options.stride_h, options.padding)
        && output.dim(2) == windows(input.dim(2), reach[1], options.stride_w, options.padding)
      effect: wrong-results
      says: The output's declared height and width are those that the window gives.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[4,1,1,4]"
      output: "FLOAT32[1,-1,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: supported
      rule: inferred-shape

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: reference_ops
  require:
    inferred-shape:
      needs: [rank]
      when: options.stride_h > 0 && options.stride_w > 0
      check: >-
        output.dim(1) == windows(input.dim(1), options.filter_height, options.stride_h, options.padding)
        && output.dim(2) == windows(input.dim(2), options.filter_width, options.stride_w, options.padding)
      effect: wrong-results
      says: The output's declared height and width are those that the window gives.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[1,8,8,4]"
      output: "FLOAT32[1,-1,8,4]"
      options: { stride_w: 1, stride_h: 1, filter_width: 2, filter_height: 2 }
      expect: supported
      rule: inferred-shape

# This kernel corrects the shape, but its buffer keeps the declared size.
- ops: [L2_POOL_2D]
  source: l2_pool_2d
  require:
    inferred-shape:
      needs: [rank]
      when: options.stride_h > 0 && options.stride_w > 0
      check: >-
        output.elements >= input.dim(0) * input.dim(3)
        * windows(input.dim(1), options.filter_height, options.stride_h, options.padding)
        * windows(input.dim(2), options.filter_width, options.stride_w, options.padding)
      effect: wrong-results
      says: The output is declared with room for every window.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[1,8,8,4]"
      output: "FLOAT32[1,-1,8,4]"
      options: { stride_w: 1, stride_h: 1, filter_width: 2, filter_height: 2 }
      expect: supported
      rule: inferred-shape

- ops: [TRANSPOSE_CONV]
  source: reference_ops
  require:
    inferred-shape:
      when: output_shape.stored
      check: output.shape == output_shape.values
      effect: wrong-results
      says: The output is declared in the shape that the node asks for.
      advice: fixed-shapes
  examples:
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const FLOAT32[4,2,2,3]"
      input: "FLOAT32[1,4,4,3]"
      output: "FLOAT32[1,-1,8,4]"
      options: { stride_w: 2, stride_h: 2 }
      expect: supported
      rule: inferred-shape

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: reference_ops
  require:
    inferred-shape:
      needs: [rank, constant-size]
      check: slice(output.shape, 1, 3) == size.values
      effect: wrong-results
      says: The output is declared at the size that the node asks for.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[1,4,4,2]"
      size: "const INT32[2] = [8, 8]"
      output: "FLOAT32[1,-1,8,2]"
      expect: supported
      rule: inferred-shape

- ops: [FULLY_CONNECTED]
  source: reference_ops
  require:
    inferred-shape:
      needs: [rank]
      check: output.elements * filter.dim(-1) == input.elements * filter.dim(-2)
      effect: wrong-results
      says: The output is declared with a row for each row of the input.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[2,8]"
      filter: "const FLOAT32[4,8]"
      output: "FLOAT32[-1,4]"
      expect: supported
      rule: inferred-shape

- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ALL]
  source: reference_ops
  require:
    inferred-shape:
      needs: [types]
      let:
        reduced: axis.values.map(a, fromStart(a, input.rank))
      when: axis.stored
      check: output.elements == product(range(input.rank).filter(i, !(i in reduced)).map(i, input.dim(i)))
      effect: wrong-results
      says: The output is declared with every dimension that is not reduced.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[2,8]"
      axis: "const INT32[1] = [1]"
      output: "FLOAT32[-1]"
      expect: supported
      rule: inferred-shape

- ops: [MIRROR_PAD]
  source: reference_ops
  require:
    inferred-shape:
      needs: [paddings]
      when: paddings.stored
      check: range(input.rank).all(i, output.dim(i) == input.dim(i) + paddings.values[2 * i] + paddings.values[2 * i + 1])
      effect: wrong-results
      says: The output is declared in the input's shape plus the padding.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[4]"
      paddings: "const INT32[1,2] = [1, 1]"
      output: "FLOAT32[-1]"
      expect: supported
      rule: inferred-shape

- ops: [SLICE]
  source: reference_ops
  require:
    inferred-shape:
      needs: [types, vectors]
      let:
        lengths: "range(input.rank).map(i, size.values[i] == -1 ? input.dim(i) - begin.values[i] : size.values[i])"
      when: begin.stored && size.stored
      check: output.elements == product(lengths)
      effect: wrong-results
      says: The output is declared at the size of the slice.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[4]"
      begin: "const INT32[1] = [0]"
      size: "const INT32[1] = [2]"
      output: "FLOAT32[-1]"
      expect: supported
      rule: inferred-shape

- ops: [PACK]
  source: reference_ops
  require:
    inferred-shape:
      check: output.elements == input.elements * options.values_count
      effect: wrong-results
      says: The output is declared with room for every input.
      advice: fixed-shapes
  examples:
    - inputs: ["FLOAT32[4]", "FLOAT32[4]"]
      output: "FLOAT32[-1,4]"
      options: { values_count: 2 }
      expect: supported
      rule: inferred-shape

- ops: [UNPACK, SPLIT, SPLIT_V]
  source: reference_ops
  require:
    inferred-shape:
      check: sum(outputs.map(t, t.elements)) == input.elements
      effect: wrong-results
      says: The outputs are declared with as many elements as the input has.
      advice: fixed-shapes
  examples:
    - input: "FLOAT32[2,4]"
      outputs: ["FLOAT32[4]", "FLOAT32[-1]"]
      options: { num: 2 }
      expect: supported
      rule: inferred-shape

- ops: [ABS, SIN, COS, LOG, SQRT, RSQRT, SQUARE, LOGICAL_NOT, QUANTIZE, LOGISTIC, ADD_N, CUMSUM, REVERSE_V2, TRANSPOSE,
    DYNAMIC_UPDATE_SLICE, SPACE_TO_DEPTH, DEPTH_TO_SPACE]
  source: reference_ops
  require:
    inferred-shape:
      check: output.elements == input.elements
      effect: wrong-results
      says: The output is declared with as many elements as the input has.
      advice: fixed-shapes
  examples:
    - { input: "FLOAT32[4]", output: "FLOAT32[-1]", expect: supported, rule: inferred-shape }

- ops: [SHAPE]
  source: reference_ops
  require:
    inferred-shape:
      check: output.elements == input.rank
      effect: wrong-results
      says: The output is declared with an element for each dimension of the input.
      advice: fixed-shapes
  examples:
    - { input: "FLOAT32[2,4]", output: "INT32[-1]", expect: supported, rule: inferred-shape }

- ops: [BROADCAST_ARGS]
  source: reference_ops
  require:
    inferred-shape:
      check: output.elements == max(inputs.map(t, t.elements))
      effect: wrong-results
      says: The output is declared as long as the longer input.
      advice: fixed-shapes
  examples:
    - { inputs: ["INT32[2]", "INT32[1]"], output: "INT32[-1]", expect: supported, rule: inferred-shape }
