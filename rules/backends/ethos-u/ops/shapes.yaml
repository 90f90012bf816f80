# yaml-language-server: $schema=../../../schema/ops.schema.json
# Vela takes a RESHAPE's output shape from the file, so the nodes that compute that shape drop out of the model.
- ops: [SHAPE]
  when: regor
  source: lowering
  fold:
    when: onlyShapes3(output)
    follows: all-consumers
    says: It only computes the shape of a RESHAPE on the NPU, which Vela reads from the file.
  require:
    only-for-reshape:
      check: onlyShapes3(output)
      says: Its result only gives the shape of a RESHAPE on the NPU, so that Vela can drop it.
      advice: fixed-shapes

- ops: [STRIDED_SLICE, PACK, CONCATENATION]
  when: regor
  grants: false
  source: lowering
  fold:
    when: onlyShapes2(output)
    follows: all-consumers
    says: It only computes the shape of a RESHAPE on the NPU, which Vela reads from the file.
