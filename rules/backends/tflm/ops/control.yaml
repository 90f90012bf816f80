# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [IF]
  source: if
  register: { IF: AddIf }
  types:
    - { condition: BOOL }
  let: { branches: "[options.then_subgraph_index, options.else_subgraph_index]" }
  require:
    condition: { check: condition.present && condition.elements == 1, says: The condition is one value., advice: malformed }
    subgraphs: { check: "branches.all(i, isSubgraph(i))", says: Both branches are subgraphs of the model., advice: malformed }
    layout:
      needs: [condition, subgraphs]
      check: >-
        branches.all(i, sameLayout(slice(inputs, 1, size(inputs)), model.subgraphs[i].inputs)
        && sameLayout(outputs, model.subgraphs[i].outputs))
      says: The branches' inputs and outputs have the types and sizes of the node's.
      fix: Give both branches results of one fixed shape.

- ops: [WHILE]
  source: while
  register: { WHILE: AddWhile }
  let:
    test: model.subgraphs[options.cond_subgraph_index]
    body: model.subgraphs[options.body_subgraph_index]
  require:
    subgraphs:
      check: isSubgraph(options.cond_subgraph_index) && isSubgraph(options.body_subgraph_index)
      says: The condition and the body are subgraphs of the model.
      advice: malformed
    layout:
      needs: [subgraphs]
      check: "[outputs, test.inputs, body.inputs, body.outputs].all(carried, sameLayout(inputs, carried))"
      says: Each loop variable has one type and size in the node, the condition and the body.
      fix: Preallocate what the loop accumulates, or unroll the loop.

- ops: [CALL_ONCE]
  source: call_once
  register: { CALL_ONCE: AddCallOnce }
  require:
    operands: { check: size(inputs) == 0 && size(outputs) == 0, says: The node has no operands., advice: malformed }
    subgraphs: { check: isSubgraph(options.init_subgraph_index), says: The initializer is a subgraph of the model., advice: malformed }

- ops: [VAR_HANDLE]
  source: var_handle
  register: { VAR_HANDLE: AddVarHandle }
  examples:
    - { inputs: [], outputs: ["RESOURCE[]"], expect: supported }

- ops: [READ_VARIABLE]
  source: read_variable
  register: { READ_VARIABLE: AddReadVariable }
  types:
    - { resource: RESOURCE }
  examples:
    - { resource: "RESOURCE[]", output: "FLOAT32[4]", expect: supported }
    - { resource: "INT32[]", output: "FLOAT32[4]", expect: unsupported, rule: types }

- ops: [ASSIGN_VARIABLE]
  source: assign_variable
  register: { ASSIGN_VARIABLE: AddAssignVariable }
  types:
    - { resource: [RESOURCE, INT32] }
  require:
    operands: { check: takes(2) && size(outputs) == 0, says: The node has two inputs and no output., advice: malformed }
    int32-handle:
      when: resource.type == INT32
      check: resource.producer.present && resource.producer.op == VAR_HANDLE
      says: An int32 handle comes from a VAR_HANDLE, since nothing else makes a variable.
      advice: malformed

- ops: [READ_VARIABLE, ASSIGN_VARIABLE]
  source: [read_variable, assign_variable]
  require:
    handle: { check: resource.elements == 1, says: The handle is one value., advice: malformed }
