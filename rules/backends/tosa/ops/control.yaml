# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [WHILE]
  source: legalize
  map: { emit: [tosa.while_loop, tosa.yield] }

- ops: [CALL_ONCE, VAR_HANDLE]
  source: stateful
  map: { emit: [] }

- ops: [READ_VARIABLE, ASSIGN_VARIABLE]
  source: stateful
  let:
    name: resource.producer.options.shared_name
    initializers: >-
      flatten(model.subgraphs.map(g, g.nodes.filter(n, n.op == CALL_ONCE))).map(n, n.options.init_subgraph_index)
    firstValues: >-
      flatten(initializers.map(i, model.subgraphs[i].nodes))
      .filter(n, n.op == ASSIGN_VARIABLE && n.inputs[0].producer.options.shared_name == name).map(n, n.inputs[1])
    data: "node.op == READ_VARIABLE ? outputs[0] : inputs[1]"
  require:
    handle:
      check: resource.producer.present && resource.producer.op == VAR_HANDLE
      says: The variable comes from a VAR_HANDLE in the same subgraph.
    initial-value:
      needs: [handle]
      check: firstValues.exists(t, t.stored || (!t.isInput && undecided))
      says: A CALL_ONCE subgraph gives the variable a constant first value.
      fix: Create the variable with an initial value before you export the model.
    one-shape:
      needs: [handle, initial-value]
      when: legacy
      check: "!unranked(data) && data.signature == firstValues[0].signature"
      says: The variable always has the shape of its first value, and a scalar is marked as having a rank.
  map:
    - { op: tosa.variable, when: node.subgraph.index in initializers }
    - { op: tosa.variable.read, when: legacy && node.op == READ_VARIABLE }
    - { op: tosa.variable.write, when: legacy }
    - { op: { READ_VARIABLE: tosa.variable_read, ASSIGN_VARIABLE: tosa.variable_write } }

# The last check looks only for TFLite ops, so ops of other dialects slip through.
- ops:
    - IF
    - STABLEHLO_COMPOSITE
    - STABLEHLO_ADD
    - STABLEHLO_MULTIPLY
    - STABLEHLO_MAXIMUM
    - STABLEHLO_MINIMUM
    - STABLEHLO_LOGISTIC
  source: pipeline
  require:
    not-lowered:
      effect: aborts-setup
      check: "false"
      says: The op becomes TOSA. This one stays a TensorFlow or StableHLO op, which a TOSA consumer cannot read.
      fix: Export the model with the op written out. For IF, compute both branches and choose with SELECT.
  map: { emit: [] }
