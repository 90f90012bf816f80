# yaml-language-server: $schema=../../../schema/ops.schema.json
# Vela 4 on the U55 and U65: what its Python core asks of every node, and of the ops that have no window.
- ops:
    [ABS, ADD, SUB, MUL, MINIMUM, MAXIMUM, SQUARED_DIFFERENCE, EXP, RSQRT, RELU, RELU6, RELU_N1_TO_1, LEAKY_RELU, PRELU,
     LOGISTIC, TANH, HARD_SWISH, SOFTMAX, QUANTIZE, MEAN, ARG_MAX, RESHAPE, SQUEEZE, EXPAND_DIMS, CONCATENATION, PACK,
     UNPACK, SPLIT, SPLIT_V, SLICE, STRIDED_SLICE, PAD, MIRROR_PAD, TRANSPOSE, SHAPE]
  when: pythonCore
  source: python-checks

- ops: all
  when: pythonCore
  source: python-semantics
  require:
    rank:
      check: operands.all(t, t.rank <= 4)
      says: No operand has more than 4 dimensions.
      fix: Merge dimensions with a RESHAPE, or use Vela 5.
    not-scalar:
      when: node.op != QUANTIZE
      let:
        takesScalars: node.op in [ADD, SUB, MUL, MINIMUM, MAXIMUM, SPLIT, SPLIT_V, MEAN, EXPAND_DIMS, ARG_MAX]
      check: (inputs + outputs).all(t, !t.present || t.rank > 0 || t.stored && takesScalars)
      says: Every operand has at least one dimension, apart from an axis or a constant of an arithmetic op.
      advice: scalar
    quantized:
      when: "!(node.op in [SHAPE, ARG_MAX, TRANSPOSE, MIRROR_PAD])"
      check: inspected.all(t, size(t.scales) > 0)
      says: The data has a scale and a zero point, even if it is int32.
      advice: int8

- ops: all
  except: [SHAPE]
  when: pythonCore
  source: python-checks
  require:
    integer:
      when: node.op != ARG_MAX
      check: inspected.all(t, narrow(t) || t.type == INT32 && node.op in [ADD, SUB, MUL, TRANSPOSE, MIRROR_PAD])
      says: The data is int8, uint8 or int16, or in ADD, SUB, MUL, TRANSPOSE and MIRROR_PAD also int32.
      advice: int8
    extents:
      check: inspected.all(t, t.shape.all(d, d >= 1 && d <= 65535))
      says: Every dimension is from 1 to 65,535.
      fix: Split the tensor, or use Vela 5.
    one-scale:
      when: "!weighted"
      check: inspected.all(t, oneScale(t))
      says: No operand is quantized per channel.
      fix: Quantize this node's operands per tensor.
    batch:
      when: >-
        !(node.op in [FULLY_CONNECTED, SOFTMAX, RESHAPE, SQUEEZE, SPLIT, SPLIT_V, SLICE, STRIDED_SLICE, UNPACK])
      check: leadingInputs.all(t, t.rank != 4 || t.dim(0) == 1)
      says: An input of 4 dimensions has a batch of 1.
      fix: Export the model with a batch of 1, or use Vela 5.

- ops: [ADD, SUB, MUL, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, AVERAGE_POOL_2D, MAX_POOL_2D, CONCATENATION]
  when: pythonCore
  grants: false
  source: python-checks
  require:
    activation:
      when: options.fused_activation_function != NONE
      check: options.fused_activation_function != SIGN_BIT && narrow(output)
      says: A fused activation is not SIGN_BIT, and has an 8-bit or 16-bit output.
      advice: int8

- ops: [ADD, SUB, MUL, MINIMUM, MAXIMUM, SQUARED_DIFFERENCE, ABS, EXP, RSQRT, LEAKY_RELU, SOFTMAX]
  when: pythonCore
  source: python-semantics
  require:
    one-broadcast:
      check: inputs.exists(t, t.shape == output.shape)
      says: An input has the output's shape.
      fix: Broadcast one operand first, or use Vela 5.
  examples:
    - { lhs: &int8 "INT8[1,4] q(0.5, 0)", rhs: *int8, target: &vela4 { vela: "4.2.0" }, expect: supported }
    - { lhs: *int8, rhs: "INT8[4,1] q(0.5, 0)", output: "INT8[4,4] q(0.5, 0)", target: *vela4, expect: unsupported, rule: one-broadcast }
    - { lhs: &batched "INT8[2,1,1,4] q(0.5, 0)", rhs: *batched, target: *vela4, expect: unsupported, rule: batch }
    - { op: ABS, input: "INT8[1,1,1,1,4] q(0.5, 0)", target: *vela4, expect: unsupported, rule: rank }
    - { op: ABS, input: "INT8[] q(0.5, 0)", target: *vela4, expect: unsupported, rule: not-scalar }
    - { op: ABS, input: "INT8[4]", target: *vela4, expect: unsupported, rule: quantized }
    - { op: ABS, input: "INT32[4] q(0.5, 0)", target: *vela4, expect: unsupported, rule: integer }
    - { op: ABS, input: "INT8[65536] q(0.5, 0)", target: *vela4, expect: unsupported, rule: extents }
    - { op: ABS, input: "INT8[2] q([0.5, 1], [0, 0], 0)", target: *vela4, expect: unsupported, rule: one-scale }
    - { inputs: [*int8, *int8], options: { fused_activation_function: SIGN_BIT }, target: *vela4, expect: unsupported, rule: activation }

- ops:
    [ADD, SUB, MUL, MINIMUM, MAXIMUM, ABS, EXP, RSQRT, LEAKY_RELU, SOFTMAX, HARD_SWISH, AVERAGE_POOL_2D, MAX_POOL_2D,
     UNIDIRECTIONAL_SEQUENCE_LSTM]
  when: pythonCore
  source: python-semantics
  require:
    same-type:
      check: typesAgree(node) && (node.op != SOFTMAX || input.type == output.type)
      says: The output has the input's type. ADD, SUB and MUL only need inputs of one type, and keep its sign.
      advice: malformed
  examples:
    - { op: SOFTMAX, input: *int8, output: "INT16[1,4] q(0.5, 0)", target: *vela4, expect: unsupported, rule: same-type }

- ops: [HARD_SWISH, ARG_MAX, EXP, RSQRT, UNIDIRECTIONAL_SEQUENCE_LSTM]
  when: pythonCore
  source: [python-semantics, python-checks]
  types:
    - { input: INT8 }
    - { input: UINT8, when: "node.op in [HARD_SWISH, ARG_MAX]" }
    - { input: INT16, when: "node.op in [EXP, UNIDIRECTIONAL_SEQUENCE_LSTM]" }
  examples:
    - { op: RSQRT, input: "INT16[4] q(0.5, 0)", target: *vela4, expect: unsupported, rule: types }

- ops: [MINIMUM, MAXIMUM, RESHAPE, SQUEEZE, EXPAND_DIMS]
  when: pythonCore
  source: [python-semantics, python-checks]
  require:
    same-quantization:
      check: leadingInputs.all(t, t.scales == output.scales && t.zeroPoints == output.zeroPoints)
      says: The inputs have the output's scale and zero point.
      fix: Change the scale with a QUANTIZE of its own.
  examples:
    - { lhs: *int8, rhs: "INT8[1,4] q(0.25, 0)", target: *vela4, expect: unsupported, rule: same-quantization }

- ops: [RESHAPE, SQUEEZE, EXPAND_DIMS, CONCATENATION, PAD]
  when: pythonCore
  source: python-semantics
  require:
    declared-shape:
      check: >-
        node.op == CONCATENATION ? sum(inputs.map(t, t.elements)) == output.elements
        : node.op != PAD ? input.elements == output.elements
        : !inputs[1].stored || sum(input.shape) + sum(inputs[1].values) == sum(output.shape)
      says: The output shape that the file declares follows from the inputs' shapes.
      advice: fixed-shapes
  examples:
    - { op: SQUEEZE, input: *int8, output: "INT8[1] q(0.5, 0)", target: *vela4, expect: unsupported, rule: declared-shape }

- ops: [RESHAPE, SLICE, STRIDED_SLICE, PAD, TRANSPOSE]
  when: pythonCore
  source: [python-semantics, python-checks]
  require:
    constant-parameters:
      check: >-
        range(1, size(inputs)).all(i, !inputs[i].present || inputs[i].stored
        || inputs[i].producer.present && inputs[i].producer.op == SHAPE)
      says: Every input but the first is a constant.
      advice: fixed-shapes
  examples:
    - { inputs: [*int8, "INT32[2]"], target: *vela4, expect: unsupported, rule: constant-parameters }

- ops: [MIRROR_PAD, MEAN, ARG_MAX, SPLIT, SPLIT_V, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  when: pythonCore
  grants: false
  source: python-checks
  require:
    stored-parameters:
      effect: aborts-setup
      check: "node.op == SPLIT ? inputs[0].stored : range(1, size(inputs)).all(i, inputs[i].stored)"
      says: The axes, sizes and paddings are constants. Vela reads them without asking.
      advice: fixed-shapes
  examples:
    - { op: SPLIT, inputs: ["INT32[1]", *int8], outputs: [*int8], target: *vela4, expect: supported, rule: stored-parameters }

- ops: [SPLIT_V]
  when: pythonCore
  source: python-rewrites
  require:
    scalar-axis:
      effect: aborts-setup
      check: axis.rank == 0
      says: The axis is a scalar. With a current NumPy, Vela fails on a vector of one.
      advice: newer-target
  examples:
    - { inputs: [*int8, "const INT32[1] = [1]", "const INT32[1]"], outputs: [*int8], target: *vela4, expect: supported, rule: scalar-axis }

- ops: [SOFTMAX]
  when: pythonCore
  source: [python-semantics, python-checks]
  let: { shape: "range(max(0, 4 - input.rank)).map(i, 1) + input.shape" }
  require:
    rows:
      check: shape[1] * shape[2] <= 65535 && options.beta >= 0.0
      says: Height times width is at most 65,535, and beta is not negative.
      advice: too-large
  examples:
    - { input: "INT8[1,256,256,2] q(0.5, 0)", target: *vela4, expect: unsupported, rule: rows }

- ops: [STRIDED_SLICE]
  when: pythonCore
  source: [python-semantics, python-checks]
  require:
    masks:
      check: options.ellipsis_mask == 0 && !options.offset && (options.new_axis_mask == 0 || options.shrink_axis_mask == 0)
      says: There is no ellipsis, the ends are not offsets, and axes are not both added and dropped.
      advice: bounds
    strides:
      needs: [constant-parameters]
      check: strides.values[strides.elements - 1] == 1 && (strides.elements < 4 || strides.values[0] == 1)
      says: The batch and the channels have stride 1.
      advice: newer-target
    forward:
      needs: [constant-parameters, masks]
      check: >-
        range(input.rank).all(i, bit(options.shrink_axis_mask, i)
        || (bit(options.end_mask, i) ? input.dim(i) : fromStart(end.values[i], input.dim(i)))
        > (bit(options.begin_mask, i) ? 0 : fromStart(begin.values[i], input.dim(i))))
      says: On each axis the end lies after the begin.
      advice: empty-tensor
  examples:
    - { inputs: &slice [*int8, "const INT32[2]", "const INT32[2]", "const INT32[2] = [1, 2]"], target: *vela4, expect: unsupported, rule: strides }
    - { inputs: *slice, target: *vela4, expect: unsupported, rule: forward }
    - { inputs: *slice, options: { ellipsis_mask: 1 }, target: *vela4, expect: unsupported, rule: masks }

- ops: [PAD, MIRROR_PAD]
  when: pythonCore
  source: python-checks
  require:
    padded-axes:
      let: { sizes: paddings.values }
      check: >-
        paddings.type in [INT32, INT64] && paddings.shape in [[3, 2], [4, 2]]
        && (!paddings.stored || (size(sizes) == 6 || sizes[0] + sizes[1] == 0)
        && (node.op == PAD || sizes[size(sizes) - 2] + sizes[size(sizes) - 1] == 0))
      says: The input has 3 or 4 dimensions. The batch is not padded, nor for MIRROR_PAD are the channels.
      fix: Reshape the input to 4 dimensions, or use Vela 5.
  examples:
    - { inputs: [*int8, "const INT32[2,2]"], target: *vela4, expect: unsupported, rule: padded-axes }

- ops: [TRANSPOSE]
  when: pythonCore
  source: [python-semantics, python-checks]
  let:
    lead: input.rank - 3
    order: slice(perm.values, lead, input.rank).map(p, p - lead)
  require:
    order:
      needs: [constant-parameters]
      check: >-
        perm.values.all(p, p >= 0) && (input.rank == 2 || input.rank >= 3
        && (order == [1, 0, 2] || order == [0, 2, 1] && input.dim(-3) == 1 || order == [2, 1, 0] && input.dim(-2) == 1))
      says: The input is a matrix, or height and width are swapped, or one of them with the depth while the other is 1.
      fix: Use Vela 5, which takes most permutations.
  examples:
    - { inputs: ["INT8[1,2,2,2] q(0.5, 0)", "const INT32[4] = [0, 3, 1, 2]"], target: *vela4, expect: unsupported, rule: order }

- ops: [MEAN]
  when: pythonCore
  source: [python-semantics, python-checks]
  let: { axes: "axis.stored ? axis.values : []" }
  require:
    axes:
      check: >-
        input.rank >= 2 && axes.all(a, a >= 0)
        && (input.rank == 2 || !(input.rank - 1 in axes) || 1 in slice(input.shape, input.rank - 3, input.rank))
      says: >-
        The input is not a vector and the axes count from the front. The depth is averaged only if it, the height or the
        width is 1.
      fix: Average over the height and the width of a 4-D tensor, with axes that count from the front.
    size:
      needs: [axes]
      check: >-
        input.dim(input.rank < 4 ? 1 : 2) <= 4096 && (!(input.rank - 1 in axes) || input.dim(-1) <= 4096)
        && product(axes.map(a, input.dim(a))) <= (input.type == INT16 ? 65536 : input.type == UINT8 ? 8388608 : 16777216)
      says: The width and an averaged depth are at most 4,096, and the sum fits the accumulator.
      fix: Average one axis at a time, or pool first.
  examples:
    - { inputs: [*int8, "const INT32[1] = [-1]"], target: *vela4, expect: unsupported, rule: axes }
    - { inputs: ["INT8[1,5000] q(0.5, 0)", "const INT32[1]"], target: *vela4, expect: unsupported, rule: size }

- ops: [ARG_MAX]
  when: pythonCore
  source: python-checks
  require:
    last-axis:
      check: (!axis.stored || axis.values[0] in [-1, input.rank - 1]) && input.dim(-1) <= 127
      says: The axis is the last one, and has at most 127 entries.
      advice: post-processing
  examples:
    - { inputs: [*int8, "const INT32[1]"], output: "INT32[4]", target: *vela4, expect: unsupported, rule: last-axis }
