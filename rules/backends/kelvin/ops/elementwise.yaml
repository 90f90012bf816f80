# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ADD]
  source: opt
  kernels:
    integer:
      when: output.type in [INT8, INT16, INT32] && !broadcasts(lhs, rhs)
      use: optimized
      says: int8, int16 or int32 inputs of one shape.
      fix: Quantize the model, and store a constant operand at full size.
  examples:
    - { lhs: "INT32[8]", rhs: "INT32[8]", expect: optimized }
    - { lhs: "INT32[8]", rhs: "INT32[1]", expect: reference }
    - { lhs: "FLOAT32[8]", rhs: "FLOAT32[8]", expect: reference }

- ops: [MUL]
  source: opt
  kernels:
    quantized:
      when: lhs.type in signed && !broadcasts(lhs, rhs)
      use: optimized
      says: int8 or int16 inputs of one shape.
      fix: Quantize the model, and store a constant operand at full size.
  examples:
    - { lhs: "INT16[8] q(0.5, 0)", rhs: "INT16[8] q(0.5, 0)", expect: optimized }
    - { lhs: "INT32[8]", rhs: "INT32[8]", expect: reference }

- ops: [LEAKY_RELU, MAX_POOL_2D]
  source: opt
  kernels:
    quantized: { when: input.type in signed, use: optimized, says: An int8 or int16 input. }
  examples:
    - { input: "INT8[8] q(0.5, 0)", expect: optimized }
    - { input: "FLOAT32[8]", expect: reference }

- ops: [MAX_POOL_2D]
  source: [max_pool_s8, max_pool_s16]
  require:
    last-channels:
      needs: [rank]
      when: input.type in signed
      check: "input.dim(3) % (input.type == INT8 ? 32 : 16) <= 1"
      effect: wrong-results
      says: The channels fill whole vectors of 32 bytes, with at most one left over. The kernel misplaces any more.
      fix: Round the channels up to a multiple of 32.
  examples:
    - input: "INT8[1,8,8,32] q(0.5, 0)"
      output: "INT8[1,4,4,32] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      expect: optimized
    - input: "INT8[1,8,8,8] q(0.5, 0)"
      output: "INT8[1,4,4,8] q(0.5, 0)"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      expect: optimized
      rule: last-channels
    - input: "FLOAT32[1,8,8,32]"
      output: "FLOAT32[1,4,4,32]"
      options: { stride_w: 2, stride_h: 2, filter_width: 2, filter_height: 2 }
      expect: reference

- ops: [LOGISTIC, RESIZE_NEAREST_NEIGHBOR]
  source: opt
  kernels:
    int8: { when: input.type == INT8, use: optimized, says: An int8 input. }
  examples:
    - { input: "INT8[8] q(0.1, 0)", output: "INT8[8] q(0.00390625, -128)", expect: optimized }
    - { input: "INT16[8] q(0.1, 0)", output: "INT16[8] q(0.000030517578125, 0)", expect: reference }

- ops: [RESIZE_NEAREST_NEIGHBOR]
  source: resize_nearest_neighbor_s8
  let: { doubles: input.type == INT8 && output.dim(1) == 2 * input.dim(1) && output.dim(2) == 2 * input.dim(2) }
  require:
    doubling-depth:
      needs: [rank]
      when: doubles
      check: input.dim(3) % 32 == 0
      effect: wrong-results
      says: An image that is doubled has a multiple of 32 channels. That kernel always stores 32, over their neighbours.
      fix: Round the channels up to a multiple of 32.
    doubling-batch:
      needs: [rank]
      when: doubles
      check: input.dim(0) == 1
      effect: wrong-results
      says: An image that is doubled has a batch of 1. That kernel writes every image over the first.
      fix: Export the model with a batch of 1.
  examples:
    - input: "INT8[2,4,4,32] q(0.5, 0)"
      size: "const INT32[2] = [8, 8]"
      output: "INT8[2,8,8,32] q(0.5, 0)"
      expect: optimized
      rule: doubling-batch
    - input: "INT8[1,4,4,8] q(0.5, 0)"
      size: "const INT32[2] = [8, 8]"
      output: "INT8[1,8,8,8] q(0.5, 0)"
      expect: optimized
      rule: doubling-depth
    - { input: "FLOAT32[1,4,4,8]", size: "const INT32[2] = [8, 8]", output: "FLOAT32[1,8,8,8]", expect: reference }

# It is prepared as the reference kernel is, so the inherited rules decide what it takes.
- ops: [RESHAPE]
  source: memcpy
  kernels:
    copy: { use: optimized, says: A vector copy of any type. }
  examples:
    - { input: "FLOAT32[2,6]", output: "FLOAT32[12]", expect: optimized }
    - { input: "INT8[2,6] q(0.5, 0)", shape: "INT32[2]", output: "INT8[3,4] q(0.5, 0)", expect: optimized }
    - { inputs: ["FLOAT32[1]"], output: "FLOAT32[0]", expect: optimized }
    - { input: "FLOAT32[1]", shape: "INT32[1]", output: "FLOAT32[0]", expect: unsupported, rule: element-count }
    - { input: "FLOAT32[2,6]", output: "INT32[12]", expect: unsupported, rule: same-type }
    - { inputs: ["FLOAT32[4]", "INT32[1]", "INT32[1]"], expect: unsupported, rule: operands }
