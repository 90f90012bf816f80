# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [FULLY_CONNECTED]
  when: checked
  source: signature
  require:
    weights-format:
      check: options.weights_format == DEFAULT
      says: The weights are not shuffled.
      advice: plain-weights
    runtime-inputs:
      check: "!fixed(input) && runtimeInputs <= 2"
      says: The input is not a constant, and the weights or the bias is.
      advice: stored-weights
    keep-dims:
      when: options.keep_num_dims
      check: input.rank == output.rank
      says: With keep_num_dims, the output has the input's rank.
      advice: malformed
  examples:
    - input: "FLOAT32[1,2,8]"
      filter: "const FLOAT32[4,8]"
      output: "FLOAT32[2,4]"
      options: { keep_num_dims: true }
      expect: unsupported
      rule: keep-dims

- ops: [FULLY_CONNECTED]
  when: delegate
  source: builder
  maxVersion: 9
  require:
    flatten:
      effect: aborts-setup
      when: filter.constant
      check: filter.rank == 2 && channels(input) == filter.dim(1)
      says: The input has at least 2 dimensions, and the last is as long as a row of the weights.
      fix: Put a RESHAPE to [batch, features] before the op.
  examples:
    - { input: "FLOAT32[1,8]", filter: "const FLOAT32[4,8]", output: "FLOAT32[1,4]", expect: supported }
    - input: "FLOAT32[1,2,2,2]"
      filter: "const FLOAT32[4,8]"
      output: "FLOAT32[1,4]"
      expect: supported
      rule: flatten
    - input: "FLOAT32[1,8]"
      filter: "const INT8[4,8] q([0.5, 0.5, 0.5, 0.5], [0, 0, 0, 0], 0)"
      output: "FLOAT32[1,4]"
      version: 12
      expect: unsupported
      rule: version

- { ops: [BATCH_MATMUL], when: analyzer, source: analyzer }

- ops: [BATCH_MATMUL]
  when: delegate
  source: builder
  require:
    constant-matrix:
      effect: aborts-setup
      when: rhs.constant
      check: rhs.rank == 2 && readable(rhs)
      says: A constant second input is a 2-D float or 8-bit matrix.
      fix: Drop the constant's batch dimensions, or use FULLY_CONNECTED.
    adjoint:
      effect: wrong-results
      check: "!options.adj_x && !options.adj_y"
      says: Neither adj_x nor adj_y is set, since the delegate ignores them.
      fix: Transpose the input with a TRANSPOSE of its own.
  examples:
    - { lhs: "FLOAT32[2,4,4]", rhs: "FLOAT32[2,4,4]", expect: supported }
    - { lhs: "FLOAT32[2,4,4]", rhs: "const FLOAT32[2,4,4]", expect: supported, rule: constant-matrix }

- ops: [LSTM]
  when: checked
  source: signature
  let:
    basic: options.kernel_type == BASIC
  require:
    operands:
      check: "basic ? runtimeInputs == 3 && constantInputs == 2 : size(inputs) in [20, 24]"
      says: The full kernel has 20 or 24 inputs, and the basic kernel has constant weights and bias.
      advice: plain-lstm
    activation:
      check: options.fused_activation_function == TANH
      says: The activation is TANH.
      advice: plain-lstm
    clip:
      when: basic
      check: options.cell_clip == 0.0 && options.proj_clip == 0.0
      says: The basic kernel does not clip.
      advice: plain-lstm

- ops: [LSTM]
  when: delegate
  source: [builder, lstm]
  maxVersion: 4
  require:
    depth:
      source: signature
      when: options.kernel_type == BASIC && outputs[3].rank > 0
      check: outputs[3].dim(-1) % 4 == 0
      says: The depth of the basic kernel's gates is a multiple of 4.
      advice: plain-lstm
    # A batch above 1 is an error. With a batch of 1, a later pass throws on the additions that the parser made.
    full-kernel:
      effect: aborts-setup
      check: options.kernel_type == BASIC
      says: The kernel is the basic one. The delegate claims the full kernel and then fails to build it.
      fix: Export the cell as FULLY_CONNECTED and elementwise ops.
