# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: neuron
name: MediaTek Neuron
device: npu
dialect: tflite
scope: The ChromeOS delegate's own validation. The device's driver may still refuse a node.
placement: { kind: partition, staticOnly: true }
loader: true

explains:
  op: [Unsupported operation type]
  version: [OP Version higher than, OP Version different from, Supported op versions are]
  types: [Input type not in expected list, Input should be Float or Quant]
  rank: [Input rank must be]

parameters:
  runtime:
    type: version
    values: ["6", "7", "8"]
    default: "8"
    description: The major version of the Neuron runtime on the device.
  magic:
    type: int
    min: 0
    default: 28
    description: The NeuroPilot magic number that the runtime reports.
  magicFails:
    type: bool
    default: false
    description: Whether asking the runtime for its magic number returns an error.
  driverCheck:
    type: bool
    default: false
    description: Whether the delegate's operation check mode is on, so that it asks the driver about each node.

sources:
  validation:
    repository: chromium-full-mirror/chromiumos_platform_tflite
    commit: fb4a27b8d0908d066846e14322181127e03bd12a
    path: delegate/mtk_neuron/neuron_delegate_validation.cc
  kernel:
    repository: chromium-full-mirror/chromiumos_platform_tflite
    commit: 8f39b395af5a88b259f82aa0225de0096229b7bb
    path: delegate/mtk_neuron/neuron_delegate_kernel.cc
  builder:
    repository: chromium-full-mirror/chromiumos_platform_tflite
    commit: f01c7ef45143302e97fc402d13f270637b27b322
    path: delegate/mtk_neuron/neuron_delegate_builder.h

define:
  knownActivation: options.fused_activation_function in [NONE, RELU, RELU_N1_TO_1, RELU6]
  # Neuron refuses a quantized operand whose scale is 0.
  "usableScale(t: Tensor)": "t.scale == 0.0 ? 1.0 : t.scale"
  "constantInt32(t: Tensor)": t.constant && t.type == INT32
  # The sizes of a SPLIT_V's parts, with the one that is -1 worked out.
  "partSizes(t: Tensor, sizes: Tensor, axis: Tensor)": >-
    sizes.values.map(s, s != -1 ? s : t.dim(axis.values[0]) - sum(sizes.values.filter(k, k != -1)))

advice:
  ELU: Write ELU out with EXP, MINIMUM, RELU and ADD, or train with RELU.
