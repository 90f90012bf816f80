# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD, SUB, MUL, DIV, SQUARED_DIFFERENCE]
  source: delegate
  maxVersion: { ADD: 2, SUB: 3, MUL: "target.accelerator ? 3 : 2", DIV: 1, SQUARED_DIFFERENCE: 2 }
  require:
    rank:
      check: max(lhs.rank, rhs.rank) <= 4
      says: Neither input's rank is above 4.
      advice: rank
  examples:
    - { lhs: "FLOAT32[2,3]", rhs: "FLOAT32[3]", expect: supported }
    - { lhs: "FLOAT32[1,1,2,2,3]", rhs: "FLOAT32[3]", expect: unsupported, rule: rank }

- ops: [ADD, SUB, MUL]
  source: delegate
  types:
    - { lhs: FLOAT32 }
    - { lhs: [UINT8, INT8], when: node.op != SUB || target.sdk >= 29 }
    - { lhs: INT32, when: target.sdk >= 30 }
  require:
    int32-activation:
      when: lhs.type == INT32
      check: options.fused_activation_function == NONE
      says: An int32 node has no fused activation.
      advice: fused-activation
  examples:
    - { lhs: "INT32[4]", rhs: "INT32[4]", target: { sdk: 29 }, expect: unsupported, rule: types }

- ops: [DIV]
  source: delegate
  types:
    - { lhs: FLOAT32 }

- ops: [ADD, SUB, MUL, DIV]
  map: { op: same, inputs: [{ each: inputs, as: broadcast }, INT32: options.fused_activation_function] }

- ops: [SQUARED_DIFFERENCE]
  source: delegate
  types:
    - { lhs: FLOAT32 }
    - { lhs: UINT8, when: target.sdk >= 29 }
    - { lhs: [INT8, INT32], when: target.sdk >= 30 }
  map:
    # A quantized difference spans plus and minus the root of the largest output.
    let:
      largest: "lhs.type in quant8 ? ((lhs.type == UINT8 ? 255 : 127) - output.zeroPoint) * output.scale : 0.0"
    emit:
      - op: SUB
        inputs: [{ each: inputs, as: broadcast }, INT32: 0]
        outputs:
          - temp: difference
            like: lhs
            shape: output.shape
            scale: 2.0 * pow(largest, 0.5) / 254.0
            zeroPoint: "lhs.type == UINT8 ? 128 : 0"
      - { op: MUL, inputs: [difference, difference, INT32: 0] }

- ops: [MAXIMUM, MINIMUM]
  source: delegate
  maxVersion: 3
  types:
    - { lhs: [FLOAT32, INT32, UINT8, INT8] }
  require:
    constant-scalar:
      check: "[lhs, rhs].all(t, t.rank > 0 || t.constant)"
      says: A scalar input is a constant.
      advice: scalar
    early-int8-scalar:
      effect: wrong-results
      when: target.sdk < 30 && lhs.type == INT8
      check: lhs.rank > 0 && rhs.rank > 0
      says: Before API level 30, no int8 input is a scalar. The delegate shifts its value but not its zero point.
      advice: scalar
  map:
    op: same
    inputs:
      - for: t
        in: inputs
        cases:
          - { when: t.rank > 0, tensor: t }
          - { when: t.type == FLOAT32, TENSOR_FLOAT32: t.floats }
          - { when: t.type == INT8 && shiftsInt8, constant: "[t.values[0] + 128]", like: t, zeroPoint: t.zeroPoint }
          - { constant: t.values, like: t }

- ops: [ABS, EXP, LOG, SIN, SQRT, COS, POW]
  source: delegate
  maxVersion: 1
  types:
    - { input: FLOAT32 }

- ops: [ABS, EXP, LOG, SIN, SQRT]
  map: same

- ops: [POW]
  map: { op: same, inputs: [{ each: inputs, as: broadcast }] }

# The sine of a right angle less the input.
- ops: [COS]
  map:
    emit:
      - op: SUB
        inputs:
          - { TENSOR_FLOAT32: "range(input.elements).map(i, 1.5707963267948966)", shape: input.shape }
          - input
          - INT32: 0
        outputs: [{ temp: angle, like: output }]
      - { op: SIN, inputs: [angle] }

- ops: [RSQRT]
  source: delegate
  maxVersion: 2
  types:
    - { input: FLOAT32 }
    - { input: [UINT8, INT8], when: target.sdk >= level7 }
  map: same

- ops: [NEG]
  source: delegate
  maxVersion: 2
  types:
    - { input: [INT32, FLOAT32] }
  map: same

- ops: [FLOOR]
  source: delegate
  maxVersion: 1
  map: same

- ops: [BATCH_MATMUL]
  source: delegate
  maxVersion: 2
  types:
    - { lhs: FLOAT32, rhs: FLOAT32 }
    - { lhs: INT32, rhs: INT32 }
    - { lhs: INT8, rhs: INT8 }
  require:
    rank:
      check: lhs.rank >= 2 && lhs.rank <= 4
      says: The inputs have 2 to 4 dimensions.
      advice: rank
    no-broadcast:
      check: lhs.rank == rhs.rank && range(lhs.rank - 2).all(d, lhs.dim(d) == rhs.dim(d))
      says: Both inputs have the same batch dimensions.
      fix: Tile the smaller input to the other's batch.
  map: { op: same, inputs: [lhs, rhs, BOOL: options.adj_x, BOOL: options.adj_y] }
  examples:
    - { lhs: "FLOAT32[2,3,3]", rhs: "FLOAT32[2,3,3]", target: { sdk: 1000006 }, expect: supported }
    - { lhs: "FLOAT32[2,3,3]", rhs: "FLOAT32[3,3]", target: { sdk: 1000006 }, expect: unsupported, rule: no-broadcast }
