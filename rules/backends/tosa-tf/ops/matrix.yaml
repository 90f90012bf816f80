# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MatMul]
  source: legalize
  require:
    fixed-result:
      check: fixedShape(output) || a.signature[0] < 0 || b.signature[1] < 0
      says: An unknown dimension of the result does not come from a transposed operand.
      fix: Transpose with tf.transpose first.
    not-transposed:
      effect: wrong-results
      check: "!options.transpose_a && !options.transpose_b"
      says: No operand is transposed, since the lowering ignores that.
      fix: Transpose with tf.transpose first.
  map: { emit: [tosa.reshape, tosa.reshape, tosa.matmul, tosa.reshape] }
  examples:
    - { a: "FLOAT32[4,4]", b: "const FLOAT32[4,4]", expect: supported }
    - { a: "FLOAT32[4,4]", b: "FLOAT32[4,4]", options: { transpose_b: true }, expect: supported, rule: not-transposed }
    - a: "FLOAT32[4,-1]"
      b: "FLOAT32[4,4]"
      output: "FLOAT32[-1,4]"
      options: { transpose_a: true }
      expect: unsupported
      rule: fixed-result

# Above rank 3, both operands are reshaped to the batch size of the first.
- ops: [BatchMatMul, BatchMatMulV2]
  source: legalize
  let:
    batch: slice(x.signature, 0, x.rank - 2)
    columns: product(batch) * y.dim(-1)
  require:
    equal-ranks:
      check: x.rank == y.rank
      says: The operands have one rank.
      fix: Reshape the input to rank 2 and use a plain product. Keras's Dense writes this op for an input of rank 3 or more.
    equal-batches:
      needs: [equal-ranks]
      when: x.rank > 3 && fixedShape(x)
      check: >-
        fixedShape(output) && (!fixedShape(y) || (y.elements == columns * x.dim(-1) && output.elements == columns * x.dim(-2)))
      says: Above rank 3, the operands have the same batch dimensions, and only a square one is transposed.
      fix: Broadcast with tf.broadcast_to, and transpose with tf.transpose first.
    fixed-batch:
      needs: [equal-ranks]
      when: x.rank > 3 && !fixedShape(x)
      check: multipliable(batch) && !fixedShape(y)
      says: Above rank 3, the first operand's shape is fixed.
      fix: Export the model with a fixed batch size, or reshape the operands to rank 3.
    fixed-result:
      when: x.rank == 2 && y.rank == 2
      check: fixedShape(output) || x.signature[0] < 0 || y.signature[1] < 0
      says: An unknown dimension of the result does not come from a transposed operand.
      fix: Transpose with tf.transpose first.
    not-transposed:
      effect: wrong-results
      check: "!options.adj_x && !options.adj_y"
      says: No operand is transposed, since the lowering ignores that.
      fix: Transpose with tf.transpose first.
  map: [{ op: tosa.matmul, when: x.rank == 3 }, { emit: [tosa.reshape, tosa.reshape, tosa.matmul, tosa.reshape] }]

- ops: [BatchMatMulV2]
  examples:
    - { x: "FLOAT32[2,2,4,4]", y: "FLOAT32[2,2,4,4]", expect: supported }
    - { x: "FLOAT32[2,4,4]", y: "FLOAT32[2,4,4]", options: { adj_y: true }, expect: supported, rule: not-transposed }
    - { x: "FLOAT32[2,4,4]", y: "const FLOAT32[4,4]", expect: unsupported, rule: equal-ranks }
    - { x: "FLOAT32[2,3,4,4]", y: "FLOAT32[1,3,4,4]", expect: unsupported, rule: equal-batches }
    - { x: "FLOAT32[-1,2,4,4]", y: "FLOAT32[-1,2,4,4]", expect: unsupported, rule: fixed-batch }
    - { x: "FLOAT32[4,-1]", y: "FLOAT32[4,4]", options: { adj_x: true }, expect: unsupported, rule: fixed-result }

- ops: [BatchMatMul]
  source: legalize
  require:
    fixed-shapes:
      check: fixedShape(x) && fixedShape(y)
      says: The operands' shapes are fixed.
      fix: Export the model again with TensorFlow 2, which writes BatchMatMulV2.
  examples:
    - { x: "FLOAT32[2,4,4]", y: "FLOAT32[2,4,4]", expect: supported }
    - { x: "FLOAT32[-1,4,4]", y: "FLOAT32[2,4,4]", expect: unsupported, rule: fixed-shapes }
