# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [IF]
  source: kernels
  types:
    - { condition: BOOL }
  let:
    passed: slice(inputs, 1, size(inputs)).map(t, t.type)
    branches: "[options.then_subgraph_index, options.else_subgraph_index].map(i, model.subgraphs[i])"
  require:
    branch-inputs:
      check: branches.all(g, size(g.inputs) == size(inputs) - 1 && size(g.outputs) == size(outputs))
      says: Each branch takes the inputs after the condition, and gives the outputs.
      advice: malformed
    branch-types:
      needs: [branch-inputs]
      check: branches.all(g, g.inputs.map(t, t.type) == passed) || undecided
      says: The branches declare the types that they are given. Otherwise their ops run on types that were not checked.
      advice: malformed

- ops: [WHILE, CALL_ONCE, STABLEHLO_CASE, STABLEHLO_COMPOSITE]
  source: resolver

- ops: [VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE]
  source: resolver

- ops: [READ_VARIABLE]
  source: kernels
  let:
    name: resource.producer.options.shared_name
    writers: variableWrites.filter(n, n.inputs[0].producer.options.shared_name == name)
  require:
    stored-type:
      when: decided(writers) && size(writers) > 0
      check: writers.exists(n, n.inputs[1].type == output.type)
      says: The output has the type of the value that the variable is given.
      advice: malformed

- ops: [HASHTABLE, HASHTABLE_SIZE]
  source: resolver

- ops: [HASHTABLE_FIND]
  source: kernels
  types:
    - { keys: INT64, output: STRING }
    - { keys: STRING, output: INT64 }

- ops: [HASHTABLE_IMPORT]
  source: kernels
  types:
    - { keys: INT64, values: STRING }
    - { keys: STRING, values: INT64 }
