# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, SUB, MUL, NEG, ABS, SQUARED_DIFFERENCE]
  when: regor
  source: [u55, u85]
  examples:
    - { lhs: "INT32[4]", rhs: "INT32[4]", expect: supported }
    - { lhs: "INT8[4]", rhs: "INT8[4]", expect: unsupported, rule: quantized }
    - { lhs: "INT32[]", rhs: "INT32[]", expect: unsupported, rule: not-scalar }
    - { lhs: "INT8[-1,4] q(0.5, 0)", rhs: "INT8[-1,4] q(0.5, 0)", expect: supported }
    - { lhs: "INT8[1,-1] q(0.5, 0)", rhs: "INT8[1,-1] q(0.5, 0)", expect: unsupported, rule: fixed-shape }

- ops: [MINIMUM, MAXIMUM]
  when: regor
  source: checks
  require:
    same-quantization:
      when: "!vela4"
      check: sameQuantization(lhs, output) && sameQuantization(rhs, output)
      says: Both inputs have the output's scale and zero point.
      fix: Requantize the inputs to the output's scale with QUANTIZE.
  examples:
    - { lhs: "INT8[4] q(0.5, 0)", rhs: "INT8[4] q(0.5, 0)", expect: supported }
    - { lhs: "INT8[4] q(0.5, 0)", rhs: "INT8[4] q(0.25, 0)", expect: unsupported, rule: same-quantization }

- ops: [QUANTIZE]
  when: regor
  source: [u55, u85]
  examples:
    - { input: "UINT8[4] q(0.5, 128)", output: "INT8[4] q(0.5, 0)", expect: supported }
    - { input: "FLOAT32[4]", output: "INT8[4] q(0.5, 0)", expect: unsupported, rule: integer }

- ops: [DIV, CAST]
  when: u85
  source: u85

- ops:
    [EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL, LOGICAL_AND, LOGICAL_OR, LOGICAL_NOT, SELECT,
     SELECT_V2]
  when: u85
  source: u85
