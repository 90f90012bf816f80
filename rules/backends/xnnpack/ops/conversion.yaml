# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [QUANTIZE]
  source: [tensorflow, litert]
  types:
    - { input: FLOAT32, output: [INT8, UINT8] }
    - { input: INT8, output: INT8 }
    - { input: UINT8, output: UINT8 }
    - { input: [FLOAT32, FLOAT16], output: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }
  require:
    scale-ratio:
      when: quant8(input)
      needs: [types]
      let: { ratio: input.scale / output.scale }
      check: >-
        [input, output].all(t, usableScales(t) && zeroPointFits(t)) && ratio >= 0.00390625 && ratio <= 128.0
      says: Both quantizations are valid, and the input scale divided by the output scale is between 1/256 and 128.
      advice: calibration
  examples:
    - { input: "FLOAT32[4]", output: "INT8[4] q(0.5, 0)", expect: supported }
    - { input: "UINT8[4] q(0.5, 128)", output: "INT8[4] q(0.5, 0)", expect: unsupported, rule: types }

- ops: [DEQUANTIZE]
  source: [tensorflow, litert]
  fold:
    when: unpacksWeights(node)
    follows: all-consumers
    says: Constant float16 and int8 weights are unpacked once, when the delegate starts.
  types:
    - { input: [INT8, UINT8], output: FLOAT32 }
    - { input: [INT8, UINT8], output: FLOAT16, when: litert }
  examples:
    - { input: "const FLOAT16[4]", output: "FLOAT32[4]", expect: supported }
    - { input: "FLOAT16[4]", output: "FLOAT32[4]", expect: unsupported, rule: types }

- ops: [DENSIFY]
  source: [tensorflow, litert]
  fold:
    when: densifies(node)
    follows: all-consumers
    says: Sparse weights are expanded once, when the delegate starts.
  types:
    - { input: [FLOAT32, FLOAT16, INT8], when: densifies(node) }
