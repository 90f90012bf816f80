# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, SUB]
  source: [add, add_common, sub, sub_common]
  register: { ADD: AddAdd, SUB: AddSub }
  types:
    - { output: [FLOAT32, INT32, INT8, INT16] }
  require:
    plain-int32:
      when: output.type == INT32
      check: "!affine(lhs) && !affine(rhs) && (node.op == ADD || !affine(output))"
      says: int32 operands are not quantized.
      advice: none
    scales:
      when: output.type in signed
      let: { headroom: "output.type == INT8 ? 1048576.0 : 32768.0" }
      check: scaleOf(lhs) > 0.0 && scaleOf(rhs) > 0.0 && sumFits(max(scaleOf(lhs), scaleOf(rhs)), output, headroom)
      says: All operands are quantized, and no input scale reaches 2^19 (int16, 2^14) times the output scale.
      fix: Quantize the model with a representative data set, or use int32 for plain integers.
  examples:
    - { lhs: "INT8[1,8] q(0.5, 0)", rhs: "INT8[8] q(0.25, 3)", expect: supported }
    - { lhs: "UINT8[1,8] q(0.5, 128)", rhs: "UINT8[1,8] q(0.5, 128)", expect: unsupported, rule: types }
    - { lhs: "INT16[4]", rhs: "INT16[4]", expect: unsupported, rule: scales }

- ops: [ADD]
  source: add
  require:
    zero-points:
      when: output.type == INT8 && lhs.shape == rhs.shape
      check: zeroFitsInt8(lhs) && zeroFitsInt8(rhs)
      effect: aborts-setup
      says: The zero points of int8 inputs fit in int8. A build with assertions aborts otherwise.
      advice: malformed
    int32-activation:
      when: output.type == INT32
      check: "!(options.fused_activation_function in [RELU, RELU6, RELU_N1_TO_1])"
      effect: wrong-results
      says: An int32 sum has no fused clamp. The kernel skips it.
      advice: fused-activation

- ops: [SUB]
  source: sub
  require:
    symmetric-int16:
      when: output.type == INT16 && !broadcasts(lhs, rhs)
      check: zeroOf(lhs) == 0 && zeroOf(rhs) == 0
      effect: aborts-setup
      says: int16 inputs have a zero point of 0. A build with assertions aborts otherwise.
      advice: symmetric

- ops: [MUL]
  source: [mul, mul_common]
  register: { MUL: AddMul }
  types:
    - { inputs: FLOAT32 }
    - { inputs: INT8 }
    - { inputs: INT16 }
    - { inputs: INT32 }
  require:
    symmetric-int16:
      when: lhs.type == INT16
      check: operands.all(t, zeroOf(t) == 0)
      says: int16 operands have a zero point of 0.
      advice: symmetric
  examples:
    - { lhs: "INT32[4]", rhs: "INT32[]", expect: supported }
    - { lhs: "INT16[4] q(0.5, 1)", rhs: "INT16[4] q(0.5, 0)", expect: unsupported, rule: symmetric-int16 }

- ops: [DIV]
  source: div
  register: { DIV: AddDiv }
  types:
    - { inputs: FLOAT32, output: FLOAT32 }
    - { inputs: INT8, output: INT8 }
    - { inputs: INT32, output: INT32 }
  require:
    plain-int32:
      when: output.type == INT32
      check: "!affine(lhs) && !affine(rhs)"
      says: int32 inputs are not quantized.
      advice: none
    divisor:
      when: rhs.stored && rhs.type == INT32 && output.elements > 0
      check: "!(0 in rhs.values)"
      says: A constant int32 divisor holds no zero.
      fix: Take the zero out of the divisor.
    quantized-divisor:
      when: rhs.stored && rhs.type == INT8
      check: "!(zeroOf(rhs) in rhs.values)"
      effect: wrong-results
      says: A constant int8 divisor holds no zero. Only an assertion checks this.
      advice: keep-float
  examples:
    - { lhs: "INT32[2]", rhs: "const INT32[2] = [1, 2]", expect: supported }
    - { lhs: "INT32[2]", rhs: "const INT32[2] = [1, 0]", expect: unsupported, rule: divisor }

- ops: [FLOOR_DIV, FLOOR_MOD]
  source: [floor_div, floor_mod]
  register: { FLOOR_DIV: AddFloorDiv, FLOOR_MOD: AddFloorMod }
  require:
    types:
      types: [{ inputs: FLOAT32, output: FLOAT32 }]
      fix: Cast the operands to float32, or fix the input's shape so that the converter folds the index arithmetic.
  examples:
    - { lhs: "FLOAT32[4]", rhs: "FLOAT32[4]", expect: supported }
    - { lhs: "INT32[4]", rhs: "INT32[4]", expect: unsupported, rule: types }

- ops: [FLOOR_DIV]
  source: floor_div
  require:
    divisor:
      when: rhs.stored && rhs.type == FLOAT32
      check: rhs.floats.all(x, x != 0.0)
      says: A constant divisor holds no zero.
      fix: Take the zero out of the divisor.

- ops: [SQUARED_DIFFERENCE]
  source: squared_difference
  register: { SQUARED_DIFFERENCE: AddSquaredDifference }
  types:
    - { inputs: FLOAT32, output: [FLOAT32, INT32, INT8, INT16] }
    - { inputs: INT32, output: [FLOAT32, INT32, INT8, INT16] }
    - { inputs: INT8, output: [FLOAT32, INT32, INT8, INT16] }
    - { inputs: INT16, output: [FLOAT32, INT32, INT8, INT16] }
  require:
    scales:
      when: lhs.type in signed
      check: scaleOf(lhs) > 0.0 && scaleOf(rhs) > 0.0
      says: 8-bit and 16-bit inputs are quantized.
      advice: standard-quantization
    zero-points:
      when: lhs.type in signed
      check: "operands.all(t, lhs.type == INT8 ? zeroFitsInt8(t) : zeroOf(t) == 0)"
      says: Zero points fit in int8, and are 0 for int16.
      advice: symmetric

- ops: [MAXIMUM, MINIMUM]
  source: maximum_minimum
  register: { MAXIMUM: AddMaximum, MINIMUM: AddMinimum }
  types:
    - { output: [FLOAT32, INT8, INT16, INT32, INT64] }

- ops: [ADD, SUB, MUL, DIV, MAXIMUM, MINIMUM]
  source: reference_ops
  require:
    output-shape:
      when: lhs.shape == rhs.shape || node.op in [MUL, DIV] && !broadcasts(lhs, rhs)
      check: output.elements == lhs.elements
      says: Where nothing is broadcast, the output has as many elements as each input.
      advice: fixed-shapes

- ops: [FLOOR_DIV, FLOOR_MOD, SQUARED_DIFFERENCE, EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL,
    LOGICAL_AND, LOGICAL_OR]
  source: reference_ops
  require:
    output-shape:
      when: lhs.shape == rhs.shape && !(node.op == SQUARED_DIFFERENCE && output.type in signed)
      check: output.shape == lhs.shape
      effect: wrong-results
      says: Where nothing is broadcast, the output has the shape of the inputs. Only an assertion checks this.
      advice: fixed-shapes

- ops: [ADD, SUB, MUL, DIV, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD, SQUARED_DIFFERENCE, PRELU, EQUAL, NOT_EQUAL,
    GREATER, GREATER_EQUAL, LESS, LESS_EQUAL, LOGICAL_AND, LOGICAL_OR]
  source: reference_ops
  require:
    broadcast:
      check: inputs.all(t, stretchesTo(t, output))
      effect: wrong-results
      says: The inputs broadcast to the output's declared shape. Shapes are never recomputed, nor is this checked.
      advice: fixed-shapes

- ops: [ADD_N]
  source: add_n
  register: { ADD_N: AddAddN }
  types:
    - { inputs: FLOAT32, output: FLOAT32 }
    - { inputs: INT8, output: INT8 }
  require:
    operands: { check: size(inputs) >= 2 && size(outputs) == 1, says: The node has at least two inputs and one output., advice: malformed }
    same-shapes: { check: "inputs.all(t, t.shape == input.shape)", says: All inputs have one shape., advice: malformed }
    same-quantization:
      when: input.type == INT8
      check: inputs.all(t, sameQuantization(t, input))
      says: All inputs have one scale and zero point.
      fix: Write the sum as a chain of ADD ops.

- ops: [CUMSUM]
  source: cumsum
  register: { CUMSUM: AddCumSum }
  types:
    - { input: FLOAT32, axis: INT32, output: FLOAT32 }
    - { input: INT8, axis: INT32, output: INT8 }
  require:
    axis:
      check: axis.elements == 1 && input.rank >= 1 && (!axis.stored || isAxis(axis.values[0], input.rank))
      needs: [types]
      says: The axis is one dimension of the input.
      advice: malformed
    output-shape: { check: output.shape == input.shape, says: The output has the input's shape., advice: malformed }

- ops: [ADD_N, CUMSUM]
  source: [add_n, cumsum]
  require:
    scales:
      when: input.type == INT8
      check: scaleOf(input) > 0.0 && sumFits(scaleOf(input), output, 1048576.0)
      says: int8 operands are quantized, and the input scale is below 2^19 times the output scale.
      advice: standard-quantization
