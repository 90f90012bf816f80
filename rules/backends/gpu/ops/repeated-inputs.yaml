# yaml-language-server: $schema=../../../schema/ops.schema.json
# A node of the delegate's graph reads a value only once. ADD, MUL and CONCATENATION work around that.
- ops: [BATCH_MATMUL, FULLY_CONNECTED, CONV_2D, DEPTHWISE_CONV_2D, SELECT, SELECT_V2, custom:Resampler]
  when: delegate
  grants: false
  source: [builder, graph]
  require:
    same-input:
      effect: aborts-setup
      check: allDiffer(computed(inputs))
      says: The inputs are different tensors.
      fix: Compute one of the operands a second time, with a node of its own.

- ops: [PACK]
  when: delegate
  grants: false
  source: [builder, graph]
  require:
    same-input:
      effect: aborts-setup
      let:
        along: fromStart(options.axis, output.rank)
        part: "range(output.rank).map(i, i == along ? 1 : output.dim(i))"
      # An input that has to be reshaped is copied on the way.
      when: asImage(inputs[0].shape) == asImage(part)
      check: allDiffer(computed(inputs))
      says: The inputs are different tensors.
      fix: Reshape the tensor and repeat it with CONCATENATION.
