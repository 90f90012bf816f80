# What the CPU kernels do to an op's outputs while the runtime prepares a graph, before any delegate sees it.
#   dynamic      their shapes stay unknown until the graph runs
#   precomputed  their values are filled in, so that later ops may treat them as constants
#   stateful     the op has side effects, and keeps its order when the graph is partitioned
# Read from google-ai-edge/LiteRT v2.2.0: the Prepare functions in tflite/kernels, and tflite/core/subgraph.cc.

# Ops whose output shape follows from the values of some operands
- ops: [ARG_MAX, ARG_MIN, EXPAND_DIMS, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, REDUCE_ANY, REDUCE_ALL, SPLIT]
  dynamic: "!(axis.stored || axis.precomputed)"
- ops: [BROADCAST_TO, FILL, RANDOM_UNIFORM, RANDOM_STANDARD_NORMAL, SCATTER_ND, SPARSE_TO_DENSE]
  dynamic: "!(shape.stored || shape.precomputed)"
- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, TRANSPOSE, MIRROR_PAD, ONE_HOT, RFFT2D]
  dynamic: "!(inputs[1].stored || inputs[1].precomputed)"
- ops: [SPACE_TO_BATCH_ND, BATCH_TO_SPACE_ND, SPLIT_V]
  dynamic: "![inputs[1], inputs[2]].all(t, t.stored || t.precomputed)"
- ops: [UNSORTED_SEGMENT_SUM, UNSORTED_SEGMENT_PROD, UNSORTED_SEGMENT_MAX, UNSORTED_SEGMENT_MIN]
  dynamic: "![segment_ids, segments].all(t, t.stored || t.precomputed)"
- ops: [MULTINOMIAL, SEGMENT_SUM, WHERE]
  dynamic: "!inputs.all(t, t.stored || t.precomputed)"
- ops: [NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5]
  dynamic: "!(max_output_size.stored || max_output_size.precomputed)"
- ops: [PAD, PADV2]
  dynamic: input.rank == 0 || !(paddings.stored || paddings.precomputed)
- ops: [CONV_3D_TRANSPOSE]
  dynamic: "!(output_shape.stored || output_shape.precomputed)"
- ops: [TOPK_V2]
  dynamic: "!(k.stored || k.precomputed) || -1 in input.signature"
# SLICE trusts an output shape that the file states in full.
- ops: [SLICE]
  dynamic: >-
    (output.rank == 0 || -1 in output.signature)
    && (-1 in input.signature || ![begin, size].all(t, t.stored || t.precomputed))

# These two do not accept a precomputed operand.
- { ops: [TRANSPOSE_CONV], dynamic: "!output_shape.stored" }
- { ops: [DILATE], dynamic: "!dilations.stored" }

- { ops: [UNIQUE, EMBEDDING_LOOKUP_SPARSE, HASHTABLE], dynamic: true }
# The kernel cannot tell a scalar from a variable of unknown shape.
- { ops: [READ_VARIABLE], dynamic: output.rank == 0 }

# Ops that shape arithmetic is made of
- { ops: [SHAPE, RANK], precomputed: true }
- ops: [BROADCAST_ARGS, CONCATENATION, GATHER, MUL]
  precomputed: inputs.all(t, t.stored || t.precomputed)
- ops: [RANGE]
  dynamic: "!inputs.all(t, t.stored || t.precomputed)"
  precomputed: inputs.all(t, t.stored || t.precomputed)
- ops: [TILE]
  dynamic: "!(multiples.stored || multiples.precomputed)"
  precomputed: inputs.all(t, t.stored || t.precomputed)
- ops: [REDUCE_PROD]
  dynamic: "!(axis.stored || axis.precomputed)"
  precomputed: inputs.all(t, t.stored || t.precomputed) && output.elements <= 8
- ops: [RESHAPE]
  dynamic: shape.present && !(shape.stored || shape.precomputed)
  precomputed: output.type != STRING && inputs.all(t, !t.present || t.stored || t.precomputed)
- ops: [STRIDED_SLICE]
  dynamic: >-
    !(strides.stored || strides.precomputed)
    || !(options.offset || [begin, end].all(t, t.stored || t.precomputed))
  precomputed: inputs.all(t, t.stored || t.precomputed)

# Control flow. A loop is dynamic if its body is, or changes a shape; going between [] and [1] is no change.
- ops: [WHILE]
  stateful: true
  dynamic: >-
    cel.bind(body, model.subgraphs[options.body_subgraph_index],
      body.tensors.exists(t, t.dynamic)
      || range(size(inputs)).exists(i, cel.bind(before, body.inputs[i].shape, cel.bind(after, body.outputs[i].shape,
        before != after && (size(before) > 0 ? before[0] : 0) + (size(after) > 0 ? after[0] : 0) != 1))))
- ops: [IF]
  stateful: true
  dynamic: >-
    cel.bind(yes, model.subgraphs[options.then_subgraph_index],
    cel.bind(no, model.subgraphs[options.else_subgraph_index],
      (yes.tensors + no.tensors).exists(t, t.dynamic)
      || range(size(outputs)).exists(i, yes.outputs[i].shape != no.outputs[i].shape)))
- ops: [STABLEHLO_CASE]
  dynamic: >-
    options.branch_subgraph_indices.exists(b, model.subgraphs[b].tensors.exists(t, t.dynamic)
      || range(size(outputs)).exists(i, model.subgraphs[b].outputs[i].shape != outputs[i].shape))
- ops: [STABLEHLO_COMPOSITE]
  dynamic: model.subgraphs[options.decomposition_subgraph_index].tensors.exists(t, t.dynamic)
- { ops: [CALL_ONCE], stateful: true }
