# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [FULLY_CONNECTED]
  source: legalize
  require:
    fixed-rows:
      when: legacy && input.rank != 2
      check: fixed(input)
      says: An input that is not a matrix has no resizable dimension.
      fix: Export the model with a fixed batch size, or reshape the input to a matrix first.
    row-length:
      when: legacy && input.rank == 2
      check: input.dim(1) == filter.dim(1)
      says: The rows of a matrix input are as long as the filter's.
      advice: none
    resizable-output:
      check: resizable(output) <= 1
      says: The output has at most one resizable dimension.
      fix: Export the model with a fixed batch size or sequence length.
    fixed-filter:
      when: "legacy ? !bias.present : !fixed(input)"
      check: filter.signature[0] >= 0
      says: The number of units is not resizable.
      advice: stored-weights
  map:
    - when: legacy
      emit:
        - { use: weights }
        - { op: tosa.reshape, when: input.rank != 2 }
        - tosa.fully_connected
        - { op: tosa.reshape, when: output.rank != 2 }
        - { use: accumulated }
    - emit: [{ use: weights }, tosa.reshape, tosa.conv2d, tosa.reshape, { use: accumulated }]
  examples:
    - { input: "FLOAT32[-1,2,4]", filter: "const FLOAT32[3,4]", output: "FLOAT32[-1,3]", expect: supported }
    - input: "FLOAT32[-1,2,4]"
      filter: "const FLOAT32[3,4]"
      output: "FLOAT32[-1,3]"
      target: { version: "2.17.0" }
      expect: unsupported
      rule: fixed-rows

# Both operands are reshaped to rank 3 with the left one's batch size. Only the current converter broadcasts first,
# and only an operand of lower rank.
- ops: [BATCH_MATMUL]
  source: legalize
  let:
    leftBatch: product(slice(lhs.shape, 0, lhs.rank - 2))
    rightBatch: product(slice(rhs.shape, 0, rhs.rank - 2))
    fullBatch: product(slice(output.shape, 0, output.rank - 2))
    broadcasts: "!legacy && lhs.rank != rhs.rank"
    aligned: >-
      broadcasts ? (lhs.rank > rhs.rank ? leftBatch : rightBatch) == fullBatch : leftBatch == rightBatch
  types:
    - { lhs: [FLOAT32, FLOAT16, BFLOAT16], rhs: [FLOAT32, FLOAT16, BFLOAT16] }
    - { lhs: [INT8, UINT8], rhs: [INT8, UINT8], when: quantized(lhs) && quantized(rhs) && quantized(output) }
    - { lhs: INT16, rhs: INT16, when: quantized(lhs) && quantized(rhs) && quantized(output) }
    - { lhs: [INT8, UINT8], rhs: [INT8, UINT8], when: legacy && !quantized(lhs) && !quantized(rhs) && !quantized(output) }
  require:
    equal-ranks:
      when: legacy && lhs.rank == 3
      check: rhs.rank == 3
      says: If the left operand has rank 3, so has the right one.
      fix: Reshape the right operand, or use tosa-converter-for-tflite.
    batch:
      when: "!(legacy && lhs.rank == 3)"
      check: >-
        aligned || (lhs.rank == 3 ? rightBatch == 1
        : (rhs.stored && floating(rhs)) || (!(legacy && rhs.stored) && !(fixed(lhs) && fixed(rhs))))
      says: The operands have the same batch size.
      fix: Broadcast the smaller operand with BROADCAST_TO, or use FULLY_CONNECTED for constant weights.
    unchecked-batch:
      effect: wrong-results
      needs: [batch]
      check: aligned
      says: The operands have the same batch size, since the lowering reshapes where it should broadcast.
      advice: none
    resizable-broadcast:
      when: broadcasts
      check: inputs.all(t, slice(t.signature, 0, t.rank - 2).all(d, d >= 0))
      says: Operands of different ranks have no resizable batch dimension.
      fix: Use FULLY_CONNECTED for constant weights, or export the model with a fixed batch size.
    resizable-batch:
      when: lhs.rank != 3 && rhs.stored && floating(rhs)
      check: slice(lhs.signature, 0, lhs.rank - 2).all(d, d >= 0)
      says: With constant float weights, the left operand has rank 3 or no resizable batch dimension.
      fix: Use FULLY_CONNECTED.
    resizable-operands:
      when: lhs.rank != 3
      check: inputs.all(t, resizable(t) <= 1)
      says: Unless it has rank 3, an operand has at most one resizable dimension.
      advice: fixed-shapes
  map:
    emit:
      - when: broadcasts && leftBatch != rightBatch
        emit: [{ op: tosa.cast, when: quantized(lhs) }, tosa.add]
      - { op: tosa.reshape, when: lhs.rank != 3 || broadcasts }
      - { op: tosa.transpose, when: options.adj_x }
      - { op: tosa.transpose, when: options.adj_y && !flat(rhs) }
      - tosa.matmul
      - { op: tosa.reshape, when: output.rank != 3 }
      - { op: tosa.rescale, when: quantized(output) }
  examples:
    - { lhs: "FLOAT32[2,3,4]", rhs: "FLOAT32[2,4,5]", output: "FLOAT32[2,3,5]", expect: supported }
    - lhs: "FLOAT32[2,3,4]"
      rhs: "const INT8[2,4,5] q(0.5, 0)"
      output: "FLOAT32[2,3,5]"
      expect: unsupported
      rule: types
