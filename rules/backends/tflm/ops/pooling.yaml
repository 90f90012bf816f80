# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: [pooling, pooling_common]
  register: { AVERAGE_POOL_2D: AddAveragePool2D, MAX_POOL_2D: AddMaxPool2D }
  types:
    - { input: [FLOAT32, INT8, INT16] }
  require:
    same-quantization:
      when: input.type in signed
      check: double(abs(scaleOf(input) - scaleOf(output))) <= 0.000001 && zeroOf(input) == zeroOf(output)
      says: The input and the output have one scale and zero point.
      fix: Put a QUANTIZE after the pool.
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      options: { stride_w: 1, stride_h: 1, filter_width: 2, filter_height: 2 }
      expect: supported
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      output: "INT8[1,8,8,4] q(0.25, 0)"
      options: { stride_w: 1, stride_h: 1, filter_width: 2, filter_height: 2 }
      expect: unsupported
      rule: same-quantization

- ops: [L2_POOL_2D]
  source: l2_pool_2d
  register: { L2_POOL_2D: AddL2Pool2D }
  types:
    - { input: FLOAT32, output: FLOAT32 }

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D, L2_POOL_2D]
  source: reference_ops
  require:
    rank: { check: input.rank == 4 && output.rank == 4, says: The input and the output have 4 dimensions., advice: malformed }

- ops: [RESIZE_BILINEAR]
  source: resize_bilinear
  register: { RESIZE_BILINEAR: AddResizeBilinear }
  types:
    - { size: INT32, output: [FLOAT32, INT8] }
  require:
    corners:
      check: "!(options.align_corners && options.half_pixel_centers)"
      says: align_corners and half_pixel_centers are not both set.
      advice: malformed

- ops: [RESIZE_NEAREST_NEIGHBOR]
  source: resize_nearest_neighbor
  register: { RESIZE_NEAREST_NEIGHBOR: AddResizeNearestNeighbor }
  types:
    - { size: INT32, output: [FLOAT32, INT8, INT16] }

- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: [resize_bilinear, resize_nearest_neighbor]
  require:
    rank: { check: input.rank == 4 && output.rank == 4, says: The input and the output have 4 dimensions., advice: malformed }
    constant-size:
      check: loaded(size) && size.shape == [2]
      says: The size is a constant of two values.
      advice: fixed-shapes
  examples:
    - { input: "FLOAT32[1,4,4,2]", size: "const INT32[2] = [8, 8]", output: "FLOAT32[1,8,8,2]", expect: supported }
    - input: "FLOAT32[1,4,4,2]"
      size: "INT32[2]"
      output: "FLOAT32[1,8,8,2]"
      expect: unsupported
      rule: constant-size

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  source: reference_ops
  require:
    output-shape:
      needs: [rank]
      check: output.dim(0) == input.dim(0) && output.dim(3) == input.dim(3)
      effect: wrong-results
      says: The output has the input's batch size and depth. Only an assertion checks this.
      advice: malformed
