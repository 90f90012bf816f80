# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: all
  source: memory_helpers
  require:
    storable-types:
      check: operands.all(t, t.type in storable)
      says: Every operand has a type whose size the arena planner knows, which rules out strings and variants.
      fix: Move string and list handling out of the model.
    custom-options:
      when: node.op != CUSTOM
      check: size(node.customOptions) == 0
      says: A builtin op carries no custom options.
      advice: malformed
      source: micro_interpreter
    dense:
      # RESHAPE never reads its shape operand.
      check: "(node.op == RESHAPE ? slice(inputs, 0, 1) : inputs).all(t, !t.present || !t.sparse)"
      effect: wrong-results
      says: No operand is sparse. The kernels would read the packed values as if they were dense.
      fix: Convert without the EXPERIMENTAL_SPARSITY optimization.
      source: micro_allocator

- ops: all
  except: [RESHAPE]
  source: micro_graph
  require:
    sized-outputs:
      let:
        # The interpreter looks at the shapes after these kernels have had the chance to rewrite them.
        resizes: node.op in [BATCH_MATMUL, DEPTH_TO_SPACE, EMBEDDING_LOOKUP, GATHER, GATHER_ND, L2_POOL_2D, SPACE_TO_DEPTH]
      check: outputs.all(t, !t.present || t.shape.all(d, d > 0) || t.shape == [0]) || resizes && undecided
      says: No output has a dimension of 0 or less, which the interpreter takes for a dynamic one. The shape [0] is a scalar.
      fix: Export the model with fixed shapes, and without empty tensors.
  examples:
    - { op: RELU, input: "FLOAT32[1,0]", output: "FLOAT32[1,0]", expect: unsupported, rule: sized-outputs }

# The exceptions read their operands' dimensions in place, or refuse a higher rank.
- ops: all
  except: [RESHAPE, SQUEEZE, SHAPE, PACK, UNPACK, SPLIT, SPLIT_V, GATHER, GATHER_ND, EMBEDDING_LOOKUP, MIRROR_PAD, ABS,
    SIN, COS, LOG, SQRT, RSQRT, SQUARE, LOGICAL_NOT, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ALL, CONCATENATION,
    REVERSE_V2, DYNAMIC_UPDATE_SLICE, IF, WHILE, CALL_ONCE, VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE]
  source: runtime_shape
  require:
    max-rank:
      when: "!(node.op in [QUANTIZE, LOGISTIC]) || input.type == FLOAT32"
      check: operands.all(t, t.rank <= 6)
      effect: aborts-setup
      says: No operand has more than 6 dimensions. More fail an assertion, or in a release build overrun a buffer.
      advice: rank

- ops: [CONCATENATION, REVERSE_V2, DYNAMIC_UPDATE_SLICE]
  source: [concatenation, reverse, dynamic_update_slice]
  require:
    input-rank: { check: input.rank <= 6, says: The input has at most 6 dimensions., advice: rank }

- ops: [ABS, SIN, COS, LOG, SQRT, RSQRT, SQUARE, LOGICAL_NOT, CEIL, ROUND, EXP, CAST, ELU, HARD_SWISH, LEAKY_RELU, TANH,
    SOFTMAX, LOG_SOFTMAX, L2_NORMALIZATION, L2_POOL_2D, QUANTIZE, DEQUANTIZE, DEPTH_TO_SPACE, SPACE_TO_DEPTH, SHAPE,
    SQUEEZE, ZEROS_LIKE, READ_VARIABLE]
  source: kernels
  require:
    operands: { check: takes(1) && size(outputs) == 1, says: The node has one input and one output., advice: custom-op }

- ops: [MUL, FLOOR_DIV, FLOOR_MOD, SQUARED_DIFFERENCE, BATCH_MATMUL, BROADCAST_ARGS, BROADCAST_TO, CUMSUM, EXPAND_DIMS,
    EMBEDDING_LOOKUP, GATHER, GATHER_ND, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ALL, RESIZE_BILINEAR,
    RESIZE_NEAREST_NEIGHBOR, REVERSE_V2, TRANSPOSE]
  source: kernels
  require:
    operands: { check: takes(2) && size(outputs) == 1, says: The node has two inputs and one output., advice: malformed }

- ops: [BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND, DYNAMIC_UPDATE_SLICE, SELECT_V2, SLICE]
  source: kernels
  require:
    operands: { check: takes(3) && size(outputs) == 1, says: The node has three inputs and one output., advice: malformed }

# The other ops with a fused activation skip these two as well, but so do LiteRT's kernels.
- ops: [FULLY_CONNECTED]
  source: kernel_util
  require:
    activation:
      check: "!(options.fused_activation_function in [TANH, SIGN_BIT])"
      effect: wrong-results
      says: The fused activation is a clamp. The kernel skips any other.
      advice: fused-activation

- ops: [MUL, CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, DIV]
  source: kernel_util
  require:
    activation-range:
      when: output.type in signed && options.fused_activation_function in [RELU, RELU6, RELU_N1_TO_1]
      check: scaleOf(output) != 0.0
      says: An integer output with a fused activation has a scale.
      advice: standard-quantization

- ops: [MUL, DIV, RSQRT, RELU, RELU6, LEAKY_RELU, PRELU, ELU, HARD_SWISH, TANH, LOGISTIC, MEAN, SUM, BATCH_MATMUL,
    CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
  source: kernels
  require:
    plain-integers:
      when: input.type in signed
      check: affine(input) && affine(output)
      effect: wrong-results
      says: >-
        8-bit and 16-bit operands are quantized. The kernel has no plain integer arithmetic and would use a scale of 0.
      advice: float-data
    one-scale:
      let: { scaled: "node.op == BATCH_MATMUL ? operands : [input, output]" }
      when: input.type in signed
      check: scaled.all(t, size(distinct(t.scales)) <= 1)
      effect: wrong-results
      says: Only a filter has a scale for each channel. The kernel would apply another tensor's first scale to all of it.
      fix: Quantize this op per tensor.
  examples:
    - op: BATCH_MATMUL
      lhs: "INT8[2,2] q(0.5, 0)"
      rhs: "const INT8[2,2] q([0.5, 0.25], [0, 0], 1)"
      expect: supported
      rule: one-scale

# These kernels choose their code by one operand's type and read or write the others as that type.
- ops: [ADD, SUB, MUL, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, PACK, UNPACK, RELU, RELU6, HARD_SWISH, NEG, FLOOR,
    ZEROS_LIKE]
  source: kernels
  require:
    one-type:
      check: operands.all(t, t.type == output.type)
      effect: wrong-results
      says: All operands have one type. The kernel does not check this and would misread their bytes.
      advice: malformed

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D, MEAN, PRELU, EXPAND_DIMS, GATHER, GATHER_ND, MIRROR_PAD, RESIZE_BILINEAR,
    RESIZE_NEAREST_NEIGHBOR, STRIDED_SLICE, SPLIT, SPLIT_V, DYNAMIC_UPDATE_SLICE]
  source: kernels
  require:
    output-type:
      check: outputs.all(t, t.type == input.type)
      effect: wrong-results
      says: The output has the input's type. The kernel does not check this and would write the wrong bytes.
      advice: malformed
