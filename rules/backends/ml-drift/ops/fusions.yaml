# yaml-language-server: $schema=../../../schema/ops.schema.json
# Faults of the passes that merge neighbouring nodes. Examples have one node, so test/rules/ml-drift.test.ts has these.
- ops: [ADD, MUL]
  source: passes
  require:
    folded-output:
      effect: wrong-results
      when: foldsBack(node)
      check: "!leavesGpu(operandOf(node))"
      says: >-
        The result of the layer before this op is no output of the GPU. The GPU folds the op into the layer's weights,
        and never writes that result.
      fix: Do not return the layer's result, or compute the op otherwise, as SUB for ADD and DIV for MUL.
    folded-broadcast:
      effect: wrong-results
      when: foldsBack(node)
      check: "!widens(node)"
      says: The op does not broadcast a layer's one channel to several, since the GPU folds it into that layer.
      fix: Compute the op otherwise, as SUB for ADD and DIV for MUL.

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  source: passes
  require:
    folded-input:
      effect: wrong-results
      when: foldsInto(input, node)
      check: "!leavesGpu(input)"
      says: >-
        The input is no output of the GPU. The GPU folds the ADD or MUL that makes it into this op's weights, and never
        writes it.
      fix: Do not return this tensor, or compute it otherwise, as SUB for ADD and DIV for MUL.
    folded-channels:
      effect: wrong-results
      when: foldsInto(input, node)
      check: "!widens(input.producer) && !(runsInGroups(node) && factorOf(input.producer).elements > 1)"
      says: >-
        An ADD or MUL before the op does not broadcast one channel to several, and before groups it has one factor. The
        GPU folds it into the weights regardless.
      fix: Compute that op otherwise, as SUB for ADD and DIV for MUL.

- ops: [CONV_2D, DEPTHWISE_CONV_2D, AVERAGE_POOL_2D, MAX_POOL_2D]
  source: passes
  require:
    padded-output:
      effect: wrong-results
      when: isMergedPad(input) && !isQuantizedPointwise(node)
      check: "!leavesGpu(input)"
      says: The padded input is no output of the GPU, which merges the pad into this op and never writes its result.
      fix: Return the tensor before it is padded.

- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  source: passes
  require:
    pad-value:
      effect: wrong-results
      when: isMergedPad(input) && !isQuantizedPointwise(node)
      check: padValue(input) == 0.0
      says: A PADV2 before the op pads with 0, since the GPU merges the two and forgets the value.
      fix: Subtract the value before padding with 0, and add it back afterwards.

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: passes
  require:
    merged-pad:
      effect: wrong-results
      when: isMergedPad(input)
      check: >-
        node.op == MAX_POOL_2D && (padValue(input) <= -65504.0 || (padValue(input) <= 0.0 && neverNegative(unpadded(input))))
      says: A pad before the pool does not change its result, since the GPU merges the two and skips the padded values.
      fix: Use SAME padding or count_include_pad=False, or put a RELU before a max pool's pad.

- ops: [ADD]
  source: passes
  require:
    pad-value:
      effect: wrong-results
      when: runtimeInputs == 2 && lhs.rank == rhs.rank
      check: inputs.all(t, !isMergedChannelPad(t) || padValue(t) == 0.0)
      says: A PADV2 that appends channels to an input pads with 0, since the GPU merges the two and forgets the value.
      fix: Append the values with CONCATENATION.
    split-parts:
      effect: wrong-results
      check: "!takesParts(node)"
      says: The op does not merely add the parts of one split, since the GPU then skips it.
      fix: Take the parts with a SLICE each.

- ops: [SLICE, STRIDED_SLICE, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: passes
  require:
    idle-output:
      effect: wrong-results
      when: input.shape == output.shape && !entersGpu(input) && soleReader(input)
      check: "!(leavesGpu(input) && (leavesGpu(output) || !isIdleSlice(output)))"
      says: If the op changes nothing, its input is no output of the GPU, which removes the op and that tensor with it.
      fix: Remove the op.

# The kernel keeps a running maximum over four values at a time, and subtracts it.
- ops: [SOFTMAX]
  source: softmax
  require:
    masked-start:
      effect: wrong-results
      when: "!target.capping"
      let:
        scores: origin(input)
      check: "!masksStart(scores, input.dim(-1))"
      says: >-
        No constant mask makes the first four values of a row minus infinity, as a sliding window does. Such a row becomes
        NaN. In float16, all below -65504 is minus infinity.
      fix: Mask with -10000, or set infinite_float_capping (capping=true).
