# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: ethos-u
name: Arm Ethos-U
device: npu
dialect: tflite
scope: >-
  Which nodes Vela compiles for the NPU. The rest need a kernel in TFLite Micro, and the model must still fit the
  device's memory.
placement: { kind: partition }

parameters:
  npu:
    type: string
    values: [u55, u65, u85]
    labels: { u55: U55, u65: U65, u85: U85 }
    default: u55
    description: The NPU that Vela compiles for. Its number of MACs does not change what it accepts.
  vela:
    type: version
    releases:
      - { vela: "4.2.0" }
      - { vela: "5.2.0" }
    default: "5.2.0"
    description: The release of ethos-u-vela.

sources:
  checks:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/tflite/tflite_supported_operators.cpp
  u55:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/tflite/tflite_supported_operators_u55.cpp
  u85:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/tflite/tflite_supported_operators_u85.cpp
  reader:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/tflite/tflite_reader.cpp
  semantics:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/tflite/tflite_model_semantics.cpp
  rewrites:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/compiler/tflite_graph_optimiser.cpp
  lowering:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/compiler/graphir_optimiser.cpp
  u55-hardware:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/architecture/ethosu55/ethos_u55_constraints.cpp
  u85-hardware:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "5.2.0"
    path: ethosu/regor/architecture/ethosu85/ethos_u85_constraints.cpp
  python-checks:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "4.2.0"
    path: ethosu/vela/tflite_supported_operators.py
  python-semantics:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "4.2.0"
    path: ethosu/vela/tflite_model_semantic.py
  python-rewrites:
    repository: https://gitlab.arm.com/artificial-intelligence/ethos-u/ethos-u-vela
    commit: "4.2.0"
    path: ethosu/vela/tflite_graph_optimiser.py

oracles:
  - { name: vela, when: "!vela4", label: Vela 5.2.0, observes: placement }
  - { name: vela@4.2.0, when: vela4, label: Vela 4.2.0, observes: placement }

# Vela has one set of checks for the U55 and the U65.
define:
  u85: target.npu == "u85"
  u55: target.npu != "u85"
  vela4: '!target.since("vela 5.2.0")'
  # Vela 4 compiles for those two with its Python core, and for the U85 with Regor, the C++ core that 5 uses for all.
  pythonCore: vela4 && u55
  regor: "!pythonCore"

# Vela validates every node before it chooses any, so these strike even where the node would have stayed on the CPU.
model:
  require:
    known-types:
      effect: aborts-setup
      source: reader
      when: regor
      let:
        tensors: >-
          flatten(model.subgraphs.map(g, g.tensors.filter(t, t.type in [INT2, UINT4, FLOAT8_E4M3FN, FLOAT8_E5M2])
          .map(t, t.name)))
      check: size(tensors) == 0
      says: No tensor is INT2, UINT4 or an 8-bit float, which are newer than Vela's schema.
      advice: int8
      fix: Quantize to int8.
    old-schema:
      effect: aborts-setup
      source: python-semantics
      each: tensor
      when: vela4
      check: "!(tensor.type in [INT4, BFLOAT16, INT2, UINT4, FLOAT8_E4M3FN, FLOAT8_E5M2])"
      says: No tensor is bfloat16, an 8-bit float or narrower than a byte, which Vela 4 cannot read.
      advice: int8
    no-stablehlo:
      effect: aborts-setup
      source: python-semantics
      each: node
      when: pythonCore
      check: '!string(node.op).startsWith("STABLEHLO_")'
      says: No node is a composite or another StableHLO op, which the Python core of Vela 4 cannot read.
      fix: Export the model with its composites written out, or use Vela 5.
    whole-byte-constants:
      effect: aborts-setup
      source: reader
      when: regor
      let:
        tensors: flatten(model.subgraphs.map(g, g.tensors.filter(t, t.stored && unsized(t)).map(t, t.name)))
      check: size(tensors) == 0
      says: No constant has 4-bit or string elements, on which Vela crashes.
      fix: Quantize the weights to 8 bits, and keep strings out of the model.
    empty-constants:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        tensors: >-
          model.subgraphs[0].tensors.filter(t, t.elements == 0 && !t.isInput && !t.variable && !t.producer.present &&
          size(t.consumers) > 0).map(t, t.name)
      check: size(tensors) == 0
      says: No constant is empty.
      fix: Avoid reshaping to a scalar, whose shape is an empty constant.
    scale-ratio:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: allNodes.filter(n, size(n.inputs) > 0 && size(n.outputs) > 0 && dividesByZero(n)).map(n, n.index)
      check: size(nodes) == 0
      says: No node with a quantized input has an output scale of zero.
      advice: calibration
    bool-edges:
      effect: aborts-setup
      source: lowering
      when: regor && u55
      let:
        tensors: >-
          flatten(model.subgraphs.map(g, (g.inputs.filter(t, size(t.consumers) > 0) + g.outputs)
          .filter(t, t.type == BOOL && shaped(t) && !t.stored).map(t, t.name)))
      check: size(tensors) == 0
      says: For the U55 and U65, no input or output of a subgraph is a bool tensor, scalars apart.
      fix: Pass the mask as int8, and compare inside the model or in the application.
    sign-bit:
      effect: aborts-setup
      source: checks
      when: regor
      let:
        nodes: allNodes.filter(n, fusesSignBit(n)).map(n, n.index)
      check: size(nodes) == 0
      says: No node has the fused activation SIGN_BIT.
      advice: malformed
    eight-bit-ops:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: nodesOf([HARD_SWISH, ARG_MAX]).filter(n, !(n.inputs[0].type in [INT8, UINT8])).map(n, n.index)
      check: size(nodes) == 0
      says: Every HARD_SWISH and ARG_MAX has an int8 or uint8 input.
      fix: >-
        Quantize the node to 8 bits. Or write HARD_SWISH out with ADD, RELU6 and MUL, and leave ARG_MAX to the
        application.
    lstm-form:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: >-
          nodesOf([UNIDIRECTIONAL_SEQUENCE_LSTM]).filter(n, !(n.inputs[0].type in [INT8, INT16]) ||
          n.inputs[0].rank != 3 || size(n.inputs) != 24 || size(n.intermediates) != 5).map(n, n.index)
      check: size(nodes) == 0
      says: Every UNIDIRECTIONAL_SEQUENCE_LSTM has a 3-D int8 or int16 input, 24 inputs and 5 intermediates.
      advice: int8
    same-types:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: allNodes.filter(n, !typesAgree(n)).map(n, n.index)
      check: size(nodes) == 0
      says: >-
        Pooling, activations, GATHER, MINIMUM and MAXIMUM keep their input's type (SOFTMAX may widen int8 to int16), and
        ADD, SUB and MUL have inputs of one type and keep its sign.
      advice: malformed
    reshape-scale:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: >-
          nodesOf([RESHAPE, SQUEEZE, EXPAND_DIMS]).filter(n, size(n.inputs[0].scales) > 0 &&
          size(n.outputs[0].scales) > 0 && n.inputs[0].scales[0] != n.outputs[0].scales[0]).map(n, n.index)
      check: size(nodes) == 0
      says: RESHAPE, SQUEEZE and EXPAND_DIMS keep their input's scale.
      fix: Change the scale with a QUANTIZE of its own.
    depth-multiplier:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: >-
          nodesOf([DEPTHWISE_CONV_2D]).filter(n, n.outputs[0].rank > 0 && n.inputs[0].rank > 0 &&
          n.inputs[0].dim(-1) * n.options.depth_multiplier != n.outputs[0].dim(-1)).map(n, n.index)
      check: size(nodes) == 0
      says: The depth_multiplier of every DEPTHWISE_CONV_2D is its output depth divided by its input depth.
      advice: malformed
    stored-parameters:
      effect: aborts-setup
      source: [semantics, reader]
      when: regor
      let:
        nodes: allNodes.filter(n, !readsStored(n)).map(n, n.index)
      check: size(nodes) == 0
      says: The axis of every reduction and SPLIT, the sizes of SPLIT_V and the paddings of PAD are constants.
      advice: fixed-shapes
    split-axis:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: >-
          nodesOf([SPLIT]).filter(n, n.inputs[0].stored && n.inputs[0].values[0] <= -n.inputs[1].rank).map(n, n.index)
      check: size(nodes) == 0
      says: No SPLIT names its first axis by a negative number.
      fix: Write the axis as 0.
    declared-shapes:
      effect: aborts-setup
      source: semantics
      when: regor
      let:
        nodes: allNodes.filter(n, !shapesAgree(n)).map(n, n.index)
      check: size(nodes) == 0
      says: The output shape that the file declares for each node follows from its input shapes.
      advice: fixed-shapes

advice:
  DEQUANTIZE: Convert with inference_output_type=tf.int8 and only TFLITE_BUILTINS_INT8 ops, so that no float remains.
  DEPTH_TO_SPACE: Write it with RESHAPE and TRANSPOSE, or use TRANSPOSE_CONV.
  SPACE_TO_DEPTH: Write it with RESHAPE and TRANSPOSE, or use a strided CONV_2D.
  SQRT: Use RSQRT and MUL.
  DIV: Multiply by the reciprocal with MUL.
  GATHER: Use SLICE for fixed indices. The U85 takes GATHER (npu=u85).
  LSTM: Export a sequence LSTM, which becomes UNIDIRECTIONAL_SEQUENCE_LSTM.
  WHILE: Unroll the loop when exporting. Vela still compiles the nodes of its body.
  VAR_HANDLE: Pass the state as an input and an output. The U85 takes variables (npu=u85).
  custom:TFLite_Detection_PostProcess: Leave it at the end of the graph, where it costs no extra partition.
