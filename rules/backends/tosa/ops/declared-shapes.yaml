# yaml-language-server: $schema=../../../schema/ops.schema.json
# The runtime works out each output's shape anew. The converter verifies the declared one, for these ops.
- ops:
    [ABS, CAST, CEIL, COS, DEQUANTIZE, ELU, FAKE_QUANT, FLOOR, GELU, HARD_SWISH, LEAKY_RELU, LOGICAL_NOT, LOGISTIC,
     LOG_SOFTMAX, NEG, RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, ROUND, RSQRT, SIGN, SIN, SOFTMAX, SQRT, SQUARE, TANH,
     ZEROS_LIKE, DYNAMIC_UPDATE_SLICE]
  grants: false
  source: importer
  require:
    declared-shape:
      when: "!unranked(output)"
      check: unranked(input) || compatible(input.signature, output.signature)
      says: &says The output shape that the file declares is the one that follows from the inputs.
      fix: &fix Convert the model again at this input size. A tool that resizes only the inputs leaves such files.
  examples:
    - { input: "FLOAT32[4]", output: "FLOAT32[1]", expect: unsupported, rule: declared-shape }

- ops:
    [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, FLOOR_DIV, FLOOR_MOD, ATAN2, EQUAL, NOT_EQUAL, LESS,
     LESS_EQUAL, GREATER, GREATER_EQUAL, LOGICAL_AND, LOGICAL_OR, SELECT_V2]
  grants: false
  source: importer
  require:
    declared-shape:
      when: "!unranked(output)"
      check: >-
        range(output.rank).all(i, sizeFromEnd(output, i) < 0 || inputs.exists(t, unranked(t) || sizeFromEnd(t, i) < 0)
        || sizeFromEnd(output, i) == max(inputs.map(t, sizeFromEnd(t, i))))
      says: *says
      fix: *fix
  examples:
    - { inputs: ["FLOAT32[4]", "FLOAT32[1]"], output: "FLOAT32[1]", expect: unsupported, rule: declared-shape }

- ops: [RESHAPE, TRANSPOSE, CONCATENATION, PACK, UNPACK, SPLIT, SPLIT_V]
  grants: false
  source: importer
  let:
    data: "node.op in [CONCATENATION, PACK] ? inputs : [inputs[node.op == SPLIT ? 1 : 0]]"
  require:
    declared-shape:
      when: "!unranked(output)"
      check: >-
        (data + outputs).exists(t, !fixed(t) || unranked(t))
        || sum(data.map(t, t.elements)) == sum(outputs.map(t, t.elements))
      says: *says
      fix: *fix
  examples:
    - { input: "FLOAT32[4]", output: "FLOAT32[1]", expect: unsupported, rule: declared-shape }

- ops: [CONV_2D]
  grants: false
  source: importer
  let:
    inferred: >-
      [input.signature[0],
      windowCount(input.signature[1], span(filter.dim(1), options.dilation_h_factor), options.stride_h),
      windowCount(input.signature[2], span(filter.dim(2), options.dilation_w_factor), options.stride_w),
      filter.signature[0]]
  require:
    declared-shape:
      when: "!unranked(output) && !unranked(input)"
      check: compatible(inferred, output.signature)
      says: *says
      fix: *fix
  examples:
    - { inputs: ["FLOAT32[1,4,4,1]", "const FLOAT32[1,1,1,1]"], options: { stride_h: 2, stride_w: 2 }, expect: unsupported, rule: declared-shape }

- ops: [FULLY_CONNECTED]
  grants: false
  source: importer
  require:
    declared-shape:
      when: "[input, filter, output].all(t, fixed(t) && !unranked(t))"
      check: input.elements * filter.dim(0) == output.elements * filter.dim(1)
      says: *says
      fix: *fix
  examples:
    - { inputs: ["FLOAT32[1,4]", "const FLOAT32[2,4]"], expect: unsupported, rule: declared-shape }

- ops: [BATCH_MATMUL]
  grants: false
  source: importer
  require:
    declared-shape:
      when: "operands.all(t, !unranked(t))"
      check: >-
        compatible([sizeFromEnd(lhs, options.adj_x ? 0 : 1), sizeFromEnd(rhs, options.adj_y ? 1 : 0)],
        [sizeFromEnd(output, 1), sizeFromEnd(output, 0)])
      says: *says
      fix: *fix
  examples:
    - { inputs: ["FLOAT32[1,4]", "FLOAT32[4,2]"], expect: unsupported, rule: declared-shape }

- ops: [TRANSPOSE_CONV, BROADCAST_TO]
  grants: false
  source: importer
  let:
    wanted: { TRANSPOSE_CONV: output_shape, BROADCAST_TO: shape }
  require:
    declared-shape:
      when: "!unranked(output)"
      check: "!wanted.stored || compatible(wanted.values, output.signature)"
      says: *says
      fix: *fix
  examples:
    - { op: BROADCAST_TO, inputs: ["FLOAT32[1]", "const INT32[1] = [4]"], expect: unsupported, rule: declared-shape }

- ops: [GATHER_ND, ONE_HOT]
  grants: false
  source: common
  let:
    count:
      GATHER_ND: indices.elements / indices.dim(-1) * product(slice(input.shape, indices.dim(-1), input.rank))
      ONE_HOT: "depth.stored ? indices.elements * depth.values[0] : output.elements"
  require:
    declared-shape:
      when: operands.all(t, fixed(t)) && !unranked(output)
      check: output.elements == count
      says: *says
      fix: *fix
  examples:
    - { inputs: ["FLOAT32[4]", "INT32[2,1]"], output: "FLOAT32[1]", expect: unsupported, rule: declared-shape }

- ops: [EXP, LOG, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, REDUCE_ANY, REDUCE_ALL]
  when: legacy
  grants: false
  source: common
  let:
    reduced: "size(inputs) > 1 ? inputs[1].values.map(a, axisOf(a, input)) : []"
  require:
    declared-shape:
      when: "[input, output].all(t, fixed(t) && !unranked(t)) && (size(inputs) == 1 || inputs[1].stored)"
      check: output.elements == product(range(input.rank).filter(i, !(i in reduced)).map(i, input.dim(i)))
      says: *says
      fix: *fix
  examples:
    - { input: "FLOAT32[4]", output: "FLOAT32[5]", target: { version: "2.17.0" }, expect: unsupported, rule: declared-shape }
