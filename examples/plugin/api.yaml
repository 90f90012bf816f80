# yaml-language-server: $schema=../../rules/schema/api.schema.json
# The NPU's own API. Every mapping is checked against it.
types:
  U32: { code: 0, scalar: uint32 }
  F32: { code: 1, scalar: float32 }
  TENSOR_U32: { code: 2, tensor: uint32 }
  TENSOR_I32: { code: 3, tensor: int32 }
  TENSOR_F32: { code: 4, tensor: float32 }
  TENSOR_I8: { code: 5, tensor: int8 }
  TENSOR_I4: { code: 6, tensor: int4 }

conversions:
  default:
    - { when: tensor.type == FLOAT32, as: TENSOR_F32 }
    - { when: tensor.type == INT32, as: TENSOR_I32 }
    - { when: tensor.type == INT8, as: TENSOR_I8 }
    - { when: tensor.type == INT4, as: TENSOR_I4 }

operations:
  Add: { code: 0, inputs: { lhs: tensor, rhs: tensor } }
  Multiply: { code: 1, like: Add }
  Reshape: { code: 2, inputs: { input: tensor } }
  Clamp: { code: 3, like: Reshape, parameters: { min: F32, max: F32? } }
  Lookup: { code: 4, like: Reshape, parameters: { table: TENSOR_I8 } }
  Dense: { code: 5, inputs: { input: tensor, weights: tensor, bias: tensor } }
  Conv: { code: 6, like: Dense, parameters: { stride: TENSOR_U32, pads: TENSOR_U32, groups: U32 } }
  RmsNorm: { code: 7, inputs: { input: tensor, gamma: tensor }, parameters: { epsilon: F32 } }

hooks:
  channelsLast:
    parameters: { weights: Tensor }
    says: The weights with their first dimension moved to the end.

templates:
  # The NPU has no fused activations, so x may be a temporary that one has yet to be applied to.
  activate:
    parameters: { x: Tensor }
    emit:
      - op: Clamp
        inputs: [x]
        parameters:
          min: 0.0
          max: { F32: 6.0, when: options.fused_activation_function == RELU6 }
  # Its filters are HWIO. Scales for each output channel follow the transpose.
  convolve:
    parameters: { x: Tensor, margins: list<int> }
    let: { stride: "[options.stride_h, options.stride_w]", groups: x.dim(3) / filter.dim(3) }
    cases:
      - when: options.fused_activation_function == NONE
        op: Conv
        inputs: &operands
          - x
          - { hook: channelsLast, with: { weights: filter }, like: filter, perm: "[1, 2, 3, 0]" }
          - bias
        parameters: &geometry { stride: stride, pads: margins, groups: groups }
      - emit:
          - { op: Conv, inputs: *operands, parameters: *geometry, outputs: [{ temp: linear, like: output }] }
          - { use: activate, with: { x: linear } }
