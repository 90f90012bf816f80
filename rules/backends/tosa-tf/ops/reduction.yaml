# yaml-language-server: $schema=../../../schema/ops.schema.json
# Above rank 4 the input is reshaped to a matrix, of the kept dimensions by the reduced ones.
- ops: [Sum, Mean, Prod, Max, Min, All, Any]
  source: common
  let:
    axes: reduction_indices.values.map(a, fromStart(a, input.rank))
    reduced: axes.map(a, input.signature[a])
    kept: range(input.rank).filter(a, !(a in axes)).map(a, input.signature[a])
  require:
    constant-axes:
      check: reduction_indices.constant
      says: The axes are constant.
      fix: Give the axes as numbers.
    one-unknown:
      needs: [constant-axes]
      check: unknownDims(output) <= 1 || (options.keep_dims && input.rank <= 4)
      says: The output has at most one unknown dimension.
      fix: Export the model with a fixed size.
    high-rank:
      needs: [constant-axes]
      when: input.rank > 4
      check: multipliable(kept) && multipliable(reduced) && unknownDims(input) <= 1
      says: Above rank 4, the input's shape is fixed.
      fix: Export the model with a fixed batch size, or reshape the input to rank 4.
  map:
    emit:
      - { when: input.rank > 4, emit: [{ op: tosa.transpose, when: "sorted(axes) != range(size(kept), input.rank)" }, tosa.reshape] }
      - for: length
        in: "input.rank > 4 ? [product(reduced)] : reduced"
        when: length != 1
        op:
          Sum: tosa.reduce_sum
          Mean: tosa.reduce_sum
          Prod: tosa.reduce_prod
          Max: tosa.reduce_max
          Min: tosa.reduce_min
          All: tosa.reduce_all
          Any: tosa.reduce_any
      - { op: tosa.reshape, when: "!options.keep_dims || input.rank > 4" }
      - { op: tosa.mul, when: node.op == Mean && product(reduced) != 1 }
  examples:
    - { inputs: ["FLOAT32[2,4]", "const INT32[1] = [1]"], output: "FLOAT32[2]", expect: supported }
    - { op: All, inputs: ["BOOL[2,4]", "const INT32[1] = [1]"], output: "BOOL[2]", expect: supported }
    - { inputs: ["FLOAT32[2,4]", "INT32[1]"], output: "FLOAT32[-1]", expect: unsupported, rule: constant-axes }
    - { inputs: ["FLOAT32[-1,-1,4]", "const INT32[] = [2]"], output: "FLOAT32[-1,-1]", expect: unsupported, rule: one-unknown }
    - { inputs: ["FLOAT32[-1,2,2,2,2]", "const INT32[] = [4]"], output: "FLOAT32[-1,2,2,2]", expect: unsupported, rule: high-rank }

- ops: [Mean]
  source: common
  types:
    - { input: FLOAT32 }
  require:
    fixed-count:
      effect: wrong-results
      needs: [constant-axes]
      check: reduction_indices.values.all(a, input.signature[fromStart(a, input.rank)] >= 0)
      says: The averaged dimensions are fixed, since the lowering divides by a constant.
      fix: Export the model with a fixed size.
  examples:
    - { inputs: ["INT32[4]", "const INT32[] = [0]"], output: "INT32[]", expect: unsupported, rule: types }
    - { inputs: ["FLOAT32[-1]", "const INT32[] = [0]"], output: "FLOAT32[]", expect: supported, rule: fixed-count }

- ops: [ArgMax]
  source: legalize
  require:
    constant-axis: { check: dimension.constant, says: The axis is constant., fix: Give the axis as a number. }
  map: tosa.argmax
  examples:
    - { input: "FLOAT32[2,4]", dimension: "const INT32[] = [1]", output: "INT64[2]", expect: supported }
    - { input: "FLOAT32[2,4]", dimension: "INT32[]", output: "INT64[-1]", expect: unsupported, rule: constant-axis }
