# yaml-language-server: $schema=../../schema/backend.schema.json
format: 1
id: tosa-tf
name: TOSA from TensorFlow
dialect: tensorflow
device: compiler
scope: Whether TensorFlow 2.17.0 lowers the whole graph to TOSA. The tool that reads the result may refuse more.
placement: { kind: whole-model }

oracles:
  - { name: tensorflow-graph-tosa, label: TensorFlow 2.17.0, screens: true }

sources:
  legalize:
    repository: tensorflow/tensorflow
    commit: a7a3487bff1900e33f787c7d19d5d6c180495bee
    path: tensorflow/compiler/mlir/tosa/transforms/legalize_tf.cc
  common:
    repository: tensorflow/tensorflow
    commit: 12ef4e76e57b1690f7201b65174a1414f87539f9
    path: tensorflow/compiler/mlir/tosa/transforms/legalize_common.cc

define:
  "floating(t: Tensor)": t.type in [FLOAT32, FLOAT16, BFLOAT16, FLOAT64]
  "integer(t: Tensor)": t.type in [INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64]
  # Lowerings multiply dimensions without minding unknown ones. MLIR marks those as the lowest int64, which only an odd
  # factor leaves as it is.
  "multipliable(dims: list<int>)": >-
    dims.all(d, d >= 0) || (size(dims.filter(d, d < 0)) == 1 && dims.all(d, d < 0 || d % 2 == 1))

advice:
  ArgMin: Negate the input and use ArgMax.
  ClipByValue: Use tf.minimum and tf.maximum.
  Cumsum: Multiply by a triangular matrix of ones.
  DivNoNan: Divide, and pick the result with tf.where.
  Einsum: Write it with tf.transpose, tf.reshape and tf.matmul. Keras's EinsumDense and MultiHeadAttention use this op.
  FakeQuantWithMinMaxVars: Use tf.quantization.fake_quant_with_min_max_args, with the range as numbers.
  FusedBatchNormV2: Export the model again with TensorFlow 2, which writes FusedBatchNormV3.
  IdentityN: It comes from a custom gradient, as in tf.nn.silu. Write the function out, such as x * tf.sigmoid(x).
  PadV2: Pad with zeros, or concatenate constants.
  PlaceholderWithDefault: Make it an input or a constant.
  Select: Use tf.where of TensorFlow 2, which writes SelectV2.
  Softplus: Write it as tf.math.log(tf.exp(x) + tf.ones([1])).
  AudioSpectrogram: &features Compute the audio features outside the graph, and feed them as an input.
  DecodeWav: *features
  Mfcc: *features
  RFFT: *features
  If: &branch Export each branch as a model of its own, or compute both and pick with tf.where.
  StatelessIf: *branch
  Switch: &dataflow Export the graph for inference without conditions, and with its loops unrolled.
  Merge: *dataflow
  While: &loop Unroll the loop. A recurrent Keras layer takes unroll=True.
  StatelessWhile: *loop
  Enter: *loop
  Exit: *loop
  LoopCond: *loop
  NextIteration: *loop
  TensorArrayV3: *loop
  TensorArrayGatherV3: *loop
  TensorArrayReadV3: *loop
  TensorArrayScatterV3: *loop
  TensorArrayWriteV3: *loop
  TensorListFromTensor: *loop
  TensorListGetItem: *loop
  TensorListReserve: *loop
  TensorListSetItem: *loop
  TensorListStack: *loop
  all: TensorFlow has no TOSA lowering for this op, and one such op fails the model. Replace it, or move it out of the graph.
