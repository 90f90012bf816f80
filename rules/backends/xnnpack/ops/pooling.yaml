# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [AVERAGE_POOL_2D]
  source: [tensorflow, litert]
  types:
    - { input: FLOAT32, output: FLOAT32, when: tensorflow }
    - { input: [FLOAT32, FLOAT16], output: [FLOAT32, FLOAT16], when: litert }

- ops: [MAX_POOL_2D]
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8, UINT8], output: [FLOAT32, INT8, UINT8] }
    - { input: [FLOAT32, INT8, UINT8], output: FLOAT16, when: litert }
  require:
    no-requantization:
      effect: aborts-setup
      source: library
      when: options.filter_width * options.filter_height > 1
      check: "!quant8(input) || sameQuantization(input, output)"
      says: The input and the output have the same scale and zero point.
      advice: one-quantization

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: [tensorflow, litert]
  require:
    stride:
      check: >-
        options.stride_w > 0 && options.stride_w <= options.filter_width
        && options.stride_h > 0 && options.stride_h <= options.filter_height
      says: Each stride is positive and no larger than the window.
      advice: none
  examples:
    - input: "FLOAT32[1,8,8,3]"
      output: "FLOAT32[1,4,4,3]"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      expect: supported
    - input: "FLOAT32[1,8,8,3]"
      output: "FLOAT32[1,4,4,3]"
      options: { stride_w: 2, stride_h: 2, filter_width: 1, filter_height: 1 }
      expect: unsupported
      rule: stride

- ops: [REDUCE_MAX, REDUCE_MIN]
  when: litert
  source: litert

- ops: [MEAN, SUM]
  source: [tensorflow, litert]

- ops: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN]
  grants: false
  source: [tensorflow, litert]
  types:
    - { input: [FLOAT32, INT8, UINT8], axis: INT32, output: [FLOAT32, INT8, UINT8], when: tensorflow }
    - { input: [FLOAT32, FLOAT16, INT8, UINT8], axis: INT32, output: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }
  require:
    constant-axes:
      check: axis.stored && axis.rank <= 1
      says: The axes are a constant scalar or vector.
      advice: fixed-shapes
    axis-count:
      when: target.since("litert 2.1.6")
      needs: [constant-axes]
      check: axis.elements >= 1 && axis.elements <= 6 && (input.rank > 0 || axis.values != [0])
      says: There are 1 to 6 axes, and a scalar is not reduced along axis 0.
      advice: scalar
    distinct-axes:
      effect: aborts-setup
      source: operators
      when: '!target.since("litert 2.1.6")'
      needs: [constant-axes]
      check: input.rank == 0 || distinctAxes(axis.values, input.rank)
      says: No axis is named twice.
      fix: Name each axis once.
  examples:
    - { input: "FLOAT32[1,7,7,8]", axis: "const INT32[2] = [1, 2]", output: "FLOAT32[1,8]", expect: supported }
    - { input: "FLOAT32[1,7,7,8]", axis: "INT32[2]", output: "FLOAT32[1,8]", expect: unsupported, rule: constant-axes }
