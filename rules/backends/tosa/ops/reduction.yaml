# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, REDUCE_ANY, REDUCE_ALL, ARG_MAX, ARG_MIN]
  source: legalize
  require:
    constant-axis:
      check: known(axis)
      says: The axis is constant.
      advice: fixed-shapes
    axis-range:
      needs: [constant-axis]
      check: axis.values.all(a, a >= -input.rank && a < input.rank)
      says: Each axis is one of the input's.
      advice: malformed
    repeated-axis:
      needs: [constant-axis]
      when: "!legacy && output.rank == 0"
      check: axis.elements <= input.rank
      says: A reduction to a scalar names no axis twice.
      fix: Name each axis once.

- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, REDUCE_ANY, REDUCE_ALL]
  source: common
  let:
    axes: axis.values.map(a, axisOf(a, input))
    flattens: legacy && input.rank > 4
    rescales: quantized(input) && node.op in [MEAN, SUM]
  require:
    one-kind:
      check: quantized(input) == quantized(output) && !truncated(input)
      says: The input and the output are both quantized or both plain, and the input is not an int64 constant.
      advice: keep-float
    resizable-output:
      check: resizable(output) <= 1 || (!legacy && options.keep_dims)
      says: The output has at most one resizable dimension.
      fix: Export the model with a fixed batch size or sequence length.
    high-rank:
      needs: [constant-axis]
      when: flattens
      check: >-
        !rescales && size(distinct(axes)) == size(axes)
        && range(input.rank).all(i, input.signature[i] >= 0 || i in axes)
      says: Above rank 4, the axes are distinct, the others are not resizable, and a quantized input is not summed.
      fix: Reshape the input to rank 4 first.
  map:
    emit:
      - { op: tosa.rescale, when: rescales }
      - when: flattens
        emit: [{ op: tosa.transpose, when: "axes != range(input.rank - size(axes), input.rank)" }, tosa.reshape]
      - for: a
        in: distinct(axes).filter(a, input.signature[a] != 1)
        cases:
          - { op: tosa.reduce_sum, when: "node.op in [MEAN, SUM]" }
          - { op: tosa.reduce_max, when: node.op == REDUCE_MAX }
          - { op: tosa.reduce_min, when: node.op == REDUCE_MIN }
          - { op: tosa.reduce_any, when: node.op == REDUCE_ANY }
          - { op: tosa.reduce_all, when: node.op == REDUCE_ALL }
          - { op: tosa.reduce_prod, when: legacy }
          - tosa.reduce_product
      - { op: tosa.rescale, when: rescales }
      - { op: tosa.reshape, when: output.rank != input.rank }
      - { op: tosa.mul, when: "node.op == MEAN && !rescales && input.elements != output.elements" }
  examples:
    - { input: "FLOAT32[2,3]", axis: "const INT32[1] = [1]", output: "FLOAT32[2]", expect: supported }
    - { input: "FLOAT32[2,3]", axis: "INT32[1]", output: "FLOAT32[2]", expect: unsupported, rule: constant-axis }

- ops: [MEAN]
  source: common
  types:
    - { input: FLOAT32 }
    - { input: [INT8, UINT8, INT16], when: quantized(input) }
  require:
    quantized-count:
      needs: [constant-axis]
      when: quantized(input)
      check: axis.values.all(a, input.signature[axisOf(a, input)] >= 0)
      says: No averaged dimension of a quantized input is resizable.
      fix: Export the model with a fixed size.
    resizable-axis:
      effect: wrong-results
      needs: [constant-axis]
      check: axis.values.all(a, input.signature[axisOf(a, input)] >= 0)
      says: No averaged dimension is resizable, since the lowering divides by a constant.
      fix: Export the model with a fixed size.

- ops: [REDUCE_PROD]
  source: common
  require:
    not-quantized:
      check: "!quantized(input)"
      says: The input is not quantized.
      fix: Keep this op in float.

- ops: [ARG_MAX, ARG_MIN]
  source: legalize
  let:
    single: input.signature[axisOf(axis.values[0], input)] == 1 && fixed(output)
  require:
    single-choice:
      needs: [constant-axis]
      when: legacy && output.type == INT64
      check: "!single"
      says: With an int64 output, the axis is longer than 1.
      fix: Ask for int32 indices.
  map:
    - when: "!single"
      emit:
        - when: node.op == ARG_MIN
          cases:
            - { op: tosa.negate, when: floating(input) }
            - emit: [{ op: tosa.cast, when: quantized(input) }, tosa.sub]
        - tosa.argmax
    - emit: []

- ops: [ARG_MIN]
  source: legalize
  require:
    quantized-input:
      needs: [constant-axis]
      when: quantized(input)
      check: >-
        legacy ? input.signature[axisOf(axis.values[0], input)] == 1
        : input.zeroPoint != (input.type == UINT8 ? 128 : 0) || input.signature[axisOf(axis.values[0], input)] == 1
      says: A quantized input has a zero point other than 0 once it is signed. TensorFlow 2.17.0 takes none.
      fix: Dequantize the input first.
