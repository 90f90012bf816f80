# yaml-language-server: $schema=../../schema/api.schema.json
# Mappings list TOSA ops by their names in MLIR, without operands and without constants.
templates:
  equalRanks:
    emit:
      - { op: tosa.reshape, for: t, in: inputs, when: "t.rank < output.rank && (!t.stored || quantized(t))" }

  activation:
    cases:
      - { op: tosa.tanh, when: options.fused_activation_function == TANH }
      - { op: tosa.clamp, when: options.fused_activation_function != NONE }

  intDiv:
    cases: [{ op: tosa.int_div, when: legacy }, tosa.intdiv]

  # Brings one side of a quantized sum to 32 bits. The side with the finer scale takes two steps.
  widen:
    parameters: { t: Tensor, other: Tensor }
    emit:
      - when: t.scale < other.scale
        cases: [{ op: tosa.rescale, when: eightBit(t) }, { emit: [tosa.cast, tosa.logical_left_shift] }]
      - tosa.rescale

  dequantize:
    parameters: { t: Tensor }
    emit:
      - { when: quantized(t), emit: [tosa.cast, { op: tosa.sub, when: offCentre(t) }, tosa.mul] }

  quantize:
    parameters: { t: Tensor }
    emit:
      - { when: quantized(t), emit: [tosa.mul, { op: tosa.add, when: offCentre(t) }, tosa.cast] }

  weights:
    emit:
      - { use: dequantize, with: { t: filter }, when: floating(input) }

  accumulated:
    emit: [{ op: tosa.rescale, when: quantized(output) }, { use: activation }]
