# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: all
  when: regor
  except: [SHAPE, SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND, VAR_HANDLE]
  source: checks
  require:
    integer:
      let: { types: "featureMaps.map(t, t.type)" }
      check: types.all(type, type in [INT8, UINT8, INT16, INT32, INT64] || u85 && type == BOOL)
      says: The data is int8, uint8, int16, int32 or int64, or on the U85 bool. The NPU has no floating point.
      advice: int8
    fixed-shape:
      check: operands.all(t, fixed(t))
      says: No dimension but the first is resizable.
      advice: fixed-shapes
    one-scale:
      when: "!(node.op in [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED])"
      check: operands.all(t, oneScale(t))
      says: No operand is quantized per channel.
      fix: Quantize this node's operands per tensor.
    zero-points:
      source: [u55, u85]
      needs: [integer]
      when: >-
        !(node.op in [AVERAGE_POOL_2D, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, DIV, UNIDIRECTIONAL_SEQUENCE_LSTM])
      check: dataInputs.all(t, readableZeroPoint(t)) && outputs.all(t, writableZeroPoint(t))
      says: >-
        The zero points fit the NPU. The U55 and U65 need 0 for int32. The U85 needs 0 for inputs wider than 8 bits, and
        an 8-bit value elsewhere.
      fix: Quantize 16-bit and 32-bit tensors symmetrically.

- ops: all
  when: regor
  except: [SHAPE, SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND, VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE]
  source: [checks, reader]
  require:
    not-scalar:
      check: operands.all(t, shaped(t))
      says: Every operand that is not a constant has at least one dimension.
      advice: scalar

- ops: all
  when: regor
  except:
    [ARG_MAX, QUANTIZE, TRANSPOSE, GATHER, SCATTER_ND, SELECT, SELECT_V2, PAD, PADV2, MIRROR_PAD, REDUCE_ALL,
     REDUCE_ANY, EXPAND_DIMS, SHAPE, SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND, VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE]
  source: checks
  require:
    quantized:
      check: featureMaps.all(t, !narrow(t) || quantized(t))
      says: The 8-bit and 16-bit data has a scale and a zero point.
      fix: Convert with full integer quantization, in place of computing on plain integers.
    scale-range:
      check: operands.all(t, size(t.scales) == 0 || max(t.scales) < 4294967296.0)
      says: Every scale is below 2^32.
      advice: calibration

- ops: all
  when: regor && u55
  except:
    [ADD, SUB, MUL, NEG, SUM, ARG_MAX, BATCH_MATMUL, FULLY_CONNECTED, TRANSPOSE, MIRROR_PAD, RESHAPE, SQUEEZE,
     EXPAND_DIMS, SHAPE, SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND]
  source: u55
  require:
    no-int32:
      check: featureMaps.all(t, t.type != INT32)
      says: The data is not int32, which the U55 and U65 take in only a few ops.
      fix: If this node computes a shape, give every input a fixed shape so that the converter folds it away.

- ops: all
  when: regor && u55
  except: [ARG_MAX, SHAPE, SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND]
  source: u55
  require:
    no-int64:
      check: featureMaps.all(t, t.type != INT64)
      says: The data is not int64, which the U55 and U65 take only as the result of ARG_MAX.
      advice: int32

# Vela makes a fused activation a node of its own, and leaves both on the CPU if it refuses either.
- ops:
    [ADD, SUB, MUL, DIV, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, AVERAGE_POOL_2D, MAX_POOL_2D,
     CONCATENATION]
  when: regor
  grants: false
  source: [reader, rewrites]
  require:
    activation:
      check: options.fused_activation_function != SIGN_BIT
      says: The fused activation is not SIGN_BIT.
      advice: malformed
    activation-output:
      when: options.fused_activation_function != NONE
      check: oneScale(output) && readableZeroPoint(output) && (u85 || output.type != INT32)
      says: >-
        With a fused activation, the output has one scale and a zero point that the NPU can read back. On the U55 and
        U65 it is not int32.
      advice: keep-float
