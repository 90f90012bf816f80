# yaml-language-server: $schema=../../../schema/ops.schema.json
# MediaPipe's custom ops. Their options are the runtime's C structs, in which padding 1 is SAME and 2 is VALID.
- ops: ["custom:Convolution2DTransposeBias"]
  source: [tensorflow, litert]
  customOptions: { encoding: struct, fields: { padding: int, stride_w: int, stride_h: int } }
  types:
    - { inputs: FLOAT32, output: FLOAT32 }
  let:
    kernel: inputs[1]
    same: options.padding == 1
  require:
    operands:
      check: >-
        size(inputs) == 3 && [input, kernel, output].all(t, ranked(t, 4, 4)) && ranked(inputs[2], 1, 1)
        && kernel.constant && inputs[2].constant
      says: The input, output and constant filter have 4 dimensions, and there is a constant bias vector.
      advice: custom-op
    sizes:
      needs: [operands]
      check: >-
        options.padding in [1, 2] && options.stride_w > 0 && options.stride_h > 0
        && upsamples(same, input.dim(1), output.dim(1), kernel.dim(1), options.stride_h)
        && upsamples(same, input.dim(2), output.dim(2), kernel.dim(2), options.stride_w)
      says: >-
        With SAME padding the kernel is at least as large as the stride, and the output is the input scaled by the
        stride; with VALID the kernel fits in the output.
      advice: custom-op
  examples:
    - inputs: ["FLOAT32[1,4,4,3]", "const FLOAT32[2,2,2,3]", "const FLOAT32[2]"]
      output: "FLOAT32[1,8,8,2]"
      options: { padding: 1, stride_w: 2, stride_h: 2 }
      expect: supported
    - inputs: ["FLOAT32[1,4,4,3]", "const FLOAT32[2,1,1,3]", "const FLOAT32[2]"]
      output: "FLOAT32[1,8,8,2]"
      options: { padding: 1, stride_w: 2, stride_h: 2 }
      expect: unsupported
      rule: sizes

- ops: ["custom:MaxPoolingWithArgmax2D", "custom:MaxUnpooling2D"]
  source: [tensorflow, litert]
  customOptions:
    encoding: struct
    fields: { padding: int, stride_w: int, stride_h: int, filter_width: int, filter_height: int, activation: int }
  types:
    - { input: FLOAT32, output: FLOAT32 }
  require:
    operands:
      check: >-
        size(operands) == 3 && size(inputs) == (node.customName == "MaxUnpooling2D" ? 2 : 1)
        && operands.all(t, ranked(t, 4, 4))
      says: The image, the pooled values and their indices each have 4 dimensions.
      advice: custom-op
    window:
      check: >-
        options.padding in [1, 2] && options.activation in [0, 1, 2, 3]
        && options.stride_w > 0 && options.stride_w == options.filter_width
        && options.stride_h > 0 && options.stride_h == options.filter_height
      says: The stride equals the window, the padding is SAME or VALID, and any fused activation is a RELU.
      advice: custom-op
  examples:
    - input: "FLOAT32[1,8,8,3]"
      outputs: ["FLOAT32[1,4,4,3]", "FLOAT32[1,4,4,3]"]
      options: &halving { padding: 2, stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2, activation: 0 }
      expect: supported
    - op: "custom:MaxUnpooling2D"
      inputs: ["FLOAT32[1,4,4,3]", "FLOAT32[1,4,4,3]"]
      output: "FLOAT32[1,8,8,3]"
      options: *halving
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      outputs: ["FLOAT32[1,7,7,3]", "FLOAT32[1,7,7,3]"]
      options: &overlapping { padding: 2, stride_w: 1, stride_h: 1, filter_width: 2, filter_height: 2, activation: 0 }
      expect: unsupported
      rule: window
    - op: "custom:MaxUnpooling2D"
      inputs: ["FLOAT32[1,7,7,3]", "FLOAT32[1,7,7,3]"]
      output: "FLOAT32[1,8,8,3]"
      options: *overlapping
      expect: unsupported
      rule: window
