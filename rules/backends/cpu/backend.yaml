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
    # Rules compare TensorFlow's numbers, which op versions are dated in. A LiteRT release's value only places it among them.
    numbering: tensorflow
    releases:
      - { tensorflow: "2.14.0" }
      - { tensorflow: "2.17.0" }
      - { tensorflow: "2.19.1" }
      - { litert: "1.4.0", value: "2.19.2" }
      - { litert: "2.1.6", value: "2.22.0" }
      - { litert: "2.2.0", value: "2.23.0" }
      - { litert: "2.3.0", value: "2.23.1" }
      - { litert: "2.4.1", value: "2.24.0" }
    default: "2.24.0"
    description: The release of TensorFlow, or of its successor LiteRT, which began its numbers anew.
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
  litert: { says: Oldest known LiteRT that has every op version, combine: highest }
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
  - { name: litert-kernels, when: stock("2.24.0"), label: LiteRT 2.4.1, screens: true }
  - { name: litert-kernels@2.3.0, when: stock("2.23.1"), label: LiteRT 2.3.0, screens: true }
  - { name: litert-kernels@2.2.0, when: stock("2.23.0"), label: LiteRT 2.2.0, screens: true }
  - { name: litert-kernels@2.1.6, when: stock("2.22.0"), label: LiteRT 2.1.6, screens: true }
  - { name: litert-kernels@1.4.0, when: stock("2.19.2"), label: LiteRT 1.4.0, screens: true }
  - { name: tensorflow-kernels, when: stock("2.19.1"), label: TensorFlow 2.19.1, screens: true }
  - { name: tensorflow-kernels@2.17.0, when: stock("2.17.0"), label: TensorFlow 2.17.0, screens: true }
  - { name: tensorflow-kernels@2.14.0, when: stock("2.14.0"), label: TensorFlow 2.14.0, screens: true }

define:
  "stock(release: version)": '!target.flex && target.custom == "" && target.runtime == release'
  # Whether the runtime is at least that LiteRT release
  "reaches(litert: string)": >-
    litert == "1.4.0" ? target.runtime >= "2.19.2" : litert == "2.1.6" ? target.runtime >= "2.22.0"
    : litert == "2.2.0" ? target.runtime >= "2.23.0" : litert == "2.3.0" ? target.runtime >= "2.23.1"
    : litert == "2.4.1" && target.runtime >= "2.24.0"
  dataType: "inputs[node.op in [EMBEDDING_LOOKUP, FILL, SELECT, SELECT_V2, SPLIT] ? 1 : 0].type"
  variableWrites: >-
    flatten(model.subgraphs.map(g, g.nodes.filter(n, n.op == ASSIGN_VARIABLE && n.inputs[0].producer.op == VAR_HANDLE)))

advice:
  all: No stock kernel runs this op. Convert the model with builtin ops only.
