# yaml-language-server: $schema=../../../schema/ops.schema.json
# A layer that mixes float and quantized operands is first split into DEQUANTIZE and a float layer.
- ops: [CONV_2D, DEPTHWISE_CONV_2D, CONV_3D, TRANSPOSE_CONV, FULLY_CONNECTED]
  source: [hybrid, legalize]
  types:
    - { input: [FLOAT32, FLOAT16], filter: [FLOAT32, FLOAT16] }
    - { input: FLOAT32, filter: [INT4, INT8, UINT8, INT16], when: filter.quantization != UNQUANTIZED }
    - input: [INT8, UINT8, INT16]
      filter: [INT4, INT8, UINT8, INT16]
      when: input.quantization == PER_TENSOR && filter.quantization != UNQUANTIZED && quantized(output)
  require:
    unsigned-channels:
      check: filter.type != UINT8 || filter.quantization != PER_CHANNEL || floating(input)
      says: A filter that is quantized per channel is signed.
      advice: standard-quantization
    flat-bias:
      when: bias.present && !(legacy && node.op == TRANSPOSE_CONV && bias.type == INT64)
      check: bias.rank == 1
      says: The bias is a vector.
      fix: Reshape the bias to one dimension. PyTorch's converter may leave it in the shape in which it was added.
    wide-bias:
      when: bias.present && bias.type == INT64 && !(legacy && node.op == TRANSPOSE_CONV)
      check: bias.stored || bias.quantization == UNQUANTIZED
      says: An int64 bias is constant.
      advice: stored-weights
  examples:
    - op: FULLY_CONNECTED
      inputs: ["FLOAT32[1,4]", "const FLOAT32[4,4]", "const FLOAT32[1,1,1,4]"]
      expect: unsupported
      rule: flat-bias

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: legalize
  let:
    excess: >-
      overhangs(input, span(filter.dim(1), options.dilation_h_factor), span(filter.dim(2), options.dilation_w_factor))
    groups: "node.op == CONV_2D ? input.dim(3) / filter.dim(3) : 1"
  require:
    bias:
      when: legacy || groups > 1
      check: bias.present
      says: There is a bias.
      advice: bias
    whole-windows: &whole-windows
      check: trimmable(excess)
      says: SAME padding does not pad one axis while a stride longer than the window leaves the end of another unread.
      fix: Pad with a PAD op and use VALID padding.
    resizable-stride: &resizable-stride
      check: paddable(input)
      says: With SAME padding, a resizable axis has stride 1.
      fix: Export the model with a fixed image size.
  map:
    emit:
      - { use: weights }
      - op: tosa.reshape
        when: node.op == DEPTHWISE_CONV_2D && (!filter.stored || (quantized(filter) && (floating(input) || !legacy)))
      - for: group
        in: range(groups)
        emit:
          - { op: tosa.slice, when: "groups > 1 || (!legacy && min(excess) < 0)" }
          - { op: { CONV_2D: tosa.conv2d, DEPTHWISE_CONV_2D: tosa.depthwise_conv2d } }
          - { use: accumulated }
      - { op: tosa.concat, when: groups > 1 }
  examples:
    - input: "FLOAT32[1,8,8,3]"
      filter: "const INT8[4,1,1,3] q(0.5, 0)"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,8,8,4]"
      options: { stride_h: 1, stride_w: 1 }
      expect: supported
    - input: "FLOAT32[1,9,4,3]"
      filter: "const FLOAT32[4,2,1,3]"
      bias: "const FLOAT32[4]"
      output: "FLOAT32[1,5,2,4]"
      options: { stride_h: 2, stride_w: 2 }
      expect: unsupported
      rule: whole-windows

- ops: [DEPTHWISE_CONV_2D]
  source: legalize
  require:
    multiplier:
      check: "legacy ? options.depth_multiplier > 0 : options.depth_multiplier * input.dim(3) == filter.dim(3)"
      says: The depth multiplier is the filter's channels divided by the input's.
      advice: malformed
    quantized-splat:
      when: legacy && quantized(input) && filter.elements > 1
      check: "!quantizedSplat(filter)"
      says: The quantized filter does not repeat one value, which crashes the converter.
      fix: Use tosa-converter-for-tflite.
  examples:
    - inputs: ["INT8[1,1,4,2] q(0.5, 0)", "const INT8[1,1,3,2] q(0.5, 0)", "const INT32[2] q(0.25, 0)"]
      options: { stride_h: 1, stride_w: 1, depth_multiplier: 1 }
      target: { version: "2.17.0" }
      expect: unsupported
      rule: quantized-splat

- ops: [CONV_3D]
  source: legalize
  let:
    excess: >-
      [overhang(input.signature[1], span(filter.dim(0), options.dilation_d_factor), options.stride_d),
      overhang(input.signature[2], span(filter.dim(1), options.dilation_h_factor), options.stride_h),
      overhang(input.signature[3], span(filter.dim(2), options.dilation_w_factor), options.stride_w)]
  require:
    whole-windows: *whole-windows
  map:
    emit:
      - { use: weights }
      - { op: tosa.transpose, when: "!filter.stored || !flat(filter)" }
      - { op: tosa.slice, when: "!legacy && min(excess) < 0" }
      - tosa.conv3d
      - { use: accumulated }

- ops: [TRANSPOSE_CONV]
  source: legalize
  require:
    fixed-size:
      check: "[input, output].all(t, t.signature[1] >= 0 && t.signature[2] >= 0)"
      says: The height and width of the input and the output are not resizable.
      fix: Export the model with a fixed image size.
  map: { emit: [{ use: weights }, tosa.transpose_conv2d, { use: accumulated }] }

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: legalize
  let:
    excess: overhangs(input, options.filter_height, options.filter_width)
  require:
    whole-windows: *whole-windows
    resizable-stride: *resizable-stride
  map:
    emit:
      - { op: tosa.slice, when: "!legacy && min(excess) < 0" }
      - { op: { AVERAGE_POOL_2D: tosa.avg_pool2d, MAX_POOL_2D: tosa.max_pool2d } }

- ops: [AVERAGE_POOL_2D]
  source: legalize
  types:
    - { input: [FLOAT32, FLOAT16, BFLOAT16, INT8, UINT8, INT16] }
