# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CAST]
  source: validation
  maxVersion: 1
  types:
    - { input: [UINT8, INT8, INT32], output: [UINT8, INT8, INT32] }
    - { input: [UINT8, INT8, INT32], output: FLOAT32, when: target.runtime == "8" }
  map: same
  examples:
    - { input: "INT32[4]", output: "FLOAT32[4]", expect: supported }
    - { input: "INT32[4]", output: "FLOAT32[4]", target: { runtime: "7" }, expect: unsupported, rule: types }

- ops: [DEQUANTIZE]
  source: validation
  let:
    float16Weights: input.type == FLOAT16 && input.constant
  types:
    - { input: [UINT8, INT8] }
    - { input: FLOAT16, when: input.constant }
  require:
    version:
      when: "!float16Weights"
      check: node.version <= 2
      says: The op's version is at most 2, unless it unpacks float16 weights.
      advice: version
  map: same
  examples:
    - { input: "const FLOAT16[4]", output: "FLOAT32[4]", version: 3, expect: supported }
    - { input: "FLOAT16[4]", output: "FLOAT32[4]", expect: unsupported, rule: types }

- ops: [QUANTIZE]
  source: validation
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8, INT16], output: [UINT8, INT8, INT16] }
  require:
    input-scale:
      when: input.type in [UINT8, INT8, INT16]
      check: input.scale > 0.0
      says: A quantized input has one scale, above 0.
      advice: standard-quantization
    output-scale:
      check: output.scale > 0.0
      says: The output has one scale, above 0.
      fix: Quantize activations per tensor.
    symmetric-int16:
      when: target.runtime == "6" && input.type == INT16
      check: input.zeroPoint == 0
      says: On runtime 6, an int16 input has a zero point of 0.
      advice: symmetric
  map:
    - when: input.type in quant8 && output.type in quant8 && input.type != output.type
      op: { extension: com.mediatek.general_operation, operation: run }
      inputs: [each: inputs, { use: kernel, with: { name: '"requantizemtk"' } }]
    - same
