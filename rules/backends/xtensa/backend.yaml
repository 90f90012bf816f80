# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: xtensa
name: TFLite Micro on Xtensa
extends: tflm
scope: >-
  Read from the source of TFLite Micro's Xtensa kernels. Cadence's libraries, which they call, may refuse more.

parameters:
  core:
    type: string
    values: [fusion_f1, hifi_mini, hifi_3, hifi_3z, hifi_4, hifi_5, vision_p6]
    labels:
      fusion_f1: Fusion F1
      hifi_mini: HiFi Mini
      hifi_3: HiFi 3
      hifi_3z: HiFi 3z
      hifi_4: HiFi 4
      hifi_5: HiFi 5
      vision_p6: Vision P6
    default: hifi_5
    description: The DSP that the kernels are built for.
  vfpu:
    type: bool
    default: false
    description: Whether a HiFi core has the vector floating-point unit.

kernelSets:
  fusion-f1:
    setting: //tensorflow/lite/micro/kernels:xtensa_fusion_f1_default
    deps: ["//third_party/xtensa/nnlib_hifi4:nnlib_hifi4_lib"]
    defines: [XTENSA=1, HIFI4=1]
    srcs: ["xtensa/**/*.cc"]
  hifi-3:
    setting: //tensorflow/lite/micro/kernels:xtensa_hifi_3_default
    deps: ["//third_party/xtensa/nnlib_hifi4:nnlib_hifi4_lib"]
    defines: [XTENSA=1, HIFI3=1]
    srcs: ["xtensa/**/*.cc"]
  hifi-3z:
    setting: //tensorflow/lite/micro/kernels:xtensa_hifi_3z_default
    deps: ["//third_party/xtensa/nnlib_hifi4:nnlib_hifi4_lib"]
    defines: [XTENSA=1, HIFI4=1]
    srcs: ["xtensa/**/*.cc"]
  hifi-5:
    setting: //tensorflow/lite/micro/kernels:xtensa_hifi_5_default
    deps: ["//third_party/xtensa/nnlib_hifi5:nnlib_hifi5_lib"]
    defines: [XTENSA=1, HIFI5=1]
    srcs: ["xtensa/**/*.cc"]
  vision-p6:
    setting: //tensorflow/lite/micro/kernels:xtensa_vision_p6_default
    deps: ["//third_party/xtensa/xi_tflmlib_vision_p6:xi_tflmlib_vision_p6_lib"]
    defines: [XTENSA=1, VISION_P6=1]
    srcs: ["xtensa/**/*.cc"]

define:
  # Fusion F1 and HiFi 3z are built as HiFi 4.
  hifi: target.core in ["fusion_f1", "hifi_3", "hifi_3z", "hifi_4", "hifi_5"]
  hifi5: target.core == "hifi_5"
  hifiMini: target.core == "hifi_mini"
  vision: target.core == "vision_p6"
  "visionConvolves(image: Tensor, weights: Tensor)": >-
    image.type == INT8 && !perChannel(weights) && image.dim(1) == image.dim(2)

sources:
  xtensa_add: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/add.cc }
  xtensa_add_vision: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/add_vision.cc }
  xtensa_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/conv.cc }
  xtensa_conv_hifi: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/conv_hifi.cc }
  xtensa_conv_vision: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/conv_vision.cc }
  xtensa_decode_state: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/decode_state.cc }
  xtensa_depthwise_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/depthwise_conv.cc }
  xtensa_depthwise_conv_hifi: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/depthwise_conv_hifi.cc }
  xtensa_depthwise_conv_vision: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/depthwise_conv_vision.cc }
  xtensa_dequantize: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/dequantize.cc }
  xtensa_fft_auto_scale_kernel: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/xtensa/fft_auto_scale_kernel.cc }
  xtensa_filter_bank_square_root: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/xtensa/filter_bank_square_root.cc }
  xtensa_fully_connected: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/fully_connected.cc }
  xtensa_fully_connected_common_xtensa: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/fully_connected_common_xtensa.cc }
  xtensa_fully_connected_hifimini: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/fully_connected_hifimini.cc }
  xtensa_fully_connected_int8: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/fully_connected_int8.cc }
  xtensa_fully_connected_vision: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/fully_connected_vision.cc }
  xtensa_leaky_relu: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/leaky_relu.cc }
  xtensa_logistic: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/logistic.cc }
  xtensa_lstm_eval: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/lstm_eval.cc }
  xtensa_pad: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/pad.cc }
  xtensa_pad_vision: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/pad_vision.cc }
  xtensa_pooling: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/pooling.cc }
  xtensa_pooling_int8: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/pooling_int8.cc }
  xtensa_quantize: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/quantize.cc }
  xtensa_reduce: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/reduce.cc }
  xtensa_reduce_vision: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/reduce_vision.cc }
  xtensa_reshape: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/reshape.cc }
  xtensa_rfft_int16: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/xtensa/rfft_int16.cc }
  xtensa_softmax: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/softmax.cc }
  xtensa_softmax_int8_int16: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/softmax_int8_int16.cc }
  xtensa_softmax_vision: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/softmax_vision.cc }
  xtensa_strided_slice: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/strided_slice.cc }
  xtensa_sub: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/sub.cc }
  xtensa_svdf: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/svdf.cc }
  xtensa_transpose_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/xtensa/transpose_conv.cc }
