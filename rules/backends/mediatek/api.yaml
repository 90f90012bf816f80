# yaml-language-server: $schema=../../schema/api.schema.json
types:
  FLOAT32: { code: 0, scalar: float32 }
  INT32: { code: 1, scalar: int32 }
  UINT32: { code: 2, scalar: uint32 }
  BOOL: { code: 6, scalar: bool }
  TENSOR_FLOAT32: { code: 3, tensor: float32 }
  TENSOR_FLOAT16: { code: 8, tensor: float16 }
  TENSOR_INT32: { code: 4, tensor: int32 }
  TENSOR_BOOL8: { code: 9, tensor: bool }
  TENSOR_QUANT8_ASYMM: { code: 5, tensor: uint8 }
  TENSOR_QUANT8_ASYMM_SIGNED: { code: 14, tensor: int8 }
  TENSOR_QUANT8_SYMM: { code: 13, tensor: int8 }
  TENSOR_QUANT8_SYMM_PER_CHANNEL: { code: 11, tensor: int8 }
  TENSOR_QUANT16_SYMM: { code: 7, tensor: int16 }
  TENSOR_QUANT16_ASYMM: { code: 12, tensor: uint16 }
  EXT_TENSOR_QUANT8_ASYMM_PER_CHANNEL: { code: 9002, tensor: uint8 }
  EXT_TENSOR_QUANT8_ASYMM_SIGNED_PER_CHANNEL: { code: 9008, tensor: int8 }
  EXT_TENSOR_QUANT16_ASYMM_SIGNED: { code: 9006, tensor: int16 }
  EXT_TENSOR_INT32_SYMM_PER_CHANNEL: { code: 9014, tensor: int32 }
  # 4-bit weights are unpacked, one to a byte.
  EXT_TENSOR_QUANT4_ASYMM_SIGNED: { code: 9004, tensor: int8 }
  EXT_TENSOR_QUANT4_SYMM: { code: 9005, tensor: int8 }
  EXT_TENSOR_QUANT4_SYMM_PER_CHANNEL: { code: 9011, tensor: int8 }
  # No public header gives this one's code.
  TENSOR_QUANT4_ASYMM_SIGNED_PER_CHANNEL: { tensor: int8 }

# The plugin passes the runtime's own codes, also for the two activations that Neuron lacks.
enums:
  ActivationFunctionType: { NONE: 0, RELU: 1, RELU_N1_TO_1: 2, RELU6: 3, TANH: 4, SIGN_BIT: 5 }
  Padding: { SAME: 1, VALID: 2 }

conversions:
  perChannel:
    - { when: tensor.type == INT8 && symmetric(tensor), as: TENSOR_QUANT8_SYMM_PER_CHANNEL }
    - { when: tensor.type == INT8, as: EXT_TENSOR_QUANT8_ASYMM_SIGNED_PER_CHANNEL }
    - { when: tensor.type == UINT8, as: EXT_TENSOR_QUANT8_ASYMM_PER_CHANNEL }
    - { when: tensor.type == INT4 && symmetric(tensor), as: EXT_TENSOR_QUANT4_SYMM_PER_CHANNEL }
    - { when: tensor.type == INT4, as: TENSOR_QUANT4_ASYMM_SIGNED_PER_CHANNEL }
    - { as: EXT_TENSOR_INT32_SYMM_PER_CHANNEL }
  typed:
    - { when: tensor.type == FLOAT32, as: TENSOR_FLOAT32 }
    - { when: tensor.type == FLOAT16, as: TENSOR_FLOAT16 }
    - { when: tensor.type == BOOL, as: TENSOR_BOOL8 }
    - { when: tensor.quantization == PER_CHANNEL, as: perChannel }
    - { when: tensor.type == INT8 && tensor.zeroPoint == 0, as: TENSOR_QUANT8_SYMM }
    - { when: tensor.type == INT8, as: TENSOR_QUANT8_ASYMM_SIGNED }
    - { when: tensor.type == UINT8, as: TENSOR_QUANT8_ASYMM }
    - { when: tensor.type == INT16 && tensor.zeroPoint == 0, as: TENSOR_QUANT16_SYMM }
    - { when: tensor.type == INT16, as: EXT_TENSOR_QUANT16_ASYMM_SIGNED }
    - { when: tensor.type == UINT16, as: TENSOR_QUANT16_ASYMM }
    - { when: tensor.type == INT4 && tensor.zeroPoint == 0, as: EXT_TENSOR_QUANT4_SYMM }
    - { when: tensor.type == INT4, as: EXT_TENSOR_QUANT4_ASYMM_SIGNED }
    - { as: TENSOR_INT32 }
  # A scalar is declared as a tensor of one element.
  default:
    - { when: size(tensor.shape) == 0, as: typed, shape: "[1]" }
    - { as: typed }
  asymmetric:
    - { when: tensor.type == INT8 && tensor.quantization == PER_TENSOR, as: TENSOR_QUANT8_ASYMM_SIGNED }
    - { as: default }

templates:
  # The zeros have no scale, even beside quantized weights.
  biasOrZeros:
    parameters: { count: int }
    cases:
      - { when: bias.present, tensor: bias }
      - { when: input.type == FLOAT32, TENSOR_FLOAT32: "range(count).map(i, 0.0)" }
      - { TENSOR_INT32: "range(count).map(i, 0)" }
  # The general operation finds its kernel by a name, packed as a tagged string with a length and padding.
  kernel:
    parameters: { name: string }
    emit:
      - extension: com.mediatek.general_operation
        operand: name
        string: name
        bytes: ["[6]", '"string"', "[size(name), 0, 0, 0]", name, "range(11).map(i, 0)"]

operations:
  ABS: { code: 38, inputs: { input: tensor } }
  CAST: { code: 45, like: ABS }
  DEQUANTIZE: { code: 6, like: ABS }
  HARD_SWISH: { code: 99, like: ABS }
  L2_NORMALIZATION: { code: 11, like: ABS }
  LOGISTIC: { code: 14, like: ABS }
  QUANTIZE: { code: 72, like: ABS }
  RELU: { code: 19, like: ABS }
  RSQRT: { code: 83, like: ABS }
  SQRT: { code: 88, like: ABS }
  TANH: { code: 28, like: ABS }
  GELU_V2: { code: 109, inputs: { input: tensor, approximate: UINT32 } }
  PRELU: { code: 71, inputs: { input: tensor, alpha: tensor } }
  SOFTMAX: { code: 25, inputs: { input: tensor, beta: FLOAT32 } }
  GREATER: { code: 53, inputs: { lhs: tensor, rhs: tensor } }
  LESS: { code: 58, like: GREATER }
  MAXIMUM: { code: 65, like: GREATER }
  MINIMUM: { code: 66, like: GREATER }
  ADD: { code: 0, inputs: { lhs: tensor, rhs: tensor, activation: INT32 } }
  DIV: { code: 30, like: ADD }
  MUL: { code: 18, like: ADD }
  SUB: { code: 36, like: ADD }
  BATCH_MATMUL: { code: 102, inputs: { lhs: tensor, rhs: tensor, adjX: BOOL, adjY: BOOL } }
  FULLY_CONNECTED: { code: 9, inputs: { input: tensor, filter: tensor, bias: tensor, activation: INT32 } }
  CONV_2D:
    code: 3
    inputs:
      { input: tensor, filter: tensor, bias: tensor, padding: INT32, strideW: INT32, strideH: INT32,
        activation: INT32, nchw: BOOL, dilationW: INT32, dilationH: INT32 }
  DEPTHWISE_CONV_2D:
    code: 4
    inputs:
      { input: tensor, filter: tensor, bias: tensor, padding: INT32, strideW: INT32, strideH: INT32,
        multiplier: INT32, activation: INT32, nchw: BOOL, dilationW: INT32, dilationH: INT32 }
  TRANSPOSE_CONV_2D:
    code: 91
    inputs:
      { input: tensor, filter: tensor, bias: tensor, outputShape: tensor, padding: INT32, strideW: INT32,
        strideH: INT32, activation: INT32, nchw: BOOL }
  AVERAGE_POOL_2D:
    code: 1
    inputs:
      { input: tensor, padding: INT32, strideW: INT32, strideH: INT32, width: INT32, height: INT32, activation: INT32 }
  MAX_POOL_2D: { code: 17, like: AVERAGE_POOL_2D }
  RESIZE_BILINEAR:
    code: 23
    inputs: { input: tensor, width: INT32, height: INT32, nchw: BOOL, alignCorners: BOOL?, halfPixel: BOOL? }
  RESIZE_NEAREST_NEIGHBOR: { code: 94, like: RESIZE_BILINEAR }
  MEAN: { code: 31, inputs: { input: tensor, axes: tensor, keepDims: INT32 } }
  REDUCE_MAX: { code: 77, inputs: { input: tensor, axes: tensor, keepDims: BOOL } }
  REDUCE_SUM: { code: 80, like: REDUCE_MAX }
  RESHAPE: { code: 22, inputs: { input: tensor, shape: tensor? } }
  TRANSPOSE: { code: 37, inputs: { input: tensor, perm: tensor } }
  PAD: { code: 32, inputs: { input: tensor, paddings: tensor } }
  PAD_V2: { code: 69, inputs: { input: tensor, paddings: tensor, value: tensor } }
  CONCATENATION: { code: 2, inputs: { parts: tensor*, axis: INT32 } }
  SPLIT: { code: 87, inputs: { input: tensor, axis: tensor, count: INT32 }, outputs: { parts: tensor* } }
  SLICE: { code: 86, inputs: { input: tensor, begin: tensor, size: tensor } }
  STRIDED_SLICE:
    code: 35
    inputs:
      { input: tensor, begin: tensor, end: tensor, strides: tensor, beginMask: INT32, endMask: INT32, shrinkMask: INT32 }
