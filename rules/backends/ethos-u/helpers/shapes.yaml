# yaml-language-server: $schema=../../../schema/helpers.schema.json
"shapeOfNpuReshape(t: Tensor, n: Node)": >-
  n.op == RESHAPE && n.inputs[0] != t && n.inputs.all(x, fixed(x) && shaped(x)) &&
  [n.inputs[0], n.outputs[0]].all(x, narrow(x) && quantized(x) && oneScale(x) && fixed(x) && shaped(x) &&
  readableZeroPoint(x))
"shapeArithmetic(n: Node)": n.op in [STRIDED_SLICE, PACK, CONCATENATION]
"inner(t: Tensor)": "!t.isOutput && size(t.consumers) > 0"

# Whether a tensor leads nowhere but to such shapes, in at most 1, 2 or 3 steps.
"onlyShapes1(t: Tensor)": inner(t) && t.consumers.all(n, shapeOfNpuReshape(t, n))
"onlyShapes2(t: Tensor)": >-
  inner(t) && t.consumers.all(n, shapeOfNpuReshape(t, n) || shapeArithmetic(n) && onlyShapes1(n.outputs[0]))
"onlyShapes3(t: Tensor)": >-
  inner(t) && t.consumers.all(n, shapeOfNpuReshape(t, n) || shapeArithmetic(n) && onlyShapes2(n.outputs[0]))
