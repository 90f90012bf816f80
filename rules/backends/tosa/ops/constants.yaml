# yaml-language-server: $schema=../../../schema/ops.schema.json
# These have no lowering that works. They convert only where the converter can compute or remove them.
- ops: [SHAPE]
  source: folding
  require:
    fixed-shape:
      check: fixed(input) && !(unranked(input) && input.isInput) || unread5(output)
      says: The input has no resizable dimension, or the result only gives a shape to a RESHAPE, resize or TRANSPOSE_CONV.
      fix: Export the model with fixed input shapes.
  map: { emit: [] }
  examples:
    - { input: "FLOAT32[2,3]", output: "INT32[2]", options: { out_type: INT32 }, expect: supported }
    - { input: "FLOAT32[-1,3]", output: "INT32[2]", options: { out_type: INT32 }, expect: unsupported, rule: fixed-shape }

- ops: [RANK]
  source: folding
  map: { emit: [] }

- ops: [ZEROS_LIKE]
  source: common
  require:
    not-quantized: { check: "!quantized(input)", says: The input is not quantized., advice: keep-float }
  map: { emit: [] }

- ops: [RANGE]
  source: folding
  require:
    constant:
      check: inputs.all(t, known(t))
      says: The start, limit and step are constant.
      advice: fixed-shapes
  map: { emit: [] }

- ops: [EMBEDDING_LOOKUP]
  source: folding
  require:
    constant:
      check: indices.stored && table.stored && table.type == output.type && (legacy || !quantized(table))
      says: The indices and the table are constant, and the table is not quantized.
      fix: Use GATHER.
  map: { emit: [] }

- ops: [DYNAMIC_UPDATE_SLICE]
  source: folding
  require:
    whole-update:
      check: fixed(input) && update.signature == input.signature && begin.stored && begin.values.all(i, i == 0)
      says: The update replaces the whole input, from a constant start of 0.
      fix: Join the parts with SLICE and CONCATENATION, or blend them with SELECT.
    unsigned-copy:
      source: unsigned
      check: "!passesThrough(update)"
      says: The node does more than copy an unsigned input of the model to an output.
      advice: none
  map: { emit: [] }

- ops: [BITCAST]
  source: folding
  require:
    same-type: { check: input.type == output.type, says: The type does not change., advice: none }
  map: { emit: [] }
