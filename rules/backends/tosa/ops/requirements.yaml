# yaml-language-server: $schema=../../../schema/ops.schema.json
# What the emitted ops need, in the terms of TOSA 1.0. Ops on bool alone belong to both profiles and ask for neither.
- ops: all
  except: [SHAPE, RANK, CALL_ONCE, VAR_HANDLE]
  let:
    types: operands.map(t, t.type)
  demands:
    profile: >-
      (types.exists(type, type in floatTypes) ? ["PRO-FP"] : [])
      + (operands.exists(t, madeSigned(t) && (t.isInput || t.isOutput)) ? ["PRO-INT"] : [])
    extension: >-
      (BFLOAT16 in types ? ["EXT-BF16"] : []) + (INT4 in types ? ["EXT-INT4"] : [])
      + ((outputs + slice(inputs, 0, min(1, size(inputs)))).exists(t, t.type == INT64) ? ["EXT-INT64"] : [])
    level: 'operands.all(t, t.rank <= 6 && fixed(t)) ? "8K" : "none"'

- ops: all
  except: [SHAPE, RANK, CALL_ONCE, VAR_HANDLE, ASSIGN_VARIABLE, CAST, DEQUANTIZE, QUANTIZE]
  demands:
    profile: 'size(inputs) > 0 && input.type in integerTypes ? ["PRO-INT"] : []'
- ops: [CAST]
  grants: false
  demands:
    profile: 'floating(input) || floating(output) ? [] : ["PRO-INT"]'
    extension: 'madeSigned(input) || madeSigned(output) ? ["EXT-DOUBLEROUND"] : []'
- ops: [SELECT, SELECT_V2]
  grants: false
  demands:
    profile: 'output.type in integerTypes ? ["PRO-INT"] : []'
- ops: [GATHER]
  grants: false
  demands:
    profile: 'indices.stored ? [] : ["PRO-INT"]'
- { ops: [QUANTIZE, GATHER_ND], grants: false, demands: { profile: '"PRO-INT"' } }
- ops: [SOFTMAX]
  grants: false
  demands:
    profile: 'quantized(input) && (legacy || target.dequantizeSoftmax) ? ["PRO-FP"] : []'
    extension: 'quantized(input) && !legacy && !target.dequantizeSoftmax ? ["EXT-DOUBLEROUND", "EXT-INT16"] : []'
- ops: [ATAN2]
  grants: false
  demands: { profile: '"PRO-INT"', extension: '"EXT-INT16"' }

- ops:
    - AVERAGE_POOL_2D
    - BATCH_MATMUL
    - CONCATENATION
    - CONV_2D
    - DEPTHWISE_CONV_2D
    - EXP
    - FULLY_CONNECTED
    - LOG
    - LOGISTIC
    - MAX_POOL_2D
    - MIRROR_PAD
    - PACK
    - RELU
    - RELU6
    - RELU_0_TO_1
    - RELU_N1_TO_1
    - RESIZE_BILINEAR
    - RESIZE_NEAREST_NEIGHBOR
    - TANH
    - TRANSPOSE_CONV
    - ARG_MAX
  grants: false
  demands:
    extension: 'input.type == INT16 ? ["EXT-INT16"] : []'
- ops: [ADD, SUB, MUL]
  grants: false
  demands:
    extension: 'output.type == INT16 && options.fused_activation_function != NONE ? ["EXT-INT16"] : []'

# These rescale as TFLite's kernels do, by rounding twice. 48-bit sums are rounded once.
- ops: [ADD, SUB, MUL, SQUARE, SQUARED_DIFFERENCE, MAXIMUM, MINIMUM, MEAN, SUM, QUANTIZE, LEAKY_RELU, PRELU]
  grants: false
  demands:
    extension: 'quantized(input) ? ["EXT-DOUBLEROUND"] : []'
- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, BATCH_MATMUL]
  grants: false
  demands:
    extension: 'eightBit(input) ? ["EXT-DOUBLEROUND"] : []'

- ops: [PAD, PADV2]
  grants: false
  demands:
    extension: 'slice(inputs, 1, size(inputs)).all(t, t.stored) ? [] : ["EXT-DYNAMIC"]'
- { ops: [RFFT2D], grants: false, demands: { extension: '"EXT-FFT"' } }
- { ops: [WHILE], grants: false, demands: { extension: '"EXT-CONTROLFLOW"' } }
- { ops: [READ_VARIABLE, ASSIGN_VARIABLE], grants: false, demands: { extension: '"EXT-VARIABLE"' } }

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  grants: false
  demands:
    level: >-
      max([filter.dim(1) * options.dilation_h_factor, filter.dim(2) * options.dilation_w_factor,
      options.stride_h, options.stride_w]) <= 8192 ? "8K" : "none"
- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  grants: false
  demands:
    level: 'max([options.filter_height, options.filter_width, options.stride_h, options.stride_w]) <= 8192 ? "8K" : "none"'
- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  grants: false
  demands:
    level: '[1, 2].all(i, output.dim(i) / input.dim(i) <= 256) ? "8K" : "none"'
- ops: [CONCATENATION, PACK, "custom:*"]
  grants: false
  demands:
    level: 'size(inputs) <= 64 && size(outputs) <= 64 ? "8K" : "none"'

# Each strided axis is split in two on the way.
- ops: [STRIDED_SLICE]
  grants: false
  demands:
    level: 'strides.stored && input.rank + size(strides.values.filter(s, s > 1)) > 6 ? "none" : "8K"'
