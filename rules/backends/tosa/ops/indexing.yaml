# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [GATHER, GATHER_ND, ONE_HOT]
  source: common
  types:
    - { indices: [INT32, INT64] }
  require:
    int64-indices:
      when: legacy && indices.type == INT64
      check: node.op == GATHER && !indices.stored
      says: The indices are int32.
      fix: Cast the indices to int32, or use tosa-converter-for-tflite.

- ops: [GATHER]
  source: [folding, common]
  let:
    folded: "!legacy && input.stored && indices.stored && !quantized(input)"
  require:
    positive-axes:
      check: (options.axis >= 0 || folded) && options.batch_dims >= 0
      says: The axis and the batch dimensions count from the front.
      fix: Add the input's rank to a negative axis.
  map:
    - when: "!folded"
      emit:
        - { op: tosa.cast, when: indices.type == INT64 }
        - let: { before: "product(slice(input.shape, options.batch_dims, options.axis))" }
          emit:
            - { op: tosa.transpose, when: before > 1 }
            - emit: [tosa.reshape, tosa.gather, tosa.reshape]
            - { op: tosa.transpose, when: before > 1 && indices.elements > 1 }
    - emit: []
  examples:
    - { input: "FLOAT32[4,3]", indices: "INT32[2]", output: "FLOAT32[4,2]", options: { axis: 1 }, expect: supported }
    - input: "FLOAT32[4,3]"
      indices: "INT32[2]"
      output: "FLOAT32[4,2]"
      options: { axis: -1 }
      expect: unsupported
      rule: positive-axes

- ops: [GATHER_ND]
  source: common
  require:
    wide-indices:
      check: indices.type == INT32 || indices.dim(-1) == 1
      says: Indices of more than one coordinate are int32.
      advice: int32
    fixed-shapes:
      check: fixed(input) && fixed(indices)
      says: The input and the indices have no resizable dimension.
      advice: fixed-shapes
  map:
    emit:
      - tosa.reshape
      - { when: indices.dim(-1) > 1, emit: [tosa.mul, tosa.reduce_sum] }
      - emit: [tosa.gather, tosa.reshape]

- ops: [ONE_HOT]
  source: common
  require:
    constant-depth: { check: known(depth), says: The depth is constant., advice: fixed-shapes }
    fixed-indices: { check: fixed(indices), says: The indices have no resizable dimension., advice: fixed-shapes }
    quantized-constant:
      when: legacy
      check: "[on_value, off_value].all(t, !(t.stored && quantized(t)))"
      says: The on and off values are not quantized constants, which crash the converter.
      advice: keep-float
    one-kind:
      check: "[on_value, off_value].all(t, sameElements(t, output) && quantized(t) == quantized(output))"
      says: The values and the output have one type and quantization.
      advice: keep-float
  map:
    emit:
      - emit: [tosa.tile, tosa.tile, tosa.reshape, tosa.scatter]
      - { op: tosa.transpose, when: "options.axis >= 0 && product(slice(indices.shape, options.axis, indices.rank)) > 1" }
      - tosa.reshape

- ops: [SCATTER_ND]
  when: "!legacy"
  source: common
  let:
    width: indices.dim(-1)
    rows: >-
      range(indices.elements / width)
      .map(r, slice(indices.values, r * width, (r + 1) * width).map(i, string(i)).join(","))
  require:
    constant-indices: { check: known(indices), says: The indices are constant., advice: fixed-shapes }
    distinct-indices:
      needs: [constant-indices]
      check: size(distinct(rows)) == size(rows)
      says: No index is repeated.
      advice: none
    same-quantization:
      check: sameElements(updates, output)
      says: The updates and the output share one scale and zero point.
      advice: one-quantization
  map: { emit: [tosa.reshape, { when: width > 1, emit: [tosa.mul, tosa.reduce_sum] }, tosa.scatter, tosa.reshape] }

- ops: [SPARSE_TO_DENSE]
  source: legalize
  types:
    - { values: [INT8, INT16, INT32, INT64, BOOL], when: legacy || !quantized(values) }
    - { values: UINT8, when: legacy }
  require:
    same-quantization:
      check: sameElements(values, output)
      says: The values and the output share one scale and zero point.
      advice: one-quantization
    forms:
      check: indices.rank == 2 && values.rank == 1 && known(default_value) && fixed(output)
      says: The indices are a matrix, the values a vector, the default constant, and the output not resizable.
      advice: none
  map: { emit: [tosa.mul, tosa.reduce_sum, tosa.reshape, tosa.scatter, tosa.reshape] }
