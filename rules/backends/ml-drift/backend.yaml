# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: ml-drift
name: LiteRT GPU (ML Drift)
dialect: tflite
device: phone-desktop
scope: >-
  The GPU accelerator of LiteRT's CompiledModel: its choice of nodes, and where it then fails or computes something
  else. The evidence is from WebGPU. OpenCL and Metal share the choice of nodes, but have other shaders.
caveat: The evidence is from WebGPU. Over OpenCL or Metal, other shaders run.
loader: true
placement:
  kind: partition
  maxPartitions: 1
  allOrNothing: "!target.cpu"
  fix: The limit is fixed. Remove the causes between the partitions.
precision: target.precision

explains:
  op: [Operation is not supported, Not supported op]
  version: [Max version supported]
  rank: [bad input dims size, dimensions must be less than]
  masks: [does not support shrink_axis_mask, does not support ellipsis_mask, does not support new_axis_mask]
  beta: [Softmax.beta]
  mode: [Only Reflective padding]
  indices: [Only support 1D indices, Only accept INT32 indices]
  runtime-inputs: [more than 2 runtime inputs]
  runtime-input: ["Expected * runtime input tensor"]
  input-type: [tensor type/shape]
  operand-types: ["Tensor type(*) is not supported"]
  paddings: [Invalid paddings tensor shape]
  static-shapes: [only supports static-sized tensors]

parameters:
  litert:
    type: version
    default: "2.4.1"
    releases:
      - { litert: "2.1.6" }
      - { litert: "2.2.0" }
      - { litert: "2.3.0" }
      - { litert: "2.4.1" }
    description: The LiteRT release.
  precision:
    type: string
    values: [float16, float32]
    default: float16
    description: The type in which the GPU computes. float32 is the GPU option enforce_f32.
  cpu:
    type: bool
    default: true
    description: Whether the CPU is among the accelerators. Without it, one node that is left fails the compilation.
  capping:
    type: bool
    default: false
    description: The GPU option infinite_float_capping, with which a softmax takes minus infinity.
  maxBuffer:
    type: int
    min: 1
    default: 128
    description: The size in MiB of the largest buffer that a shader can bind. WebGPU guarantees 128.

sources:
  builder:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: ml_drift_delegate/tflite/model_builder.cc
  reader:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: ml_drift_delegate/tflite/object_reader.cc
  checks:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: ml_drift_delegate/tflite/operation_parser.cc
  signature:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/tools/versioning/gpu_compatibility.cc
  composites:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: ml_drift_delegate/delegate/composite/custom_parsers.cc
  partitioner:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/delegates/utils.cc
  runtime:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: litert/runtime/compiled_model.cc
  loader:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: litert/core/model/model_load.cc
  passes:
    repository: google-ai-edge/ml-drift
    commit: 17bf03717faa841b22fcf88e0a46202ae3534374
    path: ml_drift/common/transformations/model_transformations.cc
  softmax:
    repository: google-ai-edge/ml-drift
    commit: 2cf6d6f94a4d3076ba560ae7b9507b78f05ca960
    path: ml_drift/common/kernels/softmax.cc
  tensors:
    repository: google-ai-edge/ml-drift
    commit: 48cfed7e9f9502b90b0c37e01e29337ad675fe38
    path: ml_drift/common/gpu_model_util.cc

oracles:
  - { name: litert-ml-drift, when: 'stockBuffers && target.litert == "2.4.1"', label: LiteRT 2.4.1 on WebGPU }
  - { name: litert-ml-drift@2.3.0, when: 'stockBuffers && target.litert == "2.3.0"', label: LiteRT 2.3.0 on WebGPU }
  - { name: litert-ml-drift@2.2.0, when: 'stockBuffers && target.litert == "2.2.0"', label: LiteRT 2.2.0 on WebGPU }
  - { name: litert-ml-drift@2.1.6, when: 'stockBuffers && target.litert == "2.1.6"', label: LiteRT 2.1.6 on WebGPU }

define:
  since22: target.since("litert 2.2.0")
  since23: target.since("litert 2.3.0")
  since24: target.since("litert 2.4.1")
  stockBuffers: target.maxBuffer == 128
  half: target.precision == "float16"

model:
  require:
    variables:
      source: loader
      each: tensor
      check: "!tensor.variable"
      says: CompiledModel loads the file only if no tensor is a variable, as the state of a fused LSTM or RNN is.
      fix: Export the recurrent layer unrolled, or pass its state as an input and an output.
    file-rank:
      source: loader
      each: tensor
      when: since23
      check: tensor.rank <= 8
      says: CompiledModel loads the file only if no tensor has more than 8 dimensions.
      fix: Merge neighbouring dimensions.
    file-types:
      source: loader
      each: tensor
      when: "!since24"
      check: tensor.type != COMPLEX128
      says: This release's CompiledModel loads no file with a complex128 tensor.
      fix: Use complex64.
    file-ops:
      source: loader
      each: node
      when: since24
      check: node.op != STABLEHLO_SHIFT_LEFT
      says: This release's CompiledModel loads no file with a STABLEHLO_SHIFT_LEFT.
      fix: Multiply by a power of 2.
    dynamic-tensor:
      effect: aborts-setup
      source: runtime
      each: node
      check: "!makesDynamic(node)"
      says: No tensor is dynamic. With one, creating the model fails, although the CPU could run it.
      fix: Convert with fixed input shapes, or move the op that makes the dynamic tensor out of the model.
    block-embedding:
      effect: aborts-setup
      source: builder
      each: node
      when: node.op == EMBEDDING_LOOKUP
      check: node.inputs[1].quantization != PER_BLOCK
      says: No embedding table is quantized in blocks. Merely checking such a node crashes the process.
      fix: Quantize the embedding table with one scale for each row, or leave it in float.
    prelu-integers:
      effect: aborts-setup
      source: builder
      each: node
      when: node.op == PRELU && node.inputs[1].constant
      check: "!plainInteger(node.inputs[1])"
      says: No PRELU has integer slopes without a scale. Merely checking such a node crashes the process.
      fix: Quantize the slopes, or keep the op in float.
  notes:
    float16-norms:
      source: tensors
      when: half
      check: "!model.subgraphs.exists(s, s.nodes.exists(n, isPlainNorm(n)))"
      says: >-
        The model has norms, and in float16 their squares overflow if an activation passes about 256. The file does not
        show whether one does. In trained transformers it is common.
      fix: Compare the outputs with the CPU's, or set enforce_f32 (precision=float32).
    negative-scores:
      source: tensors
      check: "!model.subgraphs.exists(s, s.nodes.exists(n, seesFilling(n) && !neverNegative(n.inputs[0])))"
      says: >-
        An ARG_MAX runs along a last dimension that is no multiple of 4. Where all the values are negative, it gives an
        index past the end.
      fix: Put a SOFTMAX before it, or pick the largest in the app.
    computed-masks:
      source: softmax
      when: "!target.capping"
      check: "!model.subgraphs.exists(s, s.nodes.exists(n, n.op == SOFTMAX && hasComputedMask(origin(n.inputs[0]))))"
      says: >-
        Attention is masked with minus infinity, or with a value that float16 turns into it. If a mask hides the first
        four keys of a row, as padding on the left or a sliding window does, the row becomes NaN.
      fix: Set infinite_float_capping (capping=true), pad on the right, or mask with -10000.

advice:
  RELU_0_TO_1: Write the clamp as RELU followed by MINIMUM.
  all: Replace the op, or move it to the start or the end of the graph, since the GPU takes only one partition.
