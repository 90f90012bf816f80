# yaml-language-server: $schema=../../../schema/ops.schema.json
# The reader folds most of these ops, so a node of one is usually a case that TensorFlow cannot fold.
- ops: [Shape, ShapeN, Size]
  source: legalize
  let:
    # The lowering of a Reshape drops its shape, and with it whatever only that needs.
    dropped: output.consumers.all(n, n.op == Reshape && n.inputs[0] != output)
    mayBeDropped: output.consumers.all(n, n.op in [Reshape, GatherV2])
  require:
    fixed-shape:
      check: >-
        inputs.all(t, fixedShape(t))
        || (node.op == Shape && !output.isOutput && (dropped || (mayBeDropped && undecided)))
      says: The input's shape is fixed, or only its fixed dimensions are read, or it is only a Reshape's new shape.
      fix: Export the model with a fixed input shape, the batch size included.
  map: { emit: [] }
  examples:
    - { input: "FLOAT32[2,4]", output: "INT32[2]", expect: supported }
    - { input: "FLOAT32[-1,4]", output: "INT32[2]", expect: unsupported, rule: fixed-shape }

- ops: [Fill, Range]
  source: legalize
  require:
    constant-inputs:
      check: inputs.all(t, t.constant)
      says: Every input is constant.
      fix: Export the model with a fixed input shape, and fill with tf.broadcast_to.
  map: { emit: [] }
  examples:
    - { dims: "const INT32[1] = [4]", value: "const FLOAT32[]", output: "FLOAT32[4]", expect: supported }
    - { dims: "const INT32[1] = [4]", value: "FLOAT32[]", output: "FLOAT32[4]", expect: unsupported, rule: constant-inputs }

- ops: [Identity, Rank, ZerosLike, Assert]
  source: legalize
  map: { emit: [] }
  examples:
    - { input: "FLOAT32[2,4]", expect: supported }

- ops: [Bitcast, EnsureShape]
  source: legalize
  require:
    no-change:
      check: input.type == output.type && input.signature == output.signature
      says: The input already has the output's type and shape, so that TensorFlow removes the op.
      fix: Remove the op from the model.
  map: { emit: [] }
  examples:
    - { input: "FLOAT32[4]", expect: supported }
    - { input: "FLOAT32[4]", output: "INT32[4]", expect: unsupported, rule: no-change }
