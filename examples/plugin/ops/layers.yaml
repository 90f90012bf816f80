# yaml-language-server: $schema=../../../rules/schema/ops.schema.json
- ops: [CONV_2D]
  types:
    - { input: FLOAT32, filter: FLOAT32, bias: FLOAT32, output: FLOAT32 }
    - { input: INT8, filter: INT8, bias: INT32, output: INT8 }
  require:
    constant-filter:
      check: filter.stored && !filter.sparse
      says: The filter is a dense constant.
      fix: Freeze the layer's weights before converting.
    no-dilation:
      check: options.dilation_w_factor == 1 && options.dilation_h_factor == 1
      says: The convolution is not dilated.
  map:
    use: convolve
    with:
      x: input
      margins: >-
        pads(options.padding, input.dim(1), filter.dim(1), options.stride_h)
        + pads(options.padding, input.dim(2), filter.dim(2), options.stride_w)
  fusions:
    padded:
      says: A PAD of height and width goes into the convolution that reads it.
      nodes:
        pad: { ops: [PAD], writes: input }
      let: { amounts: "pad.inputs[1].values" }
      when: options.padding == VALID && slice(amounts, 0, 2) + slice(amounts, 6, 8) == [0, 0, 0, 0]
      map: { use: convolve, with: { x: "pad.inputs[0]", margins: "slice(amounts, 2, 6)" } }
  examples:
    - { input: "INT8[1,8,8,3]", filter: "const INT8[4,3,3,3]", options: { stride_w: 1, stride_h: 1 }, expect: supported }
    - { input: "INT8[1,8,8,3]", filter: "INT8[4,3,3,3]", expect: unsupported, rule: constant-filter }

# It has no map, so it is taken only in the fusion.
- ops: [PAD]
  types:
    - { input: [FLOAT32, INT8] }
  require:
    same-scale:
      check: input.scale == output.scale && input.zeroPoint == output.zeroPoint
      says: The output has the scale and zero point of the input.
  examples:
    - { inputs: ["INT8[4]", "const INT32[1,2]"], expect: unsupported, rule: mapping }

- ops: [FULLY_CONNECTED]
  types:
    - { input: FLOAT32, filter: [FLOAT32, INT8, INT4], bias: FLOAT32, output: FLOAT32 }
    - { input: INT8, filter: [INT8, INT4], bias: INT32, output: INT8 }
  require:
    plain:
      check: options.weights_format == DEFAULT && !filter.sparse
      says: The weights are neither shuffled nor sparse.
  map:
    - { when: options.fused_activation_function == NONE, op: Dense, inputs: [input, filter, bias] }
    - emit:
        - { op: Dense, inputs: [input, filter, bias], outputs: [{ temp: linear, like: output }] }
        - { use: activate, with: { x: linear } }

# Any other composite is replaced by its body, whose ops are then judged one by one.
- ops: [composite:odml.rms_norm]
  when: target.sdk >= "2.0"
  attributes: { epsilon: float }
  types:
    - { inputs: FLOAT32, outputs: FLOAT32 }
  map: { op: RmsNorm, inputs: [input, "inputs[1]"], parameters: { epsilon: options.epsilon } }
  examples:
    - { inputs: ["FLOAT32[1,8]", "const FLOAT32[8]"], options: { epsilon: 0.001 }, expect: supported }
