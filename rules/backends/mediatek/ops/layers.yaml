# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [BATCH_MATMUL]
  source: [plugin, builder]
  map: { op: same, inputs: [lhs, rhs, BOOL: options.adj_x, BOOL: options.adj_y] }

- ops: [FULLY_CONNECTED]
  source: [plugin, fully-connected]
  map:
    - when: "!asksSdk && output.rank > 2"
      emit:
        - op: FULLY_CONNECTED
          inputs: [input, filter, { use: biasOrZeros, with: { count: filter.dim(0) } }, INT32: options.fused_activation_function]
          outputs: [{ temp: flat, like: output, shape: "[output.elements / output.dim(-1), output.dim(-1)]" }]
        - { op: RESHAPE, inputs: [flat, TENSOR_INT32: output.shape] }
    - op: FULLY_CONNECTED
      inputs: [input, filter, { use: biasOrZeros, with: { count: filter.dim(0) } }, INT32: options.fused_activation_function]

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: [plugin, builder]
  require:
    bias:
      effect: aborts-setup
      check: bias.present
      says: The convolution has a bias. Without one, the plugin passes the padding in its place.
      advice: bias
  examples:
    - { input: "FLOAT32[1,8,8,3]", filter: "const FLOAT32[4,1,1,3]", output: "FLOAT32[1,8,8,4]", expect: supported, rule: bias }

- ops: [CONV_2D]
  source: options
  map:
    - { when: "!bias.present", fail: The operands after the missing bias move up. }
    - op: same
      inputs:
        - each: "[input, filter, bias]"
        - INT32: options.padding
        - INT32: options.stride_w
        - INT32: options.stride_h
        - INT32: options.fused_activation_function
        - BOOL: false
        - INT32: options.dilation_w_factor
        - INT32: options.dilation_h_factor

- ops: [DEPTHWISE_CONV_2D]
  source: options
  map:
    - { when: "!bias.present", fail: The operands after the missing bias move up. }
    - op: same
      inputs:
        - each: "[input, filter, bias]"
        - INT32: options.padding
        - INT32: options.stride_w
        - INT32: options.stride_h
        - INT32: options.depth_multiplier
        - INT32: options.fused_activation_function
        - BOOL: false
        - INT32: options.dilation_w_factor
        - INT32: options.dilation_h_factor

- ops: [TRANSPOSE_CONV]
  source: [plugin, transpose-conv]
  require:
    output-shape:
      effect: aborts-setup
      check: bias.present || output_shape.stored
      says: Without a bias, the output's shape is a constant.
      advice: fixed-shapes
    activation:
      effect: wrong-results
      check: options.fused_activation_function == NONE
      says: There is no fused activation. The plugin drops it.
      advice: fused-activation
  map:
    op: TRANSPOSE_CONV_2D
    inputs:
      - { tensor: input, as: asymmetric }
      - filter
      - { use: biasOrZeros, with: { count: "bias.present ? 0 : output_shape.values[3]" } }
      - output_shape
      - INT32: options.padding
      - INT32: options.stride_w
      - INT32: options.stride_h
      - INT32: 0
      - BOOL: false
  examples:
    - { output_shape: "INT32[4]", filter: "const FLOAT32[4,1,1,3]", input: "FLOAT32[1,8,8,3]", expect: supported, rule: output-shape }
    - output_shape: "const INT32[4] = [1,8,8,4]"
      filter: "const FLOAT32[4,1,1,3]"
      input: "FLOAT32[1,8,8,3]"
      options: { fused_activation_function: RELU }
      expect: supported
      rule: activation

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: [plugin, options]
  map:
    op: same
    inputs:
      - input
      - INT32: options.padding
      - INT32: options.stride_w
      - INT32: options.stride_h
      - INT32: options.filter_width
      - INT32: options.filter_height
      - INT32: options.fused_activation_function

- ops: [RESIZE_BILINEAR]
  source: [plugin, bilinear]
  require:
    square:
      effect: driver-decides
      check: output.dim(1) == output.dim(2)
      says: The output is square. The plugin passes its height where Neuron takes the width.
      fix: Resize to a square, or compare the compiled model's results with the CPU's.
  map:
    op: same
    inputs:
      - input
      - INT32: output.dim(1)
      - INT32: output.dim(2)
      - BOOL: false
      - BOOL: options.align_corners
      - BOOL: options.half_pixel_centers
  examples:
    - { input: "FLOAT32[1,2,2,3]", size: "const INT32[2] = [4,8]", output: "FLOAT32[1,4,8,3]", expect: supported, rule: square }

- ops: [RESIZE_NEAREST_NEIGHBOR]
  source: [plugin, nearest]
  require:
    size:
      effect: aborts-setup
      check: size.stored
      says: The size is a constant.
      advice: computed-shape
  map:
    op: same
    inputs:
      - input
      - INT32: size.values[1]
      - INT32: size.values[0]
      - BOOL: false
      - when: options.align_corners || options.half_pixel_centers
        emit: [BOOL: options.align_corners, BOOL: options.half_pixel_centers]
  examples:
    - { input: "FLOAT32[1,2,2,3]", size: "INT32[2]", expect: supported, rule: size }
