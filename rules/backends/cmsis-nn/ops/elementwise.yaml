# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, MUL]
  source: [cmsis_add, cmsis_mul]
  kernels:
    quantized:
      when: lhs.type in signed && !broadcasts(lhs, rhs)
      use: optimized
      says: int8 or int16 inputs of one shape.
      fix: Quantize the model, and store a constant operand at full size.
  examples:
    - { lhs: "INT8[1,8] q(0.5, 0)", rhs: "INT8[8] q(0.5, 0)", expect: optimized }
    - { lhs: "INT8[2,8] q(0.5, 0)", rhs: "INT8[8] q(0.5, 0)", expect: reference }
    - { op: MUL, lhs: "INT32[8]", rhs: "INT32[8]", expect: reference }

- ops: [ADD]
  source: cmsis_add
  require:
    one-type: { check: "inputs.all(t, t.type == output.type)", says: All operands have one type., advice: malformed }
    symmetric-int16:
      when: lhs.type == INT16
      check: operands.all(t, zeroOf(t) == 0)
      says: int16 operands have a zero point of 0.
      advice: symmetric
  examples:
    - { lhs: "INT16[8] q(0.5, 1)", rhs: "INT16[8] q(0.5, 0)", expect: unsupported, rule: symmetric-int16 }
    - { lhs: "FLOAT32[8]", rhs: "INT32[8]", expect: unsupported, rule: one-type }

- ops: [MAXIMUM, MINIMUM]
  source: cmsis_maximum_minimum
  require:
    rank: { check: "operands.all(t, t.rank <= 4)", says: No operand has more than 4 dimensions., advice: rank }
    # The library does not compare the sizes, so that in int8 only the hazard `broadcast` is left.
    output-shape:
      when: output.type != INT8 && lhs.shape == rhs.shape
      check: output.elements == lhs.elements
      says: Where nothing is broadcast, the output has as many elements as each input.
      advice: fixed-shapes
  kernels:
    int8: { when: output.type == INT8, use: optimized, says: int8 operands. }
  examples:
    - { lhs: "INT8[2,8] q(0.5, 0)", rhs: "INT8[8] q(0.5, 0)", expect: optimized }
    - { lhs: "INT16[8] q(0.5, 0)", rhs: "INT16[8] q(0.5, 0)", expect: reference }
    - { lhs: "FLOAT32[1,1,1,1,8]", rhs: "FLOAT32[8]", expect: unsupported, rule: rank }
    - { lhs: "FLOAT32[8]", rhs: "FLOAT32[8]", output: "FLOAT32[-1]", expect: unsupported, rule: output-shape }

- ops: [SOFTMAX, AVERAGE_POOL_2D, MAX_POOL_2D]
  source: [cmsis_softmax, cmsis_pooling]
  kernels:
    quantized: { when: input.type in signed, use: optimized, says: An int8 or int16 input., fix: Quantize the model. }
  examples:
    - { input: "INT8[8] q(0.1, 0)", output: "INT8[8] q(0.00390625, -128)", options: { beta: 1 }, expect: optimized }
    - { input: "FLOAT32[8]", options: { beta: 1 }, expect: reference }

- ops: [PAD, PADV2, TRANSPOSE]
  source: [cmsis_pad, cmsis_transpose]
  require:
    library-rank:
      when: input.type == INT8
      check: input.rank <= 4 || node.op != TRANSPOSE && output.dim(0) == 1
      effect: wrong-results
      says: >-
        An int8 input has at most 4 dimensions. With a fifth, the kernel reports success and leaves output unwritten.
      advice: rank
  kernels:
    int8: { when: input.type == INT8, use: optimized, says: An int8 input. }
  examples:
    - { input: "INT8[2,2] q(0.5, 0)", paddings: "const INT32[2,2]", expect: optimized }
    - { input: "INT16[2,2] q(0.5, 0)", paddings: "const INT32[2,2]", expect: reference }
    - { input: "INT8[2,1,1,1,2] q(0.5, 0)", paddings: "const INT32[5,2]", expect: optimized, rule: library-rank }

- ops: [TRANSPOSE]
  source: library_transpose
  require:
    matrix-swap:
      needs: [constant-perm]
      when: input.type == INT8 && input.rank == 2 && min(input.shape) > 1
      check: perm.values != [0, 1]
      effect: wrong-results
      says: The two dimensions of an int8 matrix change places. The kernel swaps them whatever the permutation.
      fix: Remove the op, which does nothing.
  examples:
    - { input: "INT8[2,3] q(0.5, 0)", perm: "const INT32[2] = [0, 1]", expect: optimized, rule: matrix-swap }
