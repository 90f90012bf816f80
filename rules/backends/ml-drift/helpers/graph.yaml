# yaml-language-server: $schema=../../../schema/helpers.schema.json
"makesDynamic(n: Node)": n.outputs.exists(t, t.present && decided(t.dynamic) && t.dynamic)
isStatic: "!model.subgraphs.exists(s, s.nodes.exists(n, makesDynamic(n)))"

"madeBy(t: Tensor, ops: list<Op>)": t.producer.present && t.producer.op in ops

# Slices and reshapes that change nothing are removed, and their readers get the tensor behind them.
"isIdleSlice(t: Tensor)": madeBy(t, [SLICE, STRIDED_SLICE]) && t.producer.inputs[0].shape == t.shape
"skipSlice(t: Tensor)": "isIdleSlice(t) && !t.isOutput ? t.producer.inputs[0] : t"
"skipReshape(t: Tensor)": "madeBy(t, [RESHAPE]) ? t.producer.inputs[0] : t"
"origin(t: Tensor)": skipReshape(skipReshape(skipSlice(t)))

# A rule cannot ask where a neighbour is placed. These are the common kinds of node that the GPU refuses.
"staysOnCpu(n: Node)": >-
  n.op in [L2_NORMALIZATION, L2_POOL_2D, LOCAL_RESPONSE_NORMALIZATION, LOG_SOFTMAX, GATHER_ND, SCATTER_ND, BROADCAST_TO,
    EXPAND_DIMS, SQUEEZE, RELU_0_TO_1, BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND, CONV_3D, ARG_MIN, READ_VARIABLE,
    ASSIGN_VARIABLE, WHILE, IF, CUSTOM]
  || (n.inputs + n.outputs).exists(t, t.present && (t.rank > 4 || t.type == INT64 && !t.constant))
"entersGpu(t: Tensor)": "!t.producer.present || staysOnCpu(t.producer)"

"neverNegative(t: Tensor)": >-
  madeBy(t, [RELU, RELU6, RELU_0_TO_1, LOGISTIC, ABS, SQUARE, EXP, SOFTMAX])
  || (madeBy(t, [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, ADD, SUB, MUL, MAX_POOL_2D, AVERAGE_POOL_2D])
    && t.producer.options.fused_activation_function in [RELU, RELU6])

# A root of a mean of squares, with an epsilon and reshapes in between. One that first divides by a maximum is safe.
"skipEpsilon(t: Tensor)": "madeBy(t, [ADD]) ? t.producer.inputs[t.producer.inputs[0].stored ? 1 : 0] : t"
"isRescaled(t: Tensor)": madeBy(t, [DIV]) && madeBy(skipReshape(t.producer.inputs[1]), [MAXIMUM])
"isSquare(t: Tensor)": >-
  (madeBy(t, [SQUARE, SQUARED_DIFFERENCE, POW]) || (madeBy(t, [MUL]) && t.producer.inputs[0] == t.producer.inputs[1]))
  && !isRescaled(skipReshape(t.producer.inputs[0]))
"skipFactor(t: Tensor)": "madeBy(t, [MUL, DIV]) && t.producer.inputs[1].stored ? t.producer.inputs[0] : t"
"isMeanSquare(t: Tensor)": madeBy(t, [MEAN, SUM]) && isSquare(skipReshape(t.producer.inputs[0]))
"isPlainNorm(n: Node)": >-
  n.op in [RSQRT, SQRT] && isMeanSquare(skipReshape(skipFactor(skipReshape(skipEpsilon(skipReshape(n.inputs[0]))))))

# Attention masks: a constant that is added to the scores, or that a constant condition selects in their place.
"isMinusInfinity(x: float)": "x < (half ? -65520.0 : -3.4028234e38)"
"isMaskValue(t: Tensor)": t.stored && t.type == FLOAT32 && t.elements == 1 && isMinusInfinity(t.floats[0])
"rowStarts(mask: Tensor, length: int)": "mask.rank > 0 && mask.dim(-1) == length ? range(mask.elements / length).map(r, r * length) : []"
"addsMaskedStart(mask: Tensor, length: int)": >-
  mask.stored && mask.type == FLOAT32
  && cel.bind(x, mask.floats, rowStarts(mask, length).exists(i, range(min(4, length)).all(k, isMinusInfinity(x[i + k]))))
"selectsMaskedStart(condition: Tensor, masked: int, length: int)": >-
  condition.stored && condition.type == BOOL
  && cel.bind(x, condition.values, rowStarts(condition, length).exists(i, range(min(4, length)).all(k, x[i + k] == masked)))
"masksStart(t: Tensor, length: int)": >-
  madeBy(t, [ADD]) ? t.producer.inputs.exists(mask, addsMaskedStart(mask, length))
  : madeBy(t, [SELECT, SELECT_V2])
    && [1, 2].exists(i, isMaskValue(t.producer.inputs[i]) && selectsMaskedStart(t.producer.inputs[0], 2 - i, length))
"choosesMask(t: Tensor)": >-
  madeBy(t, [SELECT, SELECT_V2, MUL]) && !t.producer.inputs[0].stored && t.producer.inputs.exists(x, isMaskValue(x))
"hasComputedMask(t: Tensor)": choosesMask(t) || madeBy(t, [ADD]) && t.producer.inputs.exists(x, choosesMask(origin(x)))

# The last dimension is stored in fours, and an ARG_MAX along it also looks at the zeros that fill the last four.
"seesFilling(n: Node)": >-
  n.op == ARG_MAX && n.inputs[1].stored && n.inputs[0].rank > 1 && channels(n.inputs[0]) % 4 != 0
  && fromStart(n.inputs[1].values[0], n.inputs[0].rank) == n.inputs[0].rank - 1
