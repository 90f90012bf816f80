# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CAST]
  source: delegate
  maxVersion: 1
  types:
    - { input: [FLOAT32, INT32, UINT8], output: [FLOAT32, INT32, UINT8] }
    - { input: [FLOAT32, INT32, UINT8, INT8], output: [FLOAT32, INT32, UINT8, INT8], when: target.sdk >= 30 }
  map: same
  examples:
    - { input: "FLOAT32[4]", output: "INT32[4]", expect: supported }
    - { input: "BOOL[4]", output: "FLOAT32[4]", expect: unsupported, rule: types }

- ops: [QUANTIZE]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8], output: UINT8 }
    - { input: [FLOAT32, UINT8, INT8], output: INT8, when: target.sdk >= 30 }
  require:
    scales:
      check: output.scale > 0.0 && (!(input.type in quant8) || input.scale > 0.0)
      says: Each quantized tensor has a single, positive scale.
      advice: standard-quantization
  map:
    - { when: input.type in quant8, op: same, inputs: [{ use: dequantized, with: { t: input } }] }
    - same

- ops: [DEQUANTIZE]
  source: delegate
  let:
    # The delegate takes this for the step after a DENSIFY, without checking.
    afterDensify: target.sdk >= 30 && input.type == FLOAT16 && !input.constant
  require:
    types:
      when: "!afterDensify"
      types:
        - { input: UINT8 }
        - { input: INT8, when: target.sdk >= 29 }
    version:
      needs: [types]
      when: "!afterDensify"
      check: node.version in [1, 2]
      says: The op's version is 1 or 2.
      advice: version
    symmetric:
      when: target.sdk == 29 && input.type == INT8
      check: input.zeroPoint == 0
      says: At API level 29, an int8 input's zero point is 0.
      advice: symmetric
    sparse-filter:
      effect: aborts-setup
      when: afterDensify
      check: densified(input) && onlyFilter(output)
      says: A float16 input that is not constant is a sparse CONV_2D filter. Nothing computes the output otherwise.
      advice: no-float16
  map:
    - { when: afterDensify, emit: [] }
    - same

- ops: [DENSIFY]
  source: delegate
  require:
    constant-input:
      check: input.constant
      says: The input is a constant.
      advice: malformed
    sparse-filter:
      effect: aborts-setup
      check: >-
        onlyFilter(output) || output.type == FLOAT16 && !output.isOutput
        && output.consumers.all(n, n.op == DEQUANTIZE)
      says: The tensor is the filter of a CONV_2D. The delegate unpacks no other sparse tensor.
      fix: Convert without the sparsity optimization.
  map: { emit: [] }
