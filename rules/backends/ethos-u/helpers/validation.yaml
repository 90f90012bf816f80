# yaml-language-server: $schema=../../../schema/helpers.schema.json
# What Vela demands of every node in the file. The model rules in backend.yaml use these.
allNodes: flatten(model.subgraphs.map(g, g.nodes))
"nodesOf(ops: list<Op>)": allNodes.filter(n, n.op in ops)

"unsized(t: Tensor)": t.type in [INT4, STRING]

"dividesByZero(n: Node)": >-
  size(n.outputs[0].scales) > 0 && n.outputs[0].scales[0] == 0.0 &&
  cel.bind(x, n.inputs[n.op == SPLIT ? 1 : n.op == TRANSPOSE_CONV ? 2 : 0], x.present && size(x.scales) > 0)

"typesAgree(n: Node)": >-
  n.op in [AVERAGE_POOL_2D, MAX_POOL_2D, ABS, EXP, GELU, ELU, LEAKY_RELU, RSQRT, MINIMUM, MAXIMUM, HARD_SWISH, GATHER,
  UNIDIRECTIONAL_SEQUENCE_LSTM] ? n.inputs[0].type == n.outputs[0].type
  : n.op == SOFTMAX ? n.inputs[0].type == n.outputs[0].type || n.inputs[0].type == INT8 && n.outputs[0].type == INT16
  : n.op in [ADD, SUB, MUL] ? n.inputs[0].type == n.inputs[1].type && keepsSign(n.inputs[0], n.outputs[0])
  : true
"keepsSign(x: Tensor, y: Tensor)": >-
  x.type in [INT4, INT8, INT16, INT32, INT64] ? y.type in [INT4, INT8, INT16, INT32, INT64]
  : !(x.type in [UINT8, UINT16, UINT32, UINT64]) || y.type == x.type || y.type == INT32

"readsStored(n: Node)": >-
  n.op == SPLIT ? n.inputs[0].stored
  : n.op == PAD ? n.inputs[1].stored || !fixed(n.outputs[0])
  : n.op in [SPLIT_V, ARG_MAX, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, REDUCE_ANY, REDUCE_ALL]
  ? n.inputs[1].stored
  : true

"shapesAgree(n: Node)": >-
  n.op in [SOFTMAX, ABS, EXP, GELU, ELU, LEAKY_RELU, RSQRT] ? n.inputs[0].elements == n.outputs[0].elements
  : n.op in [ADD, SUB, MUL, MINIMUM, MAXIMUM, SQUARED_DIFFERENCE]
  ? n.outputs[0].elements >= min(n.inputs.map(t, t.elements))
  : n.op in [RESHAPE, SQUEEZE, EXPAND_DIMS]
  ? !fixed(n.inputs[0]) || !fixed(n.outputs[0]) || n.inputs[0].elements == n.outputs[0].elements
  : n.op == CONCATENATION ? n.inputs.all(t, t.rank == n.outputs[0].rank)
  : n.op == BATCH_MATMUL ? n.outputs[0].rank == max(2, max(n.inputs.map(t, t.rank)))
  : n.op == TRANSPOSE ? max(1, n.inputs[0].rank) == n.inputs[1].elements
  : true

"fusesSignBit(n: Node)": >-
  n.op in [ADD, SUB, MUL, DIV, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, AVERAGE_POOL_2D,
  MAX_POOL_2D,
  L2_POOL_2D, CONCATENATION, L2_NORMALIZATION, SVDF] && n.options.fused_activation_function == SIGN_BIT
