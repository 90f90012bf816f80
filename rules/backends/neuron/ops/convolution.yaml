# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
  source: validation
  maxVersion: { CONV_2D: 3, DEPTHWISE_CONV_2D: 3, FULLY_CONNECTED: 5 }
  require:
    scale-product:
      when: input.type == UINT8
      check: input.scale * filter.scale < output.scale
      says: The input scale times the filter scale is below the output scale.
      advice: calibration
    filter-type:
      check: filter.type != INT4
      says: The filter is not int4.
      advice: eight-bit-weights
  examples:
    - input: "UINT8[1,8,8,3] q(0.5, 128)"
      filter: "const UINT8[4,1,1,3] q(0.5, 128)"
      bias: "const INT32[4] q(0.25, 0)"
      output: "UINT8[1,8,8,4] q(0.1, 0)"
      expect: unsupported
      rule: scale-product

- ops: [CONV_2D]
  source: validation
  require:
    bias:
      check: size(inputs) == 3
      says: The node has a bias input.
      advice: bias
    omitted-bias:
      effect: aborts-setup
      needs: [bias]
      source: kernel
      check: bias.present
      says: The bias is not marked as omitted, which the delegate overlooks.
      advice: bias
  map:
    op: same
    inputs:
      - input
      - { use: weights, with: { w: filter } }
      - { use: weights, with: { w: bias } }
      - INT32: options.padding
      - INT32: options.stride_w
      - INT32: options.stride_h
      - INT32: options.fused_activation_function
      - BOOL: false
      - INT32: options.dilation_w_factor
      - INT32: options.dilation_h_factor
  examples:
    - input: "FLOAT32[1,8,8,3]"
      filter: "const FLOAT32[4,3,3,3]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_w: 1, stride_h: 1 }
      expect: supported
    - { inputs: ["FLOAT32[1,8,8,3]", "const FLOAT32[3,1,1,3]"], expect: unsupported, rule: bias }

- ops: [DEPTHWISE_CONV_2D]
  source: validation
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  require:
    omitted-bias:
      effect: aborts-setup
      source: kernel
      check: bias.present
      says: The node has a bias. Without one, the operands after it move up a place.
      advice: bias
  map:
    op: same
    inputs:
      - each: inputs
      - INT32: options.padding
      - INT32: options.stride_w
      - INT32: options.stride_h
      - INT32: options.depth_multiplier
      - INT32: options.fused_activation_function
      - BOOL: false
      - when: options.dilation_w_factor != 1 || options.dilation_h_factor != 1
        emit: [INT32: options.dilation_w_factor, INT32: options.dilation_h_factor]

- ops: [FULLY_CONNECTED]
  source: validation
  require:
    bias-type:
      when: bias.present
      check: bias.type != INT64
      says: The bias is not int64.
      fix: Quantize the activations to 8 bits, or convert with an int32 bias.
    keep-dims-type:
      effect: aborts-setup
      source: builder
      when: options.keep_num_dims
      types:
        - { output: [FLOAT32, UINT8, INT8] }
      says: With keep_num_dims, the output is float32 or 8-bit.
      fix: Reshape the input to 2 dimensions before the layer.
  map:
    emit:
      - op: same
        inputs:
          - input
          - { use: weights, with: { w: filter } }
          - cases:
              - { when: bias.present, use: weights, with: { w: bias } }
              - { use: zeroBias, with: { count: filter.dim(0) } }
          - INT32: options.fused_activation_function
        outputs:
          - cases:
              - when: options.keep_num_dims
                temp: flat
                like: output
                shape: "[output.elements / output.dim(-1), output.dim(-1)]"
              - output
      - { when: options.keep_num_dims, op: RESHAPE, inputs: [flat, TENSOR_INT32: output.shape] }
  examples:
    - { input: "FLOAT32[1,8]", filter: "const FLOAT32[8,8]", expect: supported }
    - { input: "FLOAT32[1,8]", filter: "const INT8[8,8] q(0.1, 0)", version: 12, expect: unsupported, rule: version }

- ops: [TRANSPOSE_CONV]
  source: validation
  maxVersion: 3
  require:
    constant-shape:
      effect: aborts-setup
      source: kernel
      check: bias.present || output_shape.constant || output_shape.precomputed
      says: Without a bias, the output shape is constant. Otherwise the delegate crashes reading it.
      advice: fixed-shapes
    hybrid:
      effect: aborts-setup
      source: kernel
      when: input.type == FLOAT32
      check: "!(filter.type in quant8)"
      says: A float input has a float filter. The delegate does not dequantize this op's weights.
      fix: Use float16 weights or full integer quantization.
  map:
    op: TRANSPOSE_CONV_2D
    inputs:
      - input
      # While the runtime prepares a hybrid node, it repeats a lone scale for each channel.
      - cases:
          - when: input.type == FLOAT32 && filter.type == INT8 && filter.dim(filter.channelAxis) > 1
            tensor: filter
            as: TENSOR_QUANT8_SYMM_PER_CHANNEL
            scale: 0
            zeroPoint: 0
          - filter
      - cases:
          - { when: bias.present, tensor: bias }
          - { use: zeroBias, with: { count: "output_shape.precomputed ? filter.dim(0) : output_shape.values[3]" } }
      - output_shape
      - INT32: options.padding
      - INT32: options.stride_w
      - INT32: options.stride_h
      - cases: [{ when: knownActivation, INT32: options.fused_activation_function }, INT32: 0]
      - BOOL: false

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D, L2_POOL_2D]
  source: validation
  maxVersion: { AVERAGE_POOL_2D: 2, MAX_POOL_2D: 2, L2_POOL_2D: 1 }
  types:
    - { input: [FLOAT32, UINT8, INT8] }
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
