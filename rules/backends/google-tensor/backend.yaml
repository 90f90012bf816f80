# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: google-tensor
name: Google Tensor
device: npu
dialect: tflite
scope: >-
  The nodes that LiteRT's compiler plugin for Pixel phones claims, with no op filters. It goes by the op alone, and
  looks at no type, shape or option.
caveat: Google's closed compiler has the last word, and if it refuses a claimed node the whole compilation fails.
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
    path: litert/vendors/google_tensor/compiler/compiler_plugin.cc
  reader:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/core/model/model_load.cc

oracles:
  - { name: litert-google-tensor, label: "LiteRT 2.2.0's plugin, without the compiler" }
