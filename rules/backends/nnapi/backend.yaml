# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: nnapi
name: Android NNAPI
device: phone-desktop
deprecated: Android 15 deprecates NNAPI.
dialect: tflite
scope: The delegate's own validation. A device's driver may still refuse a node.
placement:
  kind: partition
  maxPartitions: target.partitions
  staticOnly: true
  fix: Raise the delegate's max_number_delegated_partitions, and check with nnapi:partitions=N.
  bypass:
    when: node.op == DEQUANTIZE && inputs[0].type == FLOAT16 && inputs[0].stored
    says: The delegate widens float16 weights itself for the nodes that it takes.
loader: true

explains:
  op: [Unsupported operation type]
  version: [OP Version higher than, OP Version different from, Supported op versions are]
  types: [Input type not in expected list, Input should be Float or Quant]
  rank: [Input rank must be]

parameters:
  sdk:
    type: int
    values: [27, 28, 29, 30, 31, 1000006, 1000007, 1000008]
    labels:
      27: API 27
      28: API 28
      29: API 29
      30: API 30
      31: API 31
      1000006: feature level 6
      1000007: feature level 7
      1000008: feature level 8
    default: 31
    description: The Android API level, or the device's feature level. Levels 6 to 8 are 1000006 to 1000008.
  accelerator:
    type: bool
    default: false
    description: Whether the delegate's options name an accelerator or rule out NNAPI's own CPU code.
  partitions:
    type: int
    min: 0
    default: 3
    description: The most partitions to delegate, or 0 for no limit.
  platform:
    type: string
    values: [android, chromeos, linux, macos, windows]
    default: android
    description: The system that the runtime is built for.
  forceEnable:
    type: bool
    default: false
    description: Whether ChromeOS's patched runtime is built with FORCE_ENABLE_GPU_DELEGATE.

availability:
  android:
    when: target.platform == "android"
    says: Build for Android.
    build: { macro: __ANDROID__, constraints: ["@platforms//os:android"] }
  force-enable:
    when: target.forceEnable
    says: >-
      Build ChromeOS's patched runtime with -DFORCE_ENABLE_GPU_DELEGATE (forceEnable=true). Despite its name, it also
      turns on NNAPI in the evaluation tools.
    build: { macro: FORCE_ENABLE_GPU_DELEGATE }

sources:
  chromeos:
    repository: chromium-full-mirror/chromiumos_platform_tflite
    commit: 6e5875a730797403f9737c7602a2a133c4e1aad2
    path: patch/0003-gpu-delegate.patch
  delegate:
    repository: google-ai-edge/LiteRT
    commit: f67457790c9c2ab67347d6fe53270e8d3df20868
    path: tflite/delegates/nnapi/nnapi_delegate.cc

define:
  level6: 1000006
  level7: 1000007
  "storedInt32(t: Tensor)": t.type == INT32 && t.constant
  "fitsInt32(t: Tensor)": t.values.all(v, v >= -2147483648 && v <= 2147483647)
  "positive(axis: int, rank: int)": "axis >= 0 ? axis : rank + axis"
  # A float input with 8-bit weights. The first weights of an LSTM are optional, so its second ones tell.
  hybridOp: >-
    node.op in [CONV_2D, FULLY_CONNECTED, UNIDIRECTIONAL_SEQUENCE_RNN]
      ? inputs[0].type == FLOAT32 && inputs[1].type in quant8
      : (node.op in [UNIDIRECTIONAL_SEQUENCE_LSTM, BIDIRECTIONAL_SEQUENCE_LSTM]
          || node.op == LSTM && size(inputs) in [20, 24])
        && inputs[0].type == FLOAT32 && inputs[2].type in quant8

advice:
  custom:TFLite_Detection_PostProcess: Nothing, as a rule. It is a detector's last node and is cheap on the CPU.
