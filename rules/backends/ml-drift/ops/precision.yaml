# yaml-language-server: $schema=../../../schema/ops.schema.json
# In float16 a constant above 65504 becomes infinite, and one below 3e-8 becomes 0. That is harmless in a mask that is
# added or selected, in the bound of a clamp, and in an epsilon. Large constants are weights, and are not searched.
- ops: [MUL, DIV, ADD, SUB]
  when: half
  grants: false
  source: tensors
  let:
    constant: "lhs.constant ? lhs : rhs"
    computed: "lhs.constant ? rhs : lhs"
    searched: runtimeInputs == 1 && constant.stored && constant.type == FLOAT32 && constant.elements <= 1024
    fromBool: madeBy(computed, [CAST]) && computed.producer.inputs[0].type == BOOL
  require:
    float16-range:
      effect: wrong-results
      when: searched && !(node.op == MUL && fromBool)
      let:
        tooLarge: >-
          constant.floats.filter(x, abs(x) > 65504.0 && abs(x) < 3.4028236e38
            && (node.op in [MUL, DIV] || (x > 0.0) == (node.op == ADD || lhs.constant)))
        tooSmall: "node.op in [MUL, DIV] && constant.elements == 1 ? constant.floats.filter(x, x != 0.0 && abs(x) < 3.0e-8) : []"
      check: size(tooLarge) == 0 && size(tooSmall) == 0
      says: Float16 can hold the constant. A larger one becomes infinite, and times 0 that is NaN.
      fix: Use a constant within 65504, such as -10000 for a mask, or set enforce_f32 (precision=float32).
    float16-mask:
      effect: driver-decides
      when: searched && node.op == MUL && fromBool
      check: constant.floats.all(x, abs(x) <= 65504.0)
      says: Float16 can hold the factor of a mask. Otherwise the driver decides whether infinity times 0 is NaN.
      fix: Use a factor within 65504, such as -10000, or set enforce_f32 (precision=float32).
  examples:
    - { lhs: "FLOAT32[1,8]", rhs: "const FLOAT32[] = [-1e9]", expect: supported, rule: float16-range }

- ops: [EMBEDDING_LOOKUP, FULLY_CONNECTED, CONV_2D, BATCH_MATMUL, GATHER]
  grants: false
  source: tensors
  require:
    buffer-size:
      effect: wrong-results
      let:
        mebibytes: inputs.filter(t, t.present && t.constant).map(t, (bitsOnGpu(t) * t.elements + 8388607) / 8388608)
      check: mebibytes.all(each, each <= target.maxBuffer)
      says: Each weight fits in one buffer of the GPU. A larger one gives all zeros, and the runtime reports success.
      fix: Quantize the weight, compute in float16, or split it. If your GPU binds more, raise maxBuffer.
  examples:
    - indices: "INT32[4]"
      table: "const FLOAT32[1024,768]"
      output: "FLOAT32[4,768]"
      target: { maxBuffer: 1 }
      expect: supported
      rule: buffer-size

# The GPU rounds each quantized tensor to its steps, counting from the lowest value that the tensor can hold.
- ops: all
  source: tensors
  require:
    quantized-range:
      effect: wrong-results
      when: quantized(output)
      let:
        lowest: 'output.scale * ((output.type == UINT8 ? 0 : -128) - output.zeroPoint)'
      check: "lowest >= (half ? -65520.0 : -3.3e38)"
      says: The GPU's floats can hold the lowest value of a quantized output. That of an attention mask is too low.
      fix: Mask with a small value such as -100 before quantizing, or keep the masked scores in float.
  examples:
    - { op: QUANTIZE, input: "FLOAT32[1,8]", output: "INT8[1,8] q(1e7, 127)", expect: supported, rule: quantized-range }

- ops: [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, SELECT, SELECT_V2, CONCATENATION]
  when: half
  grants: false
  source: tensors
  require:
    cast-output:
      effect: wrong-results
      check: inputs.all(t, !(t.type == FLOAT32 && madeBy(t, [CAST]) && !entersGpu(t) && leavesGpu(t)))
      says: >-
        No input comes from a CAST and is also an output of the GPU. Such a tensor stays float32, so WebGPU rejects the
        shader, and the runtime reports success.
      fix: Return the tensor before it is cast, or cast it twice.
