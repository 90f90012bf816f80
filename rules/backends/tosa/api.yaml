# yaml-language-server: $schema=../../schema/api.schema.json
# Mappings list TOSA ops by their names in MLIR, without operands and without constants.

# An unsigned input of the model is made signed once, for its first reader, and an output is made unsigned again.
before:
  - op: tosa.rescale
    for: t
    in: inputs.filter(t, t.present && t.isInput && madeSigned(t) && t.consumers[0].index == node.index)
    when: "!(node.op in [SHAPE, RANK])"
after:
  - { op: tosa.rescale, for: t, in: "outputs.filter(t, t.isOutput && madeSigned(t))" }

templates:
  equalRanks:
    emit:
      - { op: tosa.reshape, for: t, in: inputs, when: "t.rank < output.rank && (!t.stored || quantized(t))" }

  activation:
    emit:
      - { op: tosa.tanh, when: options.fused_activation_function == TANH }
      - when: "!(options.fused_activation_function in [NONE, TANH])"
        emit: [{ op: tosa.clamp, when: "!(legacy && clampsNothing(output))" }]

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
