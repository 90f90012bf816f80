# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: ["custom:*"]
  grants: false
  source: input
  require:
    implementation:
      check: lifted
      says: The op becomes standard TOSA, since IREE has no code for a tosa.custom.
      fix: Replace the op with builtin ones, or move it out of the model.
  examples:
    - { input: "FLOAT32[4]", expect: unsupported, rule: implementation }

# IREE rewrites these layers as simpler TOSA ops, which then fail its own validation on 48-bit sums or resizable shapes.
- ops: [DEPTHWISE_CONV_2D]
  grants: false
  source: input
  require:
    pointwise:
      when: filter.dim(1) == 1 && filter.dim(2) == 1 && options.stride_h == 1 && options.stride_w == 1
      check: input.type != INT16 && fixed(input)
      says: With a 1x1 filter at stride 1, the input is not int16 and has no resizable dimension.
      fix: Use MUL and ADD.

- ops: [TRANSPOSE_CONV]
  grants: false
  source: input
  require:
    strided:
      when: options.stride_h > 1 || options.stride_w > 1
      check: input.type != INT16 && fixed(input)
      says: With a stride above 1, the input is not int16 and has no resizable dimension.
      fix: Quantize to int8 with a fixed batch size, or use a resize followed by CONV_2D.

- ops: [CONV_2D]
  grants: false
  source: input
  require:
    wide-groups:
      when: input.type == INT16
      check: input.dim(3) == filter.dim(3)
      says: An int16 convolution is not grouped.
      advice: ungrouped

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  grants: false
  source: input
  require:
    constant-bias:
      when: input.type == INT16 && bias.present
      check: bias.stored
      says: The bias of an int16 layer is constant.
      advice: stored-weights
    fixed-filter:
      check: fixed(filter)
      says: The filter has no resizable dimension.
      advice: stored-weights

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  grants: false
  source: input
  require:
    shrink:
      check: "[1, 2].all(i, input.dim(i) < 16 * output.dim(i))"
      says: Each side shrinks by a factor below 16.
      fix: Resize in two steps.
    ratio:
      check: "[1, 2].all(i, scaleNumerator(input.dim(i), output.dim(i)) <= 2048)"
      says: The ratio of each side, in lowest terms, has a numerator of at most 1024.
      fix: Pick sizes with a larger common divisor.

- ops: [MIRROR_PAD]
  grants: false
  source: input
  require:
    resizable-axis:
      needs: [constant-paddings]
      check: range(input.rank).all(i, input.signature[i] >= 0 || paddings.values[2 * i] + paddings.values[2 * i + 1] == 0)
      says: No resizable dimension is padded.
      advice: fixed-shapes

- ops: [TRANSPOSE]
  grants: false
  source: input
  require:
    declared-shape:
      needs: [constant-permutation, positive-axes]
      check: range(input.rank).all(i, input.signature[perm.values[i]] >= 0 || output.signature[i] < 0)
      says: A resizable dimension of the input is resizable in the output too.
      advice: fixed-shapes

- ops: [SQUEEZE]
  grants: false
  source: input
  require:
    resizable-axis:
      when: size(options.squeeze_dims) == 0
      check: resizable(output) == resizable(input)
      says: A resizable dimension is squeezed only if the node lists it.
      advice: fixed-shapes

- ops: [WHILE]
  grants: false
  source: input
  let:
    body: model.subgraphs[options.body_subgraph_index]
    condition: model.subgraphs[options.cond_subgraph_index]
  require:
    scalar-condition:
      check: condition.outputs[0].rank == 0
      says: The condition is a scalar.
      advice: none
    not-nested:
      check: (body.nodes + condition.nodes).all(n, n.op != WHILE)
      says: The loop holds no other loop.
      fix: Unroll the inner loop.
