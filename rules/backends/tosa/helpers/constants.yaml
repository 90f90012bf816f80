# yaml-language-server: $schema=../../../schema/helpers.schema.json
# With this metadata entry, the importer makes each constant without a scale a stablehlo.constant.
keepsStablehlo: '!legacy && "keep_stablehlo_constant" in model.metadata'

# Whether the node's lowering leaves such a constant in place. One that it reads as an attribute disappears, and one
# that it reshapes or transposes becomes a tosa.const.
"leavesConstant(n: Node, t: Tensor)": >-
  n.op == DEQUANTIZE ? true
  : n.inputs.all(x, !x.present || x.stored) ? !(n.op in [RESHAPE, RANGE, SHAPE]) && undecided
  : n.op in [CONV_2D, DEPTHWISE_CONV_2D, CONV_3D, FULLY_CONNECTED] ? n.op == CONV_2D || t != n.inputs[1]
  : n.op == TRANSPOSE_CONV ? t != n.inputs[0]
  : n.op == BATCH_MATMUL ? t.rank == 3 && !n.options.adj_y || t.rank > 3 && undecided
  : n.op == GATHER_ND ? t == n.inputs[1] && t.rank == 2 || t == n.inputs[0] && undecided
  : n.op == GATHER ? (t == n.inputs[0] || t.rank == 2) && undecided
  : broadcasting(n) && t.rank == n.outputs[0].rank
"broadcasting(n: Node)": >-
  n.op in [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, FLOOR_DIV, FLOOR_MOD, ATAN2, ADD_N, PRELU,
  EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, LOGICAL_AND, LOGICAL_OR, SELECT, SELECT_V2, CONCATENATION]
