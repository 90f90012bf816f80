# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: all
  except: [Assert, Identity, Rank, Shape, ShapeN, Size]
  source: legalize
  require:
    real-numbers:
      check: operands.all(t, floating(t) || integer(t) || t.type == BOOL)
      says: Every operand holds real numbers or bools.
      fix: Keep strings and complex numbers outside the graph.
    no-empty-input:
      check: inputs.all(t, !decided(t.rank) || !(0 in t.signature) || node.op == ConcatV2)
      says: No input has a dimension of size 0.
      fix: Remove the empty tensor from the model.

- ops: all
  except: [Assert, Identity, Abs, AddV2, Cast, Ceil, Erf, Exp, Floor, Log, Mul, Neg, Rsqrt, Sigmoid, Sub, Tanh]
  source: legalize
  require:
    known-rank:
      check: operands.all(t, decided(t.rank)) || undecided
      says: The rank of every operand is known.
      fix: Give each input of the graph a shape, and first replace the unsupported ops before this one.

- ops: [Abs]
  examples:
    - { x: "COMPLEX64[4]", expect: unsupported, rule: real-numbers }
    - { x: "FLOAT32[*]", expect: supported }
- ops: [Maximum]
  examples:
    - { x: "FLOAT32[2,0]", y: "FLOAT32[1]", expect: unsupported, rule: no-empty-input }
    - { x: "FLOAT32[*]", y: "FLOAT32[1]", expect: unknown, rule: known-rank }
