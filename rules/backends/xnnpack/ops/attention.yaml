# yaml-language-server: $schema=../../../schema/ops.schema.json
# Attention comes as a composite or as a custom op, with the query, key, value and an optional mask as its inputs.
- ops: [STABLEHLO_COMPOSITE]
  source: [tensorflow, litert]
  require:
    name:
      check: options.name == "odml.scaled_dot_product_attention"
      says: >-
        The composite is odml.scaled_dot_product_attention. The ops inside any other are judged in their own subgraph.
      advice: composite

- ops: [STABLEHLO_COMPOSITE, "custom:odml.scaled_dot_product_attention"]
  source: [tensorflow, litert]
  types:
    - { inputs: FLOAT32, output: FLOAT32 }
  let:
    query: inputs[0]
    key: inputs[1]
    value: inputs[2]
  require:
    sizes:
      check: >-
        size(inputs) >= 3 && key.dim(-1) == query.dim(-1) && value.dim(-1) == query.dim(-1)
        && (size(inputs) == 3 || key.dim(1) == inputs[3].dim(-1) && value.dim(1) == inputs[3].dim(-1))
      says: The query, key and value have one head size, and a mask is as long as the key and the value.
      advice: composite
    heads:
      effect: aborts-setup
      check: query.rank == 4 && key.rank == 4 && value.rank == 4 && query.dim(2) % key.dim(2) == 0
      says: The query, key and value have 4 dimensions, and the query's heads are a multiple of the key's.
      advice: composite

- ops: ["custom:odml.scaled_dot_product_attention"]
  examples:
    - inputs: ["FLOAT32[1,4,2,8]", "FLOAT32[1,6,2,8]", "FLOAT32[1,6,2,8]", "FLOAT32[1,1,4,6]"]
      options: { scale: 0.5 }
      expect: supported
    - inputs: ["FLOAT32[1,4,2,8]", "FLOAT32[1,6,2,8]", "FLOAT32[1,6,2,4]"]
      options: { scale: 0.5 }
      expect: unsupported
      rule: sizes
    - inputs: ["FLOAT32[1,4,3,8]", "FLOAT32[1,6,2,8]", "FLOAT32[1,6,2,8]"]
      options: { scale: 0.5 }
      expect: supported
      rule: heads

# A mixture of experts: tokens, routing weights and indices, then three weights (each followed by its scales if it is
# quantized), then a scale for each expert.
- ops: ["custom:moe"]
  when: target.since("litert 2.2.0")
  source: experts
  customOptions:
    encoding: flexbuffer
    fields:
      num_experts: int
      num_active_experts: int
      model_dim: int
      hidden_dim: int
      weight_type: string
      activation: string
  let:
    quantized: options.weight_type != "fp32"
    weights: "(quantized ? [3, 5, 7] : [3, 4, 5]).map(i, inputs[i])"
    count: options.num_experts * options.model_dim * options.hidden_dim
  require:
    attributes:
      check: >-
        has(options.weight_type) && options.weight_type in ["fp32", "int8", "int4"]
        && (!has(options.activation) || options.activation in ["gelu", "gelu_tanh"])
        && has(options.num_experts) && has(options.num_active_experts) && has(options.model_dim)
        && has(options.hidden_dim)
        && min([options.num_active_experts, options.model_dim, options.hidden_dim]) > 0
        && options.num_active_experts <= options.num_experts
      says: The options give positive sizes, a weight type of fp32, int8 or int4, and no activation but a GELU.
      advice: custom-op
    operands:
      needs: [attributes]
      check: >-
        size(inputs) == (quantized ? 10 : 7) && size(outputs) == 1
        && slice(inputs, 0, 3).map(t, t.type) == [FLOAT32, FLOAT32, INT32] && output.type == FLOAT32
        && weights.all(t, t.stored && expertWeights(t, options.weight_type, count))
        && expertScales(inputs[size(inputs) - 1], options.num_experts, false)
        && (!quantized || [4, 6, 8].all(i, expertScales(
          inputs[i], options.num_experts * (i == 8 ? options.model_dim : options.hidden_dim),
          options.weight_type == "int4")))
      says: >-
        The activations are float32, and the weights and scales are constants of the type and sizes that the options
        give.
      advice: custom-op
  examples:
    - inputs:
        - "FLOAT32[1,2,4]"
        - "FLOAT32[1,2,1]"
        - "INT32[1,2,1]"
        - "const FLOAT32[8,2,1,4]"
        - "const FLOAT32[8,2,1,4]"
        - "const FLOAT32[4,2,1,8]"
        - "const FLOAT32[2]"
      options: { num_experts: 2, num_active_experts: 1, model_dim: 4, hidden_dim: 8, weight_type: fp32 }
      expect: supported
