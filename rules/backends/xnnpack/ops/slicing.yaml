# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [SLICE]
  source: [tensorflow, litert]
  require:
    constant-bounds:
      check: "[begin, size].all(t, indexVector(t) && t.type in [INT32, INT64]) && begin.shape == size.shape"
      says: The start and the size are constant integer vectors of one length.
      advice: fixed-shapes
    start:
      when: litert
      needs: [constant-bounds]
      check: input.rank <= 6 && begin.elements == input.rank && begin.values.all(n, n >= 0)
      says: The input has at most 6 dimensions, and the start has a value for each, none of them negative.
      advice: rank
    explicit-size:
      needs: [constant-bounds]
      check: size.values.all(n, n > 0 || n == -1 && (target.since("litert 2.4.1") || !target.since("tensorflow 2.17.0")))
      says: Every size is positive. LiteRT 2.4 and TensorFlow 2.14 also take -1 for the rest of a dimension.
      fix: Write out each size.
  examples:
    - input: "FLOAT32[4,4]"
      begin: "const INT32[2] = [0, 2]"
      size: "const INT32[2] = [-1, 2]"
      output: "FLOAT32[4,2]"
      expect: supported
    - input: "FLOAT32[4,4]"
      begin: "const INT32[2] = [0, 2]"
      size: "const INT32[2] = [-1, 2]"
      output: "FLOAT32[4,2]"
      target: { version: "2.19.1" }
      expect: unsupported
      rule: explicit-size

- ops: [STRIDED_SLICE]
  source: [tensorflow, litert]
  let:
    axes: range(input.rank)
    starts: "axes.map(i, bit(options.begin_mask, i) ? 0 : begin.values[i])"
    # As the library takes them, where 0 is the end of the dimension
    stops: "axes.map(i, bit(options.end_mask, i) ? 0 : end.values[i] + (options.offset ? starts[i] : 0))"
    from: "axes.map(i, starts[i] < 0 ? starts[i] + input.dim(i) : starts[i])"
    to: "axes.map(i, stops[i] <= 0 ? stops[i] + input.dim(i) : stops[i])"
  require:
    masks:
      check: options.ellipsis_mask == 0 && options.new_axis_mask == 0 && options.shrink_axis_mask == 0
      says: The slice has no ellipsis, and neither adds nor drops a dimension.
      advice: bounds
    constant-bounds:
      check: "[begin, end, strides].all(t, indexVector(t) && t.type == INT32 && t.elements == input.rank)"
      says: The starts, ends and strides are constant int32 vectors with a value for each dimension.
      advice: fixed-shapes
    rank:
      when: target.since("litert 2.3.0")
      check: input.rank <= 6
      says: The input has at most 6 dimensions.
      advice: rank
    unit-strides:
      needs: [constant-bounds]
      check: strides.values.all(s, s == 1)
      says: Every stride is 1.
      advice: none
    within-input:
      when: tensorflow
      needs: [constant-bounds]
      check: axes.all(i, stops[i] <= input.dim(i) && stops[i] >= -input.dim(i))
      says: No end lies outside the input.
      fix: Clamp the ends to the input's size.
    in-order:
      effect: aborts-setup
      source: operators
      when: tensorflow
      needs: [constant-bounds]
      check: axes.all(i, from[i] >= 0 && from[i] < input.dim(i) && from[i] <= to[i])
      says: Each start lies inside the input and not after its end.
      advice: none
    ends-at-zero:
      effect: wrong-results
      source: library
      needs: [constant-bounds]
      check: axes.all(i, stops[i] != 0 || bit(options.end_mask, i) || options.offset && starts[i] < 0)
      says: No range ends at 0, which the library takes for the end of the dimension rather than an empty slice.
      advice: empty-tensor
  examples:
    - input: "FLOAT32[4,4]"
      begin: "const INT32[2] = [0, 1]"
      end: "const INT32[2] = [4, 3]"
      strides: "const INT32[2] = [1, 1]"
      output: "FLOAT32[4,2]"
      expect: supported
    - input: "FLOAT32[4,4]"
      begin: "const INT32[2] = [0, 1]"
      end: "const INT32[2] = [4, 2]"
      strides: "const INT32[2] = [1, 1]"
      output: "FLOAT32[4]"
      options: { shrink_axis_mask: 2 }
      expect: unsupported
      rule: masks
    - input: "FLOAT32[4]"
      begin: "const INT32[1] = [1]"
      end: "const INT32[1] = [9]"
      strides: "const INT32[1] = [1]"
      output: "FLOAT32[3]"
      target: { version: "2.19.1" }
      expect: unsupported
      rule: within-input
    - input: "FLOAT32[4]"
      begin: "const INT32[1] = [3]"
      end: "const INT32[1] = [2]"
      strides: "const INT32[1] = [1]"
      output: "FLOAT32[0]"
      target: { version: "2.19.1" }
      expect: supported
      rule: in-order
