# What a model's author can do, stated once for every pack. A rule names a topic with `advice`.
#   fix                   holds for any model
#   pytorch, tensorflow   are added for a file that the framework made
#   ops                   get the topic where a pack lacks them, if it has all that the topic `uses`; the first counts
#   types                 give it to a type table that `found` one of these types where it `wanted` that; the first counts
#   features              give it to a node whose op version is too high because of one of these; the first counts
# Converters undo many rewrites of the source. scripts/advice/ applies the commonest advice and converts again.

topics:
  # Shapes
  fixed-shapes:
    ops: [SHAPE, RANK, FILL, RANGE, REDUCE_PROD, BROADCAST_ARGS, ZEROS_LIKE, EXPAND_DIMS, SQUEEZE, SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND]
    fix: Give every input a fixed shape, batch included, so that the converter works out sizes and shapes ahead of time.
    pytorch: Convert without dynamic_shapes.
    tensorflow: Use keras.Input(shape, batch_size=1), or a tf.TensorSpec without None.
  computed-shape:
    fix: Make that size, axis or bound a constant, such as a fixed maximum, or end the model before this op.
  rank:
    features: [rank5, rank6, rank7]
    fix: Merge neighbouring dimensions, or drop those of size 1, in all the ops that pass the tensor along.
    pytorch: In attention, write q, k, v = qkv.reshape(batch, tokens, 3 * heads, -1).transpose(1, 2).chunk(3, dim=1).
  four-dimensions:
    fix: Reshape to 4 dimensions around the op, with leading dimensions of 1.
  equal-ranks:
    fix: >-
      The converter removes a reshape that only adds leading dimensions, so reshaping the smaller input changes nothing.
      With a batch of 1, drop that dimension from the larger one.
    pytorch: In a transformer, keep the hidden state as [tokens, channels] through the blocks, but slice only 4-D tensors.
  scalar:
    fix: Keep at least one dimension from where the value is made, or compute it in the app. The converter may undo keepdims.
  empty-tensor:
    fix: Take out of the model the branch or the slice that makes an empty tensor.
  too-large:
    fix: Split the tensor along that axis, and do the op for each part.
  from-the-front:
    fix: Count axes and indices from the front, without negative numbers, and keep them within the tensor.
  bounds:
    fix: Slice with a range, as in x[:, 0:1] for x[:, 0], and reshape the result.

  # Types and quantization
  types:
    fix: Convert or quantize the model so that this op has one of those types.
  eight-bit-weights:
    features: [INT4, INT2]
    types: [{ found: [INT4, UINT4, INT2], wanted: INT8 }]
    fix: Quantize the weights to 8 bits, per channel and not in blocks.
    pytorch: With ai-edge-quantizer, take a recipe with wi8 in its name.
  whole-quantization:
    features: [hybrid]
    types: [{ found: [INT8, UINT8, INT4, INT2], wanted: FLOAT32, operands: [filter, rhs, table, weights] }]
    fix: Quantize the activations too, to int8, or leave the weights in float.
    pytorch: With ai-edge-quantizer, take recipe.static_wi8_ai8() and calibrate.
    tensorflow: Give the converter a representative_dataset.
  int8:
    types: [{ found: [FLOAT32, UINT8, INT16], wanted: INT8 }]
    fix: Quantize the weights and the activations to int8.
    pytorch: With ai-edge-quantizer, take recipe.static_wi8_ai8() and calibrate.
    tensorflow: >-
      Convert with a representative_dataset, supported_ops=[tf.lite.OpsSet.TFLITE_BUILTINS_INT8], and tf.int8 as the
      inference_input_type and inference_output_type.
  keep-float:
    features: [INT8, UINT8, INT16]
    types: [{ found: [INT8, UINT8, INT16], wanted: FLOAT32 }]
    fix: Keep this op in float.
    pytorch: >-
      With ai-edge-quantizer, call update_quantization_recipe(regex=".*", operation_name=OP, algorithm_key="no_quantize")
      before calibrating.
    tensorflow: Quantize with tf.lite.experimental.QuantizationDebugger, with the op in denylisted_ops.
  no-float16:
    features: [FLOAT16, BFLOAT16]
    types: [{ found: [FLOAT16, BFLOAT16, FLOAT64], wanted: FLOAT32 }, { found: [FLOAT16], wanted: INT8 }]
    fix: Convert with float32 weights and activations.
    tensorflow: Leave tf.float16 out of target_spec.supported_types.
  int32:
    features: [INT64]
    types: [{ found: [INT64], wanted: INT32 }]
    fix: Use int32 for indices and sizes, starting with the model's inputs.
    pytorch: Convert with sample inputs of torch.int32.
    tensorflow: Declare inputs as tf.int32, and pass output_type=tf.int32 to argmax.
  float-data:
    types: [{ found: [INT32, INT64, BOOL], wanted: FLOAT32 }]
    fix: Work out indices and masks in the app, and pass masks in as float.
  strings:
    fix: Handle strings and lists in the app, and give the model numbers.
  one-quantization:
    fix: Quantize again with a current tool, which gives these operands one scale and zero point, or keep this op in float.
  symmetric:
    fix: Quantize weights, and 16-bit activations, symmetrically. Current quantizers do so by default.
  per-tensor:
    fix: Quantize this op's operands per tensor, not per channel or in blocks.
  standard-quantization:
    fix: >-
      Quantize again with the TFLite converter or ai-edge-quantizer, which write the scales and zero points that the
      kernel assumes.
  calibration:
    fix: Calibrate with data on which each of these tensors varies, or keep this op in float.

  # Op versions
  version:
    fix: Do without the type or option that raises the op's version, or use a backend release that knows the version.
  shared-version:
    fix: Change the node that raises the version, or move it out of the model. These nodes need no change.
  newer-target:
    fix: No change to the model is known to help. Use a newer release or device, if there is one.

  # Operands and options
  stored-weights:
    fix: Store the weights and the bias in the model, as parameters that are not computed from anything.
  constant-operands:
    fix: Compute this value once, outside the model's forward pass, and store the result.
    pytorch: Use register_buffer in __init__.
  bias:
    fix: Give the layer a bias that is not all zeros, since the converter drops such a one. A value of 1e-6 will do.
  fused-activation:
    fix: >-
      The converter fuses an activation into the op before it. Apply it earlier or later where the result is the same,
      such as to each input of a concatenation.
  ungrouped:
    features: [grouped]
    fix: Split the channels, give each group a convolution of its own, and concatenate the results.
  plain-weights:
    fix: Convert the model again with a current converter, which does not shuffle weights.
  plain-lstm:
    fix: Use an LSTM with all four gates and tanh, and without peepholes, projection or layer normalization.
  malformed:
    fix: Current converters do not write such a node. Convert the model again, and check any tool that edits the file.
  custom-op:
    fix: Give the custom op the operands and options that its kernel takes, where the model is built.
  driver:
    fix: None is needed unless the driver refuses the node, which only a run on the device shows.

  # Ops that a backend lacks
  gelu:
    ops: [GELU]
    uses: [LOGISTIC, MUL, ADD]
    fix: >-
      Write it as x * sigmoid(x * (1.5958 + 0.07135 * x * x)), which equals GELU's tanh approximation. The converter
      turns the usual formula with tanh back into GELU.
  select:
    ops: [SELECT, SELECT_V2]
    uses: [MUL, ADD, SUB]
    fix: Pass the mask in as float, and blend with m * a + (1 - m) * b, or add it to the logits.
    pytorch: >-
      Give scaled_dot_product_attention a float attn_mask in place of a bool one or is_causal. Indexing with a tensor
      also makes this op.
  masks:
    ops: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, LOGICAL_AND, LOGICAL_OR, LOGICAL_NOT, REDUCE_ALL, REDUCE_ANY, CAST]
    fix: Work out masks and conditions in the app, and pass them in with the type that the model computes in.
    pytorch: Indexing with a tensor also makes this op, to check the indices.
  broadcast:
    ops: [BROADCAST_TO, TILE]
    uses: [CONCATENATION]
    fix: Join copies with a concatenation, or leave the broadcast to the addition or product that follows.
    pytorch: Write torch.cat([x] * n, dim) for expand and repeat, which both become BROADCAST_TO.
  gather-by-gather:
    ops: [GATHER_ND]
    uses: [GATHER]
    fix: Use slices where the indices are fixed. Otherwise pick the rows in the app, and pass them in.
    pytorch: x[indices], gather and index_select all become GATHER_ND; x[:, 2:5] becomes SLICE.
    tensorflow: Or flatten the table and the indices and call tf.gather, which becomes GATHER.
  gather:
    ops: [GATHER_ND, GATHER]
    fix: Use slices where the indices are fixed. Otherwise pick the rows in the app, and pass them in.
  embedding:
    ops: [EMBEDDING_LOOKUP]
    fix: Look the rows up in the app, and pass the embeddings in. At the start of a model, the op costs little on the CPU.
    pytorch: Hugging Face models take inputs_embeds.
  matmul:
    ops: [BATCH_MATMUL]
    uses: [FULLY_CONNECTED, MUL, SUM]
    fix: >-
      Where one side is a weight, use a linear layer. Two small activations can be multiplied as
      (a[..., None] * b[..., None, :, :]).sum(-2), which takes one more dimension and much memory.
  composite:
    ops: [STABLEHLO_COMPOSITE]
    fix: Export the model with its composites written out.
    pytorch: In litert-torch's generative layers, set enable_hlfb=False in the model's and each norm's config.
  cache-update:
    ops: [DYNAMIC_UPDATE_SLICE]
    uses: [MUL, ADD, SUB]
    fix: >-
      Return the new slice and update the cache in the app, or blend with a one-hot float mask, as in
      cache * (1 - m) + new * m.
  pad-value:
    ops: [PADV2]
    uses: [PAD]
    fix: Pad with zeros. Before a max pool, that gives the same result if no input is negative, as after a ReLU.
    pytorch: Call F.pad yourself, and pool with padding=0.
  log-softmax:
    ops: [LOG_SOFTMAX]
    uses: [SOFTMAX, ADD, LOG]
    fix: Write log(softmax(x) + 1e-30), or end the model at the logits. Without the small term, the converter fuses the two.
  square:
    ops: [SQUARE, POW]
    uses: [MUL]
    fix: Write a small whole power as a product, such as x * x.
  sum:
    ops: [ADD_N]
    uses: [ADD]
    fix: Write the sum as a + b + c.
  stack:
    ops: [PACK]
    uses: [RESHAPE, CONCATENATION]
    fix: Reshape each input to have the new dimension, and concatenate along it.
  l2-norm:
    ops: [L2_NORMALIZATION]
    uses: [MUL, SUM, ADD, RSQRT]
    fix: Write it as x * rsqrt(sum(x * x) + 1e-12). With square(x) for x * x, the converter fuses it again.
  cumulative-sum:
    ops: [CUMSUM]
    uses: [FULLY_CONNECTED]
    fix: Multiply by an upper triangular matrix of ones that is stored as a weight.
  position-tables:
    ops: [SIN, COS]
    fix: For position encodings, compute the table ahead of time, and store it or pass it in.
  recurrent:
    ops: [LSTM, UNIDIRECTIONAL_SEQUENCE_LSTM, BIDIRECTIONAL_SEQUENCE_LSTM, RNN, UNIDIRECTIONAL_SEQUENCE_RNN, BIDIRECTIONAL_SEQUENCE_RNN, WHILE]
    fix: Unroll the loop for a fixed length, or export one step and loop in the app.
    tensorflow: Keras's recurrent layers take unroll=True, and then split the sequence with UNPACK, which some backends lack.
  branch:
    ops: [IF]
    fix: Export each branch as a model or a signature of its own, and choose in the app.
  state:
    ops: [VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE, CALL_ONCE]
    fix: Pass the state in as an input, and return it as an output.
  conv-3d:
    ops: [CONV_3D]
    uses: [CONV_2D, ADD]
    fix: Put the frames in the batch, and add up one 2-D convolution for each step of the kernel in time.
  dense-weights:
    ops: [DENSIFY]
    fix: Convert without the sparsity optimization.
  post-processing:
    ops: [ARG_MAX, ARG_MIN, TOPK_V2, NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5, WHERE, UNIQUE]
    fix: End the model at the scores, and do this step in the app.
  spectrum:
    ops: [RFFT2D, COMPLEX_ABS, REAL, IMAG]
    fix: Compute the spectrogram in the app, and pass it in.
  tensorflow-op:
    ops: ["custom:Flex*"]
    fix: This is a TensorFlow op that has no builtin. Write it with other ops, or do that step in the app.
    tensorflow: Convert without SELECT_TF_OPS, and the converter names each such op and its line.
  original-model:
    ops: ["custom:ethos-u", "custom:edgetpu-custom-op", "custom:DISPATCH_OP"]
    fix: Check the model as it was before it was compiled.
  none:
    ops: [all]
    fix: No change at the source is known to help. If the op is near the model's start or end, do that step in the app.

# The custom ops that hold a compiled program
compilers:
  custom:ethos-u: { by: Vela, for: an Arm Ethos-U NPU }
  custom:edgetpu-custom-op: { by: the Edge TPU compiler, for: a Coral Edge TPU }
  custom:DISPATCH_OP: { by: a LiteRT compiler plugin, for: an NPU }
