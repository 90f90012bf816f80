# yaml-language-server: $schema=../../../schema/ops.schema.json
# An op that changes nothing is removed early. If it joined an unsigned input to an output, the types no longer match.
- ops: [RESHAPE, SQUEEZE, BROADCAST_TO, PAD, PADV2, CAST]
  grants: false
  source: [folding, unsigned]
  require:
    unsigned-copy:
      when: sameShape && input.type == output.type
      check: "!passesThrough(input)"
      says: The node does more than copy an unsigned input of the model to an output.
      fix: Remove the node, or quantize to int8.
- ops: [SLICE, TRANSPOSE]
  when: "!legacy"
  grants: false
  source: [folding, unsigned]
  require:
    unsigned-copy:
      when: sameShape && (node.op == SLICE || (inputs[1].stored && inputs[1].values == range(input.rank)))
      check: "!passesThrough(input)"
      says: The node does more than copy an unsigned input of the model to an output.
      advice: none

- ops: [RESHAPE, CONCATENATION]
  grants: false
  source: folding
  require:
    quantized-constant:
      when: quantized(output) && !(node.op == RESHAPE && sameShape)
      check: "node.op == RESHAPE ? !input.stored : !inputs.all(t, t.stored)"
      says: The node does not work on quantized constants alone, which crashes the converter.
      fix: Store the result as a constant.

- ops: [SQUEEZE, EXPAND_DIMS, BROADCAST_TO, SPACE_TO_DEPTH, DEPTH_TO_SPACE]
  when: legacy
  grants: false
  source: common
  require:
    quantized-splat:
      check: "!quantizedSplat(input)"
      says: The input is not a quantized constant that repeats one value, which crashes the converter.
      fix: Store the result as a constant.

- ops: [RESHAPE, SQUEEZE, EXPAND_DIMS]
  source: [legalize, common]
  require:
    resizable-output:
      check: resizable(output) <= 1
      says: The output has at most one resizable dimension.
      fix: Export the model with a fixed batch size or sequence length.
  map: { emit: [{ op: tosa.reshape, when: "!sameShape && !(input.stored && !quantized(input))" }] }
  examples:
    - { input: "FLOAT32[-1,4]", shape: "const INT32[3] = [-1, 2, 2]", output: "FLOAT32[-1,2,2]", expect: supported }
    - { input: "FLOAT32[4]", shape: "INT32[2]", output: "FLOAT32[-1,-1]", expect: unsupported, rule: resizable-output }

- ops: [SQUEEZE]
  when: legacy
  source: common
  require:
    resizable-axis:
      when: size(options.squeeze_dims) == 0
      check: resizable(output) == resizable(input)
      says: A resizable dimension is squeezed only if the node lists it.
      advice: fixed-shapes

- ops: [EXPAND_DIMS]
  source: common
  require:
    constant-axis:
      check: known(axis)
      says: The axis is constant.
      fix: Use RESHAPE.
    axis-range:
      needs: [constant-axis]
      when: legacy
      check: axis.values[0] >= -input.rank
      says: A negative axis does not reach before the first dimension.
      fix: Write the axis as 0.

- ops: [TRANSPOSE]
  source: [importer, legalize]
  types:
    - { perm: [INT32, INT64] }
  require:
    vector: { check: perm.rank == 1, says: The permutation is a vector., advice: malformed }
    constant-permutation: { check: legacy || known(perm), says: The permutation is constant., advice: fixed-shapes }
    positive-axes:
      when: perm.stored
      check: perm.values.all(a, a >= 0)
      says: The permutation counts axes from the front.
      advice: from-the-front
  map:
    - { op: tosa.transpose, when: "!perm.stored" }
    - { when: perm.values == range(input.rank) || (input.stored && !quantized(input)), emit: [] }
    - let: { moved: "perm.values.filter(a, input.signature[a] != 1)" }
      cases: [{ op: tosa.reshape, when: moved == sorted(moved) }, tosa.transpose]

- ops: [BROADCAST_TO]
  source: [folding, common]
  types:
    - { input: [FLOAT32, FLOAT16, BFLOAT16, INT8, UINT8, INT16, INT32, BOOL] }
    - { input: INT64, when: sameShape }
  require:
    rank: { source: importer, check: output.rank <= 8, says: The output has at most 8 dimensions., advice: rank }
    constant-shape:
      check: sameShape || (known(shape) && fixed(input))
      says: The shape is constant and the input is not resizable.
      advice: fixed-shapes
    same-quantization:
      check: legacy || sameElements(input, output)
      says: The input and the output share one scale and zero point.
      advice: one-quantization
  map:
    - when: "!sameShape"
      emit:
        - { op: tosa.reshape, when: input.rank != output.rank }
        - when: input.elements != output.elements
          cases:
            - { op: tosa.logical_or, when: input.type == BOOL }
            - { when: "floating(input) || input.type == INT32", op: tosa.add }
            - emit: [tosa.cast, tosa.add, tosa.cast]
    - emit: []

- ops: [TILE]
  source: legalize
  require:
    constant-multiples: { check: known(multiples), says: The multiples are constant., advice: fixed-shapes }
  map: { emit: [{ op: tosa.tile, when: "!sameShape" }] }

- ops: [REVERSE_V2]
  source: legalize
  require:
    constant-axis: { check: known(axis), says: The axes are constant., advice: fixed-shapes }
    quantized-constant:
      check: legacy || !(input.stored && quantized(input))
      says: The input is not a quantized constant.
      advice: constant-operands
  map: { op: tosa.reverse, for: a, in: "axis.values.filter(a, input.signature[axisOf(a, input)] != 1)" }

- ops: [SPACE_TO_DEPTH, DEPTH_TO_SPACE]
  source: common
  require:
    resizable: { check: legacy || resizable(input) <= 1, says: The input has at most one resizable dimension., advice: fixed-shapes }
  map:
    - when: options.block_size > 1
      emit: [tosa.reshape, { when: "min(input.dim(2), output.dim(2)) > 1", emit: [tosa.transpose, tosa.reshape] }]
    - emit: []

- ops: [SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND]
  source: common
  require:
    constant-blocks:
      check: known(inputs[1]) && known(inputs[2])
      says: The block shape and the paddings or crops are constant.
      fix: Export the model with a fixed image size, so that a dilated convolution stays one op.
    resizable: { check: resizable(input) <= 1, says: The input has at most one resizable dimension., advice: fixed-shapes }
    fixed-batch:
      needs: [constant-blocks]
      when: legacy && node.op == BATCH_TO_SPACE_ND
      check: input.signature[0] >= 0 || product(inputs[1].values) == 1
      says: A batch that is divided among blocks is not resizable.
      fix: Export the model with a fixed batch size, or use tosa-converter-for-tflite.
  examples:
    - op: BATCH_TO_SPACE_ND
      inputs: ["FLOAT32[-1,4,1]", "const INT32[1] = [2]", "const INT32[1,2]"]
      output: "FLOAT32[-1,8,1]"
      target: { version: "2.17.0" }
      expect: unsupported
      rule: fixed-batch
  map:
    emit:
      - { op: tosa.pad, when: "node.op == SPACE_TO_BATCH_ND && sum(inputs[2].values) > 0" }
      - emit: [tosa.reshape, tosa.transpose, tosa.reshape]
      - { op: tosa.slice, when: "node.op == BATCH_TO_SPACE_ND && sum(inputs[2].values) > 0" }

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: common
  types:
    - { input: [FLOAT32, FLOAT16, BFLOAT16] }
    - { input: [INT8, UINT8, INT16], when: quantized(input) }
  require:
    options: { check: node.hasOptions, says: The node has its table of options., advice: malformed }
    fixed-size:
      check: "[input, output].all(t, t.signature[1] >= 0 && t.signature[2] >= 0)"
      says: The height and width of the input and the output are not resizable.
      fix: Export the model with a fixed image size.
  map:
    emit:
      - { op: tosa.resize, when: "!sameShape" }
      - { op: tosa.rescale, when: node.op == RESIZE_BILINEAR && quantized(input) }
