# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [FULLY_CONNECTED]
  source: [builder, signature]
  maxVersion: "since24 ? 17 : 14"
  let:
    quantizedWeights: filter.constant && filter.quantization != UNQUANTIZED
  require:
    weights-format:
      check: options.weights_format == DEFAULT
      says: The weights are not shuffled.
      fix: Convert the model again with a current converter.
    runtime-inputs:
      check: "!input.constant && runtimeInputs <= 2"
      says: The input is not a constant, and the weights or the bias is.
      fix: Store the bias as a constant in float, or add it in an ADD of its own.
    keep-dims:
      when: options.keep_num_dims
      check: input.rank == output.rank
      says: With keep_num_dims, the output has the input's rank.
      fix: Export the model again.
    weights-type:
      when: size(filter.scales) > 0
      check: filter.type in [INT8, INT4, INT2]
      says: Quantized weights are signed, and have 8, 4 or 2 bits.
      fix: Quantize to int8.
    computed-bias:
      effect: aborts-setup
      check: "!(filter.constant && runtimeInputs == 2)"
      says: With constant weights, the bias is a constant too.
      fix: Add the bias in an ADD of its own.
    computed-scales:
      effect: aborts-setup
      check: filter.constant || oneScale(filter)
      says: Computed weights have at most one scale.
      fix: Store the weights as a constant.
    block-type:
      effect: aborts-setup
      when: filter.quantization == PER_BLOCK
      check: filter.type == INT4
      says: Weights that are quantized in blocks have 4 bits.
      fix: Quantize with one scale for each output.
    quantized-shape:
      effect: aborts-setup
      when: quantizedWeights && keepsRows && rows > 8 && batch(input) == 1
      check: keepsLayout
      says: >-
        With quantized weights, the output has the input's leading dimensions. Where the op flattens them, set-up aborts,
        or on some GPUs the numbers are wrong.
      fix: Keep the dimensions (keep_num_dims), and flatten in a RESHAPE of its own.
    quantized-rows:
      effect: wrong-results
      needs: [quantized-shape]
      when: quantizedWeights && keepsRows
      check: keepsLayout
      says: With quantized weights, the output has the input's leading dimensions, since the GPU does not reshape it.
      fix: Keep the dimensions (keep_num_dims), and flatten in a RESHAPE of its own.
    flatten:
      effect: wrong-results
      check: keepsRows
      says: The input has at least 2 dimensions, and the last is as long as a row of the weights.
      fix: Put a RESHAPE to [batch, features] before the op.
    lost-bias:
      effect: wrong-results
      when: "!filter.constant && bias.present"
      check: bias.stored && bias.type == FLOAT32 && bias.floats.all(x, x == 0.0)
      says: >-
        With computed weights there is no bias, since the GPU leaves it out. Weights behind a DEQUANTIZE of int8 count as
        computed.
      fix: Use dynamic-range quantization in place of weight-only, or add the bias in an ADD of its own.
  examples:
    - { input: "FLOAT32[1,8]", filter: "const INT8[4,8] q(0.5, 0)", output: "FLOAT32[1,4]", expect: supported }
    - { input: "FLOAT32[1,8]", filter: "const FLOAT32[8,8]", options: { weights_format: SHUFFLED4x16INT8 }, expect: unsupported, rule: weights-format }
    - { input: "FLOAT32[1,8]", filter: "FLOAT32[8,8]", bias: "FLOAT32[8]", expect: unsupported, rule: runtime-inputs }
    - { input: "FLOAT32[1,2,8]", filter: "const FLOAT32[8,8]", output: "FLOAT32[2,8]", options: { keep_num_dims: true }, expect: unsupported, rule: keep-dims }
    - { input: "UINT8[1,8] q(0.5, 0)", filter: "const UINT8[8,8] q(0.5, 0)", expect: unsupported, rule: weights-type }
    - { input: "FLOAT32[1,8]", filter: "const FLOAT32[8,8]", bias: "FLOAT32[8]", expect: supported, rule: computed-bias }
    - { input: "FLOAT32[1,2]", filter: "INT8[2,2] q([1, 2], [0, 0], 0)", expect: supported, rule: computed-scales }
    - { input: "FLOAT32[1,16,8]", filter: "const INT8[4,8] q(0.5, 0)", output: "FLOAT32[16,4]", expect: supported, rule: quantized-shape }
    - { input: "FLOAT32[2,8,8]", filter: "const INT8[4,8] q(0.5, 0)", output: "FLOAT32[16,4]", expect: supported, rule: quantized-rows }
    - { input: "FLOAT32[1,2,8]", filter: "const INT8[4,8] q(0.5, 0)", output: "FLOAT32[2,4]", expect: supported, rule: quantized-rows }
    - { input: "FLOAT32[1,2,2,2]", filter: "const FLOAT32[4,8]", output: "FLOAT32[1,4]", expect: supported, rule: flatten }
    - { input: "FLOAT32[1,2]", filter: "FLOAT32[2,2]", bias: "const FLOAT32[2] = [1, 2]", expect: supported, rule: lost-bias }

- ops: [BATCH_MATMUL]
  source: builder
  let:
    pairsUp: (rhs.constant && rhs.rank == 2) || (matrices(lhs) == matrices(rhs) && matrices(lhs) == matrices(output))
  require:
    computed-lhs:
      check: "!lhs.constant"
      says: The first input is not a constant.
      fix: Transpose the product, so that the constant comes second.
    constant-type:
      when: rhs.constant
      check: readableAsFloat(rhs)
      says: A constant second input is float or 8-bit.
      fix: Quantize the weights to 8 bits.
    constant-scale:
      effect: aborts-setup
      when: rhs.constant
      check: "!plainInteger(rhs)"
      says: A constant of integers has a scale.
      fix: Store the constant as float.
    batches:
      when: since24
      check: pairsUp
      says: Both inputs hold as many matrices as the output, unless the second is one constant matrix.
      fix: Repeat the shared input for each batch, or fold the batches into the rows of the other.
    unchecked-batches:
      effect: wrong-results
      when: "!since24"
      check: pairsUp
      says: Both inputs hold as many matrices as the output, unless the second is one constant matrix.
      fix: Repeat the shared input for each batch, or fold the batches into the rows of the other.
    distinct-inputs:
      effect: aborts-setup
      check: lhs != rhs || batch(lhs) > 1
      says: The inputs are two tensors.
      fix: Transpose one input in a TRANSPOSE of its own, in place of adj_x or adj_y.
  examples:
    - { lhs: "FLOAT32[2,4,4]", rhs: "FLOAT32[2,4,4]", expect: supported }
    - { lhs: "const FLOAT32[2,4,4]", rhs: "FLOAT32[2,4,4]", expect: unsupported, rule: computed-lhs }
    - { lhs: "FLOAT32[2,4,4]", rhs: "const INT8[2,4,4]", expect: supported, rule: constant-scale }
    - { lhs: "FLOAT32[2,4,4]", rhs: "FLOAT32[1,4,4]", expect: unsupported, rule: batches }
    - { lhs: "FLOAT32[2,4,4]", rhs: "FLOAT32[1,4,4]", target: { litert: "2.3.0" }, expect: supported, rule: unchecked-batches }

- ops: [EMBEDDING_LOOKUP]
  source: [builder, signature]
  require:
    indices:
      check: indices.rank == 1
      says: The indices have one dimension.
      fix: Flatten the indices and reshape the result.
    table:
      check: >-
        table.type == FLOAT32 ? table.constant && table.stored
        : table.type in [INT8, INT4, INT2] && table.quantization != UNQUANTIZED
          && (table.rank == 2 || table.rank == 4 && table.dim(1) == 1 && table.dim(2) == 1)
      says: The table is a float32 constant, or a matrix that is quantized to 8, 4 or 2 bits.
      fix: Store the table as a constant matrix.
    table-rank:
      effect: aborts-setup
      check: table.rank == 2 && table.constant
      says: The table is a constant matrix.
      fix: Flatten each row of the table, and reshape the result.
    row-scales:
      effect: wrong-results
      when: size(table.scales) > 0
      check: size(table.scales) == table.dim(0) && max(table.zeroPoints) == 0 && min(table.zeroPoints) == 0
      says: A quantized table has a scale for each row, and zero points of 0.
      fix: Quantize the table symmetrically, per channel.
  examples:
    - { indices: "INT32[4]", table: "const FLOAT32[10,8]", output: "FLOAT32[4,8]", expect: supported }
    - { indices: "INT32[1,4]", table: "const FLOAT32[10,8]", output: "FLOAT32[4,8]", expect: unsupported, rule: indices }
    - { indices: "INT32[4]", table: "FLOAT32[10,8]", output: "FLOAT32[4,8]", expect: unsupported, rule: table }
    - { indices: "INT32[4]", table: "const FLOAT32[10,2,4]", output: "FLOAT32[4,2,4]", expect: supported, rule: table-rank }
    - { indices: "INT32[4]", table: "const INT8[10,8] q(0.5, 0)", output: "FLOAT32[4,8]", expect: supported, rule: row-scales }

# The full kernel has variable tensors, so no model with one loads.
- ops: [LSTM]
  source: [builder, signature]
  maxVersion: 4
  require:
    basic-kernel:
      check: >-
        options.kernel_type == BASIC && runtimeInputs == 3 && options.fused_activation_function == TANH
        && options.cell_clip == 0.0 && options.proj_clip == 0.0 && outputs[3].dim(-1) % 4 == 0
      says: The kernel is the basic one, with constant weights, TANH and no clipping.
      fix: Export the cell as FULLY_CONNECTED and elementwise ops.
    basic-results:
      effect: wrong-results
      needs: [basic-kernel]
      check: "false"
      says: The model has no LSTM op. The GPU takes the basic kernel, and computes other numbers than the CPU.
      fix: Export the cell as FULLY_CONNECTED and elementwise ops.
  examples:
    - { input: "FLOAT32[1,8]", expect: unsupported, rule: basic-kernel }
    - inputs: ["FLOAT32[2,6]", "FLOAT32[2,3]", "const FLOAT32[12,9]", "const FLOAT32[12]", "FLOAT32[2,3]"]
      outputs: ["FLOAT32[2,3]", "FLOAT32[2,3]", "FLOAT32[2,9]", "FLOAT32[2,12]"]
      options: { kernel_type: BASIC, fused_activation_function: TANH }
      expect: supported
      rule: basic-results
