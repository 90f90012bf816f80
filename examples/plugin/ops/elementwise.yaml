# yaml-language-server: $schema=../../../rules/schema/ops.schema.json
# Every block that names an op applies to it. An op that no block names is unsupported.
- ops: all
  require:
    rank:
      check: inputs.all(t, !t.present || t.rank <= 4)
      says: Every input has at most 4 dimensions.
      fix: Merge dimensions with a RESHAPE.
    static:
      check: outputs.all(t, t.signature == t.shape)
      says: Every output has a fixed shape.
      fix: Convert the model with fixed input shapes.
    float:
      when: target.soc == "N100"
      check: output.type != FLOAT32
      says: The N100 computes only in integers.
      fix: Quantize the model's weights and activations.

- ops: [ADD, MUL, CONV_2D, FULLY_CONNECTED]
  require:
    activation:
      check: options.fused_activation_function in [NONE, RELU, RELU6]
      says: The fused activation is RELU or RELU6, if there is one.

- ops: [ADD, MUL]
  types:
    - { inputs: FLOAT32, output: FLOAT32 }
    - { inputs: INT8, output: INT8 }
  map:
    - { when: options.fused_activation_function == NONE, op: &arithmetic { ADD: Add, MUL: Multiply } }
    - emit:
        - { op: *arithmetic, outputs: [{ temp: linear, like: output }] }
        - { use: activate, with: { x: linear } }
  examples:
    - { lhs: "FLOAT32[1,8]", rhs: "FLOAT32[1,8]", options: { fused_activation_function: RELU6 }, expect: supported }
    - { lhs: "FLOAT32[1,8]", rhs: "FLOAT32[1,8]", target: { soc: N100 }, expect: unsupported, rule: float }

- ops: [LOGISTIC, TANH]
  types:
    - { input: INT8, output: INT8 }
  map:
    op: Lookup
    parameters:
      table: { table: "node.op == TANH ? tanh(x) : 1.0 / (1.0 + exp(-x))" }
  examples:
    - { input: "INT8[8] q(0.1, 0)", output: "INT8[8] q(0.00390625, -128)", expect: supported }

- ops: [RESHAPE]
  types:
    - { input: [FLOAT32, INT8], output: [FLOAT32, INT8] }
  map: { op: Reshape, inputs: [input] }
