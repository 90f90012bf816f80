# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONCATENATION]
  source: concatenation
  register: { CONCATENATION: AddConcatenation }
  types:
    - { inputs: FLOAT32, output: FLOAT32 }
    - { inputs: INT8, output: INT8 }
    - { inputs: INT16, output: INT16 }
    - { inputs: INT32, output: INT32 }
    - { inputs: INT64, output: INT64 }
    - { inputs: BOOL, output: BOOL }
  let: { at: "fromStart(options.axis, output.rank)" }
  require:
    input-count:
      check: size(inputs) >= 1 && size(inputs) <= 10
      says: There are at most 10 inputs.
      fix: Concatenate in two steps.
    activation: { check: options.fused_activation_function == NONE, says: There is no fused activation., advice: fused-activation }
    same-quantization:
      when: output.type == INT8
      check: inputs.all(t, sameQuantization(t, output))
      says: int8 inputs have the output's scale and zero point.
      fix: Put a QUANTIZE before each input that differs.
    symmetric-int16:
      when: output.type == INT16
      check: operands.all(t, zeroOf(t) == 0)
      says: int16 operands have a zero point of 0.
      advice: symmetric
    int16-scales:
      when: output.type == INT16
      check: inputs.all(t, scaleOf(t) == scaleOf(output))
      effect: wrong-results
      says: int16 inputs have the output's scale. The kernel copies without rescaling.
      advice: one-quantization
    axis: { check: "isAxis(options.axis, output.rank)", says: The axis is a dimension of the output., advice: malformed }
    output-shape:
      needs: [axis]
      check: >-
        inputs.all(t, t.rank == output.rank && before(t, at) == before(output, at) && after(t, at) == after(output, at))
        && sum(inputs.map(t, t.dim(at))) == output.dim(at)
      effect: wrong-results
      says: The inputs add up to the output's declared shape. Only an assertion checks this.
      advice: fixed-shapes
  examples:
    - { inputs: ["FLOAT32[2]", "FLOAT32[3]"], output: "FLOAT32[5]", expect: supported }
    - inputs: ["INT8[2] q(0.5, 0)", "INT8[3] q(0.25, 0)"]
      output: "INT8[5] q(0.5, 0)"
      expect: unsupported
      rule: same-quantization

- ops: [PACK]
  source: pack
  register: { PACK: AddPack }
  types:
    - { output: [FLOAT32, INT8, INT16, INT32, INT64] }
  let: { at: "fromStart(options.axis, output.rank)" }
  require:
    input-count: { check: options.values_count <= size(inputs), says: There are as many inputs as values_count says., advice: malformed }
    output-shape:
      check: isAxis(options.axis, output.rank) && input.elements == product(before(output, at) + after(output, at))
      effect: wrong-results
      says: Without its axis, the output has as many elements as an input. Only an assertion checks this.
      advice: malformed

- ops: [UNPACK]
  source: unpack
  register: { UNPACK: AddUnpack }
  types:
    - { input: [FLOAT32, INT8, INT16, INT32] }
  let: { at: "fromStart(options.axis, input.rank)" }
  require:
    output-count: { check: options.num <= size(outputs), says: There are as many outputs as num says., advice: malformed }
    output-shape:
      check: isAxis(options.axis, input.rank) && output.elements == product(before(input, at) + after(input, at))
      effect: wrong-results
      says: Without its axis, the input has as many elements as an output. Only an assertion checks this.
      advice: malformed

- ops: [SPLIT, SPLIT_V]
  source: [split, split_v]
  register: { SPLIT: AddSplit, SPLIT_V: AddSplitV }
  types:
    - { input: [FLOAT32, INT8, INT16, INT32] }
  let: { at: "fromStart(axis.values[0], input.rank)" }
  require:
    constant-axis: { check: "loaded(axis) && axis.type in [INT32, INT64]", says: The axis is an integer constant., advice: fixed-shapes }
    axis:
      needs: [constant-axis]
      check: isAxis(axis.values[0], input.rank)
      says: The axis is a dimension of the input.
      advice: malformed
    output-shape:
      needs: [constant-axis, axis]
      check: outputs.all(t, t.rank == input.rank) && sum(outputs.map(t, t.dim(at))) == input.dim(at)
      effect: wrong-results
      says: The outputs' declared shapes add up to the input's. Only an assertion checks this.
      advice: fixed-shapes

- ops: [PAD, PADV2]
  source: [pad, pad_common]
  register: { PAD: AddPad, PADV2: AddPadV2 }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT8, output: INT8 }
    - { input: INT16, output: INT16 }
    - { input: INT32, output: INT32 }
  let:
    read: asInt32(paddings)
    hasValue: size(inputs) == 3 && inputs[2].present
  require:
    operands:
      check: "size(inputs) in [2, 3] && size(outputs) == 1"
      says: The node has 2 or 3 inputs and one output.
      advice: malformed
    rank:
      check: input.rank <= 5 && output.rank == input.rank
      says: The input and the output have at most 5 dimensions.
      advice: rank
    constant-paddings:
      check: loaded(paddings) && paddings.type in [INT32, INT64] && paddings.elements == 2 * output.rank
      says: The paddings are an integer constant with two values for each dimension.
      advice: fixed-shapes
    output-shape:
      needs: [rank, constant-paddings]
      check: range(output.rank).all(i, output.dim(i) == input.dim(i) + read[2 * i] + read[2 * i + 1])
      says: The output has the input's shape plus the paddings, which are read as int32.
      fix: Give the paddings as int32.
    value:
      when: hasValue
      check: inputs[2].type == input.type && inputs[2].elements == 1
      says: The padding value is one element of the input's type.
      advice: malformed
    value-quantization:
      when: input.type == INT8
      check: "hasValue ? sameQuantization(inputs[2], output) : zeroFitsInt8(output)"
      says: An int8 padding value has the output's scale and zero point.
      advice: one-quantization
  examples:
    - { input: "FLOAT32[4]", paddings: "const INT32[1,2] = [1, 1]", output: "FLOAT32[6]", expect: supported }
    - input: "FLOAT32[4]"
      paddings: "const INT64[1,2] = [1, 1]"
      output: "FLOAT32[6]"
      expect: unsupported
      rule: output-shape

- ops: [MIRROR_PAD]
  source: mirror_pad
  register: { MIRROR_PAD: AddMirrorPad }
  types:
    - { output: [FLOAT32, INT8] }
  require:
    paddings:
      check: paddings.rank == 2 && paddings.dim(0) == input.rank
      says: The paddings have one row for each dimension.
      advice: malformed
