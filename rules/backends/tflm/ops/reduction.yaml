# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MEAN]
  source: reduce_common
  register: { MEAN: AddMean }
  types:
    - { input: [FLOAT32, INT8, INT16], axis: INT32 }
  examples:
    - { input: "FLOAT32[1,4,4,2]", axis: "const INT32[2] = [1, 2]", output: "FLOAT32[1,2]", expect: supported }
    - { input: "INT32[1,4]", axis: "const INT32[1] = [1]", output: "INT32[1]", expect: unsupported, rule: types }

- ops: [SUM]
  source: reduce_common
  register: { SUM: AddSum }
  types:
    - { input: FLOAT32, axis: INT32, output: FLOAT32 }
    - { input: INT8, axis: INT32, output: INT8 }
    - { input: INT16, axis: INT32, output: INT16 }

- ops: [REDUCE_MAX, REDUCE_MIN]
  source: reduce_common
  register: { REDUCE_MAX: AddReduceMax, REDUCE_MIN: AddReduceMin }
  types:
    - { input: FLOAT32, axis: INT32, output: FLOAT32 }
    - { input: INT8, axis: INT32, output: INT8 }
  require:
    same-quantization:
      when: input.type == INT8
      check: sameQuantization(input, output)
      says: The input and the output have one scale and zero point.
      advice: one-quantization

- ops: [REDUCE_ALL]
  source: reduce_common
  register: { REDUCE_ALL: AddReduceAll }
  types:
    - { input: BOOL, axis: INT32, output: BOOL }

- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ALL]
  source: reference_ops
  require:
    axes:
      needs: [types]
      when: axis.stored && input.rank > 0
      check: axis.values.all(a, isAxis(a, input.rank))
      says: Each axis is a dimension of the input.
      advice: malformed

- ops: [ARG_MAX, ARG_MIN]
  source: arg_min_max
  register: { ARG_MAX: AddArgMax, ARG_MIN: AddArgMin }
  require:
    types:
      types: [{ input: [FLOAT32, INT8], axis: INT32, output: INT32 }]
      fix: Ask for int32 indices, as in tf.argmax(x, output_type=tf.int32).
    output-rank:
      check: output.rank == input.rank - 1
      says: The output has one dimension fewer than the input.
      advice: malformed
    output-shape:
      needs: [types, output-rank]
      when: axis.stored
      let: { reduced: "fromStart(axis.values[0], input.rank)" }
      check: isAxis(axis.values[0], input.rank) && output.shape == before(input, reduced) + after(input, reduced)
      effect: wrong-results
      says: The output has the input's shape without the axis. Only an assertion checks this.
      advice: malformed
  examples:
    - { input: "FLOAT32[1,10]", axis: "const INT32[] = [1]", output: "INT32[1]", expect: supported }
    - { input: "FLOAT32[1,10]", axis: "const INT32[] = [1]", output: "INT64[1]", expect: unsupported, rule: types }
