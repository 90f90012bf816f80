# yaml-language-server: $schema=../../../schema/ops.schema.json
# Nodes that pass Vela's checks and that it then cannot lower. By then it no longer falls back to the CPU.
- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV]
  when: regor
  grants: false
  source: [u55-hardware, u85-hardware]
  require:
    constant-weights:
      effect: aborts-setup
      when: >-
        u55 || node.op == TRANSPOSE_CONV || node.op == CONV_2D && input.dim(-1) != filter.dim(-1) || widelyDilated(node)
      check: filter.stored
      says: >-
        The weights are a constant. Only the U85 takes computed ones, in an ungrouped or a depthwise convolution dilated
        by at most 2.
      advice: stored-weights
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      filter: "INT8[4,1,1,4] q(0.5, 0)"
      options: { stride_h: 1, stride_w: 1, dilation_h_factor: 1, dilation_w_factor: 1 }
      expect: supported
      rule: constant-weights

- ops: [PRELU]
  when: regor
  grants: false
  source: rewrites
  let:
    uniform: alpha.stored && min(alpha.values) == max(alpha.values)
    gentle: alpha.stored && float(max(alpha.values) - alpha.zeroPoint) * alpha.scale <= 1.0
  require:
    multiplier-type:
      effect: aborts-setup
      when: narrow(alpha) && !uniform
      check: alpha.type == input.type && (input.type != UINT8 || !gentle || sameQuantization(input, output))
      says: >-
        Slopes that differ have the input's type, and a uint8 node whose slopes are at most 1 keeps its quantization.
      advice: int8

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  when: regor && u55
  grants: false
  source: u55-hardware
  require:
    one-batch:
      effect: aborts-setup
      when: input.dim(1) * input.dim(2) > 1 && input.shape != output.shape
      check: dims(input)[0] == 1
      says: The batch is 1.
      fix: Export with a batch of 1.
    no-collapse:
      effect: aborts-setup
      when: options.align_corners
      check: "[1, 2].all(i, output.dim(i) > 1 || input.dim(i) == 1)"
      says: With align_corners, no axis shrinks to one element.
      fix: Take the first row or column with SLICE.

- ops: [ARG_MAX]
  when: regor && u55
  grants: false
  source: u55-hardware
  require:
    one-batch:
      effect: aborts-setup
      check: product(slice(dims4(input), 0, size(dims4(input)) - 3)) == 1
      says: Every dimension before the last three is 1.
      fix: Reshape the input to three dimensions.

- ops: [TILE, REVERSE_V2, SPLIT_V]
  when: regor
  grants: false
  source: lowering
  require:
    constant-parameters:
      effect: aborts-setup
      check: range(1, size(inputs)).all(i, inputs[i].stored)
      says: Every input but the first is a constant.
      advice: fixed-shapes

- ops: [STRIDED_SLICE]
  when: regor
  grants: false
  source: rewrites
  require:
    offset:
      effect: wrong-results
      check: "!options.offset"
      says: The ends are positions, since Vela ignores the offset option.
      advice: none
    offset-volume:
      effect: aborts-setup
      needs: [constant-parameters]
      when: options.offset
      check: >-
        range(end.elements).all(i, bit(options.end_mask, i) || end.values[i] < 0 || end.values[i] > begin.values[i])
      says: Each end, read as a position although the offset option is set, lies after its beginning.
      advice: none

- ops:
    [ADD, ABS, CAST, SUB, MUL, DIV, NEG, MINIMUM, MAXIMUM, EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL,
     SELECT, SELECT_V2, REDUCE_MAX, REDUCE_MIN, SUM]
  when: u85
  grants: false
  source: u85-hardware
  require:
    no-int64:
      effect: aborts-setup
      check: dataInputs.all(t, t.type != INT64)
      says: The inputs are not int64, which the U85 can move but not compute with.
      advice: int32

- ops: [SELECT, SELECT_V2]
  when: u85
  grants: false
  source: lowering
  require:
    signed:
      effect: aborts-setup
      check: output.type != UINT8
      says: The values are not uint8.
      advice: int8

- ops: [QUANTIZE, RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, LEAKY_RELU, LOGISTIC, TANH, EXP, SOFTMAX, AVERAGE_POOL_2D, MAX_POOL_2D]
  when: u85
  grants: false
  source: u85-hardware
  require:
    narrow-input:
      effect: aborts-setup
      check: narrow(input) || node.op == LEAKY_RELU && input.type == INT32
      says: The input is an 8-bit or 16-bit integer, or for LEAKY_RELU int32.
      advice: int8

- ops: [CAST]
  when: u85
  grants: false
  source: lowering
  require:
    bool-to-bool:
      effect: aborts-setup
      check: input.type != BOOL || output.type != BOOL
      says: It does not cast bool to bool.
      fix: Remove the cast.

- ops: [SUM]
  when: u85
  grants: false
  source: u85-hardware
  require:
    no-bool:
      effect: aborts-setup
      check: input.type != BOOL
      says: The input is not bool.
      fix: Use REDUCE_ANY.

- ops: [SQUARED_DIFFERENCE]
  when: u85
  grants: false
  source: rewrites
  require:
    scales:
      effect: aborts-setup
      check: featureMaps.all(t, quantized(t))
      says: The operands are quantized, even if they are int32.
      fix: Write it with SUB and MUL.

- ops: [ADD, SUB, MUL, DIV]
  when: u85
  grants: false
  source: rewrites
  require:
    tanh-type:
      effect: aborts-setup
      when: options.fused_activation_function == TANH
      check: narrow(output)
      says: A fused TANH has an 8-bit or 16-bit output.
      advice: malformed
    int32-activation:
      effect: aborts-setup
      when: output.type == INT32 && options.fused_activation_function != NONE
      let:
        batch: product(slice(dims4(output), 0, size(dims4(output)) - 3))
      check: batch == 1 || lhs.shape == rhs.shape || min(lhs.elements, rhs.elements) == 1
      says: An int32 node with a fused activation does not broadcast within a batch above 1.
      fix: Clamp with MINIMUM and MAXIMUM.

- ops: [CONCATENATION, SLICE]
  when: regor
  grants: false
  source: lowering
  require:
    rank:
      effect: aborts-setup
      check: output.rank <= 8
      says: The output has at most 8 dimensions.
      advice: rank

# Vela's checks let these through, and it then fails to compile them.
- ops: [AVERAGE_POOL_2D, DEPTHWISE_CONV_2D, MAX_POOL_2D, SOFTMAX]
  when: regor
  grants: false
  source: lowering
  require:
    depth:
      effect: aborts-setup
      check: output.rank == 0 || output.dim(-1) <= 65536
      says: The output has at most 65536 channels.
      fix: Split the channels over several layers.
  examples:
    - { op: SOFTMAX, input: "INT8[1,65536] q(1, 0)", options: { beta: 1 }, expect: supported }
    - { op: SOFTMAX, input: "INT8[1,65537] q(1, 0)", options: { beta: 1 }, expect: supported, rule: depth }
