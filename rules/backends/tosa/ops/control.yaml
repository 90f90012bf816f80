# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [WHILE]
  source: legalize
  let:
    regions: "[options.cond_subgraph_index, options.body_subgraph_index].map(i, model.subgraphs[i])"
  require:
    loop-types:
      check: regions.all(g, g.inputs.map(t, t.type) == inputs.map(t, t.type))
      says: The condition and the body take the types that the loop is given.
      advice: malformed
  map: { emit: [tosa.while_loop, tosa.yield] }

- ops: [CALL_ONCE, VAR_HANDLE]
  source: stateful
  map: { emit: [] }

- ops: [READ_VARIABLE, ASSIGN_VARIABLE]
  source: stateful
  let:
    name: resource.producer.options.shared_name
    firstValues: initialWrites.filter(n, n.inputs[0].producer.options.shared_name == name).map(n, n.inputs[1])
    data: "node.op == READ_VARIABLE ? outputs[0] : inputs[1]"
  require:
    handle:
      check: resource.producer.present && resource.producer.op == VAR_HANDLE
      says: The variable comes from a VAR_HANDLE in the same subgraph.
      advice: state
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
      advice: state
  map:
    - { op: tosa.variable, when: node.subgraph.index in initializerSubgraphs }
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
    - STABLEHLO_PAD
    - STABLEHLO_SHIFT_LEFT
  source: pipeline
  require:
    not-lowered:
      effect: aborts-setup
      check: "false"
      says: The op becomes TOSA. This one stays a TensorFlow or StableHLO op, which a TOSA consumer cannot read.
      fix: Export the model with the op written out. For IF, compute both branches and choose with SELECT.
  map: { emit: [] }

- ops: [IF]
  source: importer
  require:
    not-quantized:
      check: operands.all(t, t.quantization == UNQUANTIZED)
      says: No operand is quantized.
      advice: keep-float

- ops: [STABLEHLO_ADD, STABLEHLO_MULTIPLY, STABLEHLO_MAXIMUM, STABLEHLO_MINIMUM, STABLEHLO_SHIFT_LEFT]
  source: importer
  require:
    one-type:
      check: inputs.all(t, t.type == output.type && quantized(t) == quantized(output))
      says: The operands have one type, and all or none are quantized.
      advice: malformed

- ops: [STABLEHLO_SHIFT_LEFT]
  source: importer
  types:
    - { inputs: [INT8, INT16, INT32, INT64], when: "!legacy && !quantized(output)" }
