# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: tosa
name: TOSA
device: compiler
dialect: tflite
scope: Whether the converter lowers the whole model to TOSA. The tool that reads the result may refuse more.
placement: { kind: whole-model }

explains:
  op: [illegal op still exists, failed to legalize operation]

parameters:
  version:
    type: version
    values: ["2.17.0", "2026.2.0"]
    labels: { "2.17.0": TensorFlow 2.17.0, "2026.2.0": converter 2026.2.0 }
    default: "2026.2.0"
    description: TensorFlow 2.17.0's pipeline, or a release of tosa-converter-for-tflite.
  dequantizeSoftmax:
    type: bool
    default: false
    description: Whether a quantized SOFTMAX is computed in float. TensorFlow 2.17.0 always does that.
  liftFlex:
    type: bool
    default: false
    description: Whether the combined TensorFlow and TFLite pipeline runs, which turns Flex ops back into TensorFlow ops.

oracles:
  - { name: tensorflow-tosa, when: legacy && !target.liftFlex, label: TensorFlow 2.17.0 }
  - name: tosa-converter
    when: "!legacy && !target.liftFlex && !target.dequantizeSoftmax"
    label: tosa-converter-for-tflite 2026.2.0

sources:
  importer:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/converter/ir/tfl_ops.td
  folding:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/converter/ir/tfl_ops.cc
  hybrid:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/converter/transforms/decompose_hybrid_quantization.cc
  pipeline:
    repository: tensorflow/tensorflow
    commit: a91e4cbca6b39e61b73d62dc047f6f80792ecc99
    path: tensorflow/compiler/mlir/tosa/tfl_passes.cc
  legalize:
    repository: tensorflow/tensorflow
    commit: a3c37bce4f04befa1b15edf5cce108887a36aeb5
    path: tensorflow/compiler/mlir/tosa/transforms/legalize_tfl.cc
  common:
    repository: tensorflow/tensorflow
    commit: 12ef4e76e57b1690f7201b65174a1414f87539f9
    path: tensorflow/compiler/mlir/tosa/transforms/legalize_common.cc
  unsigned:
    repository: tensorflow/tensorflow
    commit: c7ffe90138b2a238b8dd80da9aed0922208f4ccc
    path: tensorflow/compiler/mlir/tosa/transforms/convert_tfl_uint.cc
  stateful:
    repository: tensorflow/tensorflow
    commit: 1c1c97fbebd493f3b246e923b246d80276637e82
    path: tensorflow/compiler/mlir/tosa/transforms/legalize_tfl_stateful.cc
  metadata:
    repository: tensorflow/tensorflow
    commit: 627125c8d70033891c28d3a3bdd0aadb77fba33d
    path: tensorflow/compiler/mlir/tosa/transforms/convert_metadata.cc
  tensorflow:
    repository: tensorflow/tensorflow
    commit: a7a3487bff1900e33f787c7d19d5d6c180495bee
    path: tensorflow/compiler/mlir/tosa/transforms/legalize_tf.cc

define:
  legacy: target.version == "2.17.0"

  # Entry functions keep their tensors' names as one string for each side, which is later split at its commas.
  entries: sorted(distinct([0] + model.signatures.map(s, s.subgraph))).map(i, model.subgraphs[i])
  namedEntries: entries.filter(g, (g.inputs + g.outputs).exists(t, t.name != ""))
  "garbled(side: list<Tensor>)": size(side.map(t, t.name).join(",").split(",").filter(name, name != "")) != size(side)

model:
  require:
    input-names:
      source: metadata
      when: legacy
      let:
        names: flatten(namedEntries.map(g, g.inputs).filter(side, garbled(side))).map(t, t.name)
      check: size(names) == 0
      says: Each input of an entry function has a name without a comma.
      fix: Name the inputs when you export the model, and leave commas out.
    output-names:
      source: metadata
      when: legacy
      let:
        names: flatten(namedEntries.map(g, g.outputs).filter(side, garbled(side))).map(t, t.name)
      check: size(names) == 0
      says: Each output of an entry function has a name without a comma.
      fix: Name the outputs when you export the model, and leave commas out.
    stablehlo-constants:
      effect: aborts-setup
      source: importer
      each: tensor
      when: keepsStablehlo && tensor.stored && tensor.quantization == UNQUANTIZED
      check: tensor.consumers.all(n, !leavesConstant(n, tensor) || n.outputs.all(t, unread4(t)))
      says: >-
        Every constant becomes TOSA. With the metadata entry keep_stablehlo_constant, which PyTorch's converter writes,
        one without a scale stays a stablehlo.constant, which a TOSA consumer cannot read.
      fix: Remove keep_stablehlo_constant from the file's metadata, or quantize the whole model to int8.

requirements:
  profile: { says: TOSA profiles that the converted model needs, combine: all }
  extension: { says: TOSA extensions that the converted model needs, combine: all }
  level: { says: Smallest TOSA level that holds the converted model, combine: highest, order: [8K, none] }

advice:
  L2_POOL_2D: Write it as SQUARE, AVERAGE_POOL_2D and SQRT.
