# yaml-language-server: $schema=../../../schema/ops.schema.json
# MediaPipe's ops, whose options are the runtime's own C structures. The app must register their CPU kernels.
- ops: [custom:Convolution2DTransposeBias]
  source: [builder, signature]
  customOptions: { encoding: struct, fields: { padding: int, stride_w: int, stride_h: int } }
  require:
    filter:
      check: readableAsFloat(inputs[1]) && inputs[1].rank == 4 && options.stride_h > 0 && options.stride_w > 0
      says: The filter is a 4-D constant, and the strides are positive.
      fix: Use TRANSPOSE_CONV.
    runtime-input:
      when: since24
      check: "!input.constant"
      says: The input is not a constant.
      fix: Fold the op into a constant when exporting.
    computed-input:
      effect: aborts-setup
      when: "!since24"
      check: "!input.constant"
      says: The input is not a constant.
      fix: Fold the op into a constant when exporting.
  examples:
    - inputs: ["const FLOAT32[1,4,4,4]", "const FLOAT32[4,2,2,4]"]
      options: { stride_w: 1, stride_h: 1 }
      expect: unsupported
      rule: runtime-input
    - { inputs: ["FLOAT32[1,4,4,4]", "FLOAT32[4,2,2,4]"], options: { stride_w: 1, stride_h: 1 }, expect: unsupported, rule: filter }

- ops: [custom:MaxPoolingWithArgmax2D, custom:MaxUnpooling2D]
  source: [builder, signature]
  customOptions:
    encoding: struct
    fields: { padding: int, stride_w: int, stride_h: int, filter_width: int, filter_height: int }
  require:
    window:
      check: >-
        size(node.customOptions) >= 20 && runtimeInputs + size(outputs) == 3
        && size(outputs) == (node.customName == "MaxUnpooling2D" ? 1 : 2)
        && min([options.filter_height, options.filter_width, options.stride_h, options.stride_w]) > 0
      says: The values and their indices are computed tensors, and the window's size and the strides are positive.
      fix: Export the model again.
  examples:
    - { input: "FLOAT32[1,4,4,4]", expect: unsupported, rule: window }

- ops: [custom:Resampler]
  source: signature
  require:
    warp:
      check: >-
        runtimeInputs == 2 && input.rank == 4 && inputs[1].rank == 4 && input.dim(0) == inputs[1].dim(0)
        && inputs[1].dim(3) >= 2
      says: The source and the warp are computed 4-D tensors with the same batch, and the warp has at least 2 channels.
      fix: Feed the warp as an input of the model.
  examples:
    - { inputs: ["FLOAT32[1,8,8,3]", "FLOAT32[1,8,8,1]"], expect: unsupported, rule: warp }

- ops: [custom:custom_call.GroupNorm, custom:custom_call.LayerNorm, custom:custom_call.RmsNorm]
  source: builder
  require:
    weights:
      check: slice(inputs, 1, size(inputs)).all(t, !t.present || isChannelWeights(t, input))
      says: The scale and the bias are constants, with one value for each channel.
      fix: Export the norm as its ops.
  examples:
    - { inputs: ["FLOAT32[1,8]", "FLOAT32[8]"], expect: unsupported, rule: weights }

- ops: [custom:custom_call.PixelShuffle]
  source: builder

- ops: [custom:custom_call.LayerNorm, custom:custom_call.PixelShuffle]
  source: builder
  require:
    one-output:
      effect: aborts-setup
      check: size(outputs) == 1
      says: There is one output.
      fix: Export the model again.
  examples:
    - { input: "FLOAT32[1,8]", outputs: ["FLOAT32[1,8]", "FLOAT32[1,8]"], expect: supported, rule: one-output }
