# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CONV_2D, DEPTHWISE_CONV_2D, AVERAGE_POOL_2D, MAX_POOL_2D, MUL, SUB, DIV]
  when: checked
  grants: false
  source: signature
  require:
    activation:
      check: options.fused_activation_function != SIGN_BIT
      says: The fused activation is not SIGN_BIT.
      advice: malformed

- ops: [ADD, CONCATENATION, FULLY_CONNECTED]
  when: delegate
  grants: false
  source: reader
  require:
    activation:
      effect: aborts-setup
      check: options.fused_activation_function != SIGN_BIT
      says: The fused activation is not SIGN_BIT.
      advice: malformed

- ops: [TRANSPOSE_CONV]
  when: delegate
  grants: false
  source: builder
  require:
    activation:
      effect: wrong-results
      check: options.fused_activation_function == NONE
      says: There is no fused activation, which the delegate would ignore.
      advice: fused-activation
