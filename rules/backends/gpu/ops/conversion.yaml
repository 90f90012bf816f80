# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CAST]
  when: checked
  source: signature
  types:
    - { input: BOOL, output: [FLOAT32, FLOAT16] }
    - { input: [FLOAT32, FLOAT16], output: BOOL }
    - { input: [FLOAT32, INT32], output: [FLOAT32, INT32] }
  examples:
    - { input: "INT32[1,8]", output: "FLOAT32[1,8]", expect: supported }
    - { input: "UINT8[1,8]", output: "FLOAT32[1,8]", expect: unsupported, rule: types }

- ops: [CAST]
  when: delegate
  source: builder
  require:
    from-bool:
      when: input.type == BOOL && output.type in floats
      check: input.producer.present && readOnce(input) && readOnce(output)
      says: A bool that becomes float comes from another op, and both it and the result are used exactly once.
      advice: none

- ops: [CAST, QUANTIZE]
  when: checked
  source: signature
  require:
    runtime-input:
      check: runtimeInputs == 1
      says: The input is not a constant.
      advice: constant-operands

- ops: [QUANTIZE, DEQUANTIZE]
  when: delegate
  source: builder
  maxVersion: { QUANTIZE: 2, DEQUANTIZE: 3 }
  require:
    quantized:
      check: target.quantized
      says: The delegate's flag for quantized models is on.
      fix: Set TFLITE_GPU_EXPERIMENTAL_FLAGS_ENABLE_QUANT in the delegate's options, or convert without quantization.

- ops: [DEQUANTIZE]
  when: checked
  source: signature
  require:
    not-int16:
      check: input.type != INT16
      says: The input is not int16.
      advice: int8

- ops: [DEQUANTIZE]
  when: delegate
  source: [builder, partitioner]
  fold:
    when: input.stored && input.type == FLOAT16
    follows: whole-graph
    says: The delegate reads float16 weights directly, and takes their DEQUANTIZE only with the whole graph.
  require:
    constant-rank:
      effect: aborts-setup
      when: input.constant
      check: input.rank == 4 && readable(input)
      says: A constant input is float16, or a 4-D 8-bit tensor.
      fix: Store the constant as float32 or float16.
  examples:
    - { input: "const FLOAT16[8]", output: "FLOAT32[8]", expect: supported }
    - { input: "INT16[8] q(0.5, 0)", output: "FLOAT32[8]", expect: unsupported, rule: not-int16 }
    - { input: "const INT8[8] q(0.5, 0)", output: "FLOAT32[8]", expect: supported, rule: constant-rank }

- ops: [DENSIFY]
  when: checked
  source: signature
  require:
    constant-input:
      check: fixed(input)
      says: The input is a constant.
      advice: malformed

- ops: [DENSIFY]
  when: delegate
  source: builder
  maxVersion: 1
  require:
    filter:
      effect: aborts-setup
      check: input.sparse && input.rank == 4 && input.type in floats
      says: The input is a sparse 4-D float tensor, such as a convolution's filter.
      fix: Export these weights dense.
