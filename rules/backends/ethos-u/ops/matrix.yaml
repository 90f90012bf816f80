# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [FULLY_CONNECTED]
  when: regor
  source: checks
  require:
    weight-shape:
      check: filter.rank >= 2 && filter.elements == filter.dim(0) * filter.dim(-1)
      says: The weights are a matrix, apart from inner dimensions of 1.
      advice: malformed

- ops: [BATCH_MATMUL]
  when: regor
  source: [u55, u85]
  examples:
    - lhs: "INT8[1,4,8] q(0.5, 0)"
      rhs: "INT8[1,8,4] q(0.5, 0)"
      output: "INT8[1,4,4] q(0.5, 0)"
      expect: supported
    - lhs: "INT16[1,4,8] q(0.5, 0)"
      rhs: "INT16[1,8,4] q(0.5, 0)"
      output: "INT16[1,4,4] q(0.5, 0)"
      expect: unsupported
      rule: matmul-type
    - lhs: "INT16[1,4,8] q(0.5, 0)"
      rhs: "INT16[1,8,4] q(0.5, 0)"
      output: "INT16[1,4,4] q(0.5, 0)"
      target: { npu: u85 }
      expect: supported

- ops: [FULLY_CONNECTED, BATCH_MATMUL]
  when: regor && u55
  source: u55
  let:
    computed: { FULLY_CONNECTED: "!filter.stored", BATCH_MATMUL: "true" }
    depth: { FULLY_CONNECTED: input.dim(-1), BATCH_MATMUL: "input.dim(options.adj_x ? -2 : -1)" }
  require:
    matmul-type:
      when: computed
      check: input.type == INT8
      says: A BATCH_MATMUL, or a FULLY_CONNECTED whose weights are computed, has an int8 input.
      advice: int8
    matmul-size:
      when: computed
      check: depth <= 65536 && output.dim(-1) <= 65536
      says: Such a product sums over at most 65,536 elements, and its output is at most as deep.
      advice: too-large

- ops: [UNIDIRECTIONAL_SEQUENCE_LSTM]
  when: regor
  source: checks
  require:
    all-gates:
      check: slice(inputs, 1, 9).all(t, t.present)
      says: All four gates have their weights, so the input gate is not coupled to the forget gate.
      advice: plain-lstm
    weights:
      needs: [all-gates]
      check: quantized(input_to_input)
      says: The weights are quantized.
      advice: int8
    no-peephole:
      check: "!cell_to_input.present && !cell_to_forget.present && !cell_to_output.present"
      says: There are no peephole weights.
      advice: plain-lstm
    no-projection:
      check: "!projection.present && !projection_bias.present"
      says: There is no projection.
      fix: Project with a FULLY_CONNECTED after the LSTM.
    no-normalization:
      check: "!input_norm.present && !forget_norm.present && !cell_norm.present && !output_norm.present"
      says: The gates have no layer normalization.
      advice: plain-lstm
