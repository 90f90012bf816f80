# yaml-language-server: $schema=../../../schema/ops.schema.json
# The converter emits TOSA ops for any type. IREE validates them, and takes only combinations that TOSA defines.
- ops: all
  except: [RESHAPE, SQUEEZE, EXPAND_DIMS, SHAPE, RANK, WHILE]
  source: input
  require:
    element-types:
      check: operands.all(t, !(t.type in [FLOAT64, UINT32, UINT64]))
      says: No operand is float64, uint32 or uint64.
      fix: Use float32 or int32.
    signed:
      check: >-
        operands.all(t, !(t.type in unsignedTypes) || (madeSigned(t) && (t.type == UINT8 || t.quantization == UNQUANTIZED)))
      says: An unsigned operand is a plain activation, or is uint8 with one scale.
      advice: int8

- ops: [CEIL, FLOOR, SQRT, POW, FLOOR_MOD, LOG_SOFTMAX]
  grants: false
  source: input
  require:
    tosa-types:
      types:
        - { input: [FLOAT32, FLOAT16, BFLOAT16] }
      fix: Keep this op in float.
  examples:
    - { input: "FLOAT32[4]", expect: supported }
    - { input: "INT8[4] q(0.5, 0)", expect: unsupported, rule: tosa-types }

- ops: [ABS, ADD_N, DIV, FLOOR_DIV, BUCKETIZE, SIGN, EQUAL, NOT_EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL]
  grants: false
  source: input
  require:
    tosa-types:
      types:
        - { input: [FLOAT32, FLOAT16, BFLOAT16, INT32] }
        - { input: INT64, when: "!(node.op in [SIGN, BUCKETIZE])" }
      fix: Compute this op in float or int32.

- ops: [ADD, SUB, MUL, SQUARE, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE]
  grants: false
  source: input
  require:
    tosa-types:
      types:
        - { input: [FLOAT32, FLOAT16, BFLOAT16, INT32, INT64] }
        - { input: [INT8, UINT8, INT16, UINT16], when: quantized(input) }
      fix: Cast plain integers to int32.

- ops: [EXP, LOG, RSQRT, LOGISTIC, TANH, SOFTMAX]
  grants: false
  source: input
  require:
    tosa-types:
      types:
        - { input: [FLOAT32, FLOAT16, BFLOAT16] }
        - { input: [INT8, UINT8], when: quantized(input) }
        - { input: INT16, when: "quantized(input) && !(node.op in [EXP, LOG])" }
      fix: Keep this op in float.

- ops: [RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1]
  grants: false
  source: input
  require:
    tosa-types:
      types:
        - { input: [FLOAT32, FLOAT16, BFLOAT16, INT8, UINT8, INT16] }
      fix: Use MAXIMUM and MINIMUM.

- ops: [NEG]
  grants: false
  source: input
  require:
    tosa-types: { check: input.type != BOOL, says: The input is a number., advice: float-data }

# A reduction over axes of length 1 is removed before it is validated.
- ops: [SUM, REDUCE_PROD, REDUCE_MAX, REDUCE_MIN, ARG_MAX, ARG_MIN]
  grants: false
  source: input
  require:
    tosa-types:
      needs: [constant-axis]
      when: input.elements != output.elements || !fixed(input)
      types:
        - { input: [FLOAT32, FLOAT16, BFLOAT16] }
        - { input: [INT32, INT64], when: "node.op in [SUM, REDUCE_MAX, REDUCE_MIN]" }
        - input: [INT8, UINT8, INT16]
          when: node.op in [REDUCE_MAX, REDUCE_MIN, ARG_MAX] || (node.op == SUM && quantized(input))
      fix: Cast the input to float.

- ops: [GATHER, GATHER_ND]
  grants: false
  source: input
  require:
    tosa-types:
      check: input.type != INT64 || (input.stored && indices.stored)
      says: The gathered values are not int64.
      fix: Cast the values to int32.

- ops: [CAST]
  grants: false
  source: input
  require:
    tosa-types:
      let: { pair: "[input.type, output.type]" }
      check: >-
        !(INT64 in pair && pair.exists(type, type in floatTypes))
        && !(BOOL in pair && (FLOAT16 in pair || BFLOAT16 in pair)) && !(INT4 in pair)
      says: The cast is not between int64 and a float, between bool and a 16-bit float, or of int4.
      fix: Cast by way of int32.
  examples:
    - { input: "INT32[4]", output: "FLOAT32[4]", expect: supported }
    - { input: "INT64[4]", output: "FLOAT32[4]", expect: unsupported, rule: tosa-types }

- ops: [DEQUANTIZE, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  grants: false
  source: input
  require:
    four-bits:
      when: floating(output)
      check: inputs.all(t, !t.present || t.type != INT4)
      says: No int4 tensor is turned into floats.
      fix: Quantize the weights to int8.
