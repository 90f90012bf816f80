# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
  source: delegate
  maxVersion: { CONV_2D: 5, DEPTHWISE_CONV_2D: 3, FULLY_CONNECTED: 5 }
  require:
    early-types:
      when: target.sdk < 29
      check: input.type in [FLOAT32, UINT8] && !hybridOp
      says: Before API level 29, the input is float32 or uint8, and a float input has float weights.
      fix: Convert to float32 or to uint8 throughout.
    scale-product:
      when: target.sdk < 29 && input.type == UINT8
      check: input.scale * filter.scale < output.scale
      says: Before API level 29, the product of the input's and the filter's scales is less than the output's.
      advice: calibration

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: delegate
  require:
    dilation:
      when: target.sdk < 29
      check: options.dilation_w_factor == 1 && options.dilation_h_factor == 1
      says: Before API level 29, there is no dilation.
      advice: newer-target
    omitted-bias:
      effect: aborts-setup
      when: node.op == DEPTHWISE_CONV_2D || size(inputs) == 3
      check: bias.present
      says: The node has a bias. The delegate puts nothing in a missing one's place.
      advice: bias

- ops: [CONV_2D]
  source: delegate
  let:
    grouped: input.rank > 0 && filter.rank > 0 && input.dim(3) != filter.dim(3)
  require:
    bias:
      check: size(inputs) == 3
      says: The node lists a bias among its inputs.
      advice: bias
    per-channel:
      when: target.sdk < 29
      check: size(filter.scales) <= 1
      says: Before API level 29, the filter has one scale.
      advice: per-tensor
    groups:
      when: target.sdk < 29
      check: "!grouped"
      says: Before API level 29, the convolution is not grouped.
      advice: ungrouped
    grouped-dilation:
      effect: aborts-setup
      when: grouped
      check: options.dilation_w_factor == 1 && options.dilation_h_factor == 1
      says: A grouped convolution has no dilation, for which GROUPED_CONV_2D has no operands.
      advice: ungrouped
  map:
    - when: grouped
      op: GROUPED_CONV_2D
      inputs:
        - use: convolved
        - INT32: input.dim(3) / filter.dim(3)
        - INT32: options.fused_activation_function
        - use: dilation
    - { op: same, inputs: [use: convolved, INT32: options.fused_activation_function, use: dilation] }
  examples:
    - input: "INT8[1,8,8,3] q(0.5, 0)"
      filter: "const INT8[3,1,1,3] q([0.1, 0.2, 0.3], [0, 0, 0], 0)"
      bias: "const INT32[3]"
      version: 3
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      filter: "const INT8[3,1,1,3] q(0.1, 0)"
      bias: "const FLOAT32[3]"
      target: { sdk: 28 }
      expect: unsupported
      rule: early-types

- ops: [DEPTHWISE_CONV_2D]
  map:
    op: same
    inputs:
      - each: inputs
      - use: window
      - INT32: options.depth_multiplier
      - INT32: options.fused_activation_function
      - use: dilation

- ops: [FULLY_CONNECTED]
  source: delegate
  let:
    keeps: options.keep_num_dims
  require:
    output-type:
      check: output.type != INT16
      says: The output is not int16.
      fix: Quantize activations to 8 bits.
    keep-dims:
      when: target.sdk < 30
      check: "!options.keep_num_dims"
      says: Before API level 30, keep_num_dims is off.
      fix: Flatten the input to 2 dimensions before the layer.
  map:
    emit:
      - op: same
        inputs:
          - input
          - { use: weights, with: { t: filter } }
          - { when: bias.present, use: weights, with: { t: bias } }
          - { when: "!bias.present", use: zeros, with: { units: filter.dim(0) } }
          - INT32: options.fused_activation_function
        outputs:
          - cases:
              - { when: "!keeps", tensor: output }
              - { temp: rows, like: output, shape: "[output.elements / output.dim(-1), output.dim(-1)]" }
      - { when: keeps, op: RESHAPE, inputs: [rows, TENSOR_INT32: output.shape] }

- ops: [TRANSPOSE_CONV]
  source: delegate
  maxVersion: 4
  require:
    constant-operands:
      check: output_shape.constant && filter.constant
      says: The output shape and the filter are constants.
      fix: Convert with fixed input shapes, batch included, and without float16 weights.
    hybrid:
      effect: aborts-setup
      check: input.type != FLOAT32 || !(filter.type in quant8)
      says: The filter of a float node is not quantized. The delegate leaves this op's weights as they are.
      fix: Quantize the model fully, or not at all.
    early-int8:
      effect: aborts-setup
      when: target.sdk == 29 && input.type == INT8
      check: shiftsInt8
      says: At API level 29, tensor 2 of the subgraph is int8 too. The delegate reads it in place of input 2.
      advice: newer-target
  map:
    op: same
    inputs:
      - cases: [{ when: target.sdk < 30, tensor: input, as: unsigned }, input]
      - cases:
          - when: filter.type == INT8 && size(filter.scales) > 0
            tensor: filter
            as: TENSOR_QUANT8_SYMM_PER_CHANNEL
            scale: 0
            zeroPoint: 0
          - { tensor: filter, as: symmetric }
      - cases: [{ when: bias.present, tensor: bias }, { use: zeros, with: { units: "output_shape.values[3]" } }]
      - output_shape
      - use: window
      - INT32: options.fused_activation_function
      - BOOL: false

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }

- ops: [AVERAGE_POOL_2D]
  source: delegate
  require:
    window:
      when: input.type in quant8 && !target.accelerator
      check: options.filter_width * options.filter_height <= 256
      says: Unless an accelerator is chosen, a quantized window has at most 256 elements.
      fix: Pool in two steps, or use MEAN.
  examples:
    - { input: "UINT8[1,20,20,1] q(1, 0)", options: { filter_width: 16, filter_height: 16 }, expect: supported }
    - input: "UINT8[1,20,20,1] q(1, 0)"
      options: { filter_width: 20, filter_height: 20 }
      expect: unsupported
      rule: window

- ops: [L2_POOL_2D]
  source: delegate
  maxVersion: 1
  types:
    - { input: FLOAT32 }
  require:
    early-activation:
      when: target.sdk < 29
      check: options.fused_activation_function == NONE
      says: Before API level 29, there is no fused activation.
      advice: fused-activation

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D, L2_POOL_2D]
  map:
    op: same
    inputs:
      - input
      - use: window
      - emit: [INT32: options.filter_width, INT32: options.filter_height, INT32: options.fused_activation_function]
