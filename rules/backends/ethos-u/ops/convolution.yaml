# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  when: regor
  source: checks
  require:
    weights:
      when: integer(input)
      check: filter.type in [INT8, UINT8] && quantized(filter)
      says: The weights are quantized to int8 or uint8.
      fix: Convert with full integer quantization and 8-bit weights.
    weight-sum:
      needs: [weights]
      let:
        depthwise: node.op == DEPTHWISE_CONV_2D
        channels: "filter.dim(depthwise ? -1 : 0)"
        fanIn: filter.elements / max(1, channels)
        limit: weightSumLimit(input)
      when: integer(input) && filter.stored && 255 * fanIn >= limit
      check: >-
        range(channels).all(c, cel.bind(zero, weightZero(filter, c),
        sum(range(fanIn).map(i, abs(filter.values[depthwise ? i * channels + c : c * fanIn + i] - zero))) <= limit))
      says: The magnitudes of one output channel's weights add up to no more than the accumulator holds.
      fix: Pool before this layer, or split it along its input channels.
    bias:
      when: bias.present && integer(input)
      check: bias.stored && bias.type in [INT32, INT64] && (bias.rank == 0 || bias.elements <= bias.dim(-1))
      says: The bias is a constant vector of int32 or int64.
      advice: stored-weights
    bias-range:
      needs: [bias]
      when: bias.present
      check: fitsBias(bias)
      says: An int64 bias is below 2^40, or on the U85 below 2^48.
      advice: standard-quantization
  examples:
    - input: "INT8[1,8,8,3] q(0.5, 0)"
      filter: "const INT8[4,3,3,3] q(0.5, 0)"
      bias: "const INT32[4]"
      output: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_h: 1, stride_w: 1, dilation_h_factor: 1, dilation_w_factor: 1 }
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      filter: "const FLOAT32[4,3,3,3]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_h: 1, stride_w: 1, dilation_h_factor: 1, dilation_w_factor: 1 }
      expect: unsupported
      rule: integer
    - op: FULLY_CONNECTED
      input: "UINT8[1,40000] q(0.5, 0)"
      filter: "const UINT8[1,40000] q(0.5, 255)"
      output: "UINT8[1,1] q(0.5, 0)"
      expect: unsupported
      rule: weight-sum
    - op: FULLY_CONNECTED
      input: "UINT8[1,40000] q(0.5, 0)"
      filter: "const UINT8[1,40000] q(0.5, 128)"
      output: "UINT8[1,1] q(0.5, 0)"
      expect: supported
    - op: FULLY_CONNECTED
      input: "INT16[1,8] q(0.5, 0)"
      filter: "const INT8[1,8] q(0.5, 0)"
      bias: "const INT64[1] = [1099511627776]"
      output: "INT16[1,1] q(0.5, 0)"
      expect: unsupported
      rule: bias-range

- ops: [CONV_2D]
  when: regor && u55
  source: u55
  let:
    padded: >-
      options.padding == SAME && padsImage(input, options.stride_h, options.stride_w, filter.dim(1), filter.dim(2))
  require:
    stride:
      check: >-
        shortStrides(output, options.stride_h, options.stride_w) ||
        !padded && options.dilation_h_factor == 1 && options.dilation_w_factor == 1
      says: A stride above 3 comes with neither padding nor dilation.
      fix: Use VALID padding.
  examples:
    - input: "INT8[1,16,16,3] q(0.5, 0)"
      filter: "const INT8[8,4,4,3] q(0.5, 0)"
      output: "INT8[1,4,4,8] q(0.5, 0)"
      options: { stride_h: 4, stride_w: 4, dilation_h_factor: 1, dilation_w_factor: 1 }
      expect: supported
    - input: "INT8[1,16,16,3] q(0.5, 0)"
      filter: "const INT8[8,7,7,3] q(0.5, 0)"
      output: "INT8[1,4,4,8] q(0.5, 0)"
      options: { stride_h: 4, stride_w: 4, dilation_h_factor: 1, dilation_w_factor: 1 }
      expect: unsupported
      rule: stride

- ops: [DEPTHWISE_CONV_2D]
  when: regor && u55
  source: u55
  require:
    stride:
      check: options.stride_h <= 3 && options.stride_w <= 3
      says: The strides are at most 3.
      fix: Split the stride between this layer and a pooling layer.

- ops: [TRANSPOSE_CONV]
  when: regor
  source: checks
  let:
    valid: options.padding == VALID
  require:
    output-size:
      check: >-
        output.dim(1) == input.dim(1) * options.stride_h + (valid ? max(0, filter.dim(1) - options.stride_h) : 0) &&
        output.dim(2) == input.dim(2) * options.stride_w + (valid ? max(0, filter.dim(2) - options.stride_w) : 0)
      says: >-
        The output's size is the input's times the stride, plus, with VALID padding, what the filter has over the
        stride.
      fix: Leave out output_padding, and crop or pad afterwards.

- ops: [TRANSPOSE_CONV]
  when: regor && u55
  source: u55
  let:
    strides: "[options.stride_h, options.stride_w]"
  require:
    stride:
      check: >-
        strides == [1, 1] || strides == [2, 2] || strides == [1, 2] && input.dim(1) == 1 && filter.dim(1) == 1 ||
        strides == [2, 1] && input.dim(2) == 1 && filter.dim(2) == 1
      says: The strides are both 1 or both 2, or 2 along the only axis of a one-dimensional input and filter.
      fix: Chain several layers of stride 2.
  examples:
    - output_shape: "const INT32[4] = [1, 8, 8, 2]"
      filter: "const INT8[2,3,3,2] q(0.5, 0)"
      input: "INT8[1,4,4,2] q(0.5, 0)"
      output: "INT8[1,8,8,2] q(0.5, 0)"
      options: { stride_h: 2, stride_w: 2 }
      expect: supported
    - output_shape: "const INT32[4] = [1, 12, 12, 2]"
      filter: "const INT8[2,3,3,2] q(0.5, 0)"
      input: "INT8[1,4,4,2] q(0.5, 0)"
      output: "INT8[1,12,12,2] q(0.5, 0)"
      options: { stride_h: 3, stride_w: 3 }
      expect: unsupported
      rule: stride

- ops: [SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND]
  when: regor
  source: rewrites
  let:
    convolution: { SPACE_TO_BATCH_ND: after(output), BATCH_TO_SPACE_ND: before(input) }
  require:
    dilated-convolution:
      check: >-
        size(output.consumers) + int(node.op == BATCH_TO_SPACE_ND) > 0 && dilatedConvolution(convolution) &&
        plainConvolution(convolution)
      says: >-
        It is part of SPACE_TO_BATCH_ND, a quantized convolution with no fused activation, and BATCH_TO_SPACE_ND, which
        Vela turns into one dilated convolution.
      advice: fixed-shapes
