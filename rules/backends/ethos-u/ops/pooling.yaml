# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  when: regor
  source: checks
  let:
    padded: >-
      options.padding == SAME &&
      padsImage(input, options.stride_h, options.stride_w, options.filter_height, options.filter_width)
  require:
    window:
      check: options.filter_height <= 256 && options.filter_height * options.filter_width <= 65536
      says: The window is at most 256 high and has at most 65,536 elements.
      fix: Pool in two steps.
    padded-window:
      when: node.op == AVERAGE_POOL_2D && padded
      check: options.filter_height <= 8 && options.filter_width <= 8
      says: The window of an average that needs padding is at most 8 by 8.
      fix: Use VALID padding.
    stride:
      source: u55
      when: u55 && padded
      check: shortStrides(output, options.stride_h, options.stride_w)
      says: On the U55 and U65, a stride above 3 comes without padding.
      fix: Use VALID padding.
  examples:
    - input: "INT8[1,9,9,4] q(0.5, 0)"
      output: "INT8[1,1,1,4] q(0.5, 0)"
      options: { stride_h: 1, stride_w: 1, filter_height: 9, filter_width: 9, padding: VALID }
      expect: supported
    - input: "INT8[1,9,9,4] q(0.5, 0)"
      options: { stride_h: 1, stride_w: 1, filter_height: 9, filter_width: 9 }
      expect: unsupported
      rule: padded-window
