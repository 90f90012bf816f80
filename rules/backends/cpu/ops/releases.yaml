# yaml-language-server: $schema=../../../schema/ops.schema.json
# The other files give the newest release's types. These blocks date them, since a kernel often gains a type with no new
# op version. They come from running each type through each release.

- ops: [GATHER, GATHER_ND, LOG, RSQRT, SPLIT]
  source: kernels
  let:
    added:
      GATHER: "[INT4]"
      GATHER_ND: "[BOOL]"
      LOG: "[INT8, INT16]"
      RSQRT: "[INT16]"
      SPLIT: "[INT64]"
  require:
    types-tensorflow-2-17:
      when: '!target.since("tensorflow 2.17.0")'
      check: "!(dataType in added)"
      says: The data's type is not one that the kernel takes only from TensorFlow 2.17.
      fix: Upgrade the runtime, or keep this op in float32.
  examples:
    - { op: RSQRT, input: "INT16[4] q(0.5, 0)", target: { tensorflow: "2.14.0" }, expect: unsupported, rule: types-tensorflow-2-17 }

- ops: [DEQUANTIZE, DYNAMIC_UPDATE_SLICE, EMBEDDING_LOOKUP]
  source: kernels
  let:
    added:
      DEQUANTIZE: "[INT4]"
      DYNAMIC_UPDATE_SLICE: "[FLOAT16]"
      EMBEDDING_LOOKUP: "[INT4]"
  require:
    types-tensorflow-2-19:
      when: '!target.since("tensorflow 2.19.1")'
      check: "!(dataType in added)"
      says: The data's type is not one that the kernel takes only from TensorFlow 2.19.
      fix: Upgrade the runtime, or keep this op in float32.
  examples:
    - { input: "INT4[4] q(0.5, 0)", output: "FLOAT32[4]", target: { tensorflow: "2.17.0" }, expect: unsupported, rule: types-tensorflow-2-19 }

- ops:
    [ATAN2, CONCATENATION, DIV, DYNAMIC_UPDATE_SLICE, FLOOR, GATHER, GATHER_ND, GELU, LESS, LOGISTIC, MAXIMUM,
     MINIMUM, NEG, PAD, PADV2, REVERSE_V2, ROUND, SLICE, STRIDED_SLICE, TANH]
  source: kernels
  let:
    added:
      ATAN2: "[FLOAT16, BFLOAT16]"
      CONCATENATION: "[FLOAT16, BFLOAT16]"
      DIV: "[INT8]"
      DYNAMIC_UPDATE_SLICE: "[INT16]"
      FLOOR: "[FLOAT16, BFLOAT16]"
      GATHER: "[FLOAT16, BFLOAT16]"
      GATHER_ND: "[FLOAT16, BFLOAT16]"
      GELU: "[INT16]"
      LESS: "[FLOAT16, BFLOAT16]"
      LOGISTIC: "[FLOAT16, BFLOAT16]"
      MAXIMUM: "[FLOAT16, BFLOAT16]"
      MINIMUM: "[FLOAT16, BFLOAT16]"
      NEG: "[FLOAT16, BFLOAT16, INT8, INT16]"
      PAD: "[FLOAT16, BFLOAT16]"
      PADV2: "[FLOAT16, BFLOAT16]"
      REVERSE_V2: "[FLOAT16, BFLOAT16]"
      ROUND: "[FLOAT16, BFLOAT16]"
      SLICE: "[FLOAT16, BFLOAT16]"
      STRIDED_SLICE: "[FLOAT16, BFLOAT16]"
      TANH: "[FLOAT16, BFLOAT16]"
  require:
    types-litert-1-4:
      when: '!target.since("litert 1.4.0")'
      check: "!(dataType in added)"
      says: The data's type is not one that the kernel takes only from LiteRT 1.4.
      fix: Upgrade the runtime, or keep this op in float32.
  examples:
    - { op: FLOOR, input: "FLOAT16[4]", target: { tensorflow: "2.19.1" }, expect: unsupported, rule: types-litert-1-4 }

- ops:
    [ADD, BATCH_TO_SPACE_ND, CONCATENATION, COS, DIV, DYNAMIC_UPDATE_SLICE, EMBEDDING_LOOKUP, EQUAL, FILL, GELU,
     GREATER, GREATER_EQUAL, LESS_EQUAL, MIRROR_PAD, MUL, NOT_EQUAL, PAD, PADV2, PRELU, RESIZE_NEAREST_NEIGHBOR,
     SELECT, SELECT_V2, SIN, SLICE, SOFTMAX, SPACE_TO_BATCH_ND, SQRT, STRIDED_SLICE, TILE, TRANSPOSE, UNPACK]
  source: kernels
  let:
    added:
      ADD: "[FLOAT16]"
      BATCH_TO_SPACE_ND: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, UINT32, BOOL]"
      CONCATENATION: "[INT4]"
      COS: "[FLOAT16]"
      DIV: "[INT16]"
      DYNAMIC_UPDATE_SLICE: "[BFLOAT16, INT4]"
      EMBEDDING_LOOKUP: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, INT16, INT32, UINT32, INT64, BOOL]"
      EQUAL: "[FLOAT16]"
      FILL: "[BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, UINT8, UINT32]"
      GELU: "[FLOAT16]"
      GREATER: "[FLOAT16, BFLOAT16, INT16]"
      GREATER_EQUAL: "[FLOAT16]"
      LESS_EQUAL: "[FLOAT16, INT16]"
      MIRROR_PAD: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, UINT32, BOOL]"
      MUL: "[FLOAT16]"
      NOT_EQUAL: "[FLOAT16, INT16]"
      PAD: "[BOOL]"
      PADV2: "[BOOL]"
      PRELU: "[INT16]"
      RESIZE_NEAREST_NEIGHBOR: "[FLOAT16, BFLOAT16, UINT16, INT32, UINT32, BOOL]"
      SELECT: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64]"
      SELECT_V2: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64]"
      SIN: "[FLOAT16]"
      SLICE: "[FLOAT64, UINT16, UINT64, COMPLEX64, INT4]"
      SOFTMAX: "[FLOAT16]"
      SPACE_TO_BATCH_ND: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, UINT32, BOOL]"
      SQRT: "[INT8, INT16]"
      STRIDED_SLICE: "[FLOAT64, UINT16, UINT64, COMPLEX64]"
      TILE: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, INT16, UINT32]"
      TRANSPOSE: "[FLOAT16, BFLOAT16, FLOAT64, UINT16, UINT64, COMPLEX64, UINT32, INT4]"
      UNPACK: "[FLOAT16, BFLOAT16]"
  require:
    types-litert-2-1:
      when: '!target.since("litert 2.1.6")'
      check: "!(dataType in added)"
      says: The data's type is not one that the kernel takes only from LiteRT 2.1.
      fix: Upgrade the runtime, or keep this op in float32.
  examples:
    - { op: SIN, input: "FLOAT16[4]", target: { litert: "1.4.0" }, expect: unsupported, rule: types-litert-2-1 }

- ops: [DYNAMIC_UPDATE_SLICE]
  source: kernels
  let:
    added:
      DYNAMIC_UPDATE_SLICE: "[FLOAT64, UINT16, UINT64, COMPLEX64, UINT8, UINT32, FLOAT8_E4M3FN, FLOAT8_E5M2]"
  require:
    types-litert-2-2:
      when: '!target.since("litert 2.2.0")'
      check: "!(dataType in added)"
      says: The data's type is not one that the kernel takes only from LiteRT 2.2.
      fix: Upgrade the runtime, or keep this op in float32.
  examples:
    - { inputs: ["UINT8[4]", "UINT8[4]", "const INT32[1]"], target: { litert: "2.1.6" }, expect: unsupported, rule: types-litert-2-2 }

- ops: [TRANSPOSE_CONV, FULLY_CONNECTED, DYNAMIC_UPDATE_SLICE]
  source: kernels
  let:
    taken:
      TRANSPOSE_CONV: input.type != FLOAT32 || filter.type == FLOAT32 || target.since("tensorflow 2.17.0")
      FULLY_CONNECTED: >-
        input.type == FLOAT32 || filter.type != INT4 || filter.quantization != PER_CHANNEL
        || target.since("tensorflow 2.19.1")
      DYNAMIC_UPDATE_SLICE: begin.type != INT64 || target.since("tensorflow 2.19.1")
  require:
    operand-release:
      check: taken
      says: >-
        The kernel takes these operands in this release. Int8 weights in a float TRANSPOSE_CONV came with TensorFlow 2.17, and
        per-channel int4 weights in a quantized FULLY_CONNECTED and an int64 start of an update with 2.19.
      fix: Upgrade the runtime.
  examples:
    - op: DYNAMIC_UPDATE_SLICE
      inputs: ["FLOAT32[4]", "FLOAT32[4]", "const INT64[1]"]
      target: { tensorflow: "2.17.0" }
      expect: unsupported
      rule: operand-release

# Nothing older than TensorFlow 2.14 was run. There, only a raised op version vouches for one of the rarer types.
- ops: all
  except: [RESHAPE, SQUEEZE, EXPAND_DIMS, SHAPE, RANK, QUANTIZE, WHILE, IF, REAL, IMAG, COMPLEX_ABS, RFFT2D, "custom:*"]
  when: target.runtime < "2.14.0"
  source: kernels
  require:
    undated-type:
      when: node.version == 1 && size(inputs) > 0
      check: dataType in [FLOAT32, INT8, UINT8, INT32, INT64, BOOL, STRING, RESOURCE] || undecided
      says: The data has one of the common types. It is not known when the kernel gained the others.
      fix: Check with cpu:tensorflow=2.14.0 or later, and ship that release.

- ops: [ABS]
  examples:
    - { input: "INT16[4] q(0.5, 0)", target: { runtime: "2.9.0" }, expect: unknown, rule: undated-type }
