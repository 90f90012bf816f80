# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [CAST]
  source: legalize
  require:
    ranked:
      check: legacy || input.type == output.type || !(unranked(input) && input.isInput)
      says: A scalar input of the model is marked as having a rank.
      fix: Export the model with a current TFLite converter.
  map: { emit: [{ op: tosa.cast, when: input.type != output.type && !input.stored }] }

- ops: [QUANTIZE]
  source: legalize
  types:
    - { input: FLOAT32 }
    - { input: [INT8, UINT8, INT16, UINT16, INT32], when: quantized(input) }
  require:
    per-tensor:
      check: quantized(output) && operands.all(t, t.quantization != PER_CHANNEL)
      says: The output is quantized per tensor, and so is a quantized input.
      advice: per-tensor
  map: [{ op: tosa.rescale, when: quantized(input) }, { use: quantize, with: { t: output } }]
  examples:
    - { input: "FLOAT32[2]", output: "INT8[2] q(0.5, 1)", expect: supported }
    - { input: "FLOAT32[2]", output: "INT8[2] q([0.5, 0.25], [0, 0], 0)", expect: unsupported, rule: per-tensor }
    - { input: "UINT16[2] q(0.5, 5)", output: "INT8[2] q(0.5, 1)", expect: unsupported, rule: zero-point }

- ops: [DEQUANTIZE]
  source: legalize
  types:
    - { input: [FLOAT16, BFLOAT16, FLOAT32] }
    - { input: [INT4, INT8, UINT8, INT16, UINT16, INT32, UINT32], output: FLOAT32, when: quantized(input) }
  map: [{ op: tosa.cast, when: floating(input) }, { use: dequantize, with: { t: input } }]

- ops: [FAKE_QUANT]
  source: [importer, common]
  types:
    - { input: FLOAT32 }
  require:
    range:
      check: options.num_bits in [8, 16] && !options.narrow_range
      says: The range is the full one of 8 or 16 bits.
      advice: none
  map: { emit: [tosa.minimum, tosa.maximum, tosa.sub, tosa.mul, tosa.add, tosa.floor, tosa.mul, tosa.add] }

# A complex tensor becomes a float one with a last dimension of 2.
- ops: [REAL, IMAG]
  source: legalize
  types:
    - { input: COMPLEX64 }
  require:
    resizable: { check: resizable(input) <= 1, says: The input has at most one resizable dimension., advice: fixed-shapes }
  map: { emit: [tosa.slice, tosa.reshape] }

- ops: [RFFT2D]
  source: legalize
  types:
    - { input: FLOAT32 }
  require:
    rank: { check: input.rank == 3, says: The input has rank 3., fix: Reshape the input first. }
    constant-length: { check: known(fft_length), says: The FFT length is constant., advice: fixed-shapes }
    no-padding:
      needs: [rank, constant-length]
      check: fft_length.values[0] <= input.dim(1) && fft_length.values[1] <= input.dim(2)
      says: The FFT length is at most the input's size.
      fix: Pad the input with a PAD op.
  map:
    emit:
      - { op: tosa.slice, when: "fft_length.values != slice(input.shape, 1, 3)" }
      - emit: [tosa.rfft2d, tosa.reshape, tosa.reshape, tosa.concat]
  examples:
    - { input: "FLOAT32[1,4,8]", fft_length: "const INT32[2] = [4, 8]", output: "COMPLEX64[1,4,5]", expect: supported }
    - input: "FLOAT32[4,8]"
      fft_length: "const INT32[2] = [4, 8]"
      output: "COMPLEX64[4,5]"
      expect: unsupported
      rule: rank
