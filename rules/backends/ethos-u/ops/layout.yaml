# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RESHAPE, SQUEEZE, EXPAND_DIMS, CONCATENATION, PACK, UNPACK, TILE]
  when: regor
  source: [u55, u85]

- ops: [SLICE, STRIDED_SLICE, PAD, PADV2, MIRROR_PAD, TRANSPOSE]
  when: regor
  source: checks
  require:
    constant-parameters:
      check: range(1, size(inputs)).all(i, !inputs[i].present || inputs[i].stored)
      says: Every input but the first is a constant.
      advice: fixed-shapes

- ops: [PAD, PADV2, MIRROR_PAD]
  when: regor
  source: checks
  types:
    - { paddings: [INT32, INT64] }

- ops: [SPLIT, SPLIT_V]
  when: regor
  source: checks
  require:
    outputs:
      check: options.num_splits == size(outputs)
      says: There are as many outputs as num_splits says.
      advice: malformed

- ops: [STRIDED_SLICE]
  when: regor
  source: checks
  let:
    count: strides.elements
    entries: range(count).filter(i, !bit(options.ellipsis_mask, i))
    # The entries after an ellipsis count from the last axis.
    fromEnd: "entries.map(i, range(i).exists(e, bit(options.ellipsis_mask, e)) ? count - i : size(dims(input)) - i)"
  require:
    strides:
      needs: [constant-parameters]
      check: >-
        range(size(entries)).all(k, strides.values[entries[k]] == 1 || strides.values[entries[k]] > 0 &&
        fromEnd[k] in [2, 3])
      says: The strides are positive, and 1 except along the two axes before the last.
      fix: Transpose the strided axis into the place of the height or the width.
  examples:
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      begin: "const INT32[4]"
      end: "const INT32[4] = [1, 8, 8, 4]"
      strides: "const INT32[4] = [1, 2, 2, 1]"
      output: "INT8[1,4,4,4] q(0.5, 0)"
      expect: supported
    - input: "INT8[1,8,8,4] q(0.5, 0)"
      begin: "const INT32[4]"
      end: "const INT32[4] = [1, 8, 8, 4]"
      strides: "const INT32[4] = [1, 1, 1, 2]"
      output: "INT8[1,8,8,2] q(0.5, 0)"
      expect: unsupported
      rule: strides

- ops: [TRANSPOSE]
  when: regor
  source: checks
  require:
    rank:
      check: perm.elements <= 8
      says: The input has at most 8 dimensions.
      advice: rank
  examples:
    - { input: "INT8[1,4,4,4] q(0.5, 0)", perm: "const INT32[4] = [0, 3, 1, 2]", expect: supported }
    - { input: "INT32[1,4,4,4]", perm: "const INT32[4] = [0, 3, 1, 2]", expect: unsupported, rule: int32-order }
    - { input: "INT8[2,300,300,2] q(0.5, 0)", perm: "const INT32[4] = [0, 2, 1, 3]", expect: unsupported, rule: size }

- ops: [TRANSPOSE]
  when: regor && u55
  source: u55
  let:
    shape: dims4(input)
    added: size(shape) - perm.elements
    order: range(added) + perm.values.map(p, p + added)
    outer: size(shape) - 3
    identity: order == range(size(shape))
  require:
    int32-order:
      needs: [constant-parameters]
      when: input.type == INT32
      check: >-
        size(shape) == 4 && (identity ? shape[3] <= 32768
        : order == [0, 2, 1, 3] ? shape[0] <= 1 && max(shape[1], shape[2]) <= 65536 && shape[3] <= 16384
        : order == [0, 1, 3, 2] && max([shape[0] * shape[1], shape[2], shape[3]]) <= 65536)
      says: >-
        An int32 transpose swaps the width with the height (in a batch of 1) or with the depth, and fits the NPU's size
        limits.
      advice: none
    size:
      needs: [constant-parameters]
      when: narrow(input) && !identity && input.elements > 0
      check: >-
        slice(order, 0, outer) == range(outer) && product(slice(shape, 0, outer)) == 1 ? max(shape) <= 65536
        : product(slice(sorted(dims(input)), 2, size(dims(input)))) <= 65536
      says: >-
        In a transpose of three dimensions, each is at most 65,536. With more, all but the two smallest have at most
        65,536 elements between them.
      fix: Merge the axes that stay together with a RESHAPE first.

- ops: [REVERSE_V2]
  when: regor
  source: [u55, u85]

- ops: [REVERSE_V2]
  when: regor && u55
  source: u55
  require:
    no-axis:
      check: axis.elements == 0
      says: No axis is reversed, since Vela refuses every axis on the U55 and U65.
      fix: Reverse the weights of the neighbouring layer instead, or use the U85.
