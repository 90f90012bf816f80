# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, REDUCE_ANY, REDUCE_ALL, ARG_MAX]
  source: [builder, signature]
  require:
    operands:
      check: "!input.constant && axis.constant && axis.type == INT32"
      says: The input is computed, and the axes are an int32 constant.
      fix: Give the axes as int32, and fold a reduction of a constant when exporting.
    axes:
      needs: [operands]
      check: axis.values.all(each, fromStart(each, input.rank) >= 0 && each < input.rank)
      says: Each axis is one of the input's, which is no scalar.
      fix: Remove a reduction of a scalar, which does nothing.
  examples:
    - { input: "FLOAT32[1,8]", axis: "const INT32[] = [1]", output: "FLOAT32[1]", expect: supported }
    - { input: "const FLOAT32[1,8]", axis: "const INT32[] = [1]", output: "FLOAT32[1]", expect: unsupported, rule: operands }
    - { input: "FLOAT32[]", axis: "const INT32[]", expect: unsupported, rule: axes }

- ops: [ARG_MAX]
  source: tensors
  require:
    log-probabilities:
      effect: wrong-results
      when: seesFilling(node)
      check: "!madeBy(origin(input), [LOG_SOFTMAX])"
      says: Along a last dimension that is no multiple of 4, the values are not all negative. That gives an index past the end.
      fix: Take the largest of the scores before the LOG_SOFTMAX.

- ops: [CUMSUM]
  source: [builder, signature]
  maxVersion: 1
  types:
    - { input: [FLOAT32, FLOAT16] }
  let:
    # The builder adds this to the axis, even to a negative one, and takes the sum for one of the GPU's four.
    slot: axis.values[0] + 4 - input.rank
    wanted: fromStart(axis.values[0], input.rank)
  require:
    constant-axis:
      check: axis.constant && axis.type == INT32
      says: The axis is an int32 constant.
      fix: Make the axis a constant.
    negative-axis:
      effect: aborts-setup
      check: slot >= 0
      says: The axis counts from the start.
      fix: Add the rank to the axis.
    axis:
      effect: wrong-results
      needs: [negative-axis]
      check: "slot == (wanted == 0 ? 0 : wanted + 4 - input.rank) || (input.dim(wanted) == 1 && layout(input)[slot] == 1)"
      says: The axis counts from the start, and with fewer than 4 dimensions it is not the first.
      fix: Reshape to 4 dimensions around the op, and give a positive axis.
    batch:
      effect: wrong-results
      check: slot != 0 || batch(input) > 1
      says: The sum does not run along a first dimension of 1. WebGPU rejects that shader, and the runtime reports success.
      fix: Remove the op, which does nothing.
    mode:
      effect: wrong-results
      check: "!options.exclusive && !options.reverse"
      says: The sum is neither exclusive nor reversed, since the GPU ignores both.
      fix: Subtract the input for an exclusive sum, and use REVERSE_V2 for a reversed one.
  examples:
    - { input: "FLOAT32[1,8]", axis: "INT32[]", expect: unsupported, rule: constant-axis }
    - { input: "FLOAT32[1,2,2,8]", axis: "const INT32[] = [-1]", expect: supported, rule: negative-axis }
    - { input: "FLOAT32[1,8]", axis: "const INT32[] = [-1]", expect: supported, rule: axis }
    - { input: "FLOAT32[1,2,2,8]", axis: "const INT32[] = [0]", expect: supported, rule: batch }
    - { input: "FLOAT32[1,8]", axis: "const INT32[] = [1]", options: { reverse: true }, expect: supported, rule: mode }

- ops: [TOPK_V2]
  source: [builder, signature]
  maxVersion: 1
  require:
    operands:
      check: "!input.constant && k.constant"
      says: The input is computed, and k is a constant.
      fix: Make k a constant.
    short-rows:
      effect: aborts-setup
      check: input.dim(-1) >= 4
      says: The last dimension is at least 4.
      fix: Pad it to a multiple of 4 with the lowest value.
    whole-slices:
      effect: wrong-results
      needs: [short-rows]
      check: input.dim(-1) % 4 == 0
      says: The last dimension is a multiple of 4, since the GPU ignores the values past the last whole four.
      fix: Pad it to a multiple of 4 with the lowest value.
  examples:
    - { input: "const FLOAT32[1,8]", k: "const INT32[] = [1]", expect: unsupported, rule: operands }
    - { input: "FLOAT32[1,3]", k: "const INT32[] = [1]", expect: supported, rule: short-rows }
    - { input: "FLOAT32[1,6]", k: "const INT32[] = [1]", expect: supported, rule: whole-slices }
