# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CAST]
  source: kernels
  types:
    - input: [FLOAT32, FLOAT16, BFLOAT16, FLOAT64, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, BOOL, COMPLEX64]
      output: [FLOAT32, FLOAT16, BFLOAT16, FLOAT64, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, BOOL, COMPLEX64]
    - { input: INT4, output: FLOAT32, when: target.since("tensorflow 2.17.0") }
    - { input: [INT2, UINT4], output: FLOAT32 }
    - input: [INT2, INT4, UINT4]
      output: [FLOAT16, BFLOAT16, FLOAT64, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, BOOL, COMPLEX64]
      when: target.since("litert 2.4.1")
    - { input: FLOAT32, output: [INT2, INT4, UINT4], when: target.since("litert 2.1.6") }
  require:
    bfloat16:
      check: input.type != BFLOAT16 && output.type != BFLOAT16 || target.since("tensorflow 2.19.1")
      says: Neither side is bfloat16, which the kernel takes from TensorFlow 2.19.
      fix: Upgrade the runtime.
  examples:
    - { input: "BFLOAT16[4]", output: "FLOAT32[4]", target: { tensorflow: "2.17.0" }, expect: unsupported, rule: bfloat16 }

- ops: [QUANTIZE]
  source: kernels
  types:
    - { input: FLOAT32, output: [INT8, UINT8, INT16] }
    - { input: [INT8, UINT8], output: [INT8, UINT8] }
    - { input: [INT8, UINT8], output: INT16, when: target.since("litert 2.1.6") }
    - { input: INT16, output: [INT8, INT16, INT32] }
    - { input: INT32, output: [INT8, INT16] }
    - { input: FLOAT32, output: [INT4, UINT4], when: target.since("litert 2.1.6") }
    - { input: FLOAT16, output: [INT4, UINT4, INT8, UINT8, INT16], when: target.since("litert 2.4.1") }

- ops: [DEQUANTIZE]
  source: kernels
  types:
    - { input: [FLOAT16, INT4, INT8, UINT8, INT16] }
    - { input: [INT2, UINT4] }

- ops: [DENSIFY]
  source: kernels
  types:
    - { input: [FLOAT32, FLOAT16, INT8] }

- ops: [FAKE_QUANT]
  source: resolver
  require:
    unchecked-type:
      effect: wrong-results
      source: kernels
      types:
        - { input: FLOAT32 }
      says: The input is float32. The kernel does not check, and misreads any other type.

- ops: [BITCAST]
  source: resolver
  require:
    not-string:
      source: kernels
      check: "[input, output].all(t, t.type != STRING)"
      says: The data is not text.
      advice: strings
