# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: xnnpack
name: XNNPACK
device: phone-desktop
dialect: tflite
scope: >-
  The runtime's default CPU delegate, judging the shapes that the file declares. A node that it leaves runs on the
  slower builtin kernel, if the cpu pack accepts it.
placement: { kind: partition, staticOnly: '!target.reshaping || !target.since("tensorflow 2.17.0")' }
loader: true

parameters:
  version:
    type: version
    releases:
      - { tensorflow: "2.14.0" }
      - { tensorflow: "2.17.0" }
      - { tensorflow: "2.19.1" }
      - { litert: "1.4.0" }
      - { litert: "2.1.6" }
      - { litert: "2.2.0" }
      - { litert: "2.3.0" }
      - { litert: "2.4.1" }
    default: "2.4.1"
    description: The release of TensorFlow, or of its successor LiteRT, which began its numbers anew.
  qs8:
    type: bool
    default: true
    description: Whether int8 operators are on (the flag QS8, or the build's tflite_with_xnnpack_qs8).
  qu8:
    type: bool
    default: true
    description: Whether uint8 operators are on (the flag QU8, or the build's tflite_with_xnnpack_qu8).
  dynamicRange:
    type: bool
    default: true
    description: >-
      Whether CONV_2D and FULLY_CONNECTED take float inputs with integer weights. ENABLE_LATEST_OPERATORS turns it on in
      TensorFlow, and DISABLE_DYNAMICALLY_QUANTIZED_OPS turns it off in LiteRT.
  dynamicFullyConnected:
    type: bool
    default: false
    description: Whether FULLY_CONNECTED takes float32 weights that are not constant (the flag DYNAMIC_FULLY_CONNECTED).
  variableOperators:
    type: bool
    default: false
    description: Whether TensorFlow's delegate takes variables (the flag VARIABLE_OPERATORS). LiteRT's always does.
  reshaping:
    type: bool
    default: true
    description: Whether subgraph reshaping is on. Without it, one dynamic tensor keeps the delegate from the graph.

sources:
  tensorflow:
    repository: google-ai-edge/LiteRT
    commit: 897fdb495283919c1b79da9e04bf1ebcae5fe746
    path: tflite/delegates/xnnpack/xnnpack_delegate.cc
  litert:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/delegates/xnnpack/xnnpack_delegate.cc
  litert21:
    repository: google-ai-edge/LiteRT
    commit: 1461b6b2def31713f5c71446eab844aae05d02e9
    path: tflite/delegates/xnnpack/xnnpack_delegate.cc
  litert14:
    repository: google-ai-edge/LiteRT
    commit: 0348ffbe4232df35ab2651e6383528b3d8bf792f
    path: tflite/delegates/xnnpack/xnnpack_delegate.cc
  experts:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/delegates/xnnpack/moe_delegate_kernel.cc
  library:
    repository: google/XNNPACK
    commit: 6a834a09c53765bea56b8aea9a644a90564fe3a5
    path: src/subgraph
  operators:
    repository: google/XNNPACK
    commit: 6a834a09c53765bea56b8aea9a644a90564fe3a5
    path: src/operators

oracles:
  - { name: litert-xnnpack, when: stock("2.4.1"), label: LiteRT 2.4.1, observes: placement }
  - { name: litert-xnnpack@2.3.0, when: stock("2.3.0"), label: LiteRT 2.3.0, observes: placement }
  - { name: litert-xnnpack@2.2.0, when: stock("2.2.0"), label: LiteRT 2.2.0, observes: placement }
  - { name: litert-xnnpack@2.1.6, when: stock("2.1.6"), label: LiteRT 2.1.6, observes: placement }
  - { name: litert-xnnpack@1.4.0, when: stock("1.4.0"), label: LiteRT 1.4.0, observes: placement }
  - { name: tensorflow-xnnpack, when: stock("2.19.1"), label: TensorFlow 2.19.1, observes: placement }
  - { name: tensorflow-xnnpack@2.17.0, when: stock("2.17.0"), label: TensorFlow 2.17.0, observes: placement }
  - { name: tensorflow-xnnpack@2.14.0, when: stock("2.14.0"), label: TensorFlow 2.14.0, observes: placement }

define:
  litert: target.since("litert 1.4.0")
  tensorflow: "!litert"
  stockFlags: >-
    target.qs8 && target.qu8 && target.dynamicRange && target.reshaping
    && !target.dynamicFullyConnected && !target.variableOperators
  "stock(release: version)": stockFlags && target.version == release

model:
  require:
    folded-outputs:
      effect: wrong-results
      source: [tensorflow, litert]
      check: model.subgraphs.all(g, g.outputs.all(t, !t.producer.present || !unpacksWeights(t.producer)))
      says: >-
        No output comes straight from a DEQUANTIZE or DENSIFY of a constant. The delegate takes such a node and never
        writes its output, so that the first run fails or returns stale memory.
      fix: Store the output as a plain constant.

advice:
  UNPACK: Write it as a SPLIT and a RESHAPE of each part.
  SPLIT_V: Use one SLICE for each part, or SPLIT if the parts are equal.
  RESIZE_NEAREST_NEIGHBOR: Use RESIZE_BILINEAR if the model tolerates it.
  VAR_HANDLE: Set the delegate's flag VARIABLE_OPERATORS, or move to LiteRT.
  READ_VARIABLE: Set the delegate's flag VARIABLE_OPERATORS, or move to LiteRT.
  ASSIGN_VARIABLE: Set the delegate's flag VARIABLE_OPERATORS, or move to LiteRT.
