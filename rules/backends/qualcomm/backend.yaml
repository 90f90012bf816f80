# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: qualcomm
name: Qualcomm AI Engine Direct
device: npu
dialect: tflite
scope: >-
  The nodes for which LiteRT's Qualcomm compiler plugin can build QNN operations, with no package of custom ops. It is
  an upper bound, read from the plugin's open source alone.
caveat: Qualcomm's closed validator has the last word on each node, and may refuse types, ranks and sizes that these rules accept.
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
    path: litert/vendors/qualcomm/compiler/qnn_compiler_plugin.cc
  graph:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/compiler/qnn_compose_graph.cc
  activations:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/op_builder.cc
  arg-min-max:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/arg_min_max_op_builder.cc
  broadcast-to:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/broadcast_to_op_builder.cc
  conv2d:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/conv2d_op_builder.cc
  cumsum:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/cumsum_op_builder.cc
  dynamic-update-slice:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/dynamic_update_slice_op_builder.cc
  embedding-lookup:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/embedding_lookup_op_builder.cc
  fully-connected:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/fully_connected_op_builder.cc
  gather:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/gather_op_builder.cc
  leaky-relu:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/leaky_relu_op_builder.cc
  onehot:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/onehot_op_builder.cc
  pad:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/pad_op_builder.cc
  reduce:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/reduce_op_builder.cc
  reverse:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/reverse_op_builder.cc
  scatter-nd:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/scatter_nd_op_builder.cc
  slice:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/slice_op_builder.cc
  spatial-transform-nd:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/spatial_transform_nd_op_builder.cc
  split:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/split_op_builder.cc
  splitv:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/splitv_op_builder.cc
  strided-slice:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/strided_slice_op_builder.cc
  tile:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/tile_op_builder.cc
  transpose:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: litert/vendors/qualcomm/core/builders/transpose_op_builder.cc

define:
  "convertible(t: Tensor)": >-
    t.quantization != PER_BLOCK
    && t.type in [FLOAT32, INT8, INT32, UINT8, INT16, FLOAT16, BOOL, INT64, INT4, INT2, UINT16, UINT32, UINT64, FLOAT64]
  "storedInt32(t: Tensor)": t.stored && t.type == INT32
  "storedIndex(t: Tensor)": t.stored && t.type in [INT32, INT64]
  "storedScalar(t: Tensor)": t.stored && t.elements == 1
  "storedUnsigned(t: Tensor)": t.stored && t.values.all(v, v >= 0 && v <= 4294967295)
  "fixedPoint(t: Tensor)": t.quantization == PER_TENSOR && t.type in [INT8, UINT8, INT16, UINT16]

model:
  require:
    tensor-types:
      source: [plugin, graph]
      each: tensor
      when: "!convertible(tensor)"
      check: "!tensor.producer.present && size(tensor.consumers) == 0"
      says: >-
        QNN has a type for each tensor, and none is quantized in blocks, even on a node that would stay on the CPU.
        Otherwise the plugin takes nothing.
      fix: Quantize per channel, not in blocks. Keep strings, complex numbers and variables out of the model.
