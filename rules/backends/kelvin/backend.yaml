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

sources:
  conv_s16_b32: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s16_b32.cc }
  conv_s16_b64: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s16_b64.cc }
  conv_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8.cc }
  conv_s8_1x1: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8_1x1.cc }
  conv_s8_d4: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8_d4.cc }
  conv_s8_d32: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8_d32.cc }
  conv_s8_I3xD8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/conv_s8_I3xD8.cc }
  depthwise_conv_s16: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/depthwise_conv_s16.cc }
  depthwise_conv_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/depthwise_conv_s8.cc }
  max_pool_s16: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/max_pool_s16.cc }
  max_pool_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/max_pool_s8.cc }
  memcpy: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/memcpy.cc }
  opt: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/opt.h }
  resize_nearest_neighbor_s8: { repository: KevinZJX/fork_opensecura_sw_kelvin, commit: 38fc12b8, path: tflm/opt/resize_nearest_neighbor_s8.cc }
