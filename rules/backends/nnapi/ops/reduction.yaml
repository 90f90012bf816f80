# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MEAN, SUM, REDUCE_PROD, REDUCE_ANY]
  source: delegate
  maxVersion: { MEAN: 2, SUM: 1, REDUCE_PROD: 1, REDUCE_ANY: 2 }
  require:
    scalar-output:
      check: output.rank > 0
      says: The output is not a scalar.
      advice: scalar
  examples:
    - { input: "FLOAT32[2,3]", axis: "const INT32[] = [1]", output: "FLOAT32[2]", expect: supported }
    - { input: "FLOAT32[3]", axis: "const INT32[1]", output: "FLOAT32[]", expect: unsupported, rule: scalar-output }

- ops: [MEAN, SUM, REDUCE_PROD, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN]
  source: delegate
  require:
    scalar-axis:
      effect: aborts-setup
      check: axis.rank > 0 || axis.constant
      says: A scalar axis is a constant, since the delegate copies its value.
      fix: Give the axis as a constant.

- ops: [MEAN]
  source: delegate
  types:
    - { input: FLOAT32 }
    - { input: [UINT8, INT8], when: target.sdk >= 29 }
  map:
    - { when: "sameQuantization(input, output)", op: same, inputs: [input, use: axes, INT32: int(options.keep_dims)] }
    # NNAPI's MEAN keeps its input's quantization. Adding zero then rescales.
    - when: output.type in quant8
      emit:
        - op: same
          inputs: [input, use: axes, INT32: int(options.keep_dims)]
          outputs: [{ temp: mean, like: input, shape: output.shape }]
        - { op: ADD, inputs: [mean, { constant: "[0]", like: output, scale: 1, zeroPoint: 0 }, INT32: 0] }
    - fail: A float input and output carry different quantization, which the delegate tries to rescale.

- ops: [SUM, REDUCE_PROD]
  source: delegate
  types:
    - { input: FLOAT32 }

- ops: [REDUCE_MAX, REDUCE_MIN]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  require:
    scalar-input:
      check: input.rank > 0
      says: The input is not a scalar.
      advice: scalar

- ops: [SUM, REDUCE_PROD, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN]
  map: { op: { SUM: REDUCE_SUM }, inputs: [input, use: axes, BOOL: options.keep_dims] }

- ops: [ARG_MAX, ARG_MIN]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, FLOAT16, INT32, UINT8, INT8], axis: [INT32, INT64] }
  require:
    int64-axis:
      when: axis.type == INT64
      check: axis.constant && fitsInt32(axis)
      says: An int64 axis is a constant that fits 32 bits.
      advice: int32
    output-type:
      check: options.output_type == INT32
      says: The output is int32.
      fix: Pass output_type=tf.int32 to argmax or argmin.
  map:
    - { when: axis.constant, op: { ARG_MAX: ARGMAX, ARG_MIN: ARGMIN }, inputs: [input, INT32: "axis.values[0]"] }
    - { op: { ARG_MAX: ARGMAX, ARG_MIN: ARGMIN }, inputs: [input, { tensor: axis, as: INT32 }] }

- ops: [TOPK_V2]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, INT32, UINT8, INT8] }
  require:
    constant-k:
      check: storedInt32(k)
      says: K is a constant of type int32.
      advice: fixed-shapes
  map: { op: same, inputs: [input, INT32: "k.values[0]"] }
