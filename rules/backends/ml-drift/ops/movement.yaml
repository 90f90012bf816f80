# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [RESHAPE, TRANSPOSE, PAD, PADV2, MIRROR_PAD, SPACE_TO_DEPTH, CONCATENATION]
  source: builder
  maxVersion: { RESHAPE: 1, TRANSPOSE: 9, PAD: 5, PADV2: 5, MIRROR_PAD: 5, SPACE_TO_DEPTH: 2, CONCATENATION: 6 }

- ops: [TRANSPOSE]
  source: builder
  require:
    permutation:
      check: int32Data(perm) && perm.elements >= 2
      says: The permutation is a constant of at least 2 axes.
      fix: Remove a transpose of one dimension, which does nothing.
    negative-axes:
      effect: aborts-setup
      when: perm.stored
      check: perm.values.all(axis, axis >= 0)
      says: The permutation counts its axes from the start.
      fix: Add the rank to each negative axis.
  examples:
    - { input: "FLOAT32[8]", perm: "const INT32[1]", expect: unsupported, rule: permutation }
    - { input: "FLOAT32[4,4]", perm: "const INT32[2] = [-1, -2]", expect: supported, rule: negative-axes }

- ops: [PAD, PADV2, MIRROR_PAD]
  source: [builder, signature]
  require:
    paddings:
      check: int32Data(paddings) && (paddings.shape == [3, 2] || paddings.shape == [4, 2])
      says: The paddings are an int32 constant, and the padded tensor has 3 or 4 dimensions.
      fix: Reshape to 4 dimensions around the op.
    constant-input:
      when: input.constant
      check: since24 && uploadable(input)
      says: The input is computed. From LiteRT 2.4.1 it may be a constant that is float, int32, bool or quantized to 8 bits.
      fix: Fold the op into a constant when exporting.
    batch:
      effect: wrong-results
      check: "input.rank == 4 ? batch(input) > 1 || batch(output) == 1 : batch(output) == 1"
      says: >-
        With 3 dimensions, the first is 1 and is not padded. With 4, a first dimension of 1 is not padded.
      fix: Reshape to 4 dimensions around the op, with a first dimension of 1.
  examples:
    - { input: "FLOAT32[4,4]", paddings: "const INT32[2,2]", expect: unsupported, rule: paddings }
    - { input: "const INT8[1,4,4]", paddings: "const INT32[3,2]", expect: unsupported, rule: constant-input }
    - { input: "FLOAT32[2,4,4]", paddings: "const INT32[3,2] = [0, 0, 0, 1, 0, 0]", output: "FLOAT32[2,5,4]", expect: supported, rule: batch }

- ops: [PADV2]
  source: builder
  require:
    value:
      when: value.present
      check: value.constant && readableAsFloat(value)
      says: The pad value is a constant of type float, int32 or 8 bits.
      fix: Make the value a constant.
    integer-value:
      effect: aborts-setup
      when: value.present
      check: "!plainInteger(value)"
      says: The pad value is float or quantized.
      fix: Cast to float around the op.
  examples:
    - { input: "FLOAT32[1,4,4]", paddings: "const INT32[3,2]", value: "FLOAT32[]", expect: unsupported, rule: value }
    - { input: "INT32[1,4,4]", paddings: "const INT32[3,2]", value: "const INT32[]", expect: supported, rule: integer-value }

- ops: [MIRROR_PAD]
  source: signature
  require:
    mode:
      check: options.mode == REFLECT
      says: The mode is REFLECT.
      fix: Pad by reflection, or join slices of the input with CONCATENATION.
  examples:
    - { input: "FLOAT32[1,4,4]", paddings: "const INT32[3,2]", options: { mode: SYMMETRIC }, expect: unsupported, rule: mode }

- ops: [DEPTH_TO_SPACE, SPACE_TO_DEPTH]
  source: signature
  require:
    block-size:
      check: options.block_size > 1
      says: The block size is at least 2.
      fix: Remove the op, which does nothing with a block size of 1.
  examples:
    - { input: "FLOAT32[1,4,4,4]", options: { block_size: 1 }, expect: unsupported, rule: block-size }

- ops: [CONCATENATION, PACK]
  source: builder
  require:
    input-scales:
      check: inputs.all(t, oneScale(t))
      says: Each 8-bit input has one scale.
      fix: Quantize the inputs per tensor.
    constant-type:
      effect: aborts-setup
      source: reader
      check: inputs.all(t, !t.constant || uploadable(t))
      says: A constant input is float, int32, bool or quantized to 8 bits.
      fix: Compute in float or int32.
  examples:
    - { inputs: ["INT8[1,2] q(1, 0)", "const INT8[1,2] q([1, 2], [0, 0], 1)"], expect: unsupported, rule: input-scales }
    - { inputs: ["INT16[1,4]", "const INT16[1,4]"], output: "INT16[2,4]", expect: supported, rule: constant-type }

- ops: [PACK]
  source: builder
  require:
    distinct-inputs:
      effect: aborts-setup
      when: repeatsInput
      let:
        axis: fromStart(options.axis, output.rank)
        slot: "axis == 0 ? 0 : axis + 4 - output.rank"
      check: range(4).exists(i, i != slot && layout(input)[i] != layout(output)[i]) || layout(input)[slot] != 1
      says: A computed tensor is given twice only where the GPU has to reshape it first.
      fix: Reshape the tensor, and use CONCATENATION or TILE.
    one-constant:
      effect: aborts-setup
      check: size(inputs) > 1 || !input.constant
      says: A single input is not a constant.
      fix: Fold the op into a constant when exporting.
  examples:
    - { inputs: ["const FLOAT32[4]"], output: "FLOAT32[1,4]", expect: supported, rule: one-constant }

# A pass takes a CONCATENATION whose inputs all come from one node for one of a single input, and removes it.
- ops: [CONCATENATION]
  source: passes
  let:
    split: input.producer
    rejoins: >-
      size(inputs) > 1 && !quantized(input) && madeBy(input, [SPLIT, SPLIT_V]) && size(split.outputs) == size(inputs)
      && inputs.all(t, t.producer.present && t.producer.index == split.index && readOnce(t))
    whole: "split.inputs[split.op == SPLIT ? 1 : 0]"
  require:
    rejoined-input:
      effect: aborts-setup
      when: rejoins
      check: "!(entersGpu(whole) || (origin(whole).shape == whole.shape && entersGpu(origin(whole))))"
      says: The op does not merely join all the parts of a split tensor that comes from outside the GPU.
      fix: Take the parts with a SLICE each.
    rejoined-order:
      effect: wrong-results
      needs: [rejoined-input]
      when: rejoins
      check: inputs == split.outputs && output.shape == whole.shape
      says: The op does not merely join the parts of one split in another order, since the GPU then skips it.
      fix: Take the parts with a SLICE each.
    one-input:
      effect: wrong-results
      check: size(inputs) > 1 || batch(input) > 1 || !entersGpu(input)
      says: There are at least two inputs. With one, WebGPU may reject the shader, and the runtime reports success.
      fix: Remove the op, which does nothing.
  examples:
    - { inputs: ["FLOAT32[1,4]"], expect: supported, rule: one-input }

- ops: [SPLIT, SPLIT_V, UNPACK, TILE]
  source: builder

- ops: [REVERSE_V2]
  source: signature
  require:
    operands:
      check: "!input.constant && axis.constant && axis.type == INT32"
      says: The input is computed, and the axes are an int32 constant.
      fix: Make the axes a constant.
    channels:
      effect: wrong-results
      needs: [operands]
      when: axis.values.exists(each, fromStart(each, input.rank) == input.rank - 1)
      check: channels(input) < 4 || channels(input) % 4 == 0
      says: If the last dimension is reversed, it is below 4 or a multiple of 4, since the GPU moves values in fours.
      fix: Use GATHER with the indices in reverse.
  examples:
    - { input: "FLOAT32[1,6]", axis: "const INT32[1] = [1]", expect: supported, rule: channels }
    - { input: "FLOAT32[1,4]", axis: "INT32[1]", expect: unsupported, rule: operands }

- ops: [STABLEHLO_BROADCAST_IN_DIM]
  source: [builder, signature]
  require:
    operands:
      check: size(inputs) == 2 && runtimeInputs == 1 && int32Data(inputs[1]) && input.rank > 0
      says: The input is computed and no scalar, and the dimensions are a second input, an int32 constant.
      fix: Reshape, and let the op that follows broadcast.
  examples:
    - { input: "FLOAT32[1,4]", expect: unsupported, rule: operands }
