# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, SUB, MUL]
  source: [tensorflow, litert]
  types:
    - { inputs: FLOAT32, output: FLOAT32 }
    - { inputs: FLOAT16, output: FLOAT16, when: litert }
    - { inputs: INT8, output: INT8 }
    - { inputs: UINT8, output: UINT8 }
    - { inputs: [FLOAT32, INT8, UINT8], output: [FLOAT32, INT8, UINT8], when: tensorflow && node.op != ADD }
  examples:
    - { lhs: "FLOAT32[2,4]", rhs: "const FLOAT32[4]", expect: supported }
    - { lhs: "INT32[4]", rhs: "INT32[4]", expect: unsupported, rule: types }
    - lhs: "INT8[4] q(0.5, 0)"
      rhs: "INT8[4] q(0.5, 0)"
      target: { qs8: false }
      expect: unsupported
      rule: int8-enabled

- ops: [DIV, MAXIMUM, MINIMUM, PRELU, SQUARED_DIFFERENCE]
  source: [tensorflow, litert]
  types:
    - { inputs: FLOAT32, output: FLOAT32, when: tensorflow }
    - { inputs: [FLOAT32, FLOAT16], output: [FLOAT32, FLOAT16], when: litert }

- ops: [ADD, SUB, MUL, DIV, SQUARED_DIFFERENCE]
  source: [tensorflow, litert]
  require: &shape
    shape:
      check: size(inputs) == 2 && inputs.all(t, ranked(t, 0, 6))
      says: There are two inputs, each of which has at most 6 dimensions and is not empty.
      advice: rank
- ops: [MAXIMUM, MINIMUM, PRELU]
  when: litert
  source: litert
  require: *shape

- ops: [SUB, MUL]
  when: tensorflow
  source: library
  require: &one-type
    one-type:
      effect: aborts-setup
      check: inputs[0].type == inputs[1].type
      says: Both inputs have one type.
      advice: malformed
- ops: [DIV, MAXIMUM, MINIMUM, PRELU, SQUARED_DIFFERENCE]
  when: litert
  source: library
  require: *one-type

- ops: [ADD, SUB]
  source: [tensorflow, litert]
  require:
    scale-ratio:
      when: quant8(output)
      needs: [types]
      let: { scales: "inputs.filter(t, t.type == output.type).map(t, t.scale)" }
      check: scales.all(s, ratioFits(s, output.scale, 0.0009765625))
      says: Each input's scale divided by the output's is at least 1/1024 and below 256.
      advice: keep-float
  examples:
    - { lhs: "INT8[4] q(0.5, 0)", rhs: "INT8[4] q(0.0001, 0)", expect: unsupported, rule: scale-ratio }

- ops: [MUL]
  source: [tensorflow, litert]
  require:
    scale-ratio:
      when: quant8(output) && operands.all(t, t.type == output.type)
      check: ratioFits(lhs.scale * rhs.scale, output.scale, 0.0000152587890625)
      says: The product of the input scales divided by the output scale is at least 1/65536 and below 256.
      advice: keep-float

- ops: [PRELU]
  source: [tensorflow, litert]
  require:
    constant-slope:
      check: alpha.constant
      says: The slope is constant.
      advice: stored-weights
    channel-slope:
      when: tensorflow
      check: alpha.rank >= 1 && slice(alpha.shape, 0, alpha.rank - 1).all(d, d == 1)
      says: The slope has at least one dimension and varies only along the last.
      fix: Share the slope across height and width (shared_axes=[1, 2] in Keras).
    rank:
      when: tensorflow
      check: ranked(input, 1, 6) && ranked(output, 1, 6)
      says: The input and the output have 1 to 6 dimensions and are not empty.
      advice: rank
