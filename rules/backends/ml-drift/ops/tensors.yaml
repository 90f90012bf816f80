# yaml-language-server: $schema=../../../schema/ops.schema.json
# What the accelerator asks of any node's tensors.
- ops: all
  source: builder
  require:
    static-shapes:
      source: runtime
      check: isStatic
      says: The model has no dynamic tensor. With one, the runtime offers the GPU no node.
      fix: Convert with fixed input shapes, or move the op that makes the dynamic tensor out of the model.
    rank:
      let:
        ranks: operands.map(t, t.rank)
      check: ranks.all(rank, rank <= 4)
      says: Every operand has at most 4 dimensions.
      advice: rank
    input-type:
      when: inArena(input)
      check: inputType(input.type)
      says: >-
        The input is float or 8-bit. Arithmetic, comparisons and ops that only move data also take int16 and int32.
        None takes int64.
      fix: Compute in float or quantize to 8 bits, and give indices as int32.
    operand-types:
      needs: [input-type]
      let:
        refused: inputs.filter(t, inArena(t) && !inputType(t.type)).map(t, t.type)
      check: size(refused) == 0
      says: The other inputs are constants, or of a type that the main input may have.
      fix: Make the operand a constant, or give it as int32 or float.
    output-type:
      needs: [input-type]
      let:
        refused: outputs.filter(t, inArena(t) && !outputType(t.type)).map(t, t.type)
      check: size(refused) == 0
      says: The outputs are float or 8-bit, or integers or bools where the op has a kernel for them. None is int64.
      fix: Compute in float or quantize to 8 bits, and ask for indices as int32.
    activation-scales:
      source: checks
      check: oneScale(input) && outputs.all(t, oneScale(t)) || (node.op == DEQUANTIZE && input.constant)
      says: An 8-bit input or output has one scale.
      fix: Quantize activations per tensor.
    empty:
      effect: aborts-setup
      source: tensors
      check: "[input, output].all(t, t.elements > 0)"
      says: Neither the input nor the output is empty. An empty tensor crashes the process.
      fix: Remove the op from the model.
    missing-scale:
      effect: wrong-results
      source: reader
      when: input.type in quant8 && output.type in quant8 && !(node.op in [CAST, BITCAST])
      check: quantized(input) == quantized(output)
      says: An 8-bit input and output both have a scale, or neither has.
      fix: Quantize the model again.
    sparse:
      effect: wrong-results
      source: reader
      check: inputs.all(t, !t.present || !t.sparse)
      says: No input is sparse, since the GPU reads its bytes as if it were dense.
      fix: Export the weights dense.
  examples:
    - { op: RELU, input: "FLOAT32[1,2,2,2,2]", expect: unsupported, rule: rank }
    - { op: RELU, input: "FLOAT32[1,0]", expect: supported, rule: empty }
    - { op: RELU, input: "INT8[1,8] q(0.5, 0)", output: "INT8[1,8]", expect: supported, rule: missing-scale }
    - { op: ABS, input: "INT64[1,8]", expect: unsupported, rule: input-type }
    - { op: ARG_MAX, input: "FLOAT32[1,8]", axis: "const INT32[] = [1]", output: "INT64[1]", expect: unsupported, rule: output-type }
    - { op: RELU, input: "INT8[1,2] q([0.5, 0.25], [0, 0], 1)", expect: unsupported, rule: activation-scales }
    - { op: RESHAPE, input: "FLOAT32[2,4]", shape: "INT32[1]", output: "FLOAT32[8]", expect: unsupported, rule: static-shapes }

- ops:
    [
      CAST,
      QUANTIZE,
      RESHAPE,
      TILE,
      TRANSPOSE,
      RESIZE_BILINEAR,
      RESIZE_NEAREST_NEIGHBOR,
      DEPTH_TO_SPACE,
      SPACE_TO_DEPTH,
      AVERAGE_POOL_2D,
      MAX_POOL_2D,
      SOFTMAX,
      SPLIT_V,
    ]
  source: signature
  require:
    runtime-input:
      check: runtimeInputs == 1
      says: Exactly one input is not a constant.
      fix: Give every input of the model a fixed shape, so that shapes become constants, and fold an op on constants away.
  examples:
    - { input: "const FLOAT32[1,8]", output: "INT32[1,8]", expect: unsupported, rule: runtime-input }

# These ops' checks let a constant through where the graph builder needs a computed tensor.
- ops:
    [
      CUMSUM,
      DEPTHWISE_CONV_2D,
      DYNAMIC_UPDATE_SLICE,
      EMBEDDING_LOOKUP,
      ONE_HOT,
      PRELU,
      SPLIT,
      TRANSPOSE_CONV,
      UNPACK,
    ]
  source: reader
  require:
    computed-input:
      effect: aborts-setup
      check: "!input.constant"
      says: The op's main input is not a constant.
      fix: Fold the op into a constant when exporting, or feed the tensor as an input of the model.
  examples:
    - { input: "const FLOAT32[1,8]", axis: "const INT32[] = [1]", expect: supported, rule: computed-input }

- ops: [ADD, SUB, MUL, DIV, CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, AVERAGE_POOL_2D, MAX_POOL_2D, CONCATENATION]
  source: checks
  require:
    activation:
      check: options.fused_activation_function != SIGN_BIT
      says: The fused activation is not SIGN_BIT.
      fix: Apply the activation in an op of its own.
    fused-tanh:
      effect: wrong-results
      check: options.fused_activation_function != TANH
      says: The fused activation is not TANH, which the GPU applies and the CPU leaves out.
      fix: Use a TANH op of its own.
    integer-activation:
      effect: wrong-results
      when: staysInteger(output)
      check: options.fused_activation_function == NONE
      says: An op on integers has no fused activation. WebGPU rejects that shader, and the runtime reports success.
      fix: Clamp with MAXIMUM and MINIMUM, or quantize to 8 bits.
  examples:
    - { lhs: "FLOAT32[1,8]", rhs: "FLOAT32[1,8]", options: { fused_activation_function: SIGN_BIT }, expect: unsupported, rule: activation }
    - { lhs: "FLOAT32[1,8]", rhs: "FLOAT32[1,8]", options: { fused_activation_function: TANH }, expect: supported, rule: fused-tanh }
    - { lhs: "INT32[1,8]", rhs: "INT32[1,8]", options: { fused_activation_function: RELU }, expect: supported, rule: integer-activation }

# The shaders of these ops are written for floats.
- ops:
    [
      AVERAGE_POOL_2D,
      MAX_POOL_2D,
      MEAN,
      PAD,
      PADV2,
      RESIZE_BILINEAR,
      ELU,
      EXP,
      LOG,
      LOGISTIC,
      TANH,
      RSQRT,
      SOFTMAX,
      RELU6,
      RELU_N1_TO_1,
      LEAKY_RELU,
    ]
  source: builder
  require:
    float-shader:
      effect: wrong-results
      check: "!staysInteger(input) && input.type != BOOL"
      says: >-
        The input is float or quantized to 8 bits. On other integers the shader is rejected or rounds otherwise, and the
        runtime reports success.
      fix: Cast to float around the op.
  examples:
    - { op: EXP, input: "INT8[1,8]", expect: supported, rule: float-shader }

# On the CPU these ops copy quantized values as they are.
- ops:
    [
      AVERAGE_POOL_2D,
      MAX_POOL_2D,
      DEPTH_TO_SPACE,
      SPACE_TO_DEPTH,
      RESHAPE,
      RESIZE_BILINEAR,
      RESIZE_NEAREST_NEIGHBOR,
      SLICE,
      STRIDED_SLICE,
      SPLIT,
      SPLIT_V,
      TILE,
      TRANSPOSE,
      MAXIMUM,
      MINIMUM,
    ]
  source: reader
  require:
    same-quantization:
      effect: wrong-results
      when: quantized(input)
      check: operands.all(t, !quantized(t) || sameQuantization(t, input))
      says: The inputs and outputs are quantized alike, since the GPU rescales where the CPU only copies.
      fix: Change the scale in a QUANTIZE op of its own.
  examples:
    - { op: MAXIMUM, lhs: "INT8[1,8] q(0.5, 0)", rhs: "INT8[1,8] q(0.25, 0)", expect: supported, rule: same-quantization }

- ops: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, DYNAMIC_UPDATE_SLICE, SELECT, SELECT_V2]
  source: builder
  require:
    distinct-inputs:
      effect: aborts-setup
      check: "!repeatsInput"
      says: No computed tensor is given twice.
      fix: Compute a second copy of the tensor.
