# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RANK, RESHAPE, SHAPE, SQUEEZE]
  source: resolver

- ops: [EXPAND_DIMS]
  source: kernels
  types:
    - { axis: [INT32, INT64] }

- ops: [BROADCAST_TO]
  source: kernels
  types:
    - { shape: [INT32, INT64] }
  require:
    not-string:
      source: kernels
      check: "input.type != STRING"
      says: The data is not text.
      advice: strings

- ops: [BROADCAST_ARGS]
  source: kernels
  types:
    - { inputs: INT32 }
    - { inputs: INT64 }

- ops: [CONCATENATION]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, UINT32, BOOL, FLOAT16, BFLOAT16, INT4] }

- ops: [PACK]
  source: kernels
  types:
    - { inputs: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, UINT32] }

- ops: [UNPACK]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, BOOL, FLOAT16, BFLOAT16] }

- ops: [SPLIT]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64] }

- ops: [SPLIT_V]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64], sizes: [INT32, INT64] }

- ops: [PAD, PADV2]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, BOOL], paddings: [INT32, INT64] }
    - input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, BOOL]
      paddings: [INT8, INT16]
      when: target.since("litert 1.4.0")

- ops: [MIRROR_PAD]
  source: kernels
  types:
    - input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT64]
      paddings: [INT32, INT64]
    - input: [UINT16, UINT32, UINT64, BOOL, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2]
      paddings: [INT32, INT64]

- ops: [DILATE]
  source: kernels
  types:
    - { dilations: INT32 }

- ops: [DILATE, STABLEHLO_PAD]
  source: kernels
  require:
    sized-type:
      check: "!(input.type in [STRING, RESOURCE, VARIANT])"
      says: The input's elements have a fixed size.
      advice: strings

- ops: [SLICE]
  source: kernels
  types:
    - input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, UINT32, BOOL, STRING]
      begin: [INT32, INT64]
      size: [INT32, INT64]
    - input: [FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2, INT4]
      begin: [INT32, INT64]
      size: [INT32, INT64]

- ops: [STRIDED_SLICE]
  source: kernels
  types:
    - input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, UINT32, BOOL, STRING]
      begin: INT32
      end: INT32
      strides: INT32
    - input: [FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2]
      begin: INT32
      end: INT32
      strides: INT32

- ops: [TRANSPOSE]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, BOOL] }
    - input: [FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2, INT4, UINT4, UINT32]
  require:
    rank:
      check: input.rank <= 6 || target.since("litert 2.1.6") && input.rank <= 8
      says: The input has at most 6 dimensions, or from LiteRT 2.1 at most 8.
      advice: rank
    unchecked-type:
      effect: wrong-results
      source: kernels
      types:
        - { perm: INT32 }
      says: The permutation is int32. The kernel does not check, and misreads any other type.

- ops: [TILE]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT32, INT64, BOOL, STRING], multiples: [INT32, INT64] }
    - input: [FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2, INT16, UINT32]
      multiples: [INT32, INT64]

- ops: [REVERSE_V2]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64, BOOL, FLOAT16, BFLOAT16], axis: INT32 }
  require:
    adjacent-axes:
      when: axis.stored && axis.elements > 1
      let: { axes: "axis.values.map(a, a < 0 ? a + input.rank : a)" }
      check: max(axes) - min(axes) == size(axes) - 1
      says: The reversed axes are next to each other.
      fix: Reverse one axis at a time.

- ops: [REVERSE_SEQUENCE]
  source: kernels
  types:
    - { input: [FLOAT32, UINT8, INT16, INT32, INT64], lengths: [INT32, INT64] }

- ops: [BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64] }
    - input: [FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, FLOAT8_E4M3FN, FLOAT8_E5M2, UINT32, BOOL]

- ops: [DEPTH_TO_SPACE, SPACE_TO_DEPTH]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT32, INT64] }

- ops: [RESIZE_BILINEAR]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16], size: INT32 }

- ops: [RESIZE_NEAREST_NEIGHBOR]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16], size: INT32 }
    - { input: [FLOAT16, BFLOAT16, UINT16, INT32, UINT32, BOOL, FLOAT8_E4M3FN, FLOAT8_E5M2], size: INT32 }

- ops: [MATRIX_DIAG, MATRIX_SET_DIAG]
  source: resolver
  require:
    unchecked-type:
      effect: wrong-results
      source: kernels
      types:
        - { input: [FLOAT32, INT8, UINT8, INT16, INT32, INT64] }
      says: The input is float32, uint8 or a signed integer. The kernel does not check, and misreads any other type.

- ops: [PADV2]
  source: kernels
  require:
    one-type:
      check: "!value.present || input.type == value.type"
      says: The operands input and value have one type.
      advice: malformed

- ops: [SLICE]
  source: kernels
  require:
    one-type:
      check: begin.type == size.type
      says: The operands begin and size have one type.
      advice: malformed

- ops: [CONCATENATION, PACK]
  source: kernels
  require:
    one-type:
      check: inputs.all(t, t.type == output.type)
      says: Every input has the output's type.
      advice: malformed

- ops:
    [
      BROADCAST_TO,
      MIRROR_PAD,
      PAD,
      PADV2,
      REVERSE_SEQUENCE,
      REVERSE_V2,
      SLICE,
      STRIDED_SLICE,
      TILE,
      TRANSPOSE,
      UNPACK,
    ]
  source: kernels
  require:
    output-type:
      check: output.type == input.type
      says: The output has the input's type.
      advice: malformed

- ops: [BATCH_TO_SPACE_ND, DEPTH_TO_SPACE, SPACE_TO_BATCH_ND, SPACE_TO_DEPTH]
  source: kernels
  require:
    output-type:
      check: output.type == input.type
      says: The output has the input's type.
      advice: malformed
