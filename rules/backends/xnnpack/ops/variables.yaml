# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [VAR_HANDLE]
  when: litert || target.variableOperators
  source: [tensorflow, litert]
  fold:
    follows: any-consumer
    says: The delegate resolves a variable's handle itself if it reads or writes the variable.

- ops: [READ_VARIABLE, ASSIGN_VARIABLE]
  when: litert || target.variableOperators
  source: [tensorflow, litert]
  let:
    data: "node.op == READ_VARIABLE ? outputs[0] : inputs[1]"
    accesses: >-
      resource.consumers.filter(n, n.op == ASSIGN_VARIABLE || n.op == READ_VARIABLE && n.outputs[0].rank > 0)
      .map(n, n.op == READ_VARIABLE ? n.outputs[0] : n.inputs[1])
      .filter(t, t.type == FLOAT32 || quant8(t) && (tensorflow || perTensor(t)) || litert && t.type == FLOAT16)
  require:
    local-handle:
      check: resource.producer.present && resource.producer.op == VAR_HANDLE
      says: The variable's handle comes from a VAR_HANDLE in the same subgraph.
      advice: state
    one-shape:
      check: size(accesses) == 0 || data.type == accesses[0].type && data.shape == accesses[0].shape
      says: The value has the type and shape that the variable's first use in the subgraph gave it.
      advice: state
    no-requantization:
      effect: aborts-setup
      source: library
      when: quant8(data) && size(accesses) > 0
      check: sameQuantization(data, accesses[0])
      says: Every use of the variable has the same scale and zero point.
      advice: one-quantization
  examples:
    - { resource: "RESOURCE[]", output: "FLOAT32[4]", expect: unsupported, rule: local-handle }
    - op: ASSIGN_VARIABLE
      inputs: ["RESOURCE[]", "FLOAT32[4]"]
      outputs: []
      expect: unsupported
      rule: local-handle

- ops: [ASSIGN_VARIABLE]
  grants: false
  source: [tensorflow, litert]
  types:
    - { value: [FLOAT32, INT8, UINT8] }
    - { value: FLOAT16, when: litert }

- ops: [READ_VARIABLE]
  grants: false
  source: [tensorflow, litert]
  types:
    - { output: [FLOAT32, INT8, UINT8] }
    - { output: FLOAT16, when: litert }
  require:
    not-scalar:
      check: output.rank > 0
      says: The value has at least one dimension, since a scalar looks like a value of unknown shape.
      fix: Give the variable the shape [1].
