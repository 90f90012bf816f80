# yaml-language-server: $schema=../../../schema/ops.schema.json
# The plugin lists the ops that it refuses, and claims all others.
- ops: all
  grants: true
  source: plugin
  except:
    [
      ASSIGN_VARIABLE, CALL_ONCE, READ_VARIABLE, VAR_HANDLE,
      BIDIRECTIONAL_SEQUENCE_LSTM, SVDF, UNIDIRECTIONAL_SEQUENCE_RNN,
      BROADCAST_ARGS, RANK, SHAPE,
      COMPLEX_ABS, IMAG, REAL, RFFT2D,
      CONV_3D, CONV_3D_TRANSPOSE, LOCAL_RESPONSE_NORMALIZATION,
      DENSIFY, FAKE_QUANT, SPARSE_TO_DENSE,
      HASHTABLE, HASHTABLE_FIND, HASHTABLE_IMPORT, HASHTABLE_SIZE,
      MATRIX_DIAG, MATRIX_SET_DIAG, REVERSE_SEQUENCE,
      MULTINOMIAL, RANDOM_STANDARD_NORMAL, RANDOM_UNIFORM,
      BUCKETIZE, NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5, UNIQUE, WHERE,
      REDUCE_PROD, SEGMENT_SUM,
      UNSORTED_SEGMENT_MAX, UNSORTED_SEGMENT_MIN, UNSORTED_SEGMENT_PROD, UNSORTED_SEGMENT_SUM,
      STABLEHLO_COMPOSITE, STABLEHLO_REDUCE_WINDOW, STABLEHLO_SCATTER,
      "custom:*",
    ]

- ops: [composite:odml.rms_norm, composite:odml.group_norm, composite:odml.scaled_dot_product_attention]
  source: plugin
  examples:
    - { inputs: ["FLOAT32[1,8]", "const FLOAT32[8]"], expect: supported }

- ops: [LSTM, UNIDIRECTIONAL_SEQUENCE_LSTM, RNN, BIDIRECTIONAL_SEQUENCE_RNN]
  source: reader
  require:
    state:
      check: inputs.all(t, !t.present || !t.variable)
      says: The layer's state is not a variable tensor. LiteRT gives a plugin no model that has one.
      advice: recurrent
  examples:
    - op: RNN
      inputs: ["FLOAT32[1,4]", "const FLOAT32[2,4]", "const FLOAT32[2,2]", "const FLOAT32[2]", "var FLOAT32[1,2]"]
      expect: unsupported
      rule: state
