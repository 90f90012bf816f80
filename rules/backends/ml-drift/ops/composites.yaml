# yaml-language-server: $schema=../../../schema/ops.schema.json
# The composites that the accelerator takes whole. Any other stays on the CPU, and its body is offered like any subgraph.
- ops: [STABLEHLO_COMPOSITE]
  grants: false
  source: builder
  require:
    crash:
      effect: aborts-setup
      check: "false"
      says: The model has no composite that the GPU takes. With one, the process crashes while the GPU's graph is built.
      fix: Export the model without marking composites, so that their ops stand in the graph.

- ops: [composite:odml.rms_norm]
  source: builder
  require:
    weights:
      check: size(inputs) < 2 || isChannelWeights(inputs[1], input)
      says: The scale is a constant, with one value for each channel.
      fix: Multiply by the scale outside the composite.
  examples:
    - { inputs: ["FLOAT32[1,8]", "const FLOAT32[8]"], options: { epsilon: 0.001 }, expect: supported, rule: crash }
    - { inputs: ["FLOAT32[1,8]", "FLOAT32[8]"], options: { epsilon: 0.001 }, expect: unsupported, rule: weights }

# With a sub_type other than 0, or with neither that nor reduction axes, this is a layer norm.
- ops: [composite:odml.group_norm]
  source: builder
  attributes: { epsilon: float, sub_type: int, num_groups: int, channel_axis: int }
  let:
    hasAxes: flexHas(options.composite_attributes, "_TENSOR_V1_reduction_axes")
    grouped: "has(options.sub_type) ? options.sub_type == 0 : hasAxes"
  require:
    weights:
      check: slice(inputs, 1, size(inputs)).all(t, t.shape == [input.dim(-1)])
      says: The scale and the bias have one value for each channel.
      fix: Put the channels last.
    attributes:
      check: >-
        has(options.epsilon)
        && (!grouped || (has(options.num_groups) && (!has(options.channel_axis) || options.channel_axis == input.rank - 1)))
      says: The attributes give an epsilon. A group norm also has num_groups, and its channels last.
      fix: Mark the composite with these attributes.
  examples:
    - { inputs: ["FLOAT32[1,8]", "const FLOAT32[4]"], options: { epsilon: 0.001 }, expect: unsupported, rule: weights }
    - { input: "FLOAT32[1,8]", options: { epsilon: 0.001, sub_type: 0 }, expect: unsupported, rule: attributes }

- ops: [composite:odml.scaled_dot_product_attention]
  source: builder
  let:
    key: inputs[1]
  require:
    shapes:
      check: >-
        size(inputs) in [3, 4] && channels(key) == channels(input) && layout(key) == layout(inputs[2])
        && (size(inputs) == 3 || channels(inputs[3]) == height(key))
      says: The query, key and value have one head size, the key and value one shape, and a mask is as long as the key.
      fix: Export the attention without marking it as a composite.
  examples:
    - { inputs: ["FLOAT32[1,4,2,8]", "FLOAT32[1,6,2,8]", "FLOAT32[1,6,2,8]"], expect: supported, rule: crash }
    - { inputs: ["FLOAT32[1,4,2,8]", "FLOAT32[1,6,2,8]", "FLOAT32[1,6,2,4]"], expect: unsupported, rule: shapes }

- ops: [composite:odml.rope, composite:custom_call.rotary_positional_embedding]
  source: [builder, composites]
  require:
    operands:
      check: size(inputs) in [2, 3] && size(outputs) == size(inputs) - 1
      says: The inputs are one or two tensors and the positions, and each tensor has an output.
      fix: Export the rotation without marking it as a composite.
  examples:
    - { input: "FLOAT32[1,2,4,8]", expect: unsupported, rule: operands }

- ops: [composite:odml.cache_update]
  source: composites
  attributes: { kv_cache_batch_size: int, cache_size: int, head_size: int }
  require:
    operands:
      check: >-
        runtimeInputs in [3, 7] && size(outputs) == 2
        && has(options.kv_cache_batch_size) && has(options.cache_size) && has(options.head_size)
      says: There are 3 or 7 computed inputs and 2 outputs, and the attributes give the cache's sizes.
      fix: Use DYNAMIC_UPDATE_SLICE.
  examples:
    - { input: "FLOAT32[1,2,4,8]", expect: unsupported, rule: operands }

- ops: [composite:odml.runtime_bmm]
  source: composites
  attributes: { is_global: bool, is_src: bool }
  require:
    operands:
      check: >-
        runtimeInputs == 3 && channels(input) == channels(inputs[1]) && layout(inputs[2]) == [1, 1, 1, 7]
        && has(options.is_global) && has(options.is_src)
      says: The inputs are two matrices with as many channels and 7 parameters, and is_global and is_src are given.
      fix: Use BATCH_MATMUL.
  examples:
    - { input: "FLOAT32[1,2,4,8]", expect: unsupported, rule: operands }

- ops: [composite:odml.sdpa_transposed]
  source: composites
  require:
    operands:
      check: runtimeInputs in [3, 4, 5]
      says: There are 3 to 5 computed inputs.
      fix: Export the attention without marking it as a composite.
  examples:
    - { input: "FLOAT32[1,2,4,8]", expect: unsupported, rule: operands }

# Releases after 2.2.0 take these too, but the source that decides when is not published.
- ops:
    [
      composite:odml.swiglu,
      composite:odml.blocked_ffw,
      composite:odml.fused_sdpa_cache_update,
      composite:odml.sparse_sdpa_transposed,
      composite:odml.qsa_indexer_update,
    ]
  when: since23
  source: composites
  require:
    unpublished:
      check: undecided
      says: The operands suit the accelerator's kernel for this composite.
      fix: Export the model without marking composites, so that their ops stand in the graph.
  examples:
    - { inputs: ["FLOAT32[1,2,8]", "FLOAT32[1,2,8]"], expect: unknown, rule: unpublished }
