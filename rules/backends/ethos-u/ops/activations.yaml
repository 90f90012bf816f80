# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, LEAKY_RELU, PRELU, LOGISTIC, TANH, EXP, HARD_SWISH]
  when: regor
  source: [u55, u85]

- ops: [RSQRT]
  when: regor
  source: checks
  types:
    - { input: [INT8, INT16] }

- ops: [LOG]
  when: regor
  source: checks
  types:
    - { input: INT8, output: INT8 }
    - { input: INT16, output: INT16 }

- ops: [GELU]
  when: regor
  source: checks
  types:
    - { input: INT8, output: INT8 }
    - { input: UINT8, output: UINT8 }
  examples:
    - { input: "INT8[1,8] q(0.5, 0)", expect: supported }
    - { input: "INT16[1,8] q(0.5, 0)", expect: unsupported, rule: types }

- ops: [ELU]
  when: regor
  source: checks
  types:
    - { input: INT8, output: INT8 }

- ops: [LOG, GELU, ELU]
  when: regor
  source: checks
  require:
    same-shape:
      check: dims(input) == dims(output)
      says: The output has the input's shape.
      advice: malformed

- ops: [SOFTMAX]
  when: regor
  source: checks
  let:
    shape: dims4(input)
  require:
    rows:
      check: shape[size(shape) - 3] * shape[size(shape) - 2] <= 65536
      says: The two dimensions before the last have at most 65,536 elements between them.
      fix: Split the tensor, or end the model at the logits.
  examples:
    - { input: "INT8[1,10] q(0.5, 0)", options: { beta: 1 }, expect: supported }
    - { input: "INT8[1,512,512,2] q(0.5, 0)", options: { beta: 1 }, expect: unsupported, rule: rows }
