# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: coral-npu
name: TFLite Micro on Coral NPU
extends: tflm
scope: >-
  Read from the source of the RISC-V vector kernels. They run only where the application registers them in place of the
  reference kernels, as the generated resolver does.

kernelSets:
  coral-npu:
    constraints: ["@coralnpu_hw//platforms/cpu:coralnpu_v2"]
    deps:
      - "@coralnpu_hw//sw/opt/litert-micro:conv"
      - "@coralnpu_hw//sw/opt/litert-micro:depthwise_conv"
      - "@coralnpu_hw//sw/opt/litert-micro:fully_connected"
      - "@coralnpu_hw//sw/opt/litert-micro:logistic"
      - "@coralnpu_hw//sw/opt/litert-micro:pooling"

sources:
  coral_conv: { repository: google-coral/coralnpu, commit: 7318dfc2, path: sw/opt/litert-micro/conv.cc }
  coral_depthwise_conv: { repository: google-coral/coralnpu, commit: c9989ea0, path: sw/opt/litert-micro/depthwise_conv.cc }
  coral_fully_connected: { repository: google-coral/coralnpu, commit: c9989ea0, path: sw/opt/litert-micro/fully_connected.cc }
  coral_logistic: { repository: google-coral/coralnpu, commit: c9989ea0, path: sw/opt/litert-micro/logistic.cc }
  coral_pooling: { repository: google-coral/coralnpu, commit: c9989ea0, path: sw/opt/litert-micro/pooling.cc }

define:
  # Where the depthwise kernel starts the last of the three bands into which it cuts the output along one axis.
  "lastBand(extent: int, pad: int, reach: int, stride: int)": (extent + pad - reach + stride - 1) / stride
  int8Logistics: flatten(model.subgraphs.map(g, g.nodes.filter(n, n.op == LOGISTIC && n.inputs[0].type == INT8)))
