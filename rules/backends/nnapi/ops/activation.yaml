# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RELU, RELU_N1_TO_1, RELU6, LOGISTIC]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  map: { op: { RELU_N1_TO_1: RELU1 } }
  examples:
    - { input: "UINT8[8] q(0.1, 0)", target: { sdk: 27 }, expect: supported }
    - { input: "INT16[8] q(0.1, 0)", expect: unsupported, rule: types }

- ops: [TANH]
  source: delegate
  maxVersion: 2
  types:
    - { input: FLOAT32 }
    - { input: [UINT8, INT8], when: target.sdk >= 29 }
  map: same

- ops: [PRELU, LEAKY_RELU]
  source: delegate
  maxVersion: 1
  types:
    - { input: [FLOAT32, UINT8, INT8] }

- ops: [PRELU]
  map: { op: same, inputs: [{ each: inputs, as: broadcast }] }

- ops: [LEAKY_RELU]
  source: delegate
  require:
    slope:
      effect: aborts-setup
      when: input.type in quant8
      check: options.alpha > 0.0
      says: A quantized node's alpha is positive, since the delegate passes it as a scale.
      advice: keep-float
  map:
    op: PRELU
    inputs:
      - { tensor: input, as: broadcast }
      - cases:
          - { when: input.type in quant8, constant: "[1]", like: input, scale: options.alpha, zeroPoint: 0 }
          - TENSOR_FLOAT32: "[options.alpha]"

- ops: [ELU, LOG_SOFTMAX]
  source: delegate
  maxVersion: 1
  types:
    - { input: FLOAT32 }

- ops: [ELU]
  map: { op: same, inputs: [input, FLOAT32: 1] }

- ops: [LOG_SOFTMAX]
  map: { op: same, inputs: [input, FLOAT32: 1, INT32: -1] }

- ops: [HARD_SWISH]
  source: delegate
  types:
    - { input: [FLOAT32, UINT8, INT8] }
  require:
    early-scale:
      effect: aborts-setup
      when: target.sdk < 30 && input.type in quant8
      check: input.scale > 0.0
      says: Before API level 30, an 8-bit input has a scale, from which the delegate derives those of its steps.
      advice: standard-quantization
  map:
    - { when: target.sdk >= 30, op: same }
    # Before API level 30 it is half * gate + half, where half is x / 2 and gate is x / 3 clamped to [-1, 1].
    - when: input.type == FLOAT32
      emit:
        - op: MUL
          inputs: [input, TENSOR_FLOAT32: "[1.0 / 3.0]", INT32: 2]
          outputs: [{ temp: gate, like: input }]
        - { op: MUL, inputs: [input, TENSOR_FLOAT32: "[0.5]", INT32: 0], outputs: [{ temp: half, like: input }] }
        - { op: MUL, inputs: [gate, half, INT32: 0], outputs: [{ temp: gated, like: input }] }
        - { op: ADD, inputs: [half, gated, INT32: 0] }
    - let:
        zero: "input.zeroPoint + (input.type == INT8 ? 128 : 0)"
        low: -zero * input.scale
        high: (255 - zero) * input.scale
        gateLow: max(low / 3.0, -1.0)
        gateHigh: min(high / 3.0, 1.0)
        gatedHigh: max(gateHigh * (high / 2.0), gateLow * (low / 2.0))
      emit:
        - op: MUL
          inputs: [input, { TENSOR_QUANT8_ASYMM: "[64]", scale: 1.0 / 3.0 / 64.0 }, INT32: 2]
          outputs:
            - temp: gate
              like: input
              scale: (gateHigh - gateLow) / 255.0
              zeroPoint: zeroPointOf(gateLow, gateHigh)
        - op: MUL
          inputs: [input, { TENSOR_QUANT8_ASYMM: "[64]", scale: 0.5 / 64.0 }, INT32: 0]
          outputs: [{ temp: half, like: input, scale: input.scale / 2.0 }]
        - op: MUL
          inputs: [gate, half, INT32: 0]
          outputs: [{ temp: gated, like: input, scale: gatedHigh / 255.0, zeroPoint: 0 }]
        - { op: ADD, inputs: [half, gated, INT32: 0] }

- ops: [SOFTMAX]
  source: delegate
  maxVersion: 2
  types:
    - { input: [FLOAT32, UINT8, INT8], output: [FLOAT32, UINT8, INT8] }
  require:
    early-rank:
      when: target.sdk < 29
      check: input.rank in [2, 4]
      says: Before API level 29, the input has 2 or 4 dimensions.
      fix: Reshape to 2 dimensions first.
  map: { op: same, inputs: [input, FLOAT32: options.beta] }
  examples:
    - { input: "FLOAT32[1,4,10]", expect: supported }
    - { input: "FLOAT32[1,4,10]", target: { sdk: 28 }, expect: unsupported, rule: early-rank }

- ops: [L2_NORMALIZATION]
  source: delegate
  maxVersion: 2
  require:
    early-input:
      when: target.sdk < 29
      check: input.type == FLOAT32 && input.rank == 4
      says: Before API level 29, the input is float32 and has 4 dimensions.
      advice: four-dimensions
  map: same

- ops: [LOCAL_RESPONSE_NORMALIZATION]
  source: delegate
  maxVersion: 1
  map:
    op: same
    inputs: [input, INT32: options.radius, FLOAT32: options.bias, FLOAT32: options.alpha, FLOAT32: options.beta]
