# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: cpu
name: LiteRT CPU kernels
device: phone-desktop
dialect: tflite
scope: >-
  Whether the stock resolver has a kernel for each op's version and types. It does not judge shapes, options or
  quantization parameters, which a kernel may still refuse.
placement: { kind: whole-model }
loader: true

explains:
  version: ["find op for builtin opcode * version"]
  op: [unresolved custom op, "Select TensorFlow op(s)"]

parameters:
  runtime:
    type: version
    default: "2.24.0"
    description: >-
      The release, in TensorFlow Lite's numbers, which a model's min_runtime_version also uses. LiteRT 2.2.0 counts as
      2.23.0 and LiteRT 2.4.1 as 2.24.0.
  flex:
    type: bool
    default: false
    description: Whether the app links the Flex delegate, which runs TensorFlow ops.
  custom:
    type: string
    default: ""
    description: The custom ops that the app registers, joined by +.

requirements:
  runtime: { says: Oldest runtime that has every op version, combine: highest }
  flexOps: { says: TensorFlow ops that need the Flex delegate, combine: all }
  customOps: { says: Custom ops that the app must register, combine: all }

sources:
  resolver:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/core/kernels/register.cc
  releases:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/converter/tools/versioning/runtime_version.cc
  kernels:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/kernels

oracles:
  - { name: litert-kernels, when: stockApp && target.runtime == "2.24.0", label: LiteRT 2.4.1, screens: true }
  - { name: tensorflow-kernels, when: stockApp && target.runtime == "2.19.1", label: TensorFlow 2.19.1, screens: true }

define:
  stockApp: '!target.flex && target.custom == ""'
  # Kernels gained many types after 2.19, often with no new op version to tell when.
  recent: target.runtime >= "2.24.0" || target.runtime >= "2.20.0" && undecided
  variableWrites: >-
    flatten(model.subgraphs.map(g, g.nodes.filter(n, n.op == ASSIGN_VARIABLE && n.inputs[0].producer.op == VAR_HANDLE)))

advice:
  all: No stock kernel runs this op. Convert the model with builtin ops only.
