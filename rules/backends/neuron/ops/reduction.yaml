# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MEAN]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: { op: same, inputs: [input, axis, INT32: int(options.keep_dims)] }

- ops: [SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ANY]
  source: validation
  maxVersion: { SUM: 1, REDUCE_MAX: 2, REDUCE_MIN: 2, REDUCE_ANY: 2 }
  require:
    axis-rank:
      check: axis.rank > 0
      says: The axes are a list, not a scalar.
      fix: Pass the axis as a list of one, such as axis=[1].
  map:
    op: { SUM: REDUCE_SUM }
    inputs:
      - cases: [{ when: "node.op in [SUM, REDUCE_MAX]", tensor: input, as: ranked }, input]
      - axis
      - BOOL: options.keep_dims
  examples:
    - { input: "FLOAT32[2,3]", axis: "const INT32[1] = [1]", output: "FLOAT32[2]", expect: supported }
    - { input: "FLOAT32[2,3]", axis: "const INT32[] = [1]", output: "FLOAT32[2]", expect: unsupported, rule: axis-rank }

- ops: [ARG_MAX, ARG_MIN]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, FLOAT16, UINT8, INT8], axis: INT32 }
  require:
    output-type:
      check: options.output_type == INT32
      says: The indices are int32.
      fix: Ask for int32 indices, as in tf.argmax(x, output_type=tf.int32).
  map:
    op: { ARG_MAX: ARGMAX, ARG_MIN: ARGMIN }
    inputs:
      - input
      - cases: [{ when: axis.constant, INT32: "axis.values[0]" }, { tensor: axis, as: INT32 }]
  examples:
    - input: "FLOAT32[1,10]"
      axis: "const INT32[] = [1]"
      output: "INT64[1]"
      options: { output_type: INT64 }
      expect: unsupported
      rule: output-type

- ops: [TOPK_V2]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8, INT32] }
  require:
    constant-k:
      check: constantInt32(k)
      says: K is an int32 constant.
      advice: fixed-shapes
  map: { op: same, inputs: [input, INT32: "k.values[0]"] }
