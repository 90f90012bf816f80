# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [Conv2D, Conv3D, DepthwiseConv2dNative, AvgPool, MaxPool]
  source: legalize
  require:
    channels-last:
      check: options.data_format in [NHWC, NDHWC]
      says: The channels come last.
      fix: Export the model with data_format="channels_last".

- ops: [Conv2D, Conv3D, DepthwiseConv2dNative, Conv2DBackpropInput]
  source: legalize
  types:
    - { filter: [FLOAT32, FLOAT16, BFLOAT16, FLOAT64] }
  require:
    fixed-filter:
      check: fixedShape(filter) || undecided
      says: The filter's shape is fixed.
      fix: Freeze the weights, or give them a shape.

# A BiasAdd of rank 1 that follows a Conv2D becomes the convolution's bias.
- ops: [Conv2D, Conv3D]
  source: legalize
  require:
    one-group:
      effect: wrong-results
      needs: [channels-last]
      check: input.signature[input.rank - 1] in [-1, filter.dim(-2)]
      says: The convolution has one group, since the lowering takes no account of groups.
      fix: Split the channels and convolve each group on its own.
  map: { emit: [tosa.transpose, { op: { Conv2D: tosa.conv2d, Conv3D: tosa.conv3d } }] }
  examples:
    - input: "FLOAT32[1,8,8,4]"
      filter: "const FLOAT32[3,3,4,4]"
      options: &same { strides: [1, 1, 1, 1], padding: SAME }
      expect: supported
    - { input: "FLOAT32[1,8,8,4]", filter: "const FLOAT32[3,3,2,4]", options: *same, expect: supported, rule: one-group }
    - { input: "FLOAT32[1,8,8,4]", filter: "FLOAT32[-1,3,4,4]", options: *same, expect: unknown, rule: fixed-filter }
    - { input: "INT32[1,8,8,4]", filter: "const INT32[3,3,4,4]", options: *same, expect: unsupported, rule: types }
    - input: "FLOAT32[1,4,8,8]"
      filter: "const FLOAT32[3,3,4,4]"
      options: { strides: [1, 1, 1, 1], padding: SAME, data_format: NCHW }
      expect: unsupported
      rule: channels-last
    - op: Conv3D
      input: "FLOAT32[1,4,4,4,2]"
      filter: "const FLOAT32[2,2,2,2,2]"
      options: { strides: [1, 1, 1, 1, 1], padding: SAME }
      expect: supported

- ops: [DepthwiseConv2dNative]
  map: tosa.depthwise_conv2d
  examples:
    - { input: "FLOAT32[1,8,8,4]", filter: "const FLOAT32[3,3,4,1]", options: *same, expect: supported }

- ops: [Conv2DBackpropInput]
  source: legalize
  require:
    no-dilation:
      check: options.dilations.all(d, d == 1)
      says: There is no dilation.
      fix: Use a larger kernel with zeros between its weights.
    fixed-size:
      check: input_sizes.constant && slice(out_backprop.signature, 1, 3).all(d, d >= 0)
      says: The output's size is a constant, and the input's height and width are fixed.
      fix: Export the model with a fixed input shape, the batch size included.
    layout:
      effect: wrong-results
      check: options.data_format == NHWC
      says: The channels come last, which the lowering assumes.
      fix: Export the model with data_format="channels_last".
  map: { emit: [tosa.transpose, tosa.transpose_conv2d] }
  examples:
    - inputs: &transposed ["const INT32[4] = [1, 4, 4, 4]", "const FLOAT32[3,3,4,4]", "FLOAT32[1,4,4,4]"]
      output: &grown "FLOAT32[1,4,4,4]"
      options: *same
      expect: supported
    - inputs: *transposed
      output: *grown
      options: { strides: [1, 1, 1, 1], padding: SAME, dilations: [1, 2, 2, 1] }
      expect: unsupported
      rule: no-dilation
    - inputs: *transposed
      output: *grown
      options: { strides: [1, 1, 1, 1], padding: SAME, data_format: NCHW }
      expect: supported
      rule: layout
    - inputs: ["INT32[4]", "const FLOAT32[3,3,4,4]", "FLOAT32[1,4,4,4]"]
      output: "FLOAT32[1,-1,-1,4]"
      options: *same
      expect: unsupported
      rule: fixed-size

- ops: [AvgPool]
  source: legalize
  types:
    - { value: [FLOAT32, FLOAT16, BFLOAT16] }
  map: tosa.avg_pool2d
  examples:
    - { value: "FLOAT32[1,8,8,4]", options: &pool { ksize: [1, 2, 2, 1], strides: [1, 1, 1, 1], padding: SAME }, expect: supported }
    - { value: "FLOAT64[1,8,8,4]", options: *pool, expect: unsupported, rule: types }

- ops: [MaxPool]
  map: tosa.max_pool2d
  examples:
    - { input: "FLOAT32[1,8,8,4]", options: *pool, expect: supported }

- ops: [BiasAdd, BiasAddV1]
  source: legalize
  let:
    fused: value.producer.present && value.producer.op in [Conv2D, Conv3D]
  map: { emit: [{ when: "!fused", emit: [{ use: equalRanks }, tosa.add] }] }
  examples:
    - { value: "FLOAT32[2,4]", bias: "const FLOAT32[4]", expect: supported }

- ops: [BiasAdd, FusedBatchNorm, FusedBatchNormV3]
  source: legalize
  let:
    width: input.signature[input.rank - 1]
    channels: inputs[1].signature[0]
  require:
    last-axis:
      when: options.data_format in [NCHW, NCDHW]
      check: width in [-1, 1, channels] || channels in [-1, 1]
      says: The channels come last, or there are as many as the last dimension is long.
      fix: Export the model with data_format="channels_last".
    layout:
      effect: wrong-results
      check: options.data_format in [NHWC, NDHWC] || input.rank == 2
      says: The channels come last, which the lowering assumes.
      fix: Export the model with data_format="channels_last".
  examples:
    - { value: "FLOAT32[1,4,3,3]", bias: "FLOAT32[4]", options: { data_format: NCHW }, expect: unsupported, rule: last-axis }
    - { value: "FLOAT32[1,4,4,4]", bias: "FLOAT32[4]", options: { data_format: NCHW }, expect: supported, rule: layout }

- ops: [FusedBatchNorm, FusedBatchNormV3]
  source: legalize
  types:
    - { x: FLOAT32 }
  require:
    inference:
      check: "!options.is_training"
      says: The op uses stored statistics.
      fix: Export the model with training=False.
    no-statistics:
      check: outputs.all(t, t == y || size(t.consumers) == 0)
      says: No node reads the batch's mean or variance.
      fix: Export the model with training=False, and without the ops that update the statistics.
  map: { emit: [tosa.reshape, tosa.sub, tosa.add, tosa.rsqrt, tosa.mul, tosa.mul, tosa.add] }
  examples:
    - inputs: &norm ["FLOAT32[1,2,2,4]", "const FLOAT32[4]", "const FLOAT32[4]", "const FLOAT32[4]", "const FLOAT32[4]"]
      options: { is_training: false }
      expect: supported
    - { inputs: *norm, expect: unsupported, rule: inference }

- ops: [ResizeBilinear, ResizeNearestNeighbor]
  source: common
  types:
    - { images: [FLOAT32, FLOAT16, BFLOAT16, FLOAT64] }
  require:
    fixed-size:
      check: inputs[1].constant && slice(images.signature, 1, 3).all(d, d >= 0)
      says: The new size is a constant, and the input's height and width are fixed.
      fix: Export the model with a fixed image size.
  map: { emit: [{ op: tosa.resize, when: images.signature != resized_images.signature }] }
  examples:
    - { inputs: ["FLOAT32[1,4,4,2]", "const INT32[2] = [8, 8]"], output: "FLOAT32[1,8,8,2]", expect: supported }
    - { inputs: ["UINT8[1,4,4,2]", "const INT32[2] = [8, 8]"], output: "FLOAT32[1,8,8,2]", expect: unsupported, rule: types }
    - { inputs: ["FLOAT32[1,4,4,2]", "INT32[2]"], output: "FLOAT32[1,-1,-1,2]", expect: unsupported, rule: fixed-size }
