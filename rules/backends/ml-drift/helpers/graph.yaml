# yaml-language-server: $schema=../../../schema/helpers.schema.json
"makesDynamic(n: Node)": n.outputs.exists(t, t.present && decided(t.dynamic) && t.dynamic)
isStatic: "!model.subgraphs.exists(s, s.nodes.exists(n, makesDynamic(n)))"

"madeBy(t: Tensor, ops: list<Op>)": t.producer.present && t.producer.op in ops

# Slices and reshapes that change nothing are removed, and their readers get the tensor behind them.
"isIdleSlice(t: Tensor)": madeBy(t, [SLICE, STRIDED_SLICE]) && t.producer.inputs[0].shape == t.shape
"skipSlice(t: Tensor)": "isIdleSlice(t) ? t.producer.inputs[0] : t"
"skipReshape(t: Tensor)": "madeBy(t, [RESHAPE]) ? t.producer.inputs[0] : t"
"origin(t: Tensor)": skipReshape(skipReshape(skipSlice(t)))

# Whether a float tensor comes from outside the GPU's graph: from the caller, or from an op that the GPU never takes.
"entersGpu(t: Tensor)": >-
  !t.producer.present || madeBy(t, [L2_NORMALIZATION, L2_POOL_2D, LOCAL_RESPONSE_NORMALIZATION, LOG_SOFTMAX, GATHER_ND,
    BROADCAST_TO, EXPAND_DIMS, SQUEEZE, RELU_0_TO_1, BATCH_TO_SPACE_ND, CONV_3D, READ_VARIABLE, WHILE, IF, CUSTOM])

# A pad of only the height and the width, with one reader, is merged into that reader's own padding.
"isMergedPad(t: Tensor)": >-
  madeBy(t, [PAD, PADV2]) && t.type in floats && readOnce(t) && t.rank == 4 && t.elements > t.producer.inputs[0].elements
  && [0, 3].all(i, t.dim(i) == t.producer.inputs[0].dim(i))
"padValue(t: Tensor)": "size(t.producer.inputs) > 2 ? t.producer.inputs[2].floats[0] : 0.0"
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
