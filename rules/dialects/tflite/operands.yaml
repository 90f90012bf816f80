# Names for each op's operands, in the order of the file.
# Whatever its row says, every op also has `input` (by default the first input) and `output` (the first output).
- ops:
    [
      ADD,
      SUB,
      MUL,
      DIV,
      POW,
      MAXIMUM,
      MINIMUM,
      SQUARED_DIFFERENCE,
      FLOOR_DIV,
      FLOOR_MOD,
      ATAN2,
      BATCH_MATMUL,
      EQUAL,
      NOT_EQUAL,
      LESS,
      LESS_EQUAL,
      GREATER,
      GREATER_EQUAL,
      LOGICAL_AND,
      LOGICAL_OR,
      BITWISE_XOR,
      RIGHT_SHIFT,
      BROADCAST_ARGS,
      STABLEHLO_ADD,
      STABLEHLO_SUBTRACT,
      STABLEHLO_MULTIPLY,
      STABLEHLO_DIVIDE,
      STABLEHLO_MAXIMUM,
      STABLEHLO_MINIMUM,
      STABLEHLO_AND,
      STABLEHLO_OR,
      STABLEHLO_POWER,
      STABLEHLO_REMAINDER,
      STABLEHLO_COMPARE,
      STABLEHLO_SHIFT_LEFT,
      STABLEHLO_DOT_GENERAL,
    ]
  inputs: [lhs, rhs]
- { ops: [CONV_2D, DEPTHWISE_CONV_2D, CONV_3D, FULLY_CONNECTED], inputs: [input, filter, bias] }
- { ops: [TRANSPOSE_CONV, CONV_3D_TRANSPOSE], inputs: [output_shape, filter, input, bias] }
- ops:
    [
      MEAN,
      SUM,
      REDUCE_MAX,
      REDUCE_MIN,
      REDUCE_PROD,
      REDUCE_ANY,
      REDUCE_ALL,
      ARG_MAX,
      ARG_MIN,
      CUMSUM,
      EXPAND_DIMS,
      REVERSE_V2,
    ]
  inputs: [input, axis]
- { ops: [RESHAPE, BROADCAST_TO], inputs: [input, shape] }
- { ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR], inputs: [input, size] }
- { ops: [PAD, MIRROR_PAD], inputs: [input, paddings] }
- { ops: [PADV2], inputs: [input, paddings, value] }
- { ops: [TRANSPOSE], inputs: [input, perm] }
- { ops: [SLICE], inputs: [input, begin, size] }
- { ops: [STRIDED_SLICE], inputs: [input, begin, end, strides] }
- { ops: [SPLIT], inputs: [axis, input] }
- { ops: [SPLIT_V], inputs: [input, sizes, axis] }
- { ops: [TILE], inputs: [input, multiples] }
- { ops: [SPACE_TO_BATCH_ND], inputs: [input, block, paddings] }
- { ops: [BATCH_TO_SPACE_ND], inputs: [input, block, crops] }
- { ops: [GATHER, GATHER_ND, STABLEHLO_GATHER], inputs: [input, indices] }
- { ops: [SCATTER_ND], inputs: [indices, updates, shape] }
- { ops: [STABLEHLO_SCATTER], inputs: [input, indices, updates] }
- { ops: [DYNAMIC_UPDATE_SLICE], inputs: [input, update, begin] }
- { ops: [SELECT, SELECT_V2, STABLEHLO_SELECT], inputs: [condition, lhs, rhs] }
- { ops: [PRELU], inputs: [input, alpha] }
- { ops: [TOPK_V2], inputs: [input, k], outputs: [values, indices] }
- { ops: [UNIQUE], inputs: [input], outputs: [values, indices] }
- { ops: [ONE_HOT], inputs: [indices, depth, on_value, off_value] }
- { ops: [FILL], inputs: [shape, value] }
- { ops: [RANGE], inputs: [start, limit, delta] }
- { ops: [SPARSE_TO_DENSE], inputs: [indices, shape, values, default_value] }
- { ops: [REVERSE_SEQUENCE], inputs: [input, lengths] }
- { ops: [MATRIX_SET_DIAG], inputs: [input, diagonal] }
- { ops: [SEGMENT_SUM], inputs: [input, segment_ids] }
- ops: [UNSORTED_SEGMENT_SUM, UNSORTED_SEGMENT_PROD, UNSORTED_SEGMENT_MAX, UNSORTED_SEGMENT_MIN]
  inputs: [input, segment_ids, segments]
- { ops: [RFFT2D], inputs: [input, fft_length] }
- { ops: [DILATE], inputs: [input, dilations, value] }
- { ops: [STABLEHLO_PAD], inputs: [input, value] }
- { ops: [STABLEHLO_CLAMP], inputs: [low, input, high] }
- { ops: [RANDOM_UNIFORM, RANDOM_STANDARD_NORMAL], inputs: [shape] }
- { ops: [MULTINOMIAL], inputs: [input, samples] }
- { ops: [EMBEDDING_LOOKUP], inputs: [indices, table] }
- { ops: [EMBEDDING_LOOKUP_SPARSE], inputs: [ids, indices, shape, weights, table] }
- { ops: [HASHTABLE_LOOKUP], inputs: [lookups, keys, values], outputs: [output, hits] }
- { ops: [HASHTABLE_FIND], inputs: [resource, keys, default_value] }
- { ops: [HASHTABLE_IMPORT], inputs: [resource, keys, values] }
- { ops: [HASHTABLE_SIZE, READ_VARIABLE], inputs: [resource] }
- { ops: [ASSIGN_VARIABLE], inputs: [resource, value] }
- { ops: [LSH_PROJECTION], inputs: [hash, input, weights] }
- { ops: [IF], inputs: [condition] }
- { ops: [NON_MAX_SUPPRESSION_V4], inputs: [boxes, scores, max_output_size, iou_threshold, score_threshold] }
- { ops: [NON_MAX_SUPPRESSION_V5], inputs: [boxes, scores, max_output_size, iou_threshold, score_threshold, sigma] }
- { ops: [SVDF], inputs: [input, feature_weights, time_weights, bias, state] }
- { ops: [RNN, UNIDIRECTIONAL_SEQUENCE_RNN], inputs: [input, weights, recurrent_weights, bias, state] }
- ops: [BIDIRECTIONAL_SEQUENCE_RNN]
  inputs:
    [
      input,
      fw_weights,
      fw_recurrent_weights,
      fw_bias,
      fw_state,
      bw_weights,
      bw_recurrent_weights,
      bw_bias,
      bw_state,
      aux_input,
      fw_aux_weights,
      bw_aux_weights,
    ]
# These are the full kernel's names. LSTM's basic kernel has five inputs, which rules reach by position.
- ops: [LSTM, UNIDIRECTIONAL_SEQUENCE_LSTM]
  inputs:
    [
      input,
      input_to_input,
      input_to_forget,
      input_to_cell,
      input_to_output,
      recurrent_to_input,
      recurrent_to_forget,
      recurrent_to_cell,
      recurrent_to_output,
      cell_to_input,
      cell_to_forget,
      cell_to_output,
      input_bias,
      forget_bias,
      cell_bias,
      output_bias,
      projection,
      projection_bias,
      output_state,
      cell_state,
      input_norm,
      forget_norm,
      cell_norm,
      output_norm,
    ]
