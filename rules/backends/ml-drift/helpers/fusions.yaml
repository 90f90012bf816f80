# yaml-language-server: $schema=../../../schema/helpers.schema.json
# The GPU merges a node into its only reader, or the reverse. It sees only the readers in its own partition.
"soleReader(t: Tensor)": size(t.consumers.filter(n, !staysOnCpu(n))) == 1 && !quantized(t)
"leavesGpu(t: Tensor)": t.isOutput || t.consumers.exists(n, staysOnCpu(n))
"isPlain(n: Node)": n.options.fused_activation_function == NONE

# An ADD or MUL with one number, or with one for each channel.
"factorOf(n: Node)": "n.inputs[n.inputs[0].constant ? 0 : 1]"
"operandOf(n: Node)": "n.inputs[n.inputs[0].constant ? 1 : 0]"
"isAffine(n: Node)": >-
  n.op in [ADD, MUL] && n.inputs[0].constant != n.inputs[1].constant && factorOf(n).type in floats
  && (factorOf(n).elements == 1 || isVector(factorOf(n)))
"widens(n: Node)": channels(operandOf(n)) == 1 && factorOf(n).elements > 1

# Groups of other sizes are run as a convolution each, between a split and a concatenation.
"groups(n: Node)": "n.op == CONV_2D ? n.inputs[0].dim(3) / n.inputs[1].dim(3) : 1"
"runsInGroups(n: Node)": groups(n) > 1 && n.inputs[1].dim(3) % 4 == 0 && n.inputs[1].dim(0) / groups(n) % 4 == 0
"isQuantizedPointwise(n: Node)": >-
  n.op == CONV_2D && n.inputs[1].constant && n.inputs[1].type in [INT8, INT4] && n.inputs[1].dim(1) * n.inputs[1].dim(2) == 1

# A layer into whose weights or bias such an op is folded.
"absorbs(n: Node)": >-
  n.op in [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED] && n.inputs[1].constant
  && (n.op == FULLY_CONNECTED ? n.inputs[1].type in floats : !isQuantizedPointwise(n))
  && (groups(n) == 1 || runsInGroups(n) || n.inputs[1].dim(0) == groups(n) && n.inputs[1].dim(3) == 1)
"foldsBack(n: Node)": >-
  isAffine(n) && cel.bind(t, operandOf(n), t.producer.present && absorbs(t.producer) && soleReader(t) && isPlain(t.producer)
    && (t.producer.op != FULLY_CONNECTED || t.rank == t.producer.inputs[0].rank))

# An ADD is folded only into a convolution that pads nothing. A dense layer over several rows of one batch is one.
"absorbsAdd(n: Node)": >-
  n.op == FULLY_CONNECTED ? height(n.inputs[0]) * width(n.inputs[0]) > 1
  : n.op == CONV_2D && groups(n) == 1 && height(n.inputs[0]) * width(n.inputs[0]) > 1
    && (n.options.padding == VALID || n.inputs[1].dim(1) * n.inputs[1].dim(2) == 1)
"foldsInto(t: Tensor, n: Node)": >-
  t.producer.present && isAffine(t.producer) && isPlain(t.producer) && absorbs(n) && soleReader(t)
  && (t.producer.op == MUL || absorbsAdd(n)) && !foldsBack(t.producer)

# A pad of only the height and the width is merged into its reader's own padding. Joining zeros on counts as a pad.
"isZeros(t: Tensor)": t.stored && t.type == FLOAT32 && t.floats.all(x, x == 0.0)
"joinsZeros(t: Tensor)": madeBy(t, [CONCATENATION]) && size(t.producer.inputs) == 2 && t.producer.inputs.exists(x, isZeros(x))
"isMergedPad(t: Tensor)": >-
  t.rank == 4 && t.type in floats && (madeBy(t, [PAD, PADV2]) || joinsZeros(t)) && soleReader(t)
  && t.elements > unpadded(t).elements && [0, 3].all(i, t.dim(i) == unpadded(t).dim(i))
"unpadded(t: Tensor)": "t.producer.inputs[t.producer.op == CONCATENATION && t.producer.inputs[0].constant ? 1 : 0]"
"padValue(t: Tensor)": "size(t.producer.inputs) > 2 ? t.producer.inputs[2].floats[0] : 0.0"
"isMergedChannelPad(t: Tensor)": >-
  madeBy(t, [PADV2]) && t.type in floats && soleReader(t) && channels(unpadded(t)) % 4 == 0 && t.producer.inputs[1].stored
  && cel.bind(pads, t.producer.inputs[1].values, sum(pads) > 0 && sum(pads) == pads[size(pads) - 1])

# Whether a node gets all its inputs from one split, whose other parts nobody reads.
"takesParts(n: Node)": >-
  cel.bind(first, n.inputs[0], madeBy(first, [SPLIT, SPLIT_V, UNPACK]) && !quantized(first) && first != n.inputs[1]
    && n.inputs.all(t, t.producer.present && t.producer.index == first.producer.index)
    && first.producer.outputs.all(t, t.consumers.all(reader, reader.index == n.index))
    && (first.producer.op != UNPACK || size(range(4).filter(i, layout(first)[i] != layout(first.producer.inputs[0])[i])) == 1
      && range(4).all(i, layout(first)[i] in [1, layout(first.producer.inputs[0])[i]])))
