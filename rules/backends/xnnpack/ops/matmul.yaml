# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [FULLY_CONNECTED]
  source: [tensorflow, litert]
  types:
    - { input: FLOAT32, filter: [FLOAT32, INT8, INT4], bias: [FLOAT32, FLOAT16, INT32], output: FLOAT32 }
    - { input: INT8, filter: INT8, bias: [FLOAT32, FLOAT16, INT32], output: INT8 }
    - { input: UINT8, filter: UINT8, bias: [FLOAT32, FLOAT16, INT32], output: UINT8 }
    - { input: FLOAT32, filter: INT2, bias: [FLOAT32, FLOAT16, INT32], output: FLOAT32, when: litert }
    - input: FLOAT16
      filter: [FLOAT16, INT8, INT4, INT2]
      bias: [FLOAT32, FLOAT16, INT32]
      output: FLOAT16
      when: litert
    - { input: INT8, filter: [INT4, INT2], bias: [FLOAT32, FLOAT16, INT32], output: INT8, when: litert }
  let:
    integerFilter: filter.type in [INT8, UINT8, INT4, INT2]
  require:
    dense:
      check: 'target.since("litert 2.4.1") ? !filter.sparse : node.version != 8'
      says: The filter is not sparse, which releases before LiteRT 2.4 tell by the op's version being 8.
      fix: Let a DENSIFY expand the weights, or convert without sparsity.
    weights-format:
      check: options.weights_format == DEFAULT
      says: The weights are not shuffled.
      advice: plain-weights
    shape:
      check: ranked(filter, 2, 2) && (!bias.present || bias.elements == filter.dim(0))
      says: The filter is a matrix that is not empty, and the bias has one value for each of its rows.
      advice: malformed
    filter-quantization:
      when: integerFilter
      check: >-
        scaledAlong(filter, 0) && (filter.type != INT2 || size(filter.scales) == filter.dim(0))
        || litert && filter.type != UINT8 && filter.quantization == PER_BLOCK && filter.blockSize % 32 == 0
      says: >-
        The filter has one scale (not for int2) or one for each row (not for uint8). LiteRT also takes blocks of a
        multiple of 32 values.
      advice: standard-quantization
    packed-rows:
      when: filter.type in [INT4, INT2]
      check: "filter.dim(1) % (filter.type == INT4 ? 2 : 4) == 0"
      says: Each row of an int4 or int2 filter fills whole bytes.
      fix: Pad the input channels to a multiple of 4.
    plain-int2:
      when: litert && filter.type == INT2
      check: node.version <= 14 || undecided
      says: >-
        An int2 layer asks for no special quantization scheme. Versions past 14 may, in an option that rules cannot
        read.
      advice: eight-bit-weights
    symmetric-filter:
      when: target.since("litert 2.1.6") && input.type == INT8 && filter.type == INT8
      check: filter.zeroPoint == 0
      says: The int8 filter of an int8 input has a zero point of 0.
      fix: Quantize the weights symmetrically.
    ignored-zero-point:
      effect: wrong-results
      source: operators
      when: '!target.since("litert 2.1.6") && input.type == INT8'
      check: filter.zeroPoint == 0
      says: The int8 filter has a zero point of 0, since the library ignores it.
      fix: Quantize the weights symmetrically.
    block-scales:
      effect: aborts-setup
      source: operators
      when: filter.quantization == PER_BLOCK
      check: min(filter.blockScales.floats) > 0.0
      says: Every block of the filter has a scale above 0.
      fix: >-
        A quantizer writes 0 for a block of zeros, or of weights too small for a float16 scale. Set those scales to any
        positive value, or quantize this layer per channel.
    int4-scales:
      effect: aborts-setup
      when: filter.type == INT4 && filter.quantization != PER_BLOCK
      check: (litert || filter.quantization == PER_CHANNEL) && filter.zeroPoints.all(z, z == 0 || z == 8)
      says: An int4 filter has zero points of 0 or 8, and in TensorFlow a scale for each of several rows.
      fix: Quantize the weights per channel.
  examples:
    - { input: "FLOAT32[1,8]", filter: "const FLOAT32[4,8]", output: "FLOAT32[1,4]", expect: supported }
    - input: "FLOAT32[1,8]"
      filter: "FLOAT32[4,8]"
      output: "FLOAT32[1,4]"
      expect: unsupported
      rule: constant-filter
    - input: "FLOAT32[1,8]"
      filter: "FLOAT32[4,8]"
      output: "FLOAT32[1,4]"
      target: { dynamicFullyConnected: true }
      expect: supported
    - input: "UINT8[1,16] q(0.0078125, 128)"
      filter: "const UINT8[4,16] q(0.0078125, 128)"
      bias: "const INT32[4] q(0.00006103515625, 0)"
      outputs: ["INT16[1,4] q(0.000244140625, 0)", "UINT8[1,16] q(0.0078125, 128)"]
      options: { weights_format: SHUFFLED4x16INT8 }
      version: 2
      expect: unsupported
      rule: weights-format
    - input: "FLOAT32[1,8]"
      filter: "const INT4[4,8] q([0.5, 0.5, 0.5, 0.5], [0, 0, 0, 0], 0)"
      output: "FLOAT32[1,4]"
      version: 12
      expect: supported
    - input: "FLOAT32[1,8]"
      filter: "const INT4[4,8] q(0.5, 3)"
      output: "FLOAT32[1,4]"
      version: 12
      expect: supported
      rule: int4-scales

- ops: [BATCH_MATMUL]
  source: [tensorflow, litert]
  types:
    - { lhs: FLOAT32, rhs: [FLOAT32, INT8], output: FLOAT32 }
    - { lhs: FLOAT32, rhs: [FLOAT32, INT8], output: [FLOAT16, INT8, UINT8], when: litert }
    - { inputs: FLOAT16, output: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }
    - { inputs: INT8, output: [FLOAT32, FLOAT16, INT8, UINT8], when: litert }
  require:
    rank:
      check: lhs.rank >= 2 && rhs.rank >= 2
      says: Both inputs have at least 2 dimensions.
      advice: none
    rhs-quantization:
      when: rhs.type == INT8
      needs: [rank]
      check: >-
        scaledAlong(rhs, rhs.rank - (options.adj_y ? 2 : 1)) && validWeights(rhs) && rhs.rank <= 6
      says: An int8 right-hand side has one positive scale or one for each output column, and at most 6 dimensions.
      advice: standard-quantization
    symmetric-rhs:
      when: litert && lhs.type == INT8 && rhs.type == INT8
      check: rhs.quantization == PER_TENSOR && rhs.zeroPoint == 0
      says: With an int8 left-hand side, the right-hand side has one scale and a zero point of 0.
      advice: keep-float
    constant-rhs:
      effect: aborts-setup
      source: library
      when: '!target.since("litert 2.1.6") && rhs.type == INT8'
      check: rhs.stored
      says: An int8 right-hand side is constant.
      fix: Dequantize the right-hand side first.
    computed-rhs:
      effect: wrong-results
      when: target.since("litert 2.1.6") && lhs.type == FLOAT32 && rhs.type == INT8
      check: rhs.stored
      says: The int8 right-hand side of a float product is constant, since the delegate never passes computed values on.
      fix: Dequantize the right-hand side first.
  examples:
    - { lhs: "FLOAT32[2,4,8]", rhs: "FLOAT32[2,8,8]", expect: supported }
    - { lhs: "INT8[2,4,8] q(0.5, 0)", rhs: "INT8[2,8,8] q(0.5, 3)", expect: unsupported, rule: symmetric-rhs }
