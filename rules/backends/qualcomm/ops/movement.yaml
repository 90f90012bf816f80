# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [TRANSPOSE]
  source: transpose
  require:
    perm: { check: perm.stored, says: The permutation is a constant., advice: computed-shape }
  examples:
    - { input: "FLOAT32[2,2]", perm: "INT32[2]", expect: unsupported, rule: perm }

- ops: [TILE]
  source: tile
  require:
    multiples: { check: storedIndex(multiples), says: The multiples are constants., advice: computed-shape }
  examples:
    - { input: "FLOAT32[2,2]", multiples: "INT32[2]", expect: unsupported, rule: multiples }

# It becomes an ADD of zeros, or an OR with false.
- ops: [BROADCAST_TO]
  source: broadcast-to
  require:
    zeros-type:
      check: fixedPoint(input) || input.quantization == UNQUANTIZED && input.type in [FLOAT32, INT32, BOOL]
      says: The input is float32, int32, bool, or quantized per tensor to 8 or 16 bits.
      fix: Cast to one of those types before the broadcast.
  examples:
    - { input: "INT64[1]", shape: "const INT32[1] = [4]", output: "INT64[4]", expect: unsupported, rule: zeros-type }

- ops: [REVERSE_V2]
  source: reverse
  require:
    axis:
      check: storedInt32(axis) && axis.rank <= 1 && axis.elements == 1
      says: There is one axis, and it is an int32 constant.
      fix: Reverse one fixed dimension at a time.
  examples:
    - { input: "FLOAT32[2,2]", axis: "const INT32[2] = [0,1]", expect: unsupported, rule: axis }

- ops: [PAD, PADV2, MIRROR_PAD]
  source: pad
  require:
    paddings:
      check: storedUnsigned(paddings)
      says: The paddings are constants, and none is negative.
      advice: computed-shape
    data-type:
      check: input.type in [FLOAT32, FLOAT16] || fixedPoint(input)
      says: The input is float32, float16, or quantized per tensor to 8 or 16 bits.
      fix: Cast to float32 before padding, or pad in the app.
  examples:
    - { input: "FLOAT32[2]", paddings: "INT32[1,2]", expect: unsupported, rule: paddings }
    - { input: "INT32[2]", paddings: "const INT32[1,2]", expect: unsupported, rule: data-type }

- ops: [PADV2]
  source: pad
  require:
    value:
      when: value.present
      check: value.stored && value.type == input.type && value.type in [FLOAT32, INT8, UINT8]
      says: The value to pad with is a float32, int8 or uint8 constant.
      advice: pad-value
  examples:
    - { input: "FLOAT32[2]", paddings: "const INT32[1,2]", value: "FLOAT32[]", expect: unsupported, rule: value }

- ops: [BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND]
  source: spatial-transform-nd
  require:
    constants:
      check: storedUnsigned(block) && storedUnsigned(inputs[2])
      says: The block's shape and the crops or paddings are constants, and none is negative.
      advice: fixed-shapes
  examples:
    - { inputs: ["FLOAT32[4,2,2,1]", "INT32[2]", "const INT32[2,2]"], expect: unsupported, rule: constants }

- ops: [SLICE]
  source: slice
  require:
    bounds:
      check: storedInt32(begin) && storedInt32(size)
      says: The start and the size are int32 constants.
      advice: computed-shape
  examples:
    - { input: "FLOAT32[4]", begin: "INT32[1]", size: "const INT32[1] = [4]", expect: unsupported, rule: bounds }

- ops: [STRIDED_SLICE]
  source: strided-slice
  require:
    bounds:
      check: storedInt32(begin) && storedInt32(end) && storedInt32(strides)
      says: The start, the end and the strides are int32 constants.
      advice: computed-shape
    ellipsis:
      check: options.ellipsis_mask == 0
      says: There is no ellipsis.
      fix: Write a range for each dimension.
  examples:
    - { inputs: ["FLOAT32[4]", "INT32[1]", "const INT32[1]", "const INT32[1] = [1]"], expect: unsupported, rule: bounds }
    - inputs: ["FLOAT32[4]", "const INT32[1]", "const INT32[1]", "const INT32[1] = [1]"]
      options: { ellipsis_mask: 1 }
      expect: unsupported
      rule: ellipsis

- ops: [SPLIT]
  source: split
  require:
    axis: { check: storedInt32(axis), says: The axis is an int32 constant., advice: computed-shape }
  examples:
    - { axis: "INT32[]", input: "FLOAT32[4]", expect: unsupported, rule: axis }

# With one part, it becomes a reshape.
- ops: [SPLIT_V]
  source: splitv
  require:
    constants:
      check: size(outputs) == 1 || storedInt32(axis) && storedIndex(sizes)
      says: The axis and the sizes of the parts are constants.
      advice: computed-shape
  examples:
    - { inputs: ["FLOAT32[4]", "INT32[2]", "const INT32[]"], outputs: ["FLOAT32[2]", "FLOAT32[2]"], expect: unsupported, rule: constants }
