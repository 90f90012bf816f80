# yaml-language-server: $schema=../../../schema/ops.schema.json
# What older releases refuse or fail on, beyond the rules of the other files. Those of TensorFlow 2.14 and 2.17 come
# from running them.

# ---- Before LiteRT 2.4
- ops: [SUM]
  when: '!target.since("litert 2.4.1")'
  source: operators
  require:
    quantized-sum:
      effect: wrong-results
      check: "!quant8(input) || input.elements == output.elements"
      says: No quantized values are added up, which this release does wrongly.
      fix: Keep this op in float, or use LiteRT 2.4 or later.
  examples:
    - inputs: ["INT8[2,4] q(0.5, 0)", "const INT32[1] = [0]"]
      output: "INT8[4] q(0.5, 0)"
      target: { litert: "1.4.0" }
      expect: supported
      rule: quantized-sum

# ---- Before LiteRT 2.2
- ops: [AVERAGE_POOL_2D, PAD, RESIZE_BILINEAR]
  when: litert && !target.since("litert 2.2.0")
  source: litert21
  require: &no-float16
    no-float16:
      check: input.type != FLOAT16 && output.type != FLOAT16
      says: The input and the output are not float16, which this release does not take here.
      fix: Compute in float32, or use a newer LiteRT.
  examples:
    - op: PAD
      inputs: ["FLOAT16[2,2]", "const INT32[2,2]"]
      target: { litert: "2.1.6" }
      expect: unsupported
      rule: no-float16

# The library subtracts the input's size from what the windows cover, in unsigned numbers, and pads by half the result.
- ops: [CONV_2D, DEPTHWISE_CONV_2D]
  when: '!target.since("litert 2.2.0")'
  source: operators
  let:
    strides: "[options.stride_h, options.stride_w]"
    spans: "[(filter.dim(1) - 1) * options.dilation_h_factor + 1, (filter.dim(2) - 1) * options.dilation_w_factor + 1]"
  require:
    covered-input:
      effect: wrong-results
      when: options.padding == SAME && max(spans) > 1
      needs: [shape]
      check: "[0, 1].all(i, (input.dim(i + 1) - 1) % strides[i] < spans[i])"
      says: With SAME padding, the last window reaches the end of the input.
      fix: Use VALID padding, which gives the same result along such an axis, or LiteRT 2.2 or later.
  examples:
    - inputs: ["FLOAT32[1,18,18,1]", "const FLOAT32[1,3,3,1]", "const FLOAT32[1]"]
      output: "FLOAT32[1,2,2,1]"
      options: { stride_h: 10, stride_w: 10 }
      target: { litert: "2.1.6" }
      expect: supported
      rule: covered-input

# ---- Before LiteRT 2.1
- ops: all
  except:
    [AVERAGE_POOL_2D, PAD, RESIZE_BILINEAR, TRANSPOSE_CONV, VAR_HANDLE, ASSIGN_VARIABLE, DENSIFY, ABS, CEIL, FLOOR, NEG,
     RELU, RELU6, ROUND]
  when: litert && !target.since("litert 2.1.6")
  source: litert14
  require: *no-float16
- ops: [ASSIGN_VARIABLE]
  when: litert && !target.since("litert 2.1.6")
  source: litert14
  require:
    no-float16:
      check: value.type != FLOAT16
      says: The value is not float16, which this release does not take here.
      fix: Keep the variable in float32, or use a newer LiteRT.

- ops: [BATCH_MATMUL]
  when: litert && !target.since("litert 2.1.6")
  source: litert14
  require:
    float-product:
      check: lhs.type == FLOAT32 && output.type == FLOAT32
      says: The left-hand side and the output are float32.
      fix: Keep this op in float, or use LiteRT 2.1 or later.
  examples:
    - lhs: "INT8[2,4,4] q(0.5, 0)"
      rhs: "INT8[2,4,4] q(0.5, 0)"
      target: { litert: "1.4.0" }
      expect: unsupported
      rule: float-product

# ---- Before TensorFlow 2.19
- ops: [MEAN, SUM]
  when: '!target.since("tensorflow 2.19.1")'
  source: tensorflow
  require:
    pooling-form:
      needs: [constant-axes]
      check: input.rank == 4 && sorted(axis.values) in [[2], [1, 2]]
      says: The input has 4 dimensions, and the axes are 1 and 2 or just 2, so that it is a global pooling.
      fix: Reshape the input to [batch, 1, reduced, rest], or use TensorFlow 2.19 or LiteRT.
    float-sum:
      when: node.op == SUM
      check: input.type == FLOAT32
      says: The input of a SUM is float32.
      fix: Keep this op in float, or use TensorFlow 2.19 or LiteRT.
  examples:
    - inputs: ["FLOAT32[2,4]", "const INT32[1] = [1]"]
      output: "FLOAT32[2]"
      target: { tensorflow: "2.17.0" }
      expect: unsupported
      rule: pooling-form
    - op: SUM
      inputs: ["INT8[1,2,2,4] q(0.5, 0)", "const INT32[2] = [1, 2]"]
      output: "INT8[1,4] q(0.5, 0)"
      target: { tensorflow: "2.17.0" }
      expect: unsupported
      rule: float-sum

- ops: [BATCH_MATMUL]
  when: target.since("tensorflow 2.17.0") && !target.since("tensorflow 2.19.1")
  source: tensorflow
  require:
    plain-lhs:
      check: "!options.adj_x"
      says: The left-hand side is not transposed.
      fix: Transpose it with a TRANSPOSE op.
  examples:
    - inputs: ["FLOAT32[2,2]", "FLOAT32[2,2]"]
      options: { adj_x: true }
      target: { tensorflow: "2.17.0" }
      expect: unsupported
      rule: plain-lhs

- ops: [STRIDED_SLICE]
  when: target.version == "2.17.0"
  source: tensorflow
  require:
    release: { check: "false", says: "The release is not TensorFlow 2.17, which leaves this op.", fix: Use SLICE. }
  examples:
    - inputs: ["FLOAT32[4]", "const INT32[1] = [0]", "const INT32[1] = [4]", "const INT32[1] = [1]"]
      target: { tensorflow: "2.17.0" }
      expect: unsupported
      rule: release

- ops: [TRANSPOSE_CONV]
  when: '!target.since("tensorflow 2.19.1")'
  source: tensorflow
  require:
    per-tensor-filter:
      when: quant8(input) || !target.since("tensorflow 2.17.0")
      check: '[filter, bias].all(t, !t.present || t.quantization != PER_CHANNEL)'
      says: A quantized filter and its bias have one scale each.
      fix: Quantize this layer per tensor, or use TensorFlow 2.19 or LiteRT.
  examples:
    - inputs: ["const INT32[4] = [1, 2, 2, 2]", "const INT8[2,1,1,2] q([0.5, 0.5], [0, 0], 0)", "INT8[1,2,2,2] q(0.5, 0)"]
      output: "INT8[1,2,2,2] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1 }
      target: { tensorflow: "2.17.0" }
      expect: unsupported
      rule: per-tensor-filter

# ---- Before TensorFlow 2.17
- ops: [CONCATENATION]
  when: '!target.since("tensorflow 2.17.0")'
  source: tensorflow
  require:
    four-inputs:
      check: size(inputs) <= 4
      says: There are at most 4 inputs.
      fix: Concatenate in groups of at most four.
  examples:
    - inputs: ["FLOAT32[1]", "FLOAT32[1]", "FLOAT32[1]", "FLOAT32[1]", "FLOAT32[1]"]
      output: "FLOAT32[5]"
      target: { tensorflow: "2.14.0" }
      expect: unsupported
      rule: four-inputs

- ops: [CONV_2D, FULLY_CONNECTED]
  when: '!target.since("tensorflow 2.17.0")'
  source: tensorflow
  require:
    float-filter:
      when: input.type == FLOAT32
      check: filter.type == FLOAT32
      says: A float input has float weights, since this release has no dynamic-range operators.
      fix: Quantize the whole layer to int8, or use TensorFlow 2.17 or later.
  examples:
    - op: FULLY_CONNECTED
      inputs: ["FLOAT32[1,4]", "const INT8[4,4] q(0.5, 0)"]
      target: { tensorflow: "2.14.0" }
      expect: unsupported
      rule: float-filter

- ops: [FULLY_CONNECTED]
  when: '!target.since("tensorflow 2.17.0")'
  source: tensorflow
  require:
    per-tensor-filter:
      check: '[filter, bias].all(t, !t.present || t.quantization != PER_CHANNEL)'
      says: A quantized filter and its bias have one scale each.
      fix: Quantize this layer per tensor, or use TensorFlow 2.17 or later.
    flat-bias:
      check: "!bias.present || bias.rank == 1"
      says: The bias is a vector.
      fix: Reshape the bias, or use TensorFlow 2.17 or later.
  examples:
    - inputs: ["INT8[1,2] q(0.5, 0)", "const INT8[2,2] q([0.5, 0.5], [0, 0], 0)"]
      target: { tensorflow: "2.14.0" }
      expect: unsupported
      rule: per-tensor-filter
    - inputs: ["FLOAT32[1,2]", "const FLOAT32[2,2]", "const FLOAT32[1,2]"]
      target: { tensorflow: "2.14.0" }
      expect: unsupported
      rule: flat-bias

- ops: [TRANSPOSE]
  when: '!target.since("tensorflow 2.17.0")'
  source: library
  require:
    library-type:
      effect: aborts-setup
      check: input.type in [FLOAT32, INT8, UINT8]
      says: The input is float32 or 8-bit. This release claims the node whatever its type.
      fix: Use TensorFlow 2.17 or later.
  examples:
    - inputs: ["INT32[2,2]", "const INT32[2] = [1, 0]"]
      target: { tensorflow: "2.14.0" }
      expect: supported
      rule: library-type

# ---- Ops that a release does not have at all
- ops: [BATCH_MATMUL, RSQRT]
  when: '!target.since("tensorflow 2.17.0")'
  source: tensorflow
  require:
    release: { check: "false", says: The release is TensorFlow 2.17 or later., fix: Use a newer runtime. }
  examples:
    - { op: RSQRT, input: "FLOAT32[4]", target: { tensorflow: "2.14.0" }, expect: unsupported, rule: release }
- ops: [GELU, "custom:odml.scaled_dot_product_attention"]
  when: '!target.since("tensorflow 2.19.1")'
  source: tensorflow
  require:
    release: { check: "false", says: The release is TensorFlow 2.19 or later., fix: Use a newer runtime. }
- ops: ["custom:Convolution2DTransposeBias", "custom:MaxPoolingWithArgmax2D", "custom:MaxUnpooling2D"]
  when: '!target.since("tensorflow 2.17.0")'
  source: tensorflow
  require:
    release: { check: "false", says: The release is TensorFlow 2.17 or later., fix: Use a newer runtime. }
- ops: [LOG]
  when: litert && !target.since("litert 2.1.6")
  source: litert14
  require:
    release: { check: "false", says: The release is LiteRT 2.1 or later., fix: Use a newer runtime. }
