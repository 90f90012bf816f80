# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CAST]
  source: builder

- ops: [BITCAST]
  source: [builder, signature]
  require:
    runtime-input:
      check: "!input.constant"
      says: The input is not a constant.
      fix: Fold the op into a constant when exporting.
    reinterpretation:
      effect: aborts-setup
      check: input.type == output.type || !(input.type in quant8 && output.type in quant8)
      says: The op does not turn int8 into uint8, or back.
      fix: Use CAST, or reinterpret the data in the app.
    width:
      effect: wrong-results
      check: input.rank == output.rank
      says: The two types are equally wide. Otherwise WebGPU rejects the shader, and the runtime reports success.
      fix: Reinterpret the data in the app.
  examples:
    - { input: "INT32[2]", output: "INT16[2,2]", expect: supported, rule: width }
    - { input: "const FLOAT32[1,8]", output: "INT32[1,8]", expect: unsupported, rule: runtime-input }
    - { input: "INT8[1,8]", output: "UINT8[1,8]", expect: supported, rule: reinterpretation }

- ops: [QUANTIZE]
  source: builder
  maxVersion: "since24 ? 4 : 2"
  require:
    output-scale:
      check: size(output.scales) > 0
      says: The output has a scale.
      fix: Use CAST for plain integers.
  examples:
    - { input: "FLOAT32[1,8]", output: "INT8[1,8]", expect: unsupported, rule: output-scale }

- ops: [DEQUANTIZE]
  source: [builder, partitioner]
  maxVersion: "since24 ? 6 : 3"
  fold:
    when: input.stored && input.type == FLOAT16 && isStatic
    follows: whole-graph
    says: The GPU reads float16 weights directly, and takes their DEQUANTIZE only with the whole graph.
  require:
    quantized-input:
      check: "input.type != INT16 && (input.constant ? readableAsFloat(input) : size(input.scales) > 0)"
      says: The input is quantized to at most 8 bits.
      fix: Quantize to 8 bits.
    constant-rank:
      when: input.constant
      check: input.rank >= 2
      says: A quantized constant has at least 2 dimensions.
      fix: Leave biases and other vectors in float.
    constant-layout:
      effect: aborts-setup
      source: tensors
      when: input.constant
      check: input.rank == 4 || batch(input) == 1
      says: A quantized constant has 4 dimensions, or a first dimension of 1. The weights of a dense layer have neither.
      fix: Use dynamic-range quantization in place of weight-only, so that the op reads the int8 weights itself.
  examples:
    - { input: "const FLOAT16[8]", output: "FLOAT32[8]", expect: supported }
    - { input: "const INT16[1,8] q(0.5, 0)", output: "FLOAT32[1,8]", expect: unsupported, rule: quantized-input }
    - { input: "const INT8[8] q(0.5, 0)", output: "FLOAT32[8]", expect: unsupported, rule: constant-rank }
    - { input: "const INT8[4,8] q(0.5, 0)", output: "FLOAT32[4,8]", expect: supported, rule: constant-layout }
