# yaml-language-server: $schema=../../../schema/ops.schema.json
# What the ops with a filter and a bias have in common
- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  source: [tensorflow, litert]
  let:
    floatsMayVary: node.op == FULLY_CONNECTED && target.dynamicFullyConnected
    # LiteRT turns the signed filter of a FULLY_CONNECTED into a per-channel one, which takes either kind of bias.
    repacked: litert && node.op == FULLY_CONNECTED && input.type == INT8
  require:
    constant-filter:
      check: filter.constant || floatsMayVary && filter.type == FLOAT32
      says: The filter is constant.
      fix: Freeze the weights before converting. For a product of two activations, use BATCH_MATMUL.
    constant-bias:
      when: bias.present
      check: bias.constant || floatsMayVary && bias.type == FLOAT32
      says: The bias is constant.
      fix: Add a computed bias with an ADD after the layer.
    bias-quantization:
      when: bias.present && bias.type == INT32
      check: target.qs8 && usableScales(bias) && bias.channelAxis == 0 && bias.zeroPoint == 0
      says: An int32 bias has positive scales along its first axis and a zero point of 0, and int8 operators are on.
      fix: Turn int8 operators on. If they are on, quantize again with the TFLite converter or ai-edge-quantizer.
    bias-kind:
      effect: aborts-setup
      source: library
      when: bias.present
      let:
        floatBias: passedType(bias) == FLOAT32 || passedType(bias) == FLOAT16 && passedType(filter) == FLOAT16
        integerBias: bias.type == INT32 && bias.zeroPoints.all(z, z == 0)
      check: "quant8(input) ? integerBias && (repacked || bias.quantization == filter.quantization) : floatBias"
      says: >-
        A float layer's bias is float32, unless both it and the filter are stored as float16. A quantized layer's is
        int32, and per channel exactly if the filter is.
      fix: Store or quantize the filter and the bias in the same way.
    symmetric-weights:
      effect: aborts-setup
      source: library
      when: filter.type == INT8
      let:
        checked: >-
          filter.quantization == PER_CHANNEL
          || (node.op == FULLY_CONNECTED ? litert : node.op != TRANSPOSE_CONV && input.type == INT8)
      check: "!checked || filter.zeroPoints.all(z, z == 0)"
      says: An int8 filter has zero points of 0.
      fix: Quantize the weights symmetrically.
    scale-product:
      effect: aborts-setup
      source: operators
      when: quant8(input) && size(filter.scales) > 0
      let: { ratio: input.scale * max(filter.scales) / output.scale }
      check: ratio < 256.0
      says: The input scale times the largest filter scale, divided by the output scale, is below 256.
      advice: calibration

- ops: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
  when: litert
  source: litert
  require:
    bias-matches-filter:
      when: bias.present && filter.type in [FLOAT32, FLOAT16]
      check: passedType(bias) == passedType(filter) || passedType(bias) == FLOAT32 && target.since("litert 2.2.0")
      says: The bias of a float filter is stored in the filter's type or, from LiteRT 2.2, as float32.
      fix: Store the filter and the bias in the same type.

- ops: [CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  source: library
  require:
    dense-integers:
      effect: aborts-setup
      when: filter.type == INT8 && (!quant8(input) || litert && node.op == FULLY_CONNECTED)
      check: filter.stored
      says: The int8 filter is stored in full, since the delegate overlooks here that a DENSIFY expands it.
      fix: Convert the model without sparsity.

- ops: [CONV_2D, FULLY_CONNECTED]
  source: [tensorflow, litert]
  require:
    dynamic-range-enabled:
      when: "!target.dynamicRange"
      check: quant8(input) || input.type == filter.type
      says: A float input has float weights, since dynamic-range operators are off.
      fix: Set ENABLE_LATEST_OPERATORS in TensorFlow, or clear DISABLE_DYNAMICALLY_QUANTIZED_OPS in LiteRT.
