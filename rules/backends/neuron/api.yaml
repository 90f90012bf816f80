# yaml-language-server: $schema=../../schema/api.schema.json
types:
  FLOAT32: { code: 0, scalar: float32 }
  INT32: { code: 1, scalar: int32 }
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
  EXT_TENSOR_QUANT16_ASYMM_SIGNED: { code: 9006, tensor: int16 }

# The delegate passes the runtime's own codes, also for the two activations that Neuron lacks.
enums:
  ActivationFunctionType: { NONE: 0, RELU: 1, RELU_N1_TO_1: 2, RELU6: 3, TANH: 4, SIGN_BIT: 5 }
  Padding: { SAME: 1, VALID: 2 }
  MirrorPadMode: { REFLECT: 1, SYMMETRIC: 2 }

conversions:
  signed:
    - { when: size(tensor.scales) > 1, as: TENSOR_QUANT8_SYMM_PER_CHANNEL }
    - { when: tensor.zeroPoint == 0, as: TENSOR_QUANT8_SYMM, scale: usableScale(tensor) }
    - { as: TENSOR_QUANT8_ASYMM_SIGNED, scale: usableScale(tensor) }
  default:
    - { when: tensor.type == FLOAT32, as: TENSOR_FLOAT32, scale: 0, zeroPoint: 0 }
    - { when: tensor.type == FLOAT16, as: TENSOR_FLOAT16, scale: 0, zeroPoint: 0 }
    - { when: tensor.type == BOOL, as: TENSOR_BOOL8, scale: 0, zeroPoint: 0 }
    - { when: "tensor.type in [INT32, INT64]", as: TENSOR_INT32 }
    - { when: tensor.type == INT8, as: signed }
    - { when: tensor.type == UINT8, as: TENSOR_QUANT8_ASYMM, scale: usableScale(tensor) }
    - { when: tensor.type == UINT16, as: TENSOR_QUANT16_ASYMM, scale: usableScale(tensor) }
    - { when: tensor.type == INT16 && tensor.zeroPoint == 0, as: TENSOR_QUANT16_SYMM, scale: usableScale(tensor) }
    - { when: tensor.type == INT16, as: EXT_TENSOR_QUANT16_ASYMM_SIGNED, scale: usableScale(tensor) }
  # For the inputs of ops that take a scalar as a tensor of one element.
  ranked:
    - { as: default, shape: "tensor.rank == 0 ? [1] : tensor.shape" }

templates:
  # A hybrid op gets float weights. Old models mark their signed weights as uint8.
  weights:
    parameters: { w: Tensor }
    cases:
      - when: w.present && input.type == FLOAT32 && w.type in quant8
        emit:
          - op: DEQUANTIZE
            inputs: [{ tensor: w, as: signed }]
            outputs: [{ temp: real, as: TENSOR_FLOAT32, shape: w.shape }]
          - real
      - w
  zeroBias:
    parameters: { count: int }
    cases:
      - { when: input.type == FLOAT32, TENSOR_FLOAT32: "range(count).map(i, 0.0)" }
      - { TENSOR_INT32: "range(count).map(i, 0)", scale: input.scale * filter.scale }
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
  DEQUANTIZE: { code: 6, like: ABS }
  QUANTIZE: { code: 72, like: ABS }
  CAST: { code: 45, like: ABS }
  EXP: { code: 49, like: ABS }
  FLOOR: { code: 8, like: ABS }
  HARD_SWISH: { code: 99, like: ABS }
  L2_NORMALIZATION: { code: 11, like: ABS }
  LOG: { code: 60, like: ABS }
  LOGICAL_NOT: { code: 62, like: ABS }
  LOGISTIC: { code: 14, like: ABS }
  NEG: { code: 67, like: ABS }
  RELU: { code: 19, like: ABS }
  RELU1: { code: 20, like: ABS }
  RELU6: { code: 21, like: ABS }
  SQRT: { code: 88, like: ABS }
  TANH: { code: 28, like: ABS }
  EQUAL: { code: 48, inputs: { lhs: tensor, rhs: tensor } }
  NOT_EQUAL: { code: 68, like: EQUAL }
  GREATER: { code: 53, like: EQUAL }
  GREATER_EQUAL: { code: 54, like: EQUAL }
  LESS: { code: 58, like: EQUAL }
  LESS_EQUAL: { code: 59, like: EQUAL }
  LOGICAL_AND: { code: 61, like: EQUAL }
  LOGICAL_OR: { code: 63, like: EQUAL }
  MAXIMUM: { code: 65, like: EQUAL }
  MINIMUM: { code: 66, like: EQUAL }
  POW: { code: 70, like: EQUAL }
  ADD: { code: 0, inputs: { lhs: tensor, rhs: tensor, activation: INT32 } }
  DIV: { code: 30, like: ADD }
  MUL: { code: 18, like: ADD }
  SUB: { code: 36, like: ADD }
  PRELU: { code: 71, inputs: { input: tensor, alpha: tensor } }
  SOFTMAX: { code: 25, inputs: { input: tensor, beta: FLOAT32, axis: INT32? } }
  SELECT: { code: 84, inputs: { condition: tensor, lhs: tensor, rhs: tensor } }
  CONV_2D:
    code: 3
    inputs:
      {
        input: tensor,
        filter: tensor,
        bias: tensor,
        padding: INT32,
        strideW: INT32,
        strideH: INT32,
        activation: INT32,
        nchw: BOOL?,
        dilationW: INT32?,
        dilationH: INT32?,
      }
  DEPTHWISE_CONV_2D:
    code: 4
    inputs:
      {
        input: tensor,
        filter: tensor,
        bias: tensor,
        padding: INT32,
        strideW: INT32,
        strideH: INT32,
        multiplier: INT32,
        activation: INT32,
        nchw: BOOL?,
        dilationW: INT32?,
        dilationH: INT32?,
      }
  TRANSPOSE_CONV_2D:
    code: 91
    inputs:
      {
        input: tensor,
        filter: tensor,
        bias: tensor,
        outputShape: tensor,
        padding: INT32,
        strideW: INT32,
        strideH: INT32,
        activation: INT32,
        nchw: BOOL,
      }
  FULLY_CONNECTED: { code: 9, inputs: { input: tensor, filter: tensor, bias: tensor, activation: INT32 } }
  AVERAGE_POOL_2D:
    code: 1
    inputs:
      { input: tensor, padding: INT32, strideW: INT32, strideH: INT32, width: INT32, height: INT32, activation: INT32 }
  L2_POOL_2D: { code: 12, like: AVERAGE_POOL_2D }
  MAX_POOL_2D: { code: 17, like: AVERAGE_POOL_2D }
  MEAN: { code: 31, inputs: { input: tensor, axes: tensor, keepDims: INT32 } }
  REDUCE_ANY: { code: 76, inputs: { input: tensor, axes: tensor, keepDims: BOOL } }
  REDUCE_MAX: { code: 77, like: REDUCE_ANY }
  REDUCE_MIN: { code: 78, like: REDUCE_ANY }
  REDUCE_SUM: { code: 80, like: REDUCE_ANY }
  ARGMAX: { code: 39, inputs: { input: tensor, axis: INT32 } }
  ARGMIN: { code: 40, like: ARGMAX }
  TOPK_V2: { code: 90, inputs: { input: tensor, k: INT32 }, outputs: { values: tensor, indices: tensor } }
  RESHAPE: { code: 22, inputs: { input: tensor, shape: tensor } }
  SQUEEZE: { code: 34, inputs: { input: tensor, axes: tensor } }
  TRANSPOSE: { code: 37, inputs: { input: tensor, perm: tensor } }
  DEPTH_TO_SPACE: { code: 5, inputs: { input: tensor, block: INT32 } }
  SPACE_TO_DEPTH: { code: 26, like: DEPTH_TO_SPACE }
  BATCH_TO_SPACE_ND: { code: 29, inputs: { input: tensor, block: tensor } }
  SPACE_TO_BATCH_ND: { code: 33, inputs: { input: tensor, block: tensor, paddings: tensor } }
  PAD: { code: 32, inputs: { input: tensor, paddings: tensor } }
  PAD_V2: { code: 69, inputs: { input: tensor, paddings: tensor, value: FLOAT32|INT32 } }
  RESIZE_BILINEAR:
    code: 23
    inputs: { input: tensor, width: INT32, height: INT32, nchw: BOOL?, alignCorners: BOOL?, halfPixel: BOOL? }
  RESIZE_NEAREST_NEIGHBOR: { code: 94, like: RESIZE_BILINEAR }
  CONCATENATION: { code: 2, inputs: { parts: tensor*, axis: INT32 } }
  PACK: { code: 103, inputs: { axis: INT32, parts: tensor* } }
  SLICE: { code: 86, inputs: { input: tensor, begin: tensor, size: tensor } }
  STRIDED_SLICE:
    code: 35
    inputs:
      {
        input: tensor,
        begin: tensor,
        end: tensor,
        strides: tensor,
        beginMask: INT32,
        endMask: INT32,
        shrinkMask: INT32,
      }
  SPLIT: { code: 87, inputs: { input: tensor, axis: INT32, count: INT32 }, outputs: { parts: tensor* } }
  GATHER: { code: 51, inputs: { input: tensor, axis: INT32, indices: tensor } }
  EMBEDDING_LOOKUP: { code: 7, inputs: { indices: tensor, table: tensor } }
  HASHTABLE_LOOKUP:
    code: 10
    inputs: { lookups: tensor, keys: tensor, values: tensor }
    outputs: { output: tensor, hits: tensor }
