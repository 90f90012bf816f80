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

# TANH is an activation of the recurrent ops only, and SIGN_BIT of none. The delegate passes both on regardless.
enums:
  ActivationFunctionType: { NONE: 0, RELU: 1, RELU_N1_TO_1: 2, RELU6: 3, TANH: 4, SIGN_BIT: 5 }
  Padding: { SAME: 1, VALID: 2 }
  MirrorPadMode: { REFLECT: 0, SYMMETRIC: 1 }
  LSHProjectionType: { UNKNOWN: 0, SPARSE: 3, DENSE: 2 }

conversions:
  # The three ways to declare int8. Other types are the same in each.
  symmetric:
    - { when: tensor.type == FLOAT32 || widened(tensor), as: TENSOR_FLOAT32, scale: 0, zeroPoint: 0 }
    - { when: tensor.type == FLOAT16, as: TENSOR_FLOAT16, scale: 0, zeroPoint: 0 }
    - { when: tensor.type == BOOL, as: TENSOR_BOOL8, scale: 0, zeroPoint: 0 }
    - { when: tensor.type == INT32, as: TENSOR_INT32 }
    - { when: tensor.type == INT16, as: TENSOR_QUANT16_SYMM }
    - { when: tensor.type == UINT8 && !hybridOp, as: TENSOR_QUANT8_ASYMM, scale: validScale(tensor) }
    - { when: tensor.type in quant8 && size(tensor.scales) > 1, as: TENSOR_QUANT8_SYMM_PER_CHANNEL }
    - { when: tensor.type in quant8, as: TENSOR_QUANT8_SYMM, scale: validScale(tensor) }
  signed:
    - { when: plainInt8(tensor), as: TENSOR_QUANT8_ASYMM_SIGNED, scale: validScale(tensor) }
    - { as: symmetric }
  unsigned:
    - when: plainInt8(tensor)
      as: TENSOR_QUANT8_ASYMM
      scale: validScale(tensor)
      zeroPoint: tensor.zeroPoint + 128
    - { as: symmetric }
  default:
    - { when: target.sdk >= 30 && !hybridOp, as: signed }
    - { when: shiftsInt8, as: unsigned }
    - { as: symmetric }
  # For inputs of ops that broadcast, where a scalar becomes a tensor of one element.
  broadcast:
    - { when: tensor.rank == 0, as: default, shape: "[1]" }
    - { as: default }

templates:
  dequantized:
    parameters: { t: Tensor }
    emit:
      - { op: DEQUANTIZE, inputs: [t], outputs: [{ temp: real, as: TENSOR_FLOAT32, shape: t.shape }] }
      - real
  optional:
    parameters: { t: Tensor }
    cases: [{ when: t.present, tensor: t }, { omitted: TENSOR_FLOAT32 }]
  weights:
    parameters: { t: Tensor }
    cases:
      - { when: t.present && t.type in quant8 && input.type == FLOAT32, use: dequantized, with: { t: t } }
      - { use: optional, with: { t: t } }
  # Drivers want the scale of a bias to be the product of the other two.
  zeros:
    parameters: { units: int }
    cases:
      - { when: input.type != FLOAT32, TENSOR_INT32: "range(units).map(u, 0)", scale: input.scale * filter.scale }
      - TENSOR_FLOAT32: range(units).map(u, 0.0)
  # A tensor of one element where NNAPI wants a scalar.
  scalar:
    parameters: { t: Tensor }
    cases:
      - { when: t.type == FLOAT32 && t.constant, FLOAT32: "t.floats[0]" }
      - { when: t.type == FLOAT32, tensor: t, as: FLOAT32 }
      - { when: t.constant, INT32: "t.values[0] + (t.type == INT8 && shiftsInt8 ? 128 : 0)" }
      - { tensor: t, as: INT32 }
  axes:
    cases:
      - { when: axis.rank > 0, tensor: axis }
      # The delegate copies a scalar's data even where there is none yet.
      - { TENSOR_INT32: "axis.constant || axis.precomputed ? axis.values : []", shape: "[1]" }
  window:
    emit: [INT32: options.padding, INT32: options.stride_w, INT32: options.stride_h]
  # What both kinds of CONV_2D start with. Sparse weights are unpacked here, not by their DENSIFY.
  convolved:
    let:
      source: "filter.producer.present && filter.producer.op == DEQUANTIZE ? filter.producer.inputs[0] : filter"
    emit:
      - input
      - cases:
          - when: target.sdk >= 30 && densified(source) && (source == filter || source.type == FLOAT16)
            hook: denseWeights
            with: { sparse: "source.producer.inputs[0]" }
            like: filter
            as: signed
          - { use: weights, with: { t: filter } }
      - { use: weights, with: { t: bias } }
      - use: window
  dilation:
    emit:
      - when: options.dilation_w_factor != 1 || options.dilation_h_factor != 1
        emit: [BOOL: false, INT32: options.dilation_w_factor, INT32: options.dilation_h_factor]

hooks:
  denseWeights:
    parameters: { sparse: Tensor }
    says: The elements of a sparse tensor, zeros included, in the operand's type.
  gateWeights:
    parameters: { weights: Tensor, gate: int, recurrent: bool }
    says: The input or recurrent columns of one quarter of the rows of a basic LSTM's weights.
  gateBias:
    parameters: { biases: Tensor, gate: int }
    says: One quarter of a basic LSTM's biases.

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
  RSQRT: { code: 83, like: ABS }
  SIN: { code: 85, like: ABS }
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
  BATCH_MATMUL: { code: 102, inputs: { lhs: tensor, rhs: tensor, adjointLhs: BOOL, adjointRhs: BOOL } }
  PRELU: { code: 71, inputs: { input: tensor, alpha: tensor } }
  ELU: { code: 98, inputs: { input: tensor, alpha: FLOAT32 } }
  SOFTMAX: { code: 25, inputs: { input: tensor, beta: FLOAT32, axis: INT32? } }
  LOG_SOFTMAX: { code: 64, like: SOFTMAX }
  LOCAL_RESPONSE_NORMALIZATION:
    code: 13
    inputs: { input: tensor, radius: INT32, bias: FLOAT32, alpha: FLOAT32, beta: FLOAT32 }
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
  GROUPED_CONV_2D:
    code: 55
    inputs:
      {
        input: tensor,
        filter: tensor,
        bias: tensor,
        padding: INT32,
        strideW: INT32,
        strideH: INT32,
        groups: INT32,
        activation: INT32,
        nchw: BOOL?,
        dilationW: INT32?,
        dilationH: INT32?,
      }
  TRANSPOSE_CONV:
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
  REDUCE_PROD: { code: 79, like: REDUCE_ANY }
  REDUCE_SUM: { code: 80, like: REDUCE_ANY }
  ARGMAX: { code: 39, inputs: { input: tensor, axis: INT32 } }
  ARGMIN: { code: 40, like: ARGMAX }
  EXPAND_DIMS: { code: 50, like: ARGMAX }
  TOPK_V2: { code: 90, inputs: { input: tensor, k: INT32 }, outputs: { values: tensor, indices: tensor } }
  RESHAPE: { code: 22, inputs: { input: tensor, shape: tensor } }
  SQUEEZE: { code: 34, inputs: { input: tensor, axes: tensor } }
  REVERSE: { code: 105, like: SQUEEZE }
  TRANSPOSE: { code: 37, inputs: { input: tensor, perm: tensor } }
  TILE: { code: 89, inputs: { input: tensor, multiples: tensor } }
  FILL: { code: 100, inputs: { shape: tensor, value: FLOAT32|INT32 } }
  DEPTH_TO_SPACE: { code: 5, inputs: { input: tensor, block: INT32 } }
  SPACE_TO_DEPTH: { code: 26, like: DEPTH_TO_SPACE }
  BATCH_TO_SPACE_ND: { code: 29, inputs: { input: tensor, block: tensor } }
  SPACE_TO_BATCH_ND: { code: 33, inputs: { input: tensor, block: tensor, paddings: tensor } }
  PAD: { code: 32, inputs: { input: tensor, paddings: tensor } }
  PAD_V2: { code: 69, inputs: { input: tensor, paddings: tensor, value: FLOAT32|INT32 } }
  MIRROR_PAD: { code: 104, inputs: { input: tensor, paddings: tensor, mode: INT32 } }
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
  LSH_PROJECTION: { code: 15, inputs: { hash: tensor, input: tensor, weights: tensor, type: INT32 } }
  RNN: { code: 24, inputs: { tensors: tensor*, activation: INT32 }, outputs: { state: tensor, output: tensor } }
  SVDF:
    code: 27
    inputs: { tensors: tensor*, rank: INT32, activation: INT32 }
    outputs: { state: tensor, output: tensor }
  UNIDIRECTIONAL_SEQUENCE_RNN: { code: 93, inputs: { tensors: tensor*, activation: INT32, timeMajor: INT32 } }
  LSTM:
    code: 16
    inputs: { tensors: tensor*, activation: INT32, cellClip: FLOAT32, projectionClip: FLOAT32, norms: tensor* }
    outputs: { scratch: tensor, outputState: tensor, cellState: tensor, output: tensor }
  UNIDIRECTIONAL_SEQUENCE_LSTM:
    code: 92
    inputs:
      {
        tensors: tensor*,
        activation: INT32,
        cellClip: FLOAT32,
        projectionClip: FLOAT32,
        timeMajor: BOOL,
        norms: tensor*,
      }
  BIDIRECTIONAL_SEQUENCE_LSTM:
    code: 42
    inputs:
      {
        tensors: tensor*,
        activation: INT32,
        cellClip: FLOAT32,
        projectionClip: FLOAT32,
        merge: BOOL,
        timeMajor: BOOL,
        norms: tensor*,
      }
    outputs: { forward: tensor, backward: tensor? }
  QUANTIZED_16BIT_LSTM: { code: 73, inputs: { tensors: tensor* }, outputs: { cellState: tensor, output: tensor } }
  QUANTIZED_LSTM:
    code: 95
    inputs:
      {
        tensors: tensor*,
        cellClip: FLOAT32,
        projectionClip: FLOAT32,
        gateScales: FLOAT32*,
        hiddenZeroPoint: INT32,
        hiddenScale: FLOAT32,
      }
    outputs: { outputState: tensor, cellState: tensor, output: tensor }
