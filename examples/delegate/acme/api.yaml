# yaml-language-server: $schema=../../../rules/schema/api.schema.json
types:
  VECTOR: { code: 0, tensor: float32 }
conversions:
  default:
    - { when: tensor.type == FLOAT32, as: VECTOR }
operations:
  ADD: { code: 0, inputs: { lhs: VECTOR, rhs: VECTOR } }
  MUL: { code: 1, like: ADD }
  RELU: { code: 2, inputs: { input: VECTOR } }
  TANH: { code: 3, like: RELU }
