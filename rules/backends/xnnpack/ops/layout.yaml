# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RESHAPE, PAD, DEPTH_TO_SPACE, SLICE, STRIDED_SLICE]
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8, UINT8], output: [FLOAT32, INT8, UINT8], when: tensorflow }
    - { input: [FLOAT32, FLOAT16, INT8, UINT8], output: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }

- ops: [RESIZE_BILINEAR, SPACE_TO_DEPTH]
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8, UINT8], output: [FLOAT32, INT8, UINT8] }
    - { input: [FLOAT32, INT8, UINT8], output: FLOAT16, when: litert }

- ops: [RESHAPE]
  source: [tensorflow, litert]
  require:
    rank:
      check: ranked(input, 0, 6) && ranked(output, 0, 6)
      says: The input and the output have at most 6 dimensions and are not empty.
      advice: rank
    same-quantization:
      when: quant8(output)
      check: sameQuantization(input, output)
      says: The input and the output have the same scale and zero point.
      advice: one-quantization
    constant-shape:
      when: size(inputs) > 1
      check: shape.type == INT32 && shape.stored && slice(shape.shape, 0, max(shape.rank - 1, 0)).all(d, d == 1)
      says: The new shape is a constant int32 vector.
      fix: Convert the model with fixed input shapes, or write the unknown dimension as -1.
    not-flattened:
      when: target.since("litert 2.1.6")
      needs: [constant-shape]
      let: { wanted: "size(inputs) > 1 ? shape.values : options.new_shape" }
      check: wanted != [-1] && wanted != [0]
      says: The new shape is not just [-1].
      fix: Write out the number of elements.
  examples:
    - { input: "FLOAT32[2,4]", shape: "const INT32[2] = [-1, 2]", output: "FLOAT32[4,2]", expect: supported }
    - { input: "FLOAT32[2,4]", shape: "INT32[2]", output: "FLOAT32[4,2]", expect: unsupported, rule: constant-shape }

- ops: [TRANSPOSE]
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8, UINT8] }
    - { input: FLOAT16, when: litert }
    - { input: [FLOAT64, INT16, INT32, INT64, BOOL], when: '!target.since("tensorflow 2.17.0")' }
  require:
    constant-permutation:
      check: perm.stored
      says: The permutation is constant.
      advice: fixed-shapes
    rank:
      when: target.since("litert 2.1.6")
      check: ranked(input, 1, 6)
      says: The input has 1 to 6 dimensions and is not empty.
      advice: rank
    permutation:
      effect: aborts-setup
      source: library
      needs: [constant-permutation]
      check: input.rank > 0 && distinctAxes(perm.values, input.rank)
      says: The input is not a scalar, and the permutation names each axis once.
      advice: malformed
  examples:
    - { input: "FLOAT32[2,3]", perm: "const INT32[2] = [1, 0]", output: "FLOAT32[3,2]", expect: supported }
    - { input: "FLOAT32[2,2]", perm: "const INT32[2] = [1, 1]", expect: supported, rule: permutation }
    - input: "INT8[2,3] q(0.5, 0)"
      perm: "const INT32[2] = [1, 0]"
      output: "INT8[3,2] q(0.25, 0)"
      expect: supported
      rule: no-requantization

- ops: [CONCATENATION]
  source: [tensorflow, litert]
  types:
    - { inputs: [FLOAT32, INT8, UINT8], output: [FLOAT32, INT8, UINT8], when: tensorflow }
    - { inputs: [FLOAT32, FLOAT16, INT8, UINT8], output: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }
  require:
    input-count:
      check: size(inputs) >= 2 && size(inputs) <= 5
      says: There are 2 to 5 inputs.
      fix: Concatenate in groups of at most five.
    same-quantization:
      when: output.type == UINT8
      check: inputs.all(t, sameQuantization(t, output))
      says: Every uint8 input has the output's scale and zero point.
      advice: one-quantization
    axis:
      when: litert
      check: inputs.all(t, options.axis < t.rank)
      says: Every input has the axis.
      advice: malformed

- ops: [SPLIT]
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8, UINT8], outputs: [FLOAT32, INT8, UINT8], when: tensorflow }
    - { input: [FLOAT32, FLOAT16, INT8, UINT8], outputs: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }
  require:
    output-count:
      check: size(outputs) >= 2 && size(outputs) <= 4 && size(outputs) == options.num_splits
      says: There are 2 to 4 outputs, as many as the options state.
      fix: Split in two steps.
    constant-axis:
      check: axis.stored && axis.type == INT32
      says: The axis is an int32 constant.
      advice: fixed-shapes
    no-requantization:
      effect: aborts-setup
      source: library
      when: target.since("litert 2.1.6")
      check: outputs.all(t, !quant8(t) || sameQuantization(t, input))
      says: Every output has the input's scale and zero point.
      advice: one-quantization

- ops: [PAD]
  source: [tensorflow, litert]
  require:
    rank:
      check: ranked(input, 1, 6) && ranked(output, 1, 6)
      says: The input and the output have 1 to 6 dimensions and are not empty.
      advice: rank
    constant-paddings:
      check: >-
        paddings.stored && paddings.type == INT32 && paddings.shape == [input.rank, 2] && paddings.values.all(p, p >= 0)
      says: The paddings are constant int32 pairs, one for each dimension, and none is negative.
      advice: fixed-shapes
    vector:
      when: tensorflow
      check: input.rank != 1 || undecided
      says: >-
        The input has several dimensions. For a vector, the delegate reads past the paddings and decides by the bytes
        that happen to follow them.
      fix: Reshape the vector to a matrix of one row, or move to LiteRT.

- ops: [DEPTH_TO_SPACE, SPACE_TO_DEPTH]
  source: [tensorflow, litert]
  require:
    block-size:
      check: >-
        options.block_size > 1
        && (node.op == DEPTH_TO_SPACE || input.dim(1) % options.block_size == 0
        && input.dim(2) % options.block_size == 0)
      says: The block size is at least 2, and the image consists of whole blocks.
      fix: Remove the op if its block size is 1. Otherwise pad the image to whole blocks.

- ops: [RESIZE_BILINEAR]
  source: [tensorflow, litert]
  require:
    shape:
      check: ranked(input, 4, 4) && ranked(output, 4, 4)
      says: The input and the output have 4 dimensions and are not empty.
      advice: four-dimensions
    constant-size:
      check: size.type == INT32 && indexVector(size) && size.values[0] > 0
      says: The new size is a constant int32 vector of positive values.
      fix: Resize to a fixed size rather than by a factor of an unknown one.
  examples:
    - { input: "FLOAT32[1,4,4,3]", size: "const INT32[2] = [8, 8]", output: "FLOAT32[1,8,8,3]", expect: supported }
    - input: "FLOAT32[1,4,4,3]"
      size: "const INT32[2] = [8, 8]"
      output: "FLOAT32[]"
      expect: unsupported
      rule: shape
