# yaml-language-server: $schema=../../../schema/ops.schema.json
# Vela 4 on the U55 and U65: the ops with weights or a window.
- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  when: pythonCore
  source: python-checks
  require:
    weights:
      check: filter.stored && filter.type in [INT8, UINT8]
      says: The weights are 8-bit constants.
      fix: Convert with full integer quantization. For a product of two activations, use Vela 5.
    bias:
      when: bias.present
      check: bias.rank == 1 && bias.type in [INT32, INT64] && (!bias.stored || fitsBias(bias))
      says: The bias is an int32 or int64 vector, whose values fit 40 bits.
      advice: standard-quantization
  examples:
    - { op: FULLY_CONNECTED, inputs: [&row "INT8[1,4] q(0.5, 0)", &square "const INT8[4,4] q(0.5, 0)"], target: &vela4 { vela: "4.2.0" }, expect: supported }
    - { op: FULLY_CONNECTED, inputs: [*row, "INT8[4,4] q(0.5, 0)"], target: *vela4, expect: unsupported, rule: weights }
    - { op: FULLY_CONNECTED, inputs: [*row, *square, "const INT32[1,4]"], target: *vela4, expect: unsupported, rule: bias }

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV]
  when: pythonCore
  source: python-checks
  let:
    dilations:
      CONV_2D: &dilations "[options.dilation_h_factor, options.dilation_w_factor]"
      DEPTHWISE_CONV_2D: *dilations
      TRANSPOSE_CONV: "[1, 1]"
    height: (filter.dim(1) - 1) * dilations[0] + 1
    width: (filter.dim(2) - 1) * dilations[1] + 1
  require:
    kernel:
      check: height <= 64 && height * width <= 4096
      says: The dilated kernel is at most 64 high, and covers at most 4,096 positions.
      fix: Use Vela 5.
    weight-sum:
      needs: [weights]
      let:
        depthwise: node.op == DEPTHWISE_CONV_2D
        channels: "filter.dim(depthwise ? -1 : 0)"
        fanIn: filter.elements / max(1, channels)
      when: 255 * fanIn > weightSumLimit(input)
      check: >-
        range(channels).all(c, cel.bind(zero, weightZero(filter, c),
        sum(range(fanIn).map(i, abs(filter.values[depthwise ? i * channels + c : c * fanIn + i] - zero)))
        <= weightSumLimit(input)))
      says: The weights of each output channel add up to at most 127 times 65,536 in size.
      fix: Split the layer along its input channels, and add up the parts.
  examples:
    - { inputs: [&image "INT8[1,70,9,1] q(0.5, 0)", "const INT8[1,65,1,1] q(0.5, 0)"], target: *vela4, expect: unsupported, rule: kernel }
    - { inputs: ["UINT8[1,1,1,40000] q(0.5, 0)", "const UINT8[1,1,1,40000] q(0.5, 255)"], target: *vela4, expect: unsupported, rule: weight-sum }

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  when: pythonCore
  source: [python-checks, python-rewrites]
  require:
    symmetric-weights:
      when: input.type in [INT8, INT16]
      check: filter.zeroPoints.all(z, z == 0)
      says: The weights of a signed input have zero points of 0.
      fix: Quantize the weights symmetrically.
    stride:
      check: >-
        node.op == CONV_2D ? foldableStrides(input, output, options.stride_h, options.stride_w)
        : options.stride_h <= 3 && options.stride_w <= 3
      says: >-
        The strides are at most 3. CONV_2D also takes any stride along an axis with one output, and a horizontal one
        that, or whose half or third, divides the width.
      fix: Use Vela 5.
  examples:
    - { inputs: [*image, "const INT8[1,1,1,1] q(0.5, 3)"], target: *vela4, expect: unsupported, rule: symmetric-weights }
    - { inputs: [*image, &point "const INT8[1,1,1,1] q(0.5, 0)"], options: { stride_h: 1, stride_w: 4 }, target: *vela4, expect: unsupported, rule: stride }

- ops: [DEPTHWISE_CONV_2D]
  when: pythonCore
  source: python-checks
  require:
    multiplier:
      check: options.depth_multiplier <= 1 || input.dim(3) == 1 && output.dim(3) == options.depth_multiplier
      says: With a depth multiplier above 1, the input has one channel.
      fix: Use Vela 5.
  examples:
    - { inputs: [*image, *point], options: { depth_multiplier: 2 }, target: *vela4, expect: unsupported, rule: multiplier }

- ops: [TRANSPOSE_CONV]
  when: pythonCore
  source: python-checks
  let:
    strides: "[options.stride_h, options.stride_w]"
  require:
    stride:
      check: strides == [1, 1] || strides == [2, 2] || strides == [1, 2] && input.dim(1) == 1 && filter.dim(1) == 1
      says: Both strides are 1 or both are 2, or the layer is one row high with a horizontal stride of 2.
      fix: Chain layers with strides of 2.
    output-size:
      check: >-
        [1, 2].all(i, output.dim(i) == input.dim(i) * strides[i - 1]
        + (options.padding == VALID ? max(0, filter.dim(i) - strides[i - 1]) : 0))
      says: The output's size is the input's times the stride, plus, with VALID padding, what the filter has over it.
      fix: Leave out output_padding, and crop or pad afterwards.
  examples:
    - { inputs: &upward ["const INT32[4]", *point, *image], output: *image, options: &thrice { stride_h: 3, stride_w: 3 }, target: *vela4, expect: unsupported, rule: stride }
    - { inputs: *upward, output: *image, options: *thrice, target: *vela4, expect: unsupported, rule: output-size }

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  when: pythonCore
  source: [python-checks, python-rewrites]
  let:
    window: "[options.filter_height, options.filter_width]"
    # Such a pool is first given VALID padding and strides of 1.
    global: window == [options.stride_h, options.stride_w] && window == slice(input.shape, 1, 3)
    padded: options.padding == SAME && !global
  require:
    window:
      check: >-
        node.op == AVERAGE_POOL_2D && padded ? window[0] <= 8 && (window[1] <= 8 || window[1] == options.stride_w)
        : window[0] <= 256 && product(window) <= 65536
      says: The window is at most 256 high and has at most 65,536 positions. An average with SAME padding takes 8 by 8.
      fix: Pool in two steps, or with VALID padding.
    stride:
      when: "!global"
      check: >-
        node.op == MAX_POOL_2D ? options.stride_h <= 3 && options.stride_w <= 3
        : foldableStrides(input, output, options.stride_h, options.stride_w) && (!padded || options.stride_w <= 3)
      says: The strides are at most 3. An average with VALID padding takes the longer ones that CONV_2D does.
      fix: Pool in two steps, or use Vela 5.
  examples:
    - { input: *image, options: { filter_height: 9, filter_width: 1 }, target: *vela4, expect: unsupported, rule: window }
    - { input: *image, options: { stride_h: 4, stride_w: 4 }, target: *vela4, expect: unsupported, rule: stride }

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  when: pythonCore
  source: python-checks
  let:
    point: input.dim(1) == 1 && input.dim(2) == 1
    less: int(options.align_corners)
    # 0 stands for any other factor.
    factors: >-
      [1, 2].map(i, less == 1 && input.dim(i) == 1 ? 1
      : sum([1, 2, 4, 8].filter(f, output.dim(i) - less == f * (input.dim(i) - less))))
  require:
    upscale:
      when: "!point && input.shape != output.shape"
      check: >-
        min(factors) > 0 && (min(output.dim(1), output.dim(2)) > 1 ? factors[0] == factors[1]
        : [0, 1].exists(i, factors[i] == 1 && input.dim(i + 1) == 1))
      says: Height and width both grow 2, 4 or 8 times, or one of them is and stays 1.
      fix: Chain resizes that each double the size.
    centres:
      when: options.half_pixel_centers
      check: "!options.align_corners && (node.op != RESIZE_BILINEAR || point || factors == [2, 2])"
      says: Half-pixel centres go without align_corners, and in a bilinear resize only with a factor of 2.
      fix: Resize by a factor of 2 at a time, without align_corners.
  examples:
    - { inputs: [*image, &size "const INT32[2]"], output: "INT8[1,210,27,1] q(0.5, 0)", target: *vela4, expect: unsupported, rule: upscale }
    - { inputs: [*image, *size], options: { half_pixel_centers: true }, target: *vela4, expect: unsupported, rule: centres }

- ops: [UNIDIRECTIONAL_SEQUENCE_LSTM]
  when: pythonCore
  source: [python-semantics, python-checks]
  require:
    plain-cell:
      check: >-
        input.rank == 3 && size(inputs) == 24 && size(node.intermediates) == 5 && slice(inputs, 1, 9).all(t, t.present)
        && (slice(inputs, 9, 12) + slice(inputs, 16, 18) + slice(inputs, 20, 24)).all(t, !t.present)
      says: The layer is fully quantized, has all four gates, and has no peephole, projection or normalization.
      advice: plain-lstm
  examples:
    - { inputs: [*row], target: *vela4, expect: unsupported, rule: plain-cell }
