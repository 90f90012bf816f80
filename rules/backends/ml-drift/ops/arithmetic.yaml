# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops:
    [
      ADD,
      ADD_N,
      SUB,
      MUL,
      DIV,
      POW,
      ATAN2,
      MAXIMUM,
      MINIMUM,
      SQUARED_DIFFERENCE,
      FLOOR_DIV,
      FLOOR_MOD,
      EQUAL,
      NOT_EQUAL,
      LESS,
      LESS_EQUAL,
      GREATER,
      GREATER_EQUAL,
      LOGICAL_AND,
      LOGICAL_OR,
      RIGHT_SHIFT,
      STABLEHLO_SHIFT_LEFT,
    ]
  source: [builder, signature]
  maxVersion: >-
    node.op == MUL ? 8 : node.op in [ADD, ADD_N] ? 6 : node.op in [MAXIMUM, MINIMUM] ? 4
    : node.op == FLOOR_DIV || (node.op == GREATER && since24) ? 3 : 2
  let:
    first: inputs[0]
    second: inputs[1]
    constant: "first.constant ? first : second"
    computed: "first.constant ? second : first"
  require:
    two-inputs:
      check: size(inputs) == 2
      says: There are two inputs.
      fix: Add the tensors two at a time.
    distinct-inputs:
      when: runtimeInputs == 2
      check: first != second || node.op in [ADD, ADD_N, MUL]
      says: The inputs are two tensors. Only ADD and MUL take one tensor twice.
      fix: Replace the op by its known result, or compute a second copy of the tensor.
    computed-scalar:
      when: runtimeInputs == 2 && first.rank != second.rank
      check: first.rank > 0 && second.rank > 0
      says: A scalar that is broadcast is a constant.
      fix: Give the scalar the shape [1]. For a reduction, keep the dimensions.
    scalar-type:
      when: runtimeInputs == 1 && constant.elements == 1
      check: becomesFloat(constant) || constant.type == INT32
      says: A constant of one element is float, int32 or quantized to 8 bits.
      fix: Compute in float or int32.
    computed-input:
      check: runtimeInputs > 0 || since23
      says: At least one input is not a constant.
      fix: Fold the op into a constant when exporting.
    two-constants:
      when: runtimeInputs == 0 && since23
      check: inputs.all(t, uploadable(t) && !t.sparse && t.rank == output.rank)
      says: Two constant inputs are dense, are float, int32, bool or quantized to 8 bits, and have the output's rank.
      fix: Fold the op into a constant when exporting.
    constant-type:
      effect: aborts-setup
      when: runtimeInputs == 1
      check: uploadable(constant)
      says: A constant input is float, int32, bool or quantized to 8 bits.
      fix: Compute in float or int32.
    same-origin:
      effect: aborts-setup
      source: passes
      when: runtimeInputs == 2 && first != second && first.shape == second.shape
      check: "!(isIdleSlice(first) || isIdleSlice(second)) || origin(first) != origin(second)"
      says: The inputs do not become one tensor when slices that keep everything are removed.
      fix: Convert with the input shapes that you will run, so that no such slice is left.
    broadcast-layout:
      effect: wrong-results
      when: runtimeInputs == 1
      check: linesUp(computed, output)
      says: >-
        Against a constant, the computed input has the output's rank or a first dimension of 1. The GPU takes that
        dimension for the batch.
      fix: Reshape the computed input to the output's rank, or give the constant no more dimensions than that input has.
    constant-layout:
      effect: wrong-results
      when: runtimeInputs == 1 && constant.elements > 1
      check: >-
        becomesFloat(constant) ? linesUpFromLast(constant, output) && (batch(computed) == batch(output) || constant.rank < 4)
        : linesUp(constant, output)
      says: >-
        The GPU lines the constant up with the output. A float constant may vary along the first dimension only if both
        inputs do so in 4 dimensions. An integer or bool one has the output's rank.
      fix: Reshape both inputs and the output to 4 dimensions, with a first dimension of 1.
    quantized-broadcast:
      effect: wrong-results
      when: runtimeInputs == 2 && quantized(output)
      check: first.rank == second.rank
      says: Two quantized inputs have one rank. Otherwise WebGPU rejects the shader, and the runtime reports success.
      fix: Reshape the shorter input to the other's rank, or keep the op in float.
  examples:
    - { lhs: "FLOAT32[1,4,8]", rhs: "FLOAT32[4,8]", expect: supported }
    - { op: ADD_N, inputs: ["FLOAT32[8]", "FLOAT32[8]", "FLOAT32[8]"], expect: unsupported, rule: two-inputs }
    - { lhs: "FLOAT32[1,8]", rhs: "FLOAT32[]", expect: unsupported, rule: computed-scalar }
    - { op: LOGICAL_OR, lhs: "BOOL[1,8]", rhs: "const BOOL[1]", expect: unsupported, rule: scalar-type }
    - { lhs: "const FLOAT32[1,8]", rhs: "const FLOAT32[8]", expect: unsupported, rule: two-constants }
    - { lhs: "const FLOAT32[8]", rhs: "const FLOAT32[8]", target: { litert: "2.2.0" }, expect: unsupported, rule: computed-input }
    - { lhs: "INT16[1,8]", rhs: "const INT16[1,8]", expect: supported, rule: constant-type }
    - { op: MUL, lhs: "FLOAT32[6,8]", rhs: "const FLOAT32[1,1,8]", output: "FLOAT32[1,6,8]", expect: supported, rule: broadcast-layout }
    - { lhs: "FLOAT32[6,8]", rhs: "const FLOAT32[6,8]", expect: supported, rule: constant-layout }
    - { lhs: "INT8[1,4,8] q(0.5, 0)", rhs: "INT8[4,8] q(0.5, 0)", expect: supported, rule: quantized-broadcast }

# A scalar of 2 or 3 is multiplied out, whichever input it is.
- ops: [POW]
  source: builder
  require:
    constant-base:
      effect: wrong-results
      check: "!isSmallPower(lhs) || rhs.constant"
      says: The base is not the constant 2 or 3, which the GPU takes for the exponent.
      fix: Write it as EXP of the exponent times the base's logarithm.
    negative-base:
      effect: driver-decides
      when: rhs.stored && rhs.type == FLOAT32 && !isSmallPower(rhs)
      check: neverNegative(lhs) || rhs.floats.all(x, float(floor(x)) != x)
      says: A whole exponent is 2 or 3, or the base is never negative. Some drivers give NaN for a negative base.
      fix: Multiply the power out.
  examples:
    - { lhs: "const FLOAT32[] = [2]", rhs: "FLOAT32[1,8]", output: "FLOAT32[1,8]", expect: supported, rule: constant-base }
    - { lhs: "FLOAT32[1,8]", rhs: "const FLOAT32[] = [4]", expect: supported, rule: negative-base }

- ops: [LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, RIGHT_SHIFT]
  source: builder
  require:
    shader-type:
      effect: wrong-results
      check: "node.op == RIGHT_SHIFT ? !quantized(lhs) : lhs.type != BOOL"
      says: Bools are not ordered, and quantized values not shifted. WebGPU rejects the shader, and the runtime reports success.
      fix: Cast to int32 first.
  examples:
    - { lhs: "BOOL[1,8]", rhs: "BOOL[1,8]", expect: supported, rule: shader-type }

- ops: [ABS, ADD, SUB, MUL, SUM]
  source: reader
  require:
    int16-scales:
      effect: wrong-results
      when: input.type == INT16 && size(input.scales) > 0
      check: node.op != MUL && operands.all(t, t.type != INT16 || sameQuantization(t, input))
      says: The op needs no rescaling of int16, whose scales the GPU ignores.
      fix: Quantize activations to 8 bits, or keep them in float.
  examples:
    - { input: "INT16[1,8] q(0.5, 0)", output: "INT16[1,8] q(0.25, 0)", expect: supported, rule: int16-scales }

- ops: [STABLEHLO_REMAINDER, STABLEHLO_CLAMP]
  source: [builder, signature]
  require:
    runtime-inputs:
      check: "runtimeInputs >= (node.op == STABLEHLO_CLAMP ? 3 : 1)"
      says: A clamp has no constant input, and a remainder at most one.
      fix: Use MAXIMUM and MINIMUM, or FLOOR_MOD.
    computed-inputs:
      effect: aborts-setup
      check: runtimeInputs == size(inputs) && !repeatsInput
      says: The inputs are computed, and no two are the same.
      fix: Use MAXIMUM and MINIMUM, or FLOOR_MOD.
  examples:
    - { op: STABLEHLO_CLAMP, inputs: ["const FLOAT32[]", "FLOAT32[1,8]", "const FLOAT32[]"], expect: unsupported, rule: runtime-inputs }
    - { lhs: "FLOAT32[1,8]", rhs: "const FLOAT32[1,8]", expect: supported, rule: computed-inputs }

- ops: [SELECT, SELECT_V2]
  source: builder
  maxVersion: 1
  require:
    condition-type:
      check: condition.type in [BOOL, FLOAT32, FLOAT16]
      says: The condition is bool or float.
      fix: Cast the condition to bool.
    branch-shapes:
      check: "[lhs, rhs].all(t, t.shape == output.shape || (t.rank <= 1 && t.elements <= 1))"
      says: Each branch has the output's shape or is a scalar.
      fix: Broadcast the branch to the output's shape first.
    constant-type:
      effect: aborts-setup
      check: inputs.all(t, !t.constant || uploadable(t))
      says: A constant input is float, int32, bool or quantized to 8 bits.
      fix: Compute in float or int32.
    condition-batch:
      effect: aborts-setup
      check: batch(condition) == 1 || batch(output) > 1
      says: If the output's first dimension is 1, so is the condition's.
      fix: Reshape the condition to the output's rank.
    condition-layout:
      effect: wrong-results
      needs: [condition-batch]
      check: linesUp(condition, output) || node.op == SELECT
      says: The condition has the output's rank or a first dimension of 1.
      fix: Reshape the condition to the output's rank.
  examples:
    - { condition: "INT32[1,8]", lhs: "FLOAT32[1,8]", rhs: "FLOAT32[1,8]", output: "FLOAT32[1,8]", expect: unsupported, rule: condition-type }
    - { condition: "BOOL[4,8]", lhs: "FLOAT32[1,8]", rhs: "FLOAT32[4,8]", output: "FLOAT32[4,8]", expect: unsupported, rule: branch-shapes }
    - { condition: "BOOL[1,8]", lhs: "INT16[1,8]", rhs: "const INT16[]", output: "INT16[1,8]", expect: supported, rule: constant-type }
    - { op: SELECT_V2, condition: "BOOL[4,8]", lhs: "FLOAT32[1,4,8]", rhs: "const FLOAT32[]", output: "FLOAT32[1,4,8]", expect: supported, rule: condition-batch }
    - { op: SELECT_V2, condition: "BOOL[4,8]", lhs: "FLOAT32[4,4,8]", rhs: "const FLOAT32[]", output: "FLOAT32[4,4,8]", expect: supported, rule: condition-layout }
