# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D]
  source: [conv, conv_common]
  register: { CONV_2D: AddConv2D }
  require:
    types:
      types:
        - { input: FLOAT32, filter: FLOAT32, output: FLOAT32 }
        - { input: INT8, filter: [INT8, INT4], output: INT8 }
        - { input: INT16, filter: INT8, bias: [INT32, INT64], output: INT16 }
    groups:
      when: operands.all(t, t == bias || t.rank == 4)
      check: filter.dim(3) > 0 && input.dim(3) % filter.dim(3) == 0 && filter.dim(0) * filter.dim(3) >= input.dim(3)
      says: The input's channels divide into groups of the filter's depth, with at least one filter each.
      advice: malformed
  examples:
    - input: "INT8[1,8,8,3] q(0.5, 0)"
      filter: "const INT8[4,3,3,3] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      filter: "const INT8[4,3,3,3] q(0.5, 0)"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: types

- ops: [DEPTHWISE_CONV_2D]
  source: [depthwise_conv, depthwise_conv_common]
  register: { DEPTHWISE_CONV_2D: AddDepthwiseConv2D }
  require:
    types:
      types:
        - { input: FLOAT32, filter: FLOAT32 }
        - { input: INT8, filter: [INT8, INT4], output: [INT8, UINT8, INT16] }
        - { input: INT16, filter: INT8, output: [INT8, UINT8, INT16] }
    multiplier:
      when: input.rank == 4 && output.rank == 4
      check: output.dim(3) == input.dim(3) * options.depth_multiplier
      effect: wrong-results
      says: The output's depth is the input's times the depth multiplier. Only an assertion checks this.
      advice: malformed
    bias:
      check: bias.present
      effect: aborts-setup
      says: There is a bias. A build with assertions aborts otherwise.
      advice: bias

- ops: [TRANSPOSE_CONV]
  source: transpose_conv
  register: { TRANSPOSE_CONV: AddTransposeConv }
  require:
    types:
      types:
        - { input: FLOAT32, filter: FLOAT32, output: FLOAT32 }
        - { input: INT8, filter: INT8, output: INT8 }
        - { input: INT16, filter: INT8, output: INT16 }
    operands:
      check: "size(inputs) in [3, 4] && size(outputs) == 1"
      says: The node has 3 or 4 inputs and one output.
      advice: malformed
    depth:
      when: input.rank == 4 && filter.rank == 4
      check: input.dim(3) == filter.dim(3)
      says: The filter has the input's depth.
      advice: malformed

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: [conv_common, depthwise_conv_common]
  require:
    operands:
      check: "size(inputs) in [2, 3] && size(outputs) == 1"
      says: The node has 2 or 3 inputs and one output.
      advice: malformed

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV]
  source: [kernel_util, reference_ops]
  let:
    channels: "filter.dim(node.op == DEPTHWISE_CONV_2D ? 3 : 0)"
  require:
    rank:
      check: input.rank == 4 && filter.rank == 4 && output.rank == 4
      says: The input, the filter and the output have 4 dimensions.
      advice: malformed
    output-shape:
      needs: [rank]
      check: output.dim(0) == input.dim(0) && output.dim(3) == channels
      effect: wrong-results
      says: The output has the input's batch size and the filter's channels. Only an assertion checks this.
      advice: fixed-shapes
    bias-size:
      needs: [rank]
      when: bias.present
      check: bias.elements == channels
      effect: wrong-results
      says: The bias has one value for each output channel. Only an assertion checks this.
      advice: malformed
    scales:
      when: input.type in signed
      check: affine(input) && affine(filter)
      says: An integer input and its filter are quantized.
      advice: standard-quantization
    channel-scales:
      needs: [rank]
      when: input.type in signed && perChannel(filter)
      check: size(filter.scales) == channels && filter.dim(filter.channelAxis) == channels
      says: A per-channel filter has one scale for each output channel.
      advice: malformed
    symmetric-filter:
      when: input.type in signed
      check: filter.zeroPoints.all(z, z == 0)
      effect: wrong-results
      says: The filter's zero points are 0, which the kernel assumes.
      advice: symmetric

- ops: [FULLY_CONNECTED]
  source: [fully_connected, fully_connected_common]
  register: { FULLY_CONNECTED: AddFullyConnected }
  require:
    types:
      types:
        - { input: FLOAT32, filter: FLOAT32, output: FLOAT32 }
        - { input: INT8, filter: [INT8, INT4], output: INT8 }
        - { input: INT16, filter: INT8, output: INT16 }
    rank: { check: filter.rank >= 2 && output.rank >= 1, says: The filter is a matrix and the output is not a scalar., advice: malformed }
    output-shape:
      needs: [rank]
      check: "input.type == FLOAT32 ? output.dim(-1) == filter.dim(-2) : output.dim(-1) <= filter.dim(-2)"
      effect: wrong-results
      says: The output has one channel for each row of the filter. Only an assertion checks this.
      advice: malformed
    channel-scales:
      when: input.type in signed && perChannel(filter)
      check: filter.type != INT4 && size(filter.scales) == filter.dim(filter.channelAxis)
      says: A per-channel filter is int8 and has one scale for each channel.
      advice: standard-quantization
    bias-scale:
      when: input.type in signed && bias.present && !perChannel(filter)
      let: { product: double(scaleOf(input)) * double(scaleOf(filter)) }
      check: scaleOf(output) > 0.0 && abs(product - double(scaleOf(bias))) <= 0.02 * double(scaleOf(output))
      says: The bias scale is the input scale times the filter scale, to within 2% of the output scale.
      advice: standard-quantization
    symmetric-filter:
      when: input.type in signed
      check: zeroOf(filter) == 0
      effect: aborts-setup
      says: The filter's zero point is 0. A build with assertions aborts otherwise.
      advice: symmetric
    activation-range:
      when: output.type in signed && options.fused_activation_function in [RELU, RELU6, RELU_N1_TO_1]
      check: scaleOf(output) != 0.0
      says: An integer output with a fused activation has a scale.
      advice: standard-quantization
    weights-format:
      check: options.weights_format == DEFAULT
      effect: wrong-results
      says: The weights are not shuffled. The kernel would read them in the default order.
      advice: plain-weights
  examples:
    - { input: "FLOAT32[1,8]", filter: "const FLOAT32[4,8]", output: "FLOAT32[1,4]", expect: supported }
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[4,8] q(0.5, 3)"
      output: "INT8[1,4] q(0.5, 0)"
      expect: supported
      rule: symmetric-filter

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  source: [conv, depthwise_conv, transpose_conv, fully_connected]
  require:
    bias-type:
      needs: [types]
      when: bias.present
      check: bias.type in biasTypes(input) && output.type == input.type
      effect: wrong-results
      says: >-
        The output has the input's type, and the bias is float32 for float32, int32 for int8 and int64 for int16 (or
        int32, in CONV_2D and FULLY_CONNECTED). The kernel would misread any other.
      advice: malformed

- ops: [BATCH_MATMUL]
  source: [batch_matmul, batch_matmul_common]
  register: { BATCH_MATMUL: AddBatchMatMul }
  require:
    types:
      types:
        - { inputs: FLOAT32, output: FLOAT32 }
        - { inputs: INT8, output: INT8 }
        - { inputs: INT16, output: INT16 }
    rank: { check: "inputs.all(t, t.rank >= 2 && t.rank <= 5)", says: The inputs have 2 to 5 dimensions., advice: rank }
    symmetric-int16:
      when: lhs.type == INT16
      check: operands.all(t, zeroOf(t) == 0)
      says: int16 operands have a zero point of 0.
      advice: symmetric
    shapes:
      needs: [rank]
      check: >-
        lhs.dim(options.adj_x ? -2 : -1) == rhs.dim(options.adj_y ? -1 : -2)
        && range(2, 5).all(i, trailing(lhs, i) == 1 || trailing(rhs, i) in [1, trailing(lhs, i)])
      says: The inner dimensions agree and the batch dimensions broadcast.
      advice: malformed
    output-shape:
      needs: [rank, shapes]
      let:
        batches: "product(range(2, 5).map(i, trailing(lhs, i) == 1 ? trailing(rhs, i) : trailing(lhs, i)))"
        matrix: "lhs.dim(options.adj_x ? -1 : -2) * rhs.dim(options.adj_y ? -2 : -1)"
      check: output.rank >= max(lhs.rank, rhs.rank) && output.elements == batches * matrix
      says: The output's declared shape holds the product.
      advice: fixed-shapes
