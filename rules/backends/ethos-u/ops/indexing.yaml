# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [GATHER]
  when: u85
  source: u85
  require:
    axis:
      check: "(options.axis < 0 ? options.axis + size(dims(input)) : options.axis) == options.batch_dims"
      says: The axis is the first after the batch dimensions.
      fix: Transpose that axis to the front.
  examples:
    - input: "INT8[4,4] q(0.5, 0)"
      indices: "INT32[4]"
      options: { axis: 0 }
      target: { npu: u85 }
      expect: supported
    - input: "INT8[4,4] q(0.5, 0)"
      indices: "INT32[4]"
      options: { axis: 1 }
      target: { npu: u85 }
      expect: unsupported
      rule: axis

- ops: [SCATTER_ND]
  when: u85
  source: u85
  require:
    constant-indices:
      check: indices.stored && shape.stored
      says: The indices and the shape are constants.
      advice: fixed-shapes
    first-axis:
      check: indices.rank == 0 || indices.dim(-1) == 1
      says: Each index names a place along the first axis only.
      advice: none
    distinct-indices:
      needs: [constant-indices]
      check: size(distinct(indices.values)) == indices.elements
      says: No index occurs twice.
      advice: none

- ops: [READ_VARIABLE, ASSIGN_VARIABLE]
  when: u85
  source: u85

- ops: [VAR_HANDLE]
  when: u85
  source: rewrites
  require:
    accesses:
      check: >-
        output.consumers.all(n, n.op in [READ_VARIABLE, ASSIGN_VARIABLE] &&
        cel.bind(t, n.op == READ_VARIABLE ? n.outputs[0] : n.inputs[1],
        (integer(t) || t.type == BOOL) && fixed(t) && oneScale(t) &&
        (n.op == READ_VARIABLE ? writableZeroPoint(t) : readableZeroPoint(t))))
      says: The NPU takes every read and write of the variable.
      fix: Quantize the variable, with experimental_variable_quantization.
