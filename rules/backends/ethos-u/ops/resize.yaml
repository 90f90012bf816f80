# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
  when: regor
  source: [u55, u85]
  let:
    point: input.dim(1) == 1 && input.dim(2) == 1
    # Each axis is scaled by to / from.
    from: "[1, 2].map(i, input.dim(i) - int(options.align_corners && input.dim(i) > 1))"
    to: "[1, 2].map(i, output.dim(i) - int(options.align_corners && input.dim(i) > 1))"
    centred: node.op == RESIZE_BILINEAR && options.half_pixel_centers
  require:
    upscale:
      let:
        unchanged: input.dim(1) == output.dim(1) && input.dim(2) == output.dim(2)
        # An axis may stay out of it if it has one element, or with align_corners one output.
        scaled: "[0, 1].filter(i, centred || output.dim(i + 1) > 1 || !options.align_corners && from[i] > 1)"
      when: u55 && !point
      check: >-
        unchanged ? !centred
        : size(scaled) > 0 && (centred ? [2] : [2, 4, 8]).exists(factor,
        scaled.all(i, to[i] == factor * from[i] && !(options.align_corners && input.dim(i + 1) == 1)))
      says: >-
        On the U55 and U65, height and width both grow 2, 4 or 8 times, and only 2 times for a bilinear resize with
        half-pixel centres. With align_corners the factor is (output - 1) / (input - 1).
      fix: Chain resizes that each double the size.
    one-alignment:
      when: u85
      check: "!(options.align_corners && options.half_pixel_centers)"
      says: On the U85, align_corners and half_pixel_centers are not both set.
      advice: malformed
    factor:
      let:
        limit: >-
          options.half_pixel_centers || node.op == RESIZE_NEAREST_NEIGHBOR && !options.align_corners ? 1024 : 2048
      when: u85
      check: "[0, 1].all(i, to[i] > 0 && from[i] > 0 && to[i] / from[i] <= limit)"
      says: >-
        On the U85, each axis grows at most 2,048 times, or 1,024 with half-pixel centres, and does not shrink to a
        corner.
      advice: none
    power-of-two:
      needs: [factor]
      when: u85 && node.op == RESIZE_BILINEAR && !point
      check: "[0, 1].all(i, to[i] % from[i] == 0 && powerOfTwo(to[i] / from[i]))"
      says: On the U85, a bilinear resize multiplies the height and the width each by a power of two.
      fix: Resize by a power of two and crop, or use RESIZE_NEAREST_NEIGHBOR.
  examples:
    - input: "INT8[1,4,4,2] q(0.5, 0)"
      size: "const INT32[2] = [8, 8]"
      output: "INT8[1,8,8,2] q(0.5, 0)"
      expect: supported
    - input: "INT8[1,4,4,2] q(0.5, 0)"
      size: "const INT32[2] = [12, 12]"
      output: "INT8[1,12,12,2] q(0.5, 0)"
      expect: unsupported
      rule: upscale
    - input: "INT8[1,4,4,2] q(0.5, 0)"
      size: "const INT32[2] = [12, 12]"
      output: "INT8[1,12,12,2] q(0.5, 0)"
      target: { npu: u85 }
      expect: unsupported
      rule: power-of-two
    - input: "INT8[1,4,4,2] q(0.5, 0)"
      size: "const INT32[2] = [12, 12]"
      output: "INT8[1,12,12,2] q(0.5, 0)"
      op: RESIZE_NEAREST_NEIGHBOR
      target: { npu: u85 }
      expect: supported
