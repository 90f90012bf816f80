# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: cmsis-nn
name: TFLite Micro with CMSIS-NN
extends: tflm
scope: >-
  TFLite Micro's CMSIS-NN kernels, with the library's plain C. A Cortex-M core with the DSP or the Helium extension runs
  other code in places, and gains more from a library call.

oracles:
  - { when: "!target.ethosU", label: TFLite Micro 90b983c2 with CMSIS-NN 4ab83cc3 }

kernelSets:
  armv6-m:
    constraints: ["@platforms//cpu:armv6-m"]
    deps: ["@cmsis_nn//:cmsis_nn"]
    defines: [CMSIS_NN]
    srcs: ["cmsis_nn/*.cc"]
  armv7-m:
    constraints: ["@platforms//cpu:armv7-m"]
    deps: ["@cmsis_nn//:cmsis_nn"]
    defines: [CMSIS_NN]
    srcs: ["cmsis_nn/*.cc"]
  armv7e-m:
    constraints: ["@platforms//cpu:armv7e-m"]
    deps: ["@cmsis_nn//:cmsis_nn"]
    defines: [CMSIS_NN]
    srcs: ["cmsis_nn/*.cc"]
  armv7e-mf:
    constraints: ["@platforms//cpu:armv7e-mf"]
    deps: ["@cmsis_nn//:cmsis_nn"]
    defines: [CMSIS_NN]
    srcs: ["cmsis_nn/*.cc"]
  armv8-m:
    constraints: ["@platforms//cpu:armv8-m"]
    deps: ["@cmsis_nn//:cmsis_nn"]
    defines: [CMSIS_NN]
    srcs: ["cmsis_nn/*.cc"]

sources:
  cmsis_add: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/add.cc }
  cmsis_batch_matmul: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/batch_matmul.cc }
  cmsis_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/conv.cc }
  cmsis_depthwise_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/depthwise_conv.cc }
  cmsis_fully_connected: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/fully_connected.cc }
  cmsis_maximum_minimum: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/maximum_minimum.cc }
  cmsis_mul: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/mul.cc }
  cmsis_pad: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/pad.cc }
  cmsis_pooling: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/pooling.cc }
  cmsis_softmax: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/softmax.cc }
  cmsis_svdf: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/svdf.cc }
  cmsis_transpose: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/transpose.cc }
  cmsis_transpose_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/transpose_conv.cc }
  cmsis_unidirectional_sequence_lstm: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cmsis_nn/unidirectional_sequence_lstm.cc }
  library_convolutions: { repository: ARM-software/CMSIS-NN, commit: 4ab83cc3, path: Source/ConvolutionFunctions }
  library_transpose: { repository: ARM-software/CMSIS-NN, commit: 4ab83cc3, path: Source/TransposeFunctions/arm_transpose_s8.c }
