# yaml-language-server: $schema=../../../schema/ops.schema.json
# What Vela 4 lacks on the U85. These come from running it.
- ops: [ELU, GELU, LOG, RELU_0_TO_1, UNIDIRECTIONAL_SEQUENCE_LSTM, VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE]
  when: vela4 && u85
  source: u85
  require:
    release: { check: "false", says: The release is Vela 5 or later., fix: Use a newer Vela. }
  examples:
    - { input: "INT8[4] q(0.5, 0)", target: &vela4 { vela: "4.2.0", npu: u85 }, expect: unsupported, rule: release }

- ops: [TRANSPOSE_CONV]
  when: vela4 && u85
  source: u85
  let:
    strides: "[options.stride_h, options.stride_w]"
  require:
    stride:
      check: strides == [1, 1] || strides == [2, 2] || strides == [1, 2] && input.dim(1) == 1 && filter.dim(1) == 1
      says: Both strides are 1 or both are 2, or the layer is one row high with a horizontal stride of 2.
      fix: Use a newer Vela.
  examples:
    - inputs: ["const INT32[4] = [1, 3, 3, 1]", "const INT8[1,3,3,1] q(0.5, 0)", "INT8[1,1,1,1] q(0.5, 0)"]
      output: "INT8[1,3,3,1] q(0.5, 0)"
      options: { stride_h: 3, stride_w: 3 }
      target: *vela4
      expect: unsupported
      rule: stride

- ops: [ADD, SUB, MUL, DIV]
  when: vela4 && u85
  source: lowering
  require:
    wide-activation:
      effect: aborts-setup
      check: output.type != INT32 || options.fused_activation_function == NONE
      says: An int32 node has no fused activation.
      fix: Clamp with MAXIMUM and MINIMUM, or use a newer Vela.
  examples:
    - inputs: ["INT32[4]", "INT32[4]"]
      options: { fused_activation_function: RELU }
      target: *vela4
      expect: supported
      rule: wide-activation
