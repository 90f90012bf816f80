# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: iree
name: IREE
extends: tosa
scope: Whether IREE 3.14.0 compiles, for a CPU, what tosa-converter-for-tflite makes of the model. Nothing falls back.

parameters:
  version:
    type: version
    values: ["2026.2.0"]
    default: "2026.2.0"
    description: The release of tosa-converter-for-tflite that feeds IREE.

oracles:
  - name: iree
    when: "!target.liftFlex && !target.dequantizeSoftmax"
    label: IREE 3.14.0 behind tosa-converter-for-tflite 2026.2.0

sources:
  input:
    repository: iree-org/iree
    commit: 0b6a33e83d6bff595ff5d0b3df05724e78f93f5d
    path: compiler/plugins/input/TOSA/InputConversion/Passes.cpp

define:
  main: model.subgraphs[0]
  bareEntries: namedEntries.filter(g, size(model.signatures.filter(s, s.subgraph == g.index)) == 0)

# IREE reads neither TOSA's variables, whose stored form differs between the two tools, nor other dialects.
drop:
  - READ_VARIABLE
  - ASSIGN_VARIABLE
  - IF
  - STABLEHLO_COMPOSITE
  - STABLEHLO_ADD
  - STABLEHLO_MULTIPLY
  - STABLEHLO_MAXIMUM
  - STABLEHLO_MINIMUM
  - STABLEHLO_LOGISTIC
  - STABLEHLO_PAD
  - STABLEHLO_SHIFT_LEFT

model:
  require:
    # A caller finds arguments and results by these names, unless a signature gives them others.
    input-names:
      source: metadata
      let:
        names: flatten(bareEntries.map(g, g.inputs).filter(side, garbled(side))).map(t, t.name)
      check: size(names) == 0
      says: Each input of an entry function without a signature has a name without a comma.
      fix: Name the inputs when you export the model, and leave commas out.
    output-names:
      source: metadata
      let:
        names: flatten(bareEntries.map(g, g.outputs).filter(side, garbled(side))).map(t, t.name)
      check: size(names) == 0
      says: Each output of an entry function without a signature has a name without a comma.
      fix: Name the outputs when you export the model, and leave commas out.
    stablehlo-constants:
      source: importer
      each: tensor
      when: keepsStablehlo && tensor.stored && tensor.quantization == UNQUANTIZED
      check: tensor.consumers.all(n, !leavesConstant(n, tensor) || n.outputs.all(t, unread4(t)))
      says: >-
        Every constant becomes TOSA. With the metadata entry keep_stablehlo_constant, which PyTorch's converter writes,
        one without a scale stays a stablehlo.constant, which IREE's TOSA input cannot read.
      fix: Remove keep_stablehlo_constant from the file's metadata, or quantize the whole model to int8.
    ranked-inputs:
      source: input
      let:
        names: flatten(entries.map(g, g.inputs)).filter(t, unranked(t)).map(t, t.name)
      check: size(names) == 0
      says: A scalar input of an entry function is marked as having a rank.
      fix: Export the model with a current TFLite converter.
  map:
    function: 'size(model.signatures) <= 1 ? "main" : main.name == "" ? "fn_0" : main.name'
    arguments: main.inputs.map(t, t.name)
    results: main.outputs.map(t, t.name)

