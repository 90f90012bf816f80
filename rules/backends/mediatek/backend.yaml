# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: mediatek
name: MediaTek NeuroPilot
device: npu
dialect: tflite
scope: >-
  The nodes that LiteRT's MediaTek compiler plugin offers to the Neuron SDK, and the operations that it makes of them.
  The plugin goes by the op and its tensors' types.
caveat: MediaTek's closed compiler has the last word, and may refuse any node that the plugin offers it.
loader: true
placement: { kind: partition, plugin: true }

parameters:
  litert:
    type: version
    default: "2.2.0"
    releases:
      - { litert: "2.2.0" }
    description: The LiteRT release that the plugin is part of.
  sdk:
    type: version
    default: "8.2.24"
    description: The Neuron SDK's version. From 8.2.24, the plugin shows it the whole graph and asks about each node.

sources:
  plugin:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/compiler_plugin.cc
  builder:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/create_model.cc
  types:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/neuron_utils.cc
  operands:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/operand_map.cc
  options:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/legalize_helper.h
  concatenation:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/concat_op_legalization.cc
  fully-connected:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/fully_connected_op_legalization.cc
  transpose-conv:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/transpose_conv_op_legalization.cc
  bilinear:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/resize_bilinear_op_legalization.cc
  nearest:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/resize_nearest_neighbor_op_legalization.cc
  strided-slice:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/strided_slice_op_legalization.cc
  rms-norm:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/mediatek/compiler/legalizations/rms_norm_op_legalization.cc

define:
  asksSdk: target.sdk >= "8.2.24"
  "symmetric(t: Tensor)": t.zeroPoints.all(z, z == 0)
  # Whether Neuron has an operand type for an integer tensor that is quantized, or not, as this one is
  "fitsQuantization(t: Tensor)": >-
    t.quantization == PER_TENSOR
    || (t.quantization == UNQUANTIZED ? !(t.type in [INT4, INT8, INT16, UINT16])
    : t.quantization == PER_CHANNEL && !(t.type in [INT16, UINT16]) && (t.type != INT32 || symmetric(t)))

model:
  require:
    quantization:
      source: [plugin, types]
      each: tensor
      when: asksSdk && tensor.type != FLOAT32 && !fitsQuantization(tensor)
      check: "!tensor.producer.present && size(tensor.consumers) == 0"
      says: >-
        Neuron has a type for each integer tensor's quantization, even on a node that stays on the CPU. Otherwise the
        plugin cannot show the SDK the graph, and takes nothing.
      fix: Quantize per tensor or per channel, not in blocks, and use int32 for integers that have no scale.
