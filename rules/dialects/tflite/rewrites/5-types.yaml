# yaml-language-server: $schema=../../../schema/rewrites.schema.json
# The same values in another type. The CASTs that `as` adds cancel between neighbours, so a whole chain changes at once.
define:
  "isMask(t: Tensor)": t.type == BOOL
  # An int64 tensor whose values are known to fit int32
  "isNarrow(t: Tensor)": >-
    t.type == INT64 && (t.stored ? t.values.all(v, abs(v) < 2147483647)
      : t.producer.op == CAST && t.producer.inputs[0].type in [BOOL, INT8, UINT8, INT16, INT32])

rewrites:
  int32-results:
    says: Indices are computed as int32 and not as int64.
    ops: [ARG_MAX, ARG_MIN]
    anyShape: true
    when: output.type == INT64 || axis.type == INT64
    emit:
      - op: same
        inputs: [input, { tensor: axis, as: INT32 }]
        outputs: [{ tensor: output, as: INT32 }]
        options: { output_type: INT32 }
    examples:
      - { input: "FLOAT32[2,5]", axis: "const INT32[1] = [1]", output: "INT64[2]", options: { output_type: INT64 }, becomes: [ARG_MAX] }

  int32-indices:
    says: Indices, which are within their tensor's bounds, are given as int32 and not as int64.
    ops: [GATHER, GATHER_ND, TILE, BROADCAST_TO, PAD, MIRROR_PAD]
    anyShape: true
    when: inputs[1].type == INT64
    emit: [{ op: same, inputs: [input, { tensor: "inputs[1]", as: INT32 }] }]
    examples:
      - { input: "FLOAT32[6,4]", indices: "INT64[3]", output: "FLOAT32[3,4]", becomes: [GATHER] }

  int32-values:
    says: Values that are known to fit int32 are moved and compared in that type, not in int64.
    ops: [RESHAPE, TRANSPOSE, SLICE, STRIDED_SLICE, TILE, GATHER, CONCATENATION, PACK, MAXIMUM, MINIMUM, REDUCE_MAX, REDUCE_MIN, SELECT, SELECT_V2, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
    when: inputs.exists(t, t.type == INT64) && inputs.all(t, t.type != INT64 || isNarrow(t))
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, as: "t.type == INT64 ? INT32 : t.type" }]
        outputs: [{ tensor: output, as: "output.type == INT64 ? INT32 : output.type" }]
    examples:
      - { op: MAXIMUM, lhs: "const INT64[2] = [1, 7]", rhs: "const INT64[2] = [3, 2]", becomes: [MAXIMUM] }
      - { op: MAXIMUM, lhs: "INT64[2]", rhs: "const INT64[2] = [3, 2]", becomes: false }

  cast-from-int32:
    says: A CAST of widened integers reads them before they are widened.
    ops: [CAST]
    anyShape: true
    when: "!input.stored && isNarrow(input) && input.producer.inputs[0].type != output.type"
    emit: [{ op: CAST, inputs: ["input.producer.inputs[0]"], options: { in_data_type: "input.producer.inputs[0].type" } }]
    examples:
      - { input: "INT64[2]", output: "FLOAT32[2]", becomes: false }

  select-with-shapes-alike:
    says: A SELECT becomes a SELECT_V2, or the reverse, where both mean the same.
    ops: [SELECT, SELECT_V2]
    when: inputs.all(t, t.shape == output.shape)
    emit: [{ op: { SELECT: SELECT_V2, SELECT_V2: SELECT } }]
    examples:
      - { condition: "BOOL[2,3]", lhs: "FLOAT32[2,3]", rhs: "FLOAT32[2,3]", output: "FLOAT32[2,3]", becomes: [SELECT_V2] }

  select-of-constants:
    says: A choice between two numbers is computed from a mask of zeros and ones.
    ops: [SELECT_V2]
    let:
      yes: scalarOf(lhs)
      no: scalarOf(rhs)
      # The logarithm of a mask is 0 or minus infinity.
      isLog: yes == 0.0 && no < 0.0 && !isFinite(no)
    when: condition.shape == output.shape && (isLog || (isFinite(yes) && isFinite(no)))
    emit:
      - { when: isLog, op: LOG, inputs: [{ tensor: condition, as: FLOAT32 }] }
      - when: "!isLog"
        emit:
          - op: MUL
            inputs: [{ tensor: condition, as: FLOAT32 }, { constant: yes, like: output }]
            outputs: [{ temp: chosen, like: output }]
          - op: SUB
            inputs: [{ constant: 1, like: output }, { tensor: condition, as: FLOAT32 }]
            outputs: [{ temp: opposite, like: output }]
          - { op: MUL, inputs: [opposite, { constant: no, like: output }], outputs: [{ temp: other, like: output }] }
          - { op: ADD, inputs: [chosen, other] }
    examples:
      - { condition: "BOOL[2,3]", lhs: "const FLOAT32[] = [0]", rhs: "const FLOAT32[] = [-Infinity]", output: "FLOAT32[2,3]", becomes: [LOG] }
      - { condition: "BOOL[2,3]", lhs: "const FLOAT32[] = [2]", rhs: "const FLOAT32[] = [-9]", output: "FLOAT32[2,3]", becomes: [MUL, SUB, MUL, ADD] }

  select-as-bounds:
    says: Filling in a number under a mask becomes a MINIMUM and a MAXIMUM, whose bounds are open where the mask keeps a value.
    ops: [SELECT_V2]
    let:
      keepsTrue: rhs.stored && rhs.elements == 1
      kept: "keepsTrue ? lhs : rhs"
      fill: "scalarOf(keepsTrue ? rhs : lhs)"
    when: isFloat(output) && kept.shape == output.shape && !kept.stored && fill == fill
    emit:
      - op: same
        inputs:
          - condition
          - { constant: "keepsTrue ? infinity : fill", like: output }
          - { constant: "keepsTrue ? fill : infinity", like: output }
        outputs: [{ temp: ceiling, like: output, shape: condition.shape }]
      - op: same
        inputs:
          - condition
          - { constant: "keepsTrue ? -infinity : fill", like: output }
          - { constant: "keepsTrue ? fill : -infinity", like: output }
        outputs: [{ temp: ground, like: output, shape: condition.shape }]
      - { op: MINIMUM, inputs: [kept, ceiling], outputs: [{ temp: capped, like: output }] }
      - { op: MAXIMUM, inputs: [capped, ground] }
    examples:
      - condition: "const BOOL[3] = [true, false, true]"
        lhs: "FLOAT32[2,3]"
        rhs: "const FLOAT32[] = [-9]"
        output: "FLOAT32[2,3]"
        becomes: [MINIMUM, MAXIMUM]

  masks-as-floats:
    says: A mask is moved as zeros and ones in float.
    ops: [RESHAPE, TRANSPOSE, SLICE, STRIDED_SLICE, TILE, BROADCAST_TO, GATHER, GATHER_ND, PAD, CONCATENATION, PACK]
    when: isMask(output)
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, as: "isMask(t) ? FLOAT32 : t.type" }]
        outputs: [{ tensor: output, as: FLOAT32 }]
    examples:
      - { op: TRANSPOSE, input: "BOOL[2,3]", perm: "const INT32[2] = [1, 0]", output: "BOOL[3,2]", becomes: [TRANSPOSE] }

  logic-as-arithmetic:
    says: AND and OR of masks become a MUL and a MAXIMUM of zeros and ones.
    ops: [LOGICAL_AND, LOGICAL_OR]
    anyShape: true
    emit:
      - op: { LOGICAL_AND: MUL, LOGICAL_OR: MAXIMUM }
        inputs: [{ each: inputs, as: FLOAT32 }]
        outputs: [{ tensor: output, as: FLOAT32 }]
    examples:
      - { lhs: "BOOL[2,3]", rhs: "BOOL[2,3]", becomes: [MUL] }

  negation-as-difference:
    says: NOT of a mask becomes its difference from 1.
    ops: [LOGICAL_NOT]
    anyShape: true
    emit:
      - op: SUB
        inputs: [{ constant: 1, as: FLOAT32 }, { tensor: input, as: FLOAT32 }]
        outputs: [{ tensor: output, as: FLOAT32 }]
    examples:
      - { input: "BOOL[2,3]", becomes: [SUB] }

  any-as-maximum:
    says: REDUCE_ANY and REDUCE_ALL become a maximum and a minimum of zeros and ones.
    ops: [REDUCE_ANY, REDUCE_ALL]
    anyShape: true
    emit:
      - op: { REDUCE_ANY: REDUCE_MAX, REDUCE_ALL: REDUCE_MIN }
        inputs: [{ tensor: input, as: FLOAT32 }, axis]
        outputs: [{ tensor: output, as: FLOAT32 }]
        options: { keep_dims: options.keep_dims }
    examples:
      - { input: "BOOL[2,3]", axis: "const INT32[1] = [1]", output: "BOOL[2]", becomes: [REDUCE_MAX] }

  integers-to-mask:
    says: Integers become a mask by way of floats.
    ops: [CAST]
    anyShape: true
    when: input.type in [INT32, INT64] && isMask(output)
    emit:
      - { op: ABS, inputs: [{ tensor: input, as: FLOAT32 }], outputs: [{ temp: magnitude, like: input, as: FLOAT32 }] }
      - { op: MINIMUM, inputs: [magnitude, { constant: 1, as: FLOAT32 }], outputs: [{ tensor: output, as: FLOAT32 }] }
    examples:
      - { input: "INT32[2,3]", output: "BOOL[2,3]", becomes: [ABS, MINIMUM] }

  count-in-float:
    says: A running count of a mask is taken in float, which holds such counts exactly.
    ops: [CUMSUM]
    # Float16 holds every whole number up to 2048.
    when: >-
      input.type in [INT32, INT64] && input.producer.op == CAST && isMask(input.producer.inputs[0])
      && input.dim(axis.values[0]) <= 2048
    emit:
      - op: same
        inputs: [{ tensor: "input.producer.inputs[0]", as: FLOAT32 }, axis]
        outputs: [{ tensor: output, as: FLOAT32 }]
    examples:
      - { input: "INT32[1,8]", axis: "const INT32[] = [1]", becomes: false }

  select-as-blend:
    says: A SELECT becomes the sum of both branches, each times its mask. That gives NaN where the other branch is infinite.
    ops: [SELECT, SELECT_V2]
    accuracy: approximate
    when: isFloat(output) && inputs.all(t, t.shape == output.shape)
    emit:
      - { op: MUL, inputs: [{ tensor: condition, as: FLOAT32 }, lhs], outputs: [{ temp: chosen, like: output }] }
      - { op: SUB, inputs: [{ constant: 1, like: output }, { tensor: condition, as: FLOAT32 }], outputs: [{ temp: opposite, like: output }] }
      - { op: MUL, inputs: [opposite, rhs], outputs: [{ temp: other, like: output }] }
      - { op: ADD, inputs: [chosen, other] }
    examples:
      - { condition: "BOOL[2,3]", lhs: "FLOAT32[2,3]", rhs: "FLOAT32[2,3]", output: "FLOAT32[2,3]", becomes: [MUL, SUB, MUL, ADD] }

  compute-in-float:
    says: A quantized op is computed in float, between a DEQUANTIZE and a QUANTIZE, which moves some results by a step.
    ops: [ADD, SUB, MUL, DIV, SQUARED_DIFFERENCE, MAXIMUM, MINIMUM, ABS, EXP, SQRT, RSQRT, LOGISTIC, TANH, GELU, ELU, HARD_SWISH, LEAKY_RELU, PRELU, SOFTMAX, MEAN, SUM, BATCH_MATMUL, CONCATENATION, RESIZE_BILINEAR]
    accuracy: approximate
    anyShape: true
    when: output.quantization == PER_TENSOR
    emit:
      - op: same
        inputs: [{ for: t, in: inputs, tensor: t, as: "isPlain(t) ? t.type : FLOAT32" }]
        outputs: [{ tensor: output, as: FLOAT32 }]
    examples:
      - { lhs: "INT8[2,3] q(0.1, 3)", rhs: "INT8[2,3] q(0.2, -1)", output: "INT8[2,3] q(0.3, 0)", becomes: [ADD] }
