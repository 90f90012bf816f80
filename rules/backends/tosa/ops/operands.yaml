# yaml-language-server: $schema=../../../schema/ops.schema.json
# What the importer and TOSA's type system ask of operands, whatever the lowering.
- ops: all
  except: [VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE, WHILE, IF, SHAPE, RANK, REAL, IMAG, RFFT2D]
  source: pipeline
  require:
    real-numbers:
      let:
        types: operands.map(t, t.type).filter(type, type in [STRING, RESOURCE, VARIANT, COMPLEX64, COMPLEX128, INT2])
      check: size(types) == 0 || (node.op == RESHAPE && sameShape)
      says: Operands hold booleans, or real numbers of at least 4 bits. Only RFFT2D, REAL and IMAG may touch complex ones.
      fix: Handle text and tables outside the model, and split a complex tensor with REAL and IMAG straight after RFFT2D.

- ops: all
  except: [CONCATENATION, SHAPE, "custom:*"]
  source: pipeline
  require:
    not-empty:
      check: operands.all(t, !(0 in t.signature) || (t.rank == 1 && t.type == INT32 && t != input && t != output))
      says: No operand has a dimension of size 0, apart from an empty list of axes or sizes.
      advice: empty-tensor
    dense:
      check: inputs.all(t, !t.present || !t.sparse)
      says: No operand is stored in a sparse format.
      fix: Export the model without the sparsity optimization.

- ops: all
  source: importer
  require:
    integer-storage:
      check: operands.all(t, t.quantization == UNQUANTIZED || t.type in integerTypes)
      says: A tensor with a scale holds integers of at least 4 bits.
      fix: Remove the quantization from float and bool tensors.
    no-blocks:
      check: operands.all(t, t.quantization in [UNQUANTIZED, PER_TENSOR, PER_CHANNEL])
      says: Quantization is per tensor or per channel.
      fix: Quantize the weights per channel.

- ops: all
  source: unsigned
  require:
    unsigned-results:
      check: range(1, size(outputs)).all(i, !(outputs[i].isOutput && madeSigned(outputs[i])))
      says: Only a node's first output may be an unsigned output of the model.
      advice: int8
    unsigned-zero-point:
      when: "!legacy"
      check: operands.all(t, t.type != UINT8 || (t.zeroPoint >= 0 && t.zeroPoint <= 255))
      says: The zero point of a uint8 tensor is from 0 to 255.
      advice: malformed
    wide-unsigned:
      effect: wrong-results
      check: operands.all(t, !(t.type in [UINT16, UINT32]) || t.quantization == UNQUANTIZED)
      says: No quantized tensor is uint16 or uint32, which the importer takes for signed.
      fix: Quantize to int16.

# Only the layers with weights and DEQUANTIZE know what to do with several scales or with int4.
- ops: [ADD, SUB, MUL, MAXIMUM, MINIMUM, SQUARE, SQUARED_DIFFERENCE, MEAN, SUM, BATCH_MATMUL, EXP, LOG, RSQRT]
  grants: false
  source: legalize
  require:
    per-tensor: &per-tensor
      check: operands.all(t, t.quantization != PER_CHANNEL && t.type != INT4)
      says: The operands have one scale each and are not int4.
      fix: Quantize this op's operands per tensor, to 8 or 16 bits.
- ops: [RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, LEAKY_RELU, PRELU, LOGISTIC, TANH, GELU, HARD_SWISH, SOFTMAX]
  grants: false
  source: legalize
  require:
    per-tensor: *per-tensor

# These are lowered through RESCALE or carry zero points of their own.
- ops: [ADD, SUB, MUL, QUANTIZE, MEAN, SUM, RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, LEAKY_RELU, PRELU]
  when: "!legacy"
  grants: false
  source: unsigned
  require:
    zero-point: &zero-point
      when: quantized(input)
      check: operands.all(t, t.type in [INT8, UINT8] || t.zeroPoint == 0 || plainConstant(t))
      says: Only 8-bit tensors have a zero point other than 0.
      fix: Quantize 16-bit activations symmetrically.
- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, BATCH_MATMUL]
  when: "!legacy"
  grants: false
  source: unsigned
  require:
    zero-point: *zero-point

- ops:
    - AVERAGE_POOL_2D
    - BATCH_TO_SPACE_ND
    - CONCATENATION
    - DEPTH_TO_SPACE
    - EXPAND_DIMS
    - GATHER
    - GATHER_ND
    - MAXIMUM
    - MAX_POOL_2D
    - MINIMUM
    - MIRROR_PAD
    - PACK
    - PAD
    - PADV2
    - REDUCE_MAX
    - REDUCE_MIN
    - RESHAPE
    - RESIZE_BILINEAR
    - RESIZE_NEAREST_NEIGHBOR
    - SELECT
    - SELECT_V2
    - SLICE
    - SPACE_TO_BATCH_ND
    - SPACE_TO_DEPTH
    - SPLIT
    - SPLIT_V
    - SQUEEZE
    - STRIDED_SLICE
    - TILE
    - TRANSPOSE
    - UNPACK
  grants: false
  source: importer
  require:
    same-type:
      when: "!(node.op in [SELECT, SELECT_V2])"
      check: input.type == output.type && (input.quantization == UNQUANTIZED) == (output.quantization == UNQUANTIZED)
      says: The input and the output have one type, and both or neither have a scale.
      advice: one-quantization
    same-quantization:
      let:
        scaled: operands.filter(t, t.quantization != UNQUANTIZED && !plainConstant(t))
        scales: flatten(scaled.map(t, t.scales))
        zeroPoints: flatten(scaled.map(t, t.zeroPoints))
      check: scaled.all(t, sameElements(t, scaled[0]))
      says: Quantized inputs and outputs share one type, scale and zero point.
      fix: Requantize with a QUANTIZE op first. A current TFLite converter does that for int8 models.

- ops: [ADD, SUB, MUL, DIV, L2_NORMALIZATION, CONV_2D, DEPTHWISE_CONV_2D, CONV_3D, TRANSPOSE_CONV, FULLY_CONNECTED]
  grants: false
  source: common
  require:
    options: { check: node.hasOptions, says: The node has its table of options., advice: malformed }
    activation:
      when: options.fused_activation_function != NONE
      check: >-
        options.fused_activation_function == TANH ? output.type == FLOAT32
        : options.fused_activation_function != SIGN_BIT && (output.type == FLOAT32 || quantized(output))
      says: A fused activation is a ReLU on float32 or quantized values, or TANH on float32.
      advice: fused-activation

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D, CONCATENATION]
  grants: false
  source: legalize
  require:
    dropped-activation:
      effect: wrong-results
      check: options.fused_activation_function == NONE
      says: There is no fused activation, which the lowering would leave out.
      advice: fused-activation
