# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: intel-npu
name: Intel NPU
device: npu
dialect: tflite
scope: >-
  The nodes that LiteRT's OpenVINO compiler plugin claims, and where OpenVINO 2026.3 then fails to convert them or is
  told something other than the model says.
caveat: Intel's NPU compiler, which is installed apart, has the last word, and if it refuses a claimed node the whole compilation fails.
loader: true
placement: { kind: partition, plugin: true }

parameters:
  litert:
    type: version
    default: "2.2.0"
    releases:
      - { litert: "2.2.0" }
    description: The LiteRT release that the plugin is part of.

sources:
  plugin:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/intel_openvino/compiler/openvino_compiler_plugin.cc
  decoder:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/intel_openvino/compiler/decoder.cc
  tensors:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/intel_openvino/compiler/graph_iterator.cc
  transpose-conv:
    repository: openvinotoolkit/openvino
    commit: 233dfd37bbf067e45bad52f3f104d1bf1568b298
    path: src/frontends/tensorflow_lite/src/op/transpose_conv.cpp

oracles:
  - { name: litert-intel-npu, label: "LiteRT 2.2.0's plugin and OpenVINO 2026.3, without the NPU compiler" }

model:
  require:
    input-rank:
      source: plugin
      check: model.subgraphs[0].inputs.all(t, size(t.shape) <= 5)
      says: No input of the model has more than 5 dimensions. With one, the plugin takes nothing.
      fix: Give the input fewer dimensions, and reshape it inside the model.
