# yaml-language-server: $schema=../../../schema/helpers.schema.json
# These lowerings take their output's shape from the file, and never read the operand that gives it.
"ignores(n: Node, t: Tensor)": >-
  n.op == TRANSPOSE_CONV ? n.inputs[0] == t
  : n.op in [RESHAPE, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR] && n.inputs[0] != t
"shapeArithmetic(n: Node)": >-
  n.op in [STRIDED_SLICE, SLICE, PACK, UNPACK, CONCATENATION, GATHER, REDUCE_PROD, RESHAPE, EXPAND_DIMS, CAST, ADD, SUB,
  MUL, FLOOR_DIV] && n.outputs[0].rank <= 1 && n.outputs[0].type in [INT32, INT64]

# Whether a tensor leads nowhere but to such operands, through at most 0, 1, ... 5 nodes.
"unread0(t: Tensor)": "!t.isOutput && t.consumers.all(n, ignores(n, t))"
"unread1(t: Tensor)": >-
  !t.isOutput && t.consumers.all(n, ignores(n, t) || shapeArithmetic(n) && n.outputs.all(u, unread0(u)))
"unread2(t: Tensor)": >-
  !t.isOutput && t.consumers.all(n, ignores(n, t) || shapeArithmetic(n) && n.outputs.all(u, unread1(u)))
"unread3(t: Tensor)": >-
  !t.isOutput && t.consumers.all(n, ignores(n, t) || shapeArithmetic(n) && n.outputs.all(u, unread2(u)))
"unread4(t: Tensor)": >-
  !t.isOutput && t.consumers.all(n, ignores(n, t) || shapeArithmetic(n) && n.outputs.all(u, unread3(u)))
"unread5(t: Tensor)": >-
  !t.isOutput && t.consumers.all(n, ignores(n, t) || shapeArithmetic(n) && n.outputs.all(u, unread4(u)))
