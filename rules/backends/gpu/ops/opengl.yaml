# yaml-language-server: $schema=../../../schema/ops.schema.json
# Without OpenCL the delegate claims the same nodes, and then has to find an OpenGL shader for each.
- ops:
    [TRANSPOSE, CAST, CUMSUM, GATHER, ONE_HOT, SELECT, SELECT_V2, SIGN, LOGICAL_AND, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL,
    GREATER, GREATER_EQUAL, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, UNPACK, BATCH_MATMUL]
  when: delegate
  grants: false
  source: shaders
  require:
    shader:
      effect: aborts-setup
      # These two become a RESHAPE and a convolution.
      when: "!(node.op == UNPACK && size(outputs) == 1 || node.op == BATCH_MATMUL && inputs[1].constant)"
      check: target.opencl
      says: The device has OpenCL. OpenGL has no shader for this op.
      fix: &withoutOpenCl Leave the GPU delegate off on devices without OpenCL.
  examples:
    - input: "FLOAT32[1,4]"
      perm: "const INT32[2] = [1, 0]"
      output: "FLOAT32[4,1]"
      target: { opencl: false }
      expect: supported
      rule: shader

- ops: [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  when: delegate && !target.opencl
  grants: false
  source: shaders
  require:
    shader-weights:
      let: { isDepthwise: filter.dim(3) == 1 && filter.dim(0) == input.dim(3) }
      effect: aborts-setup
      check: filter.constant && (node.op != CONV_2D || filter.dim(3) == input.dim(3) || isDepthwise)
      says: On OpenGL, the filter is a constant and the convolution is not grouped.
      fix: *withoutOpenCl
  examples:
    - input: "FLOAT32[1,4,4,8]"
      filter: "const FLOAT32[8,1,1,4]"
      options: { stride_w: 1, stride_h: 1 }
      target: { opencl: false }
      expect: supported
      rule: shader-weights

- ops: [MEAN]
  when: delegate && !target.opencl
  grants: false
  source: shaders
  require:
    shader-axes:
      effect: aborts-setup
      when: axis.stored
      check: input.rank == 4 && sorted(distinct(axis.values.map(a, fromStart(a, 4)))) == [1, 2]
      says: On OpenGL, the mean is over the height and the width.
      fix: Use AVERAGE_POOL_2D, or a convolution with equal weights.
  examples:
    - input: "FLOAT32[1,4,4,4]"
      axis: "const INT32[1] = [3]"
      output: "FLOAT32[1,4,4,1]"
      options: { keep_dims: true }
      target: { opencl: false }
      expect: supported
      rule: shader-axes

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  when: delegate && !target.opencl
  grants: false
  source: shaders
  require:
    shader-enlarges:
      effect: aborts-setup
      check: height(output) >= height(input) && width(output) >= width(input)
      says: On OpenGL, the image does not shrink.
      fix: Shrink it with a pool, or before it enters the model.
  examples:
    - input: "FLOAT32[1,4,4,4]"
      size: "const INT32[2] = [2, 2]"
      output: "FLOAT32[1,2,2,4]"
      target: { opencl: false }
      expect: supported
      rule: shader-enlarges

- ops: [CONCATENATION, PACK, DEQUANTIZE]
  when: delegate && !target.opencl
  grants: false
  source: [builder, shaders]
  require:
    shader-constant:
      effect: aborts-setup
      let: { padding: "size(inputs) == 2 && inputs.exists(t, t.stored && t.type in floats && t.floats.all(x, x == 0.0))" }
      # Zeros beside one tensor become a PAD, and float16 weights are read directly.
      when: "node.op == DEQUANTIZE ? inputs[0].type in quant8 : !padding"
      check: inputs.all(t, !t.constant)
      says: On OpenGL, no input is a constant. The delegate makes a node of each, for which there is no shader.
      fix: *withoutOpenCl
  examples:
    - inputs: ["FLOAT32[1,4]", "const FLOAT32[1,4] = [1, 2, 3, 4]"]
      output: "FLOAT32[1,8]"
      options: { axis: 1 }
      target: { opencl: false }
      expect: supported
      rule: shader-constant

- ops: [SUB, DIV, FLOOR_DIV, FLOOR_MOD, MAXIMUM, MINIMUM, POW, SQUARED_DIFFERENCE]
  when: delegate && !target.opencl
  grants: false
  source: shaders
  require:
    shader-broadcast:
      effect: aborts-setup
      check: >-
        lhs.constant ? lhs.elements == 1 || isVector(lhs)
        : rhs.constant ? rhs.elements == 1 || isVector(rhs)
        : lhs.shape == rhs.shape || height(rhs) == 1 && width(rhs) == 1 && channels(rhs) == channels(lhs)
      says: On OpenGL, a constant is a scalar or a vector, and a computed second input is broadcast only over the image.
      fix: *withoutOpenCl
  examples:
    - lhs: "FLOAT32[1,4,4,8]"
      rhs: "FLOAT32[1,4,4,1]"
      target: { opencl: false }
      expect: supported
      rule: shader-broadcast

- ops: all
  when: delegate && !target.opencl
  source: graph
  require:
    one-batch:
      effect: aborts-setup
      check: size(distinct(computed(operands).filter(t, t.rank > 0).map(t, t.dim(0)))) <= 1
      says: On OpenGL, all computed tensors have the same first dimension, which the delegate takes for the batch.
      fix: Keep a leading dimension of 1 on every tensor.
  examples:
    - op: RESHAPE
      input: "FLOAT32[1,8]"
      shape: "const INT32[2] = [2, 4]"
      output: "FLOAT32[2,4]"
      target: { opencl: false }
      expect: supported
      rule: one-batch
