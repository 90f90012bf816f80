# What LiteRT demands of a file before any backend sees it. A pack inherits this with `loader: true`.

sources:
  builder:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/core/interpreter_builder.cc
  subgraph:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/core/subgraph.cc
  options:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/core/api/flatbuffer_conversions.cc

# The runtime's releases as pip numbers them, oldest first. Each has the op versions of op-versions.yaml up to
# `runtime`, which the rules below can read, and up to those under its own `also` and any earlier one.
releases:
  - { product: tensorflow, number: "2.14.0", runtime: "2.14.0" }
  - { product: tensorflow, number: "2.17.0", runtime: "2.17.0" }
  - { product: tensorflow, number: "2.19.1", runtime: "2.19.1" }
  - { product: litert, number: "1.4.0", runtime: "2.19.1", also: { DYNAMIC_UPDATE_SLICE: 4, TRANSPOSE: 7 } }
  - product: litert
    number: "2.1.6"
    runtime: "2.22.0"
    also: { ADD: 6, CONCATENATION: 6, COS: 2, GELU: 3, MUL: 8, SIN: 2, SLICE: 8, SOFTMAX: 4, TRANSPOSE: 9 }
  - { product: litert, number: "2.2.0", runtime: "2.23.0" }
  - { product: litert, number: "2.3.0", runtime: "2.23.0" }
  - product: litert
    number: "2.4.1"
    runtime: "2.23.0"
    also:
      { BATCH_MATMUL: 5, BROADCAST_TO: 5, CAST: 10, DEQUANTIZE: 10, EMBEDDING_LOOKUP: 6, FULLY_CONNECTED: 17, GREATER: 3 }

# No delegate gets a subgraph whose name starts so (tflite/core/interpreter.cc).
undelegated: "VALIDATION:"

require:
  zero-point-count:
    each: tensor
    source: builder
    when: size(tensor.scales) > 0
    let: { scales: size(tensor.scales), zeroPoints: size(tensor.zeroPoints) }
    check: scales == zeroPoints
    says: The runtime loads the file only if each tensor has as many zero points as scales.
    fix: Give the tensor one zero point for each scale, which is 0 if it is symmetric, or quantize the model again.
  channel-axis:
    each: tensor
    source: builder
    when: size(tensor.scales) > 0
    check: tensor.channelAxis >= 0 && (tensor.channelAxis < size(tensor.shape) || size(tensor.shape) == 0)
    says: The runtime loads the file only if each tensor's quantized dimension is one that it has.
    fix: Set the tensor's quantized_dimension to the axis that its scales run along, which for a bias is 0.
  scale-count:
    each: tensor
    source: builder
    let: { scales: size(tensor.scales) }
    when: scales > 1 && tensor.channelAxis >= 0 && tensor.channelAxis < tensor.rank
    check: scales == tensor.shape[tensor.channelAxis]
    says: The runtime loads the file only if each tensor has one scale, or one for each slice of its quantized dimension.
    fix: >-
      Set the tensor's quantized_dimension to the axis that its scales run along. A quantizer may miss that for a bias of
      several dimensions: make the bias one-dimensional first, or leave that layer in float.
  constant-size:
    each: tensor
    source: subgraph
    let:
      elementBits: >-
        tensor.type in [FLOAT32, INT32, UINT32] ? 32
        : tensor.type in [INT8, UINT8, BOOL, FLOAT8_E4M3FN, FLOAT8_E5M2] ? 8
        : tensor.type in [FLOAT16, BFLOAT16, INT16, UINT16] ? 16
        : tensor.type in [FLOAT64, INT64, UINT64, COMPLEX64] ? 64
        : tensor.type in [INT4, UINT4] ? 4 : tensor.type == INT2 ? 2 : tensor.type == COMPLEX128 ? 128 : undecided
      neededBytes: (tensor.elements * elementBits + 7) / 8
    when: tensor.stored && !tensor.sparse && decided(neededBytes)
    check: tensor.storedBytes == neededBytes || tensor.storedBytes > neededBytes && runtime > "2.14.0"
    says: >-
      The runtime loads the file only if each constant has the bytes that its shape and type need. TensorFlow 2.14
      allows no more than those.
    fix: Correct the tensor's shape or type, or convert the model again. A tool that strips weights leaves such files.
  tensor-shape:
    each: tensor
    source: subgraph
    check: >-
      tensor.shape.all(extent, extent >= 0) && decided(tensor.elements)
      || tensor.type in [STRING, RESOURCE, VARIANT] || tensor.sparse && tensor.stored
    says: The runtime loads the file only if no tensor's shape has a negative size or too many elements to count.
    fix: Write 1 in the tensor's shape for a size that may vary, and -1 only in its shape_signature.
  variable-tensor:
    each: tensor
    source: [builder, subgraph]
    when: tensor.variable
    check: "!tensor.stored && !(tensor.type in [STRING, RESOURCE, VARIANT])"
    says: The runtime loads the file only if each variable tensor holds numbers and has no data in the file.
    fix: Clear the tensor's is_variable, or drop its buffer and set the state after loading.
  tensor-type:
    each: tensor
    source: options
    when: decided(tensor.type) && tensor.type in [BFLOAT16, INT2, UINT4, FLOAT8_E4M3FN, FLOAT8_E5M2]
    check: 'runtime > (tensor.type == BFLOAT16 ? "2.14.0" : "2.19.1")'
    says: >-
      The runtime loads the file only if it knows each tensor's type. TensorFlow 2.14 lacks bfloat16, and int2, uint4 and
      float8 came after LiteRT 1.4.
    fix: Use a newer runtime, or quantize the model to int8.
  unused-type:
    each: tensor
    source: options
    # A type that is newer than the catalogue already makes the nodes that use it unknown.
    when: "!decided(tensor.type)"
    check: tensor.producer.present || size(tensor.consumers) > 0
    says: The runtime loads the file only if it knows the type of each tensor, even of one that no node uses.
    fix: Remove the tensor, or convert the model again.
  tensor-source:
    each: tensor
    source: subgraph
    when: >-
      !(tensor.stored || tensor.producer.present || tensor.isInput || tensor.variable)
      && !(tensor.type in [STRING, RESOURCE, VARIANT]) && decided(tensor.elements) && tensor.elements > 0
    check: tensor.consumers.all(n, n.op == CUSTOM || n.op == RESHAPE && n.inputs[0] != tensor && tensor.rank != 1)
    says: The runtime runs the file only if each tensor that a node reads is an input, a constant, a variable or computed.
    fix: Store the tensor's data, or list it among the subgraph's inputs. A tool that strips weights leaves such files.
  overwritten-input:
    each: node
    source: subgraph
    when: node.outputs.exists(t, t.present && t in node.inputs)
    check: node.op == CUSTOM || !node.hasOptions && size(node.inputs) == 1
    says: The runtime loads the file only if no node writes a tensor that it also reads.
    fix: Give the node's output a tensor of its own.
  overwritten-constant:
    each: tensor
    source: subgraph
    when: tensor.stored && tensor.storedBytes > 0
    check: "!tensor.producer.present"
    says: The runtime runs the file only if no node writes a constant, whose memory is read-only.
    fix: Set the tensor's buffer to 0.
  options:
    each: node
    source: options
    when: >-
      decided(node.op) && node.op in [LSTM, STABLEHLO_CASE, STABLEHLO_COMPOSITE, STABLEHLO_PAD, STABLEHLO_REDUCE_WINDOW]
    check: node.hasOptions
    says: The runtime loads the file only if each node of an op without default options has its own.
    fix: Write the node's table of options, or convert the model again.
  option-values:
    each: node
    source: options
    when: decided(node.op)
    check: >-
      node.op == CONV_2D || node.op == TRANSPOSE_CONV ? decided(node.options.quantized_bias_type)
      : node.op == FULLY_CONNECTED ? decided(node.options.quantized_bias_type) && decided(node.options.weights_format)
      : node.op == CAST ? decided(node.options.in_data_type) && decided(node.options.out_data_type)
      : node.op == ARG_MAX || node.op == ARG_MIN ? decided(node.options.output_type)
      : node.op == SHAPE ? decided(node.options.out_type)
      : node.op == HASHTABLE ? decided(node.options.key_dtype) && decided(node.options.value_dtype)
      : node.op != LSTM || decided(node.options.kernel_type)
    says: The runtime loads the file only if it knows each type, weights format and LSTM kernel that an option names.
    fix: Correct the node's options, or convert the model again.
  boundaries:
    each: node
    source: options
    when: decided(node.op) && node.op == BUCKETIZE && node.hasOptions
    # An empty list loads, and cannot be told from a missing one here.
    check: size(node.options.boundaries) > 0 || undecided
    says: The runtime loads the file only if the options of a BUCKETIZE list its boundaries.
    fix: List the boundaries, or replace the node with zeros.
  reshape-options:
    each: node
    source: options
    when: decided(node.op) && node.op in [RESHAPE, SQUEEZE]
    let: { sizes: "size(node.op == RESHAPE ? node.options.new_shape : node.options.squeeze_dims)" }
    check: sizes <= 8
    says: The runtime loads the file only if the options of a RESHAPE or SQUEEZE list at most 8 dimensions.
    fix: Merge dimensions, so that the tensor has at most 8.
