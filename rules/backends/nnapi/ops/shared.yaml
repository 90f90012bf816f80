# yaml-language-server: $schema=../../../schema/ops.schema.json
# The ops left out turn an int64 operand into an int32 constant or scalar.
- ops: all
  except: [ARG_MAX, ARG_MIN, FILL, DENSIFY]
  source: delegate
  require:
    operand-types:
      effect: aborts-setup
      types:
        - inputs: [FLOAT32, FLOAT16, UINT8, INT8, INT16, INT32, BOOL]
          outputs: [FLOAT32, FLOAT16, UINT8, INT8, INT16, INT32, BOOL]
      says: NNAPI has a type for every tensor. The delegate claims the node without looking, and then fails.

# Android takes a per-channel operand only as a convolution's filter, or to dequantize it.
- ops: all
  except: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, DEQUANTIZE, DENSIFY]
  source: delegate
  require:
    per-channel:
      effect: aborts-setup
      # The delegate dequantizes the weights of a float layer.
      when: node.op != FULLY_CONNECTED || inputs[0].type != FLOAT32
      check: operands.all(t, !(t.type in quant8) || size(t.scales) <= 1)
      says: Each 8-bit operand has one scale. The delegate passes on per-channel scales, and Android then rejects the model.
      fix: >-
        Quantize this op's weights per tensor. With TensorFlow's converter, set
        _experimental_disable_per_channel_quantization_for_dense_layers to True.
  examples:
    - op: FULLY_CONNECTED
      input: "INT8[1,8] q(0.5, 0)"
      filter: "const INT8[2,8] q([0.5, 0.25], [0, 0], 0)"
      bias: "const INT32[2]"
      output: "INT8[1,2] q(0.5, 0)"
      expect: supported
      rule: per-channel

- ops: all
  when: target.accelerator
  source: delegate
  require:
    driver:
      effect: driver-decides
      check: target.sdk < 29
      says: The accelerator's driver takes the node. From API level 29, the delegate asks it.
      advice: driver

- ops:
    [
      CONV_2D,
      DEPTHWISE_CONV_2D,
      TRANSPOSE_CONV,
      FULLY_CONNECTED,
      AVERAGE_POOL_2D,
      L2_POOL_2D,
      MAX_POOL_2D,
      ADD,
      DIV,
      MUL,
      SUB,
    ]
  source: delegate
  require:
    activation:
      effect: wrong-results
      check: "!(options.fused_activation_function in [TANH, SIGN_BIT])"
      says: The fused activation is not TANH or SIGN_BIT, which NNAPI lacks for this op.
      advice: fused-activation

- ops: [CONCATENATION, L2_NORMALIZATION]
  source: delegate
  require:
    no-activation:
      check: options.fused_activation_function == NONE
      says: The node has no fused activation.
      advice: fused-activation

- ops: [CONCATENATION, MEAN, RESHAPE, SOFTMAX, UNPACK]
  source: delegate
  require:
    rank:
      check: input.rank <= 4
      says: The input's rank is at most 4.
      advice: rank
