# yaml-language-server: $schema=../../../schema/ops.schema.json
# Rules that hold for ops of several families
- ops: all
  source: [tensorflow, litert]
  require:
    int8-enabled:
      when: "!target.qs8"
      check: operands.all(t, !(t.type in [INT8, INT4, INT2]))
      says: No operand is a signed quantized tensor, since int8 operators are off.
      fix: Set the delegate's flag QS8, or build with Bazel's --define tflite_with_xnnpack_qs8=true or the compiler's -DXNNPACK_DELEGATE_ENABLE_QS8.
    uint8-enabled:
      when: "!target.qu8"
      check: operands.all(t, t.type != UINT8)
      says: No operand is uint8, since uint8 operators are off.
      fix: Set the delegate's flag QU8, or build with Bazel's --define tflite_with_xnnpack_qu8=true or the compiler's -DXNNPACK_DELEGATE_ENABLE_QU8.
    library-rank:
      effect: aborts-setup
      source: library
      check: operands.all(t, t.rank <= 6)
      says: No operand has more than 6 dimensions, which is the library's limit.
      advice: rank
    library-quantization:
      effect: aborts-setup
      check: operands.all(t, !quant8(t) || usableScales(t) && zeroPointFits(t))
      says: Every 8-bit operand has positive, normal scales and a zero point that its type can hold.
      advice: calibration

- ops: all
  except: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, BATCH_MATMUL, "custom:moe"]
  source: [tensorflow, litert]
  require:
    per-tensor:
      check: operands.all(t, !quant8(t) || perTensor(t))
      says: Every 8-bit operand has a single scale, with quantized dimension 0.
      fix: Quantize activations per tensor.

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  source: [tensorflow, litert]
  require: &per-tensor-activations
    per-tensor-activations:
      check: "[input, output].all(t, !quant8(t) || perTensor(t))"
      says: An 8-bit input or output has a single scale, with quantized dimension 0.
      fix: Quantize activations per tensor.
- ops: [BATCH_MATMUL]
  when: litert
  source: litert
  require: *per-tensor-activations

- ops: [ADD, SUB, MUL, DIV, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, AVERAGE_POOL_2D, MAX_POOL_2D]
  source: [tensorflow, litert]
  require:
    activation:
      check: options.fused_activation_function in [NONE, RELU, RELU_N1_TO_1, RELU6]
      says: The fused activation is none, RELU, RELU_N1_TO_1 or RELU6.
      advice: fused-activation

- ops: all
  except:
    - QUANTIZE
    - DEQUANTIZE
    - MEAN
    - SUM
    - REDUCE_MAX
    - REDUCE_MIN
    - RESIZE_BILINEAR
    - VAR_HANDLE
    - READ_VARIABLE
    - ASSIGN_VARIABLE
  source: library
  require:
    output-type:
      effect: aborts-setup
      check: output.type == input.type
      says: The output has the input's type.
      advice: keep-float

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D, BATCH_MATMUL, DEPTH_TO_SPACE, SPACE_TO_DEPTH, SOFTMAX]
  source: operators
  require:
    channels:
      effect: aborts-setup
      check: inputs.all(t, t.rank == 0 || t.dim(-1) > 0)
      says: The last dimension of each input is not empty.
      advice: empty-tensor
  examples:
    - { op: SOFTMAX, input: "FLOAT32[2,0]", options: { beta: 1 }, expect: supported, rule: channels }
    - op: BATCH_MATMUL
      lhs: "FLOAT32[2,4]"
      rhs: "FLOAT32[4,0]"
      output: "FLOAT32[2,0]"
      expect: supported
      rule: channels
    - { op: DEPTH_TO_SPACE, input: "FLOAT32[1,2,2,0]", options: { block_size: 2 }, expect: supported, rule: channels }
    - { op: SPACE_TO_DEPTH, input: "FLOAT32[1,2,2,0]", options: { block_size: 2 }, expect: supported, rule: channels }
    - op: MAX_POOL_2D
      input: "FLOAT32[1,2,2,0]"
      options: &window { stride_w: 1, stride_h: 1, filter_width: 2, filter_height: 2 }
      expect: supported
      rule: channels
    - { op: AVERAGE_POOL_2D, input: "FLOAT32[1,2,2,0]", options: *window, expect: supported, rule: channels }

# The delegate takes these whatever their scales, but the library only moves their bytes.
- ops: [CONCATENATION, DEPTH_TO_SPACE, SPACE_TO_DEPTH, PAD, RESIZE_BILINEAR, SLICE, STRIDED_SLICE, TRANSPOSE]
  source: library
  require:
    no-requantization:
      effect: aborts-setup
      let: { data: "node.op == CONCATENATION ? inputs : [input]" }
      check: data.all(t, t.type != output.type || !quant8(t) || sameQuantization(t, output))
      says: The input and the output have the same scale and zero point.
      fix: Give both the same quantization, and add a QUANTIZE where the range must change.
