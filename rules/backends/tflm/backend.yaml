# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: tflm
name: TFLite Micro
device: microcontroller
dialect: tflite
scope: >-
  What a release build of the reference kernels checks when they are prepared and when they run. Whether the tensor
  arena is large enough is not checked.
placement: { kind: kernel }

explains:
  op: [find op for builtin opcode, Failed to get registration from op code]
  types: [Hybrid models are not supported, "Type * (*) not supported"]

parameters:
  ethosU:
    type: bool
    default: false
    description: Whether the build has the Ethos-U driver, which runs the op that Vela writes.

oracles:
  - { name: tflite-micro, when: "!target.ethosU", label: tflite-micro 0.dev20261023182759 }

resolver:
  header: tensorflow/lite/micro/micro_mutable_op_resolver.h
  class: tflite::MicroMutableOpResolver
  status: TfLiteStatus
  ok: kTfLiteOk

define:
  # The converter marks a model whose buffers follow the FlatBuffer. To the interpreter, such a buffer is empty.
  buffersOutside: '"buffer_location" in model.metadata'
  "loaded(t: Tensor)": t.stored && !buffersOutside
  storable: >-
    [FLOAT16, BFLOAT16, FLOAT32, FLOAT64, INT4, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL,
    COMPLEX64, COMPLEX128, RESOURCE]

model:
  require:
    inline-weights:
      check: "!buffersOutside || model.subgraphs.all(g, g.tensors.all(t, !t.stored))"
      says: The weights are inside the FlatBuffer. The interpreter takes any others for tensors that nothing fills.
      fix: Convert without _experimental_use_buffer_offset.
      source: micro_allocator
    unused-tensors:
      check: >-
        model.subgraphs.all(g, g.tensors.all(t, t.type in storable || t.producer.present || size(t.consumers) > 0))
      says: No unused tensor is a string, a variant or of another type whose size the arena planner does not know.
      advice: strings
      source: micro_allocator

advice:
  LSTM: Convert a Keras LSTM with a fixed batch size, which gives UNIDIRECTIONAL_SEQUENCE_LSTM.
  RFFT2D: Use the Signal library's SignalRfft op.
  custom:ethos-u: Build with the Ethos-U driver and check with ethosU=true.
  all: No change at the source is known to help. Do that step in the app, or write a kernel and register it with the resolver.

sources:
  activations: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/activations.cc }
  activations_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/activations_common.cc }
  add: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/add.cc }
  add_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/add_common.cc }
  add_n: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/add_n.cc }
  arg_min_max: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/arg_min_max.cc }
  assign_variable: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/assign_variable.cc }
  basic_classifier: { repository: tensorflow/tflite-micro, commit: 0cc6f983, path: tensorflow/lite/micro/kernels/basic_classifier.cc }
  batch_matmul: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/batch_matmul.cc }
  batch_matmul_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/batch_matmul_common.cc }
  batch_to_space_nd: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/batch_to_space_nd.cc }
  broadcast_args: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/broadcast_args.cc }
  broadcast_to: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/broadcast_to.cc }
  call_once: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/call_once.cc }
  cast: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cast.cc }
  ceil: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/ceil.cc }
  circular_buffer_common: { repository: tensorflow/tflite-micro, commit: 0cc6f983, path: tensorflow/lite/micro/kernels/circular_buffer_common.cc }
  comparisons: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/comparisons.cc }
  concatenation: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/concatenation.cc }
  conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/conv.cc }
  conv_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/conv_common.cc }
  cumsum: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/cumsum.cc }
  decode: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/decode.cc }
  delay: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/delay.cc }
  depth_to_space: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/depth_to_space.cc }
  depthwise_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/depthwise_conv.cc }
  depthwise_conv_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/depthwise_conv_common.cc }
  dequantize: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/dequantize.cc }
  dequantize_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/dequantize_common.cc }
  detection_postprocess: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/detection_postprocess.cc }
  div: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/div.cc }
  dynamic_update_slice: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/dynamic_update_slice.cc }
  elementwise: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/elementwise.cc }
  elu: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/elu.cc }
  embedding_lookup: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/embedding_lookup.cc }
  energy: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/energy.cc }
  ethosu: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/ethos_u/ethosu.cc }
  exp: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/exp.cc }
  expand_dims: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/expand_dims.cc }
  fft_auto_scale_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/fft_auto_scale_common.cc }
  fill: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/fill.cc }
  filter_bank: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/filter_bank.cc }
  filter_bank_log: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/filter_bank_log.cc }
  filter_bank_spectral_subtraction: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/filter_bank_spectral_subtraction.cc }
  filter_bank_square_root_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/filter_bank_square_root_common.cc }
  floor: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/floor.cc }
  floor_div: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/floor_div.cc }
  floor_mod: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/floor_mod.cc }
  framer: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/framer.cc }
  fully_connected: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/fully_connected.cc }
  fully_connected_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/fully_connected_common.cc }
  gather: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/gather.cc }
  gather_nd: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/gather_nd.cc }
  hard_swish: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/hard_swish.cc }
  hard_swish_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/hard_swish_common.cc }
  if: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/if.cc }
  irfft: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/irfft.cc }
  kernel_util: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/kernels/kernel_util.cc }
  kernels: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels }
  l2_pool_2d: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/l2_pool_2d.cc }
  l2norm: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/l2norm.cc }
  leaky_relu: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/leaky_relu.cc }
  log_softmax: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/log_softmax.cc }
  logical_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/logical_common.cc }
  logistic: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/logistic.cc }
  logistic_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/logistic_common.cc }
  lstm_eval: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/lstm_eval.cc }
  lstm_eval_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/lstm_eval_common.cc }
  maximum_minimum: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/maximum_minimum.cc }
  memory_helpers: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/memory_helpers.cc }
  micro_allocator: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/micro_allocator.cc }
  micro_graph: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/micro_interpreter_graph.cc }
  micro_interpreter: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/micro_interpreter.cc }
  mirror_pad: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/mirror_pad.cc }
  mul: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/mul.cc }
  mul_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/mul_common.cc }
  neg: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/neg.cc }
  overlap_add: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/overlap_add.cc }
  pack: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/pack.cc }
  pad: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/pad.cc }
  pad_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/pad_common.cc }
  pcan: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/pcan.cc }
  pooling: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/pooling.cc }
  pooling_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/pooling_common.cc }
  prelu: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/prelu.cc }
  prelu_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/prelu_common.cc }
  quantize_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/quantize_common.cc }
  read_variable: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/read_variable.cc }
  reduce_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/reduce_common.cc }
  reference_ops: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/kernels/internal/reference }
  reshape_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/reshape_common.cc }
  resize_bilinear: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/resize_bilinear.cc }
  resize_nearest_neighbor: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/resize_nearest_neighbor.cc }
  reverse: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/reverse.cc }
  rfft: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/rfft.cc }
  round: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/round.cc }
  runtime_shape: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/kernels/internal/runtime_shape.h }
  select: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/select.cc }
  shape: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/shape.cc }
  signal: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels }
  slice: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/slice.cc }
  softmax: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/softmax.cc }
  softmax_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/softmax_common.cc }
  space_to_batch_nd: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/space_to_batch_nd.cc }
  space_to_depth: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/space_to_depth.cc }
  split: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/split.cc }
  split_v: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/split_v.cc }
  squared_difference: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/squared_difference.cc }
  squeeze: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/squeeze.cc }
  stacker: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/stacker.cc }
  strided_slice: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/strided_slice.cc }
  strided_slice_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/strided_slice_common.cc }
  sub: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/sub.cc }
  sub_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/sub_common.cc }
  svdf: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/svdf.cc }
  svdf_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/svdf_common.cc }
  tanh: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/tanh.cc }
  transpose: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/transpose.cc }
  transpose_common: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/transpose_common.cc }
  transpose_conv: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/transpose_conv.cc }
  unidirectional_sequence_lstm: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/unidirectional_sequence_lstm.cc }
  unpack: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/unpack.cc }
  var_handle: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/var_handle.cc }
  while: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/while.cc }
  window: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: signal/micro/kernels/window.cc }
  zeros_like: { repository: tensorflow/tflite-micro, commit: 90b983c2, path: tensorflow/lite/micro/kernels/zeros_like.cc }
