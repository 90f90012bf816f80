/** A pack with fusions, per-channel operands, templates that pass temporaries, parameters and tables; and graphs for it. */
import fc from "fast-check";
import type { Graph } from "../../src/model/graph.js";
import { loadTexts, nodeGraph } from "../support/mapping.js";
import { graphOf, type Step, subgraphOf } from "../support/small-graph.js";

const api = `types:
  U32: { scalar: uint32 }
  F32: { scalar: float32 }
  U32S: { tensor: uint32 }
  U64S: { tensor: uint64 }
  I2S: { tensor: int2 }
  I4S: { tensor: int4 }
  U4S: { tensor: uint4 }
  U8S: { tensor: uint8 }
  I16S: { tensor: int16 }
  I32S: { tensor: int32 }
  F32S: { tensor: float32 }
conversions:
  default:
    - { when: tensor.type == FLOAT32, as: F32S }
    - { when: tensor.type == INT8, as: U8S, zeroPoint: tensor.zeroPoint + 128 }
    - { when: tensor.type == INT4, as: I4S }
    - { when: tensor.type == INT16, as: I16S }
    - { when: "tensor.dim(0) > 0 && tensor.type == INT32", as: I32S }
hooks:
  permute: { parameters: { w: Tensor }, says: The weights transposed. }
templates:
  twice:
    parameters: { x: Tensor }
    returns: y
    emit:
      - { op: Neg, inputs: [x], outputs: [{ temp: half, like: x }] }
      - { op: Neg, inputs: [half], outputs: [{ temp: y, like: half }] }
operations:
  Neg: { inputs: { input: tensor } }
  Add: { inputs: { a: tensor, b: tensor } }
  Fused: { inputs: { operands: tensor* }, parameters: { nodes: U32, alpha: F32? } }
  Lookup: { inputs: { input: tensor }, parameters: { table: tensor } }
  Show: { inputs: { operands: tensor* }, outputs: { operands: tensor* } }
`;

const ops = `- { ops: [NEG], map: Neg }
- { ops: [EXP, VAR_HANDLE] }
- { ops: [DEQUANTIZE], fold: { when: input.constant, follows: all-consumers, says: Folded. } }
- ops: [ADD]
  map: Add
  fusions:
    both:
      nodes: { a: { ops: [NEG, EXP], writes: lhs }, b: { ops: [NEG, EXP], writes: rhs } }
      says: Both sides are fused.
      map: { op: Fused, inputs: ["a.inputs[0]", "b.inputs[0]"], parameters: { nodes: 3 } }
    left:
      nodes: { a: { ops: [NEG, EXP], writes: lhs } }
      when: target.soc != "small"
      says: The left side is fused.
      map: { op: Fused, inputs: ["a.inputs[0]", rhs], parameters: { nodes: 2, alpha: { F32: 0.5, when: a.op == EXP } } }
- ops: [ABS]
  map:
    emit:
      - { use: twice, with: { x: input }, result: first }
      - { use: twice, with: { x: first }, result: second }
      - { op: Add, inputs: [first, second] }
  fusions:
    chain:
      nodes: { add: { ops: [ADD], writes: input }, exp: { ops: [EXP], writes: "add.inputs[0]" } }
      says: A chain of three is fused.
      map: { op: Fused, inputs: ["exp.inputs[0]", "add.inputs[1]"], parameters: { nodes: 3 } }
- ops: [SQUARE]
  map: { op: Neg, outputs: ["size(output.consumers) > 0 ? output.consumers[0].outputs[0] : output"] }
- ops: [LOGISTIC]
  map: { op: Lookup, parameters: { table: { table: 1.0 / (1.0 + exp(-x)) } } }
- ops: [GELU]
  map: { op: Lookup, parameters: { table: { table: 0.5 * x * (1.0 + erf(x / sqrt(2.0))), entries: 33 } } }
- ops: [LOG]
  map: { op: Lookup, parameters: { table: { table: "x > -1.0 ? log(x + 1.0) : tanh(x)", as: I4S, scale: 0.5, zeroPoint: 1 } } }
- ops: [CONV_2D]
  let: { dims: "[filter.dim(1), filter.dim(2), filter.dim(-1), filter.dim(0)]" }
  map:
    op: Show
    inputs:
      - filter
      - { hook: permute, with: { w: filter }, like: filter, shape: dims }
      - { op: Neg, inputs: [filter], outputs: [{ temp: t, like: filter, perm: "[3, 0, 1, 2]" }] }
      - { op: Neg, inputs: [t], outputs: [{ temp: u, like: t, perm: "[1, 0, 3, 2]", as: I16S }] }
      - { tensor: bias, scales: "filter.scales.map(s, s * input.scale)", when: filter.type != FLOAT32 }
- ops: [DEPTHWISE_CONV_2D]
  map: { op: Show, inputs: [{ tensor: filter, shape: "[filter.dim(1), filter.dim(2), 1, filter.dim(3)]" }] }
- ops: [FULLY_CONNECTED]
  map:
    op: Show
    inputs:
      - { tensor: filter, shape: "[1] + filter.shape" }
      - { hook: permute, with: { w: filter }, like: filter, shape: "[1, 0].map(i, filter.dim(i))" }
      - { hook: permute, with: { w: filter }, like: filter, shape: "[filter.elements / filter.dim(0), filter.dim(0) + 0]", when: filter.blockSize == 0 }
- ops: [RESHAPE]
  map:
    op: Show
    inputs:
      - I2S: "[-2, 1, 0, -1, 1]"
      - I4S: "[-8, 7, -1]"
      - U4S: input.shape
      - U32S: "[4294967295]"
      - U64S: "[9007199254740991]"
      - { I32S: "[1, 2]", shape: "[1, 2]", scales: "[0.5, 0.25]", zeroPoints: "[1, 2]", axis: -1 }
`;

export function featurePack(id = "features", placement = "{ kind: partition }") {
  const backend = `format: 1
id: ${id}
placement: ${placement}
parameters:
  soc: { type: string, values: [small, large], default: large }
  sdk: { type: version, default: "2.1" }
  cores: { type: int, min: 1, max: 8, default: 4 }
`;
  return loadTexts({ backend, api, "ops/a": ops });
}

/** Node `i` writes tensor `i + 2`, and is given as its op and the tensors that it reads. Tensor 1 is a constant. */
export function chainOf(...nodes: [op: string, ...inputs: number[]][]): Graph {
  const tensors = ["FLOAT32[4]", "const FLOAT32[4]", ...nodes.map(() => "FLOAT32[4]")];
  const subgraph = subgraphOf(tensors, ...nodes.map(([op, ...inputs], i): Step => [op, inputs, [i + 2]]));
  return graphOf({ ...subgraph, inputs: [0], outputs: [tensors.length - 1] });
}

export function blockwise(): Graph {
  const graph = nodeGraph("FULLY_CONNECTED", ["FLOAT32[1,8]", "const INT4[8,8]"], ["FLOAT32[1,8]"]);
  const { tensors } = graph.subgraphs[0];
  const scales = tensors.push({ ...tensors[1], type: "FLOAT16", shape: [8, 2] }) - 1;
  const blockTensors = { scales, zeroPoints: -1 };
  tensors[1].quantization = { kind: "blockwise", scales: [], zeroPoints: [], axis: 0, blockSize: 4, blockTensors };
  return graph;
}

/** SIN is refused, and EXP is taken only in a fusion. Nodes mostly read recent tensors, so that fusions match. */
export function randomChains(numRuns: number): Graph[] {
  const op = fc.constantFrom(..."NEG NEG EXP EXP ADD ADD ADD ABS SIN SQUARE DEQUANTIZE READ_VARIABLE".split(" "));
  const back = fc.constantFrom(0, 0, 0, 1, 1, 2, 3, 9);
  const nodes = fc.array(fc.tuple(op, back, back), { minLength: 2, maxLength: 9, size: "max" });
  return fc.sample(nodes, { seed: 1, numRuns }).map((list) =>
    chainOf(
      ...list.map(([name, a, b], i): [string, ...number[]] => {
        const inputs = [a, b].slice(0, name === "ADD" ? 2 : 1).map((steps) => Math.max(0, i + 1 - steps));
        return [name, ...inputs];
      }),
    ),
  );
}
