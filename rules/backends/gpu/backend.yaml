# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: gpu
name: Classic GPU delegate
device: phone-desktop
dialect: tflite
scope: >-
  The classic GPU delegate's choice of nodes and its graph builder, or the verdict of TensorFlow's Analyzer. The device
  may still fail to compile a kernel.
placement:
  kind: partition
  maxPartitions: "delegate ? max(target.partitions, 1) : 0"
  staticOnly: delegate
  fix: Raise the delegate's max_delegated_partitions, and check with gpu:partitions=N. Each partition costs copies to and from the GPU.
loader: delegate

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
  output-type: [tensor type/shape]
  input-rank: [dimensional tensors only]
  paddings-shape: [Invalid paddings tensor shape]
  consumer: [Not supported logical op case]
  condition-shape: [if tensor only supported if constant]

parameters:
  stage:
    type: string
    values: [delegate, analyzer]
    labels: { analyzer: Analyzer }
    default: delegate
    description: Whether to answer for the delegate of LiteRT 2.2.0 or for tf.lite.experimental.Analyzer.
  version:
    type: version
    values: ["2.17.0", "2.19.0", "2.19.1", "2.20.0"]
    labels:
      "2.17.0": TensorFlow 2.17.0
      "2.19.0": TensorFlow 2.19.0
      "2.19.1": TensorFlow 2.19.1
      "2.20.0": TensorFlow 2.20.0
    default: "2.20.0"
    description: The TensorFlow release whose Analyzer is meant. From 2.19 on it passes every model.
  partitions:
    type: int
    min: 0
    default: 1
    description: The delegate's max_delegated_partitions. It reads 0 as 1.
  quantized:
    type: bool
    default: true
    description: Whether the delegate's flag for quantized models is on.
  opencl:
    type: bool
    default: true
    description: Whether the device has OpenCL. Without it the delegate uses OpenGL.
  platform:
    type: string
    values: [android, chromeos, linux, macos, windows]
    default: android
    description: The system that the runtime is built for.
  noGl:
    type: bool
    default: false
    description: Whether the build defines CL_DELEGATE_NO_GL.
  forceEnable:
    type: bool
    default: false
    description: Whether the build defines FORCE_ENABLE_GPU_DELEGATE, which ChromeOS's patches add.

availability:
  android:
    when: target.platform == "android"
    says: Build for Android.
    build: { macro: __ANDROID__, constraints: ["@platforms//os:android"], linkopts: [-lEGL, -lGLESv2] }
  force-enable:
    when: target.forceEnable
    says: >-
      Build ChromeOS's patched runtime with -DFORCE_ENABLE_GPU_DELEGATE (forceEnable=true), which also turns on NNAPI
      in the evaluation tools.
    build: { macro: FORCE_ENABLE_GPU_DELEGATE, linkopts: [-lEGL, -lGLESv2] }
  no-gl:
    when: target.noGl
    says: Build with -DCL_DELEGATE_NO_GL (noGl=true), which leaves out OpenGL and needs OpenCL on the device.
    build: { macro: CL_DELEGATE_NO_GL }

sources:
  signature:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/tools/versioning/gpu_compatibility.cc
  builder:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/delegates/gpu/common/model_builder.cc
  reader:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/delegates/gpu/common/model_builder_helper.cc
  lstm:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/delegates/gpu/common/lstm_parser.cc
  graph:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/delegates/gpu/common/model.cc
  shaders:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/delegates/gpu/gl/kernels
  partitioner:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/delegates/utils.cc
  delegate:
    repository: google-ai-edge/LiteRT
    commit: 145c7523ff08d5e57ab5c582141775eea47da9c7
    path: tflite/delegates/gpu/delegate.cc
  analyzer:
    repository: tensorflow/tensorflow
    commit: v2.17.0
    path: tensorflow/lite/tools/versioning/gpu_compatibility.cc
  chromeos:
    repository: chromium-full-mirror/chromiumos_platform_tflite
    commit: 6e5875a730797403f9737c7602a2a133c4e1aad2
    path: patch/0003-gpu-delegate.patch

oracles:
  - { name: tensorflow-analyzer, when: analyzer, label: TensorFlow 2.17.0 Analyzer }
  - { when: delegate, label: LiteRT 2.2.0 GPU graph builder }

# The delegate and the Analyzer share one set of checks on a node's signature. The delegate adds to them.
define:
  delegate: target.stage == "delegate"
  analyzer: target.stage == "analyzer" && target.version < "2.19"
  checked: delegate || analyzer

model:
  require:
    analyzer-checks:
      effect: driver-decides
      check: checked
      says: The Analyzer checks the model. From TensorFlow 2.19 on it passes every model without looking.
      fix: Use stage=delegate for the delegate's own verdict.
  notes:
    classic:
      check: "false"
      says: This is the classic delegate, of the Interpreter API. LiteRT 2's CompiledModel runs ML Drift instead.
      fix: For that, check with --backend ml-drift.

advice:
  custom:TFLite_Detection_PostProcess: Leave it at the end of the graph, where it costs no extra partition.
