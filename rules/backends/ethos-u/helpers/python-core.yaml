# yaml-language-server: $schema=../../../schema/helpers.schema.json
# The Python core looks at no more than two data inputs. Those of a CONCATENATION are its second and third.
leadingInputs: >-
  node.op == CONCATENATION ? slice(inputs, 1, min(3, size(inputs)))
  : node.op == SPLIT ? [inputs[1]]
  : node.op == TRANSPOSE_CONV ? [inputs[2]]
  : node.op in [ADD, SUB, MUL, MINIMUM, MAXIMUM, SQUARED_DIFFERENCE, PRELU, TRANSPOSE, MIRROR_PAD] ? inputs
  : [inputs[0]]
weighted: node.op in [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
inspected: "leadingInputs + (weighted ? [inputs[1]] : []) + [outputs[0]]"

# It turns a long horizontal stride into depth, if what remains is a stride of 1, 2 or 3 over whole groups of columns.
"foldsStride(width: int, stride: int)": >-
  stride <= 3 || width % stride == 0 || [2, 3].exists(rest, stride % rest == 0 && width % (stride / rest) == 0)
"foldableStrides(x: Tensor, y: Tensor, strideH: int, strideW: int)": >-
  (y.dim(1) == 1 || strideH <= 3) && (y.dim(2) == 1 || foldsStride(x.dim(2), strideW))
