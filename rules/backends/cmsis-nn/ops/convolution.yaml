# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
  source: [cmsis_conv, cmsis_depthwise_conv, cmsis_fully_connected]
  require:
    same-type: { check: output.type == input.type, says: The output has the input's type., advice: malformed }
    symmetric-int16:
      when: input.type == INT16
      check: zeroOf(input) == 0 && zeroOf(output) == 0
      says: int16 operands have a zero point of 0.
      advice: symmetric
  kernels:
    quantized: { when: input.type in signed, use: optimized, says: An int8 or int16 input., fix: Quantize the model. }
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT4[4,3,3,4] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[4,3,3,4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: reference
    - op: FULLY_CONNECTED
      input: "INT16[1,8] q(0.5, 1)"
      filter: "const INT8[2,8] q(0.5, 0)"
      output: "INT16[1,2] q(0.5, 0)"
      expect: unsupported
      rule: symmetric-int16

- ops: [CONV_2D]
  source: cmsis_conv
  require:
    equal-groups:
      needs: [rank, groups]
      check: output.dim(3) % (input.dim(3) / filter.dim(3)) == 0
      says: Each group has the same number of output channels.
      advice: malformed
    output-batch:
      needs: [rank]
      check: output.dim(0) == input.dim(0)
      says: The output is declared with the input's batch size.
      advice: fixed-shapes
    group-types:
      needs: [rank]
      when: input.type == INT16 || filter.type == INT4
      check: filter.dim(3) == input.dim(3)
      effect: wrong-results
      says: A convolution with an int16 input or an int4 filter is not grouped. Only the int8 kernel knows of groups.
      fix: Split the groups into convolutions of their own, or quantize this layer to int8.
      source: library_convolutions
    group-bias:
      needs: [rank]
      when: input.type == INT8 && filter.type == INT8 && filter.dim(3) != input.dim(3)
      check: bias.present
      says: A grouped int8 convolution has a bias. From the second group on, the kernel reads one without looking.
      advice: bias
      source: library_convolutions
  examples:
    - input: "INT16[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,2] q(0.5, 0)"
      bias: "const INT64[4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: optimized
      rule: group-types
    - input: "FLOAT32[2,8,8,4]"
      filter: "const FLOAT32[4,3,3,4]"
      output: "FLOAT32[-1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: output-batch
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[4,3,3,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: group-bias
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[3,3,3,2] q(0.5, 0)"
      output: "INT8[1,8,8,3] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: equal-groups

- ops: [DEPTHWISE_CONV_2D]
  source: cmsis_depthwise_conv
  require:
    bias:
      when: input.type == FLOAT32
      check: bias.present
      effect: aborts-setup
      says: A float node has a bias. A build with assertions aborts otherwise.
      advice: bias
    output-depth:
      needs: [rank]
      when: input.type in signed && bias.present
      check: output.dim(3) == bias.elements
      says: A quantized output is declared with a channel for each value of the bias.
      advice: fixed-shapes
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,-1] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: unsupported
      rule: output-depth
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "const INT8[1,3,3,4] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: optimized
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[1,3,3,4]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: reference
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[1,3,3,4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1, depth_multiplier: 1 }
      expect: reference
      rule: bias

- ops: [FULLY_CONNECTED]
  source: cmsis_fully_connected
  let:
    asConvolution: input.type == INT8 && filter.type == INT8 && output.rank > 2 && filter.dim(-1) % 4 == 0
  require:
    output-rank: { check: output.rank >= 2 && output.rank <= 4, says: The output has 2 to 4 dimensions., advice: rank }
    int16-per-tensor:
      when: input.type == INT16
      check: "!perChannel(filter)"
      says: The filter of an int16 node has one scale.
      fix: Set converter._experimental_disable_per_channel_quantization_for_dense_layers to True.
    int64-bias:
      when: input.type == INT16 && bias.present
      check: bias.type == INT64
      effect: wrong-results
      says: The bias of an int16 node is int64. The kernel would misread any other.
      advice: standard-quantization
    filter-zero-point:
      needs: [rank]
      when: input.type == INT16 || filter.type == INT4 || asConvolution
      check: zeroOf(filter) == 0
      effect: wrong-results
      says: The filter's zero point is 0. The kernel for this type and shape ignores any other.
      fix: Quantize the weights symmetrically.
    scratch-index:
      needs: [rank]
      when: asConvolution
      check: perChannel(filter)
      effect: aborts-setup
      says: >-
        An int8 node with an output of 3 or 4 dimensions and a depth that is a multiple of 4 has per-channel weights.
        Otherwise a build with assertions aborts, unless earlier nodes have reserved four scratch buffers.
      fix: Quantize the weights per channel, or reshape the input to a matrix.
  examples:
    - input: "INT8[1,2,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      output: "INT8[1,2,2] q(0.5, 0)"
      options: { keep_num_dims: true }
      expect: optimized
      rule: scratch-index
    - input: "INT16[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 3)"
      output: "INT16[1,2] q(0.5, 0)"
      expect: optimized
      rule: filter-zero-point
    - input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q([0.5, 0.25], [0, 0], 0)"
      output: "INT8[1,2] q(0.5, 0)"
      expect: optimized
    - input: "FLOAT32[1,8]"
      filter: "const FLOAT32[2,8]"
      output: "FLOAT32[1,2]"
      expect: reference
    - input: "INT16[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q([0.5, 0.25], [0, 0], 0)"
      output: "INT16[1,2] q(0.5, 0)"
      expect: unsupported
      rule: int16-per-tensor
    - input: "INT8[1,1,1,1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      output: "INT8[1,1,1,1,2] q(0.5, 0)"
      expect: unsupported
      rule: output-rank
    - input: "INT16[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q(0.5, 0)"
      bias: "const INT32[2] q(0.25, 0)"
      output: "INT16[1,2] q(0.5, 0)"
      expect: optimized
      rule: int64-bias

- ops: [TRANSPOSE_CONV]
  source: cmsis_transpose_conv
  require:
    int16-bias:
      when: input.type == INT16
      check: bias.present && bias.type != INT32
      says: An int16 node has a bias, which is not int32.
      advice: standard-quantization
    quantized-activation:
      when: input.type in signed
      check: clampsNothing(options.fused_activation_function, output)
      effect: wrong-results
      says: The output's quantized range already clamps as the fused activation would. The kernel skips it.
      advice: fused-activation
  kernels:
    int8: { when: input.type == INT8, use: optimized, says: An int8 input. }
  examples:
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT16[1,4,4,3] q(0.5, 0)"
      bias: "const INT64[4]"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: reference
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT16[1,4,4,3] q(0.5, 0)"
      output: "INT16[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: unsupported
      rule: int16-bias
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, fused_activation_function: RELU }
      expect: optimized
      rule: quantized-activation

# The library turns the node into a convolution if it is deep and its strides are small. Otherwise it adds each input row
# into a rolling buffer of output rows.
- ops: [TRANSPOSE_CONV]
  source: library_convolutions
  let:
    rolling: >-
      input.type == INT8 && min(options.stride_h, options.stride_w) > 0
      && (input.dim(3) <= 16 || max(options.stride_h, options.stride_w) > 2)
    above: leadingPad(options.padding == SAME, output.dim(1), filter.dim(1), options.stride_h, 1)
    left: leadingPad(options.padding == SAME, output.dim(2), filter.dim(2), options.stride_w, 1)
  require:
    top-padding:
      needs: [rank]
      when: rolling
      check: above % options.stride_h == 0
      effect: wrong-results
      says: >-
        The padding above the output is a multiple of the stride. Otherwise the kernel shifts the rows and leaves the
        last unwritten.
      fix: Use VALID padding and slice the result, or update CMSIS-NN to its commit 4a8f5b5d or later.
    whole-rows:
      needs: [rank]
      when: rolling
      check: above + output.dim(1) >= input.dim(1) * options.stride_h
      effect: wrong-results
      says: The output has a stride's worth of rows for each input row. The kernel writes that many, past its end.
      fix: Ask for the full height and slice the result.
    reach:
      needs: [rank]
      when: rolling
      check: >-
        above + output.dim(1) <= (input.dim(1) - 1) * options.stride_h + max(filter.dim(1), options.stride_h)
        && left + output.dim(2) <= (input.dim(2) - 1) * options.stride_w + max(filter.dim(2), options.stride_w)
      effect: wrong-results
      says: The output ends where the last window does. The kernel computes no row or column beyond it.
      fix: Ask for the smaller output and pad it.
    row-buffer:
      needs: [rank]
      when: rolling
      check: options.stride_w <= max(filter.dim(2), options.stride_h)
      effect: wrong-results
      says: >-
        The width's stride is at most the filter's width or the height's stride. The library sizes its buffer by those
        two, and would overrun it.
      fix: Widen the filter with zeros to the stride.
  examples:
    - output_shape: "const INT32[4] = [1, 1, 12, 4]"
      filter: "const INT8[4,1,2,3] q(0.5, 0)"
      input: "INT8[1,1,4,3] q(0.5, 0)"
      output: "INT8[1,1,12,4] q(0.5, 0)"
      options: { stride_w: 3, stride_h: 1 }
      expect: optimized
      rule: row-buffer
    - output_shape: "const INT32[4] = [1, 9, 9, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      output: "INT8[1,9,9,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, padding: VALID }
      expect: optimized
      rule: reach
    - output_shape: "const INT32[4] = [1, 8, 8, 4]"
      filter: "const INT8[4,4,4,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
      rule: top-padding
    - output_shape: "const INT32[4] = [1, 7, 8, 4]"
      filter: "const INT8[4,2,2,3] q(0.5, 0)"
      input: "INT8[1,4,4,3] q(0.5, 0)"
      output: "INT8[1,7,8,4] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2 }
      expect: optimized
      rule: whole-rows

- ops: [BATCH_MATMUL]
  source: cmsis_batch_matmul
  require:
    rank: { check: "inputs.all(t, t.rank >= 2 && t.rank <= 4)", says: The inputs have 2 to 4 dimensions., advice: rank }
  kernels:
    quantized: { when: lhs.type in signed, use: optimized, says: int8 or int16 inputs., fix: Quantize the model. }
  examples:
    - { lhs: "INT8[2,2] q(0.5, 0)", rhs: "INT8[2,2] q(0.5, 0)", expect: optimized }
    - { lhs: "FLOAT32[2,2]", rhs: "FLOAT32[2,2]", expect: reference }
    - { lhs: "FLOAT32[1,1,1,2,2]", rhs: "FLOAT32[2,2]", expect: unsupported, rule: rank }
