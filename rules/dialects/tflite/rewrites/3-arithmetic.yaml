# yaml-language-server: $schema=../../../schema/rewrites.schema.json
# Arithmetic and activations, as other ops.
rewrites:
  unfuse-activation:
    says: An activation that was part of another op becomes a node of its own.
    ops: [ADD, SUB, MUL, DIV, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, AVERAGE_POOL_2D, MAX_POOL_2D]
    anyShape: true
    let:
      fused: options.fused_activation_function
    when: fused in [RELU, RELU6, RELU_N1_TO_1] && (isFloat(output) || (!isPlain(output) && output.type != INT16))
    emit:
      - { op: same, outputs: [{ temp: linear, like: output }], options: { fused_activation_function: NONE } }
      - { when: fused == RELU, op: RELU, inputs: [linear] }
      - { when: fused == RELU6, op: RELU6, inputs: [linear] }
      - { when: fused == RELU_N1_TO_1, op: RELU_N1_TO_1, inputs: [linear] }
    examples:
      - { lhs: "FLOAT32[2,3]", rhs: "FLOAT32[2,3]", options: { fused_activation_function: RELU6 }, becomes: [ADD, RELU6] }

  constant-second:
    says: The constant of a sum or product becomes its second operand.
    ops: [ADD, MUL, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE]
    anyShape: true
    when: lhs.stored && !rhs.stored
    emit: [{ op: same, inputs: [rhs, lhs] }]
    examples:
      - { lhs: "const FLOAT32[2,3]", rhs: "FLOAT32[2,3]", becomes: [ADD] }

  distinct-operands:
    says: An op that reads one tensor twice gets a copy of it.
    ops: [DIV, SUB, ADD, MUL, MAXIMUM, MINIMUM, EQUAL, NOT_EQUAL]
    anyShape: true
    when: lhs == rhs && isPlain(lhs) && !lhs.stored
    emit:
      - op: MUL
        inputs: [rhs, { constant: 1, like: rhs }]
        outputs: [{ temp: copy, like: rhs }]
        options: { fused_activation_function: NONE }
      - { op: same, inputs: [lhs, copy] }
    examples:
      - { lhs: "FLOAT32[2,3]", rhs: "FLOAT32[2,3]", becomes: false }

  square-as-product:
    says: A SQUARE becomes a MUL.
    ops: [SQUARE]
    anyShape: true
    emit: [{ op: MUL, inputs: [input, input] }]
    examples:
      - { input: "FLOAT32[2,3]", becomes: [MUL] }

  power-as-product:
    says: A POW by a small whole number or a half becomes products or a square root.
    ops: [POW]
    accuracy: rounding
    anyShape: true
    let:
      power: scalarOf(rhs)
    when: power in [-1.0, -0.5, 0.5, 2.0, 3.0, 4.0] && lhs.rank == output.rank
    emit:
      - { when: power == -1.0, op: DIV, inputs: [{ constant: 1.0, like: lhs }, lhs] }
      - { when: power == -0.5, op: RSQRT, inputs: [lhs] }
      - { when: power == 0.5, op: SQRT, inputs: [lhs] }
      - { when: power == 2.0, op: MUL, inputs: [lhs, lhs] }
      - when: power > 2.0
        emit:
          - { op: MUL, inputs: [lhs, lhs], outputs: [{ temp: square, like: output }] }
          - { op: MUL, inputs: [square, { when: power == 3.0, tensor: lhs }, { when: power == 4.0, tensor: square }] }
    examples:
      - { lhs: "FLOAT32[2,3]", rhs: "const FLOAT32[] = [3]", becomes: [MUL, MUL] }
      - { lhs: "FLOAT32[2,3]", rhs: "const FLOAT32[] = [2.5]", becomes: false }

  power-as-exponential:
    says: A POW of a positive constant becomes an EXP.
    ops: [POW]
    accuracy: rounding
    anyShape: true
    when: isFloat(output) && scalarOf(lhs) > 0.0 && rhs.rank == output.rank
    emit:
      - { op: MUL, inputs: [rhs, { constant: log2(scalarOf(lhs)) * 0.6931471805599453, like: rhs }], outputs: [{ temp: scaled, like: rhs }] }
      - { op: EXP, inputs: [scaled] }
    examples:
      - { lhs: "const FLOAT32[] = [10]", rhs: "FLOAT32[2,3]", output: "FLOAT32[2,3]", becomes: [MUL, EXP] }

  squared-difference-as-product:
    says: A SQUARED_DIFFERENCE becomes a SUB and a MUL.
    ops: [SQUARED_DIFFERENCE]
    anyShape: true
    when: isFloat(output)
    emit:
      - { op: SUB, outputs: [{ temp: difference, like: output }] }
      - { op: MUL, inputs: [difference, difference] }
    examples:
      - { lhs: "FLOAT32[2,3]", rhs: "FLOAT32[2,1]", becomes: [SUB, MUL] }

  negation-as-product:
    says: A NEG becomes a MUL by -1.
    ops: [NEG]
    anyShape: true
    when: isPlain(input)
    emit: [{ op: MUL, inputs: [input, { constant: -1, like: input }] }]
    examples:
      - { input: "FLOAT32[2,3]", becomes: [MUL] }

  least-as-greatest:
    says: An ARG_MIN becomes the ARG_MAX of the negated input.
    ops: [ARG_MIN]
    anyShape: true
    when: isFloat(input)
    emit:
      - { op: NEG, inputs: [input], outputs: [{ temp: negated, like: input }] }
      - { op: ARG_MAX, inputs: [negated, axis], options: { output_type: output.type } }
    examples:
      - { input: "FLOAT32[2,5]", axis: "const INT32[1] = [1]", output: "INT32[2]", options: { output_type: INT32 }, becomes: [NEG, ARG_MAX] }

  difference-as-sum:
    says: A SUB becomes an ADD of the negated operand.
    ops: [SUB]
    anyShape: true
    when: isFloat(output) && !rhs.stored
    emit:
      - { op: MUL, inputs: [rhs, { constant: -1, like: rhs }], outputs: [{ temp: negated, like: rhs }] }
      - { op: ADD, inputs: [negated, lhs], options: { fused_activation_function: options.fused_activation_function } }
    examples:
      - { lhs: "const FLOAT32[2,3]", rhs: "FLOAT32[2,3]", becomes: [MUL, ADD] }

  quotient-as-product:
    says: A DIV by a constant becomes a MUL by its reciprocal.
    ops: [DIV]
    accuracy: rounding
    anyShape: true
    when: isFloat(rhs) && rhs.floats.all(x, abs(x) > 1e-30 && abs(x) < 1e30)
    emit:
      - op: MUL
        inputs: [lhs, { constant: "rhs.floats.map(x, 1.0 / x)", like: rhs, shape: rhs.shape }]
        options: { fused_activation_function: options.fused_activation_function }
    examples:
      - { lhs: "FLOAT32[2,3]", rhs: "const FLOAT32[3] = [2, 3, -5]", becomes: [MUL] }
      - { lhs: "FLOAT32[2,3]", rhs: "const FLOAT32[] = [0]", becomes: false }

  factor-in-steps:
    says: A factor that float16 cannot hold is applied in steps that it can, so that 0 times it stays 0.
    ops: [MUL]
    anyShape: true
    let:
      isLeft: lhs.stored
      factor: "double(scalarOf(isLeft ? lhs : rhs))"
      other: "isLeft ? rhs : lhs"
      steps: floor(log2(abs(factor)) / 15.0)
    when: abs(factor) > 65504.0 && isFloat(output) && other.rank == output.rank
    emit:
      - for: k
        in: range(steps)
        op: MUL
        inputs: [{ when: k == 0, tensor: other }, { when: k > 0, tensor: part }, { constant: 32768, like: output }]
        outputs: [{ temp: part, like: output }]
        options: { fused_activation_function: NONE }
      - { op: MUL, inputs: [part, { constant: "factor / pow(32768.0, double(steps))", like: output }] }
    examples:
      - { lhs: "FLOAT32[2,3]", rhs: "const FLOAT32[] = [-1e9]", becomes: [MUL, MUL] }

  inverse-root-as-quotient:
    says: An RSQRT becomes a SQRT and a DIV.
    ops: [RSQRT]
    accuracy: rounding
    anyShape: true
    when: isFloat(input)
    emit:
      - { op: SQRT, outputs: [{ temp: root, like: output }] }
      - { op: DIV, inputs: [{ constant: 1, like: input }, root] }
    examples:
      - { input: "FLOAT32[2,3]", becomes: [SQRT, DIV] }

  sum-of-many:
    says: An ADD_N becomes a chain of ADDs.
    ops: [ADD_N]
    accuracy: rounding
    anyShape: true
    when: size(inputs) > 1 && isPlain(output)
    emit:
      - for: k
        in: range(1, size(inputs))
        op: ADD
        outputs: [{ when: k + 1 < size(inputs), temp: total, like: output }, { when: k + 1 == size(inputs), tensor: output }]
        inputs: [{ when: k == 1, tensor: input }, { when: k > 1, tensor: total }, "inputs[k]"]
    examples:
      - { inputs: ["FLOAT32[3]", "FLOAT32[3]", "FLOAT32[3]"], becomes: [ADD, ADD] }

  clamp-as-bounds:
    says: A clamping activation becomes a MAXIMUM and a MINIMUM.
    ops: [RELU6, RELU_0_TO_1, RELU_N1_TO_1]
    anyShape: true
    when: isFloat(input)
    emit:
      - op: MAXIMUM
        inputs: [input, { constant: "node.op == RELU_N1_TO_1 ? -1 : 0", like: input }]
        outputs: [{ temp: raised, like: output }]
      - { op: MINIMUM, inputs: [raised, { constant: "node.op == RELU6 ? 6 : 1", like: input }] }
    examples:
      - { op: RELU_0_TO_1, input: "FLOAT32[2,3]", becomes: [MAXIMUM, MINIMUM] }

  leaky-relu-as-bounds:
    says: A LEAKY_RELU becomes a MUL and a MAXIMUM or MINIMUM.
    ops: [LEAKY_RELU]
    anyShape: true
    when: isFloat(input) && options.alpha != 0.0
    emit:
      - { op: MUL, inputs: [input, { constant: options.alpha, like: input }], outputs: [{ temp: leaked, like: output }] }
      - { when: options.alpha <= 1.0, op: MAXIMUM, inputs: [input, leaked] }
      - { when: options.alpha > 1.0, op: MINIMUM, inputs: [input, leaked] }
    examples:
      - { input: "FLOAT32[2,3]", options: { alpha: 0.2 }, becomes: [MUL, MAXIMUM] }

  prelu-as-bounds:
    says: A PRELU becomes the sum of its positive part and its scaled negative part.
    ops: [PRELU]
    anyShape: true
    when: isFloat(input)
    emit:
      - { op: RELU, inputs: [input], outputs: [{ temp: above, like: input }] }
      - { op: MINIMUM, inputs: [input, { constant: 0, like: input }], outputs: [{ temp: below, like: input }] }
      - { op: MUL, inputs: [below, alpha], outputs: [{ temp: leaked, like: output }] }
      - { op: ADD, inputs: [above, leaked] }
    examples:
      - { input: "FLOAT32[2,3]", alpha: "const FLOAT32[3] = [0.1, -2, 3]", becomes: [RELU, MINIMUM, MUL, ADD] }

  hard-swish-as-product:
    says: A HARD_SWISH is written out with ADD and MUL.
    ops: [HARD_SWISH]
    accuracy: rounding
    anyShape: true
    when: isFloat(input)
    emit:
      - op: ADD
        inputs: [input, { constant: 3, like: input }]
        outputs: [{ temp: ramp, like: output }]
        options: { fused_activation_function: RELU6 }
      - { op: MUL, inputs: [ramp, { constant: 1.0 / 6.0, like: input }], outputs: [{ temp: gate, like: output }] }
      - { op: MUL, inputs: [input, gate] }
    examples:
      - { input: "FLOAT32[2,3]", becomes: [ADD, MUL, MUL] }

  elu-as-exponential:
    says: An ELU is written out with EXP.
    ops: [ELU]
    accuracy: rounding
    anyShape: true
    when: isFloat(input)
    emit:
      - { op: MINIMUM, inputs: [input, { constant: 0, like: input }], outputs: [{ temp: below, like: input }] }
      - { op: EXP, inputs: [below], outputs: [{ temp: grown, like: input }] }
      - { op: ADD, inputs: [grown, { constant: -1, like: input }], outputs: [{ temp: curve, like: input }] }
      - { op: MAXIMUM, inputs: [input, curve] }
    examples:
      - { input: "FLOAT32[2,3]", becomes: [MINIMUM, EXP, ADD, MAXIMUM] }

  tanh-gelu-written-out:
    says: A GELU that asks for the tanh formula is written out with TANH and MUL.
    ops: [GELU]
    accuracy: rounding
    anyShape: true
    when: isFloat(input) && options.approximate
    emit: &tanhGelu
      - { op: MUL, inputs: [input, input], outputs: [{ temp: square, like: input }] }
      - { op: MUL, inputs: [square, { constant: 0.035677408, like: input }], outputs: [{ temp: bend, like: input }] }
      - { op: ADD, inputs: [bend, { constant: 0.7978845608, like: input }], outputs: [{ temp: slope, like: input }] }
      - { op: MUL, inputs: [slope, input], outputs: [{ temp: inner, like: input }] }
      - { op: TANH, inputs: [inner], outputs: [{ temp: curve, like: input }] }
      - { op: ADD, inputs: [curve, { constant: 1, like: input }], outputs: [{ temp: gate, like: input }] }
      - { op: MUL, inputs: [input, { constant: 0.5, like: input }], outputs: [{ temp: half, like: input }] }
      - { op: MUL, inputs: [half, gate] }
    examples:
      - { input: "FLOAT32[2,3]", options: { approximate: true }, becomes: [MUL, MUL, ADD, MUL, TANH, ADD, MUL, MUL] }
      - { input: "FLOAT32[2,3]", becomes: false }

  gelu-by-tanh:
    says: A GELU becomes its approximation by TANH, which is within 0.0005 of it.
    ops: [GELU]
    accuracy: approximate
    anyShape: true
    when: isFloat(input) && !options.approximate
    emit: *tanhGelu
    examples:
      - { input: "FLOAT32[2,3]", becomes: [MUL, MUL, ADD, MUL, TANH, ADD, MUL, MUL] }

  softmax-without-beta:
    says: A SOFTMAX's beta becomes a MUL before it.
    ops: [SOFTMAX]
    accuracy: rounding
    anyShape: true
    when: isFloat(input) && options.beta != 1.0 && options.beta > 0.0
    emit:
      - { op: MUL, inputs: [input, { constant: options.beta, like: input }], outputs: [{ temp: scaled, like: input }] }
      - { op: same, inputs: [scaled], options: { beta: 1.0 } }
    examples:
      - { input: "FLOAT32[2,3]", options: { beta: 0.5 }, becomes: [MUL, SOFTMAX] }

  log-softmax-written-out:
    says: A LOG_SOFTMAX is written out with EXP, SUM and LOG.
    ops: [LOG_SOFTMAX]
    accuracy: rounding
    let:
      row: withItem(input.shape, input.rank - 1, 1)
    when: isFloat(input) && input.rank > 0
    emit:
      - op: REDUCE_MAX
        inputs: [input, TENSOR_INT32: "[input.rank - 1]"]
        outputs: [{ temp: peak, like: input, shape: row }]
        options: { keep_dims: true }
      - { op: SUB, inputs: [input, peak], outputs: [{ temp: shifted, like: input }] }
      - { op: EXP, inputs: [shifted], outputs: [{ temp: grown, like: input }] }
      - op: SUM
        inputs: [grown, TENSOR_INT32: "[input.rank - 1]"]
        outputs: [{ temp: total, like: input, shape: row }]
        options: { keep_dims: true }
      - { op: LOG, inputs: [total], outputs: [{ temp: offset, like: input, shape: row }] }
      - { op: SUB, inputs: [shifted, offset] }
    examples:
      - { input: "FLOAT32[2,3]", becomes: [REDUCE_MAX, SUB, EXP, SUM, LOG, SUB] }

  l2-norm-written-out:
    says: An L2_NORMALIZATION is written out with SUM, SQRT and DIV.
    ops: [L2_NORMALIZATION]
    accuracy: rounding
    let:
      row: withItem(input.shape, input.rank - 1, 1)
    when: isFloat(input) && options.fused_activation_function == NONE
    emit:
      - { op: MUL, inputs: [input, input], outputs: [{ temp: squares, like: input }] }
      - op: SUM
        inputs: [squares, TENSOR_INT32: "[input.rank - 1]"]
        outputs: [{ temp: total, like: input, shape: row }]
        options: { keep_dims: true }
      - { op: SQRT, inputs: [total], outputs: [{ temp: length, like: input, shape: row }] }
      - { op: MAXIMUM, inputs: [length, { constant: 1e-6, like: input }], outputs: [{ temp: safe, like: input, shape: row }] }
      - { op: DIV, inputs: [input, safe] }
    examples:
      - { input: "FLOAT32[2,3]", becomes: [MUL, SUM, SQRT, MAXIMUM, DIV] }

  sum-as-mean:
    says: A SUM becomes a MEAN and a MUL.
    ops: [SUM]
    accuracy: rounding
    when: isFloat(input)
    emit:
      - { op: MEAN, outputs: [{ temp: mean, like: output }], options: { keep_dims: options.keep_dims } }
      - { op: MUL, inputs: [mean, { constant: input.elements / output.elements, like: input }] }
    examples:
      - { input: "FLOAT32[2,3]", axis: "const INT32[1] = [1]", output: "FLOAT32[2]", becomes: [MEAN, MUL] }

  repeat-as-product:
    says: A BROADCAST_TO becomes a MUL by stored ones.
    ops: [BROADCAST_TO]
    let:
      from: padded(input.shape, output.rank)
    when: isFloat(input)
    emit:
      - op: MUL
        inputs:
          - { tensor: input, shape: from }
          - { constant: 1, like: input, shape: "range(output.rank).map(i, output.dim(i) / from[i])" }
    examples:
      - { input: "FLOAT32[2,1]", shape: "const INT32[3] = [3, 2, 4]", output: "FLOAT32[3,2,4]", becomes: [MUL] }

  tile-broadcast:
    says: An operand that is broadcast is tiled to the output's shape first.
    ops: [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, LOGICAL_AND, LOGICAL_OR, SELECT_V2]
    repeats: true
    let:
      # The first of them. A computed one goes before a constant, which would make the file larger.
      smaller: range(size(inputs)).filter(k, inputs[k].elements != output.elements)
      at: (smaller.filter(k, !inputs[k].stored) + smaller)[0]
      from: padded(inputs[at].shape, output.rank)
    when: "!inputs[at].stored || output.elements <= 65536"
    emit:
      - op: TILE
        inputs: [{ tensor: "inputs[at]", shape: from }, TENSOR_INT32: "range(output.rank).map(i, output.dim(i) / from[i])"]
        outputs: [{ temp: tiled, like: "inputs[at]", shape: output.shape }]
      - { op: same, inputs: [each: "slice(inputs, 0, at)", tiled, each: "slice(inputs, at + 1, size(inputs))"] }
    examples:
      - { lhs: "FLOAT32[2,1]", rhs: "FLOAT32[1,3]", output: "FLOAT32[2,3]", becomes: [TILE, ADD] }
