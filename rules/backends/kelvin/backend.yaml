# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: kelvin
name: TFLite Micro on Kelvin
extends: tflm
scope: >-
  Read from the source of Kelvin's kernel library. The wrappers that call it from TFLite Micro are not public, so they
  are taken to use it for every node that it can compute.

kernelSets:
  kelvin:
    platform: //platforms/riscv32:kelvin
    deps: ["@kelvin_sw//tflm/opt:opt"]
    srcs: ["kelvin/**/*.cc"]

define:
  # The zeros before the first row or column, which is what the kernels test. SAME pads nothing around a 1x1 filter.
  "leadingPad(same: bool, extent: int, taps: int, stride: int, dilation: int)": >-
    same ? max(0, (extent - 1) / stride * stride + (taps - 1) * dilation + 1 - extent) / 2 : 0
  "level(value: float, t: Tensor)": zeroOf(t) + round(value / scaleOf(t))
  "clampsNothing(activation: ActivationFunctionType, t: Tensor)": >-
    activation == RELU ? zeroOf(t) <= -128
    : activation == RELU6 ? zeroOf(t) <= -128 && level(6.0, t) >= 127
    : activation != RELU_N1_TO_1 || level(-1.0, t) <= -128 && level(1.0, t) >= 127

sources:
  conv_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8.cc }
  conv_s8_1x1: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8_1x1.cc }
  conv_s8_I3xD8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8_I3xD8.cc }
  depthwise_conv_s16: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/depthwise_conv_s16.cc }
  depthwise_conv_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/depthwise_conv_s8.cc }
  max_pool_s16: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/max_pool_s16.cc }
  max_pool_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/max_pool_s8.cc }
  memcpy: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/memcpy.cc }
  opt: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/opt.h }
  resize_nearest_neighbor_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/resize_nearest_neighbor_s8.cc }
