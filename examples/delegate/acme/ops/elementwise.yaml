# yaml-language-server: $schema=../../../../rules/schema/ops.schema.json
- ops: all
  types:
    - { inputs: FLOAT32, outputs: FLOAT32 }
  require:
    same-shape:
      check: inputs.all(t, t.shape == output.shape)
      says: Every input has the output's shape.
      fix: Broadcast the smaller input ahead of time.
    dense:
      check: inputs.all(t, !t.sparse)
      says: No input is sparse.

- ops: [ADD, MUL]
  require:
    activation:
      check: options.fused_activation_function in [NONE, RELU]
      says: The fused activation is RELU, if there is one.
  map:
    - when: options.fused_activation_function == RELU
      emit:
        - { op: same, outputs: [{ temp: linear, like: output }] }
        - { op: RELU, inputs: [linear] }
    - { op: same }
  examples:
    - { lhs: "FLOAT32[2,4]", rhs: "FLOAT32[2,4]", expect: supported }
    - { lhs: "FLOAT32[2,4]", rhs: "FLOAT32[4]", expect: unsupported, rule: same-shape }

- ops: [SQUARE]
  map: { op: MUL, inputs: [input, input] }

- { ops: [RELU], map: same }
- { ops: [TANH], when: 'target.runtime >= "2"', map: same }
