# yaml-language-server: $schema=../../../schema/ops.schema.json
# MediaPipe's ops, whose options are the runtime's own C structures. The Analyzer does not read custom options, so it
# refuses the three that have them.
- ops: [custom:Convolution2DTransposeBias]
  when: delegate
  source: [signature, builder]
  customOptions: { encoding: struct, fields: { padding: int, stride_w: int, stride_h: int } }
  require:
    strides:
      check: size(inputs) > 1 && size(node.customOptions) > 0 && options.stride_h > 0 && options.stride_w > 0
      says: There is a filter, and the strides are positive.
      advice: custom-op
    constant-weights:
      effect: aborts-setup
      check: inputs[1].rank == 4 && slice(inputs, 1, size(inputs)).all(t, !t.present || readable(t))
      says: The filter is 4-D, and it and the bias are float or quantized constants.
      advice: custom-op

- ops: [custom:MaxPoolingWithArgmax2D, custom:MaxUnpooling2D]
  when: delegate
  source: signature
  customOptions:
    encoding: struct
    fields: { padding: int, stride_w: int, stride_h: int, filter_width: int, filter_height: int }
  require:
    window:
      check: >-
        size(node.customOptions) > 0
        && min([options.filter_height, options.filter_width, options.stride_h, options.stride_w]) > 0
      says: The window's size and the strides are positive.
      advice: custom-op

- ops: [custom:MaxPoolingWithArgmax2D]
  when: delegate
  source: [signature, builder]
  maxVersion: 2
  require:
    operands:
      check: runtimeInputs == 1 && size(outputs) == 2
      says: There is one input that is not a constant, and there are two outputs.
      advice: custom-op
    activation:
      check: structInt(node.customOptions, 20) != int(SIGN_BIT)
      says: The fused activation is not SIGN_BIT.
      advice: malformed

- ops: [custom:MaxUnpooling2D]
  when: delegate
  source: signature
  require:
    operands:
      check: runtimeInputs == 2 && size(outputs) == 1
      says: There are two inputs that are not constants, and there is one output.
      advice: custom-op

- ops: [custom:Resampler]
  when: checked
  source: signature
  require:
    operands:
      check: runtimeInputs == 2 && size(outputs) == 1
      says: There are two inputs that are not constants, and there is one output.
      advice: custom-op
  examples:
    - { inputs: ["FLOAT32[1,8,8,3]", "FLOAT32[1,8,8,2]"], expect: supported }
    - { inputs: ["FLOAT32[1,8,8,3]", "FLOAT32[1,8,8,1]"], expect: unsupported, rule: warp }

- ops: [custom:Resampler]
  when: delegate
  source: signature
  require:
    warp:
      needs: [operands]
      check: input.rank == 4 && inputs[1].rank == 4 && input.dim(0) == inputs[1].dim(0) && inputs[1].dim(3) >= 2
      says: The source and the warp are 4-D with the same batch, and the warp has at least 2 channels.
      advice: custom-op
