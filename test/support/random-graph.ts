/** Builds small graphs from seeded choices. */
import { completeOptions, parseTensor } from "../../src/model/build.js";
import { encodeValues } from "../../src/model/encode.js";
import type { Graph, Node, Tensor } from "../../src/model/graph.js";
import { bytesData } from "../../src/model/source.js";
import { elementCount } from "../../src/model/values.js";
import { ownVersion } from "../../src/rewrite/replacement.js";
import { rangeOf } from "../../src/rewrite/tensors.js";

export const FLOAT = "FLOAT32";
/** A type with `q` is quantized. */
export const NUMBERS = [FLOAT, FLOAT, FLOAT, "INT8 q", "INT8 q", "UINT8 q", "INT16 q"];
export const ANY = [...NUMBERS, "INT32", "INT64", "BOOL"];

export class RandomGraph {
  private readonly tensors: Tensor[] = [];
  private readonly nodes: Node[] = [];

  constructor(private state: number) {}

  /** From 0 up to 1. */
  random(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  /** Both ends are included. */
  int = (low: number, high: number): number => low + Math.floor(this.random() * (high - low + 1));
  flip = (): boolean => this.random() < 0.5;
  pick = <T>(items: readonly T[]): T => items[this.int(0, items.length - 1)] as T;
  list = <T>(length: number, item: (i: number) => T): T[] => Array.from({ length }, (_, i) => item(i));
  shape = (least = 0, most = 5): number[] => this.list(this.int(least, most), () => this.int(1, 3));
  shuffled = (items: number[]): number[] =>
    items
      .map((item) => ({ item, key: this.random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  /** The axis, counted from either end. */
  signed = (axis: number, rank: number): number => (this.flip() ? axis : axis - rank);
  /** A shape that broadcasts to this one. */
  within = (shape: number[]): number[] =>
    shape.slice(this.flip() ? 0 : this.int(0, shape.length)).map((size) => (this.random() < 0.3 ? 1 : size));

  tensor(kind: string, shape: number[]): Tensor {
    const [type = "", isQuantized] = kind.split(" ");
    const zeroPoint = type === "INT16" ? 0 : this.int(-20, 20) + (type === "UINT8" ? 128 : 0);
    const scale = (0.02 + 0.05 * this.random()) / (type === "INT16" ? 256 : 1);
    return parseTensor(`${type}[${shape}]${isQuantized ? ` q(${scale}, ${zeroPoint})` : ""}`);
  }

  like = (tensor: Tensor, shape = tensor.shape): Tensor => ({ ...tensor, shape, data: undefined });

  /** The tensor as a constant, by default of random values. */
  stored(tensor: Tensor, values?: number[]): Tensor {
    const [low, end] = tensor.quantization ? rangeOf(tensor.type) : tensor.type === "BOOL" ? [0, 2] : [-5, 6];
    const next = (): number =>
      tensor.type === FLOAT ? 4 * this.random() - 2 : this.int(low + Number(low < 0), end - 1);
    return {
      ...tensor,
      data: bytesData(encodeValues(tensor.type, values ?? this.list(elementCount(tensor.shape), next))),
    };
  }

  maybeStored = (tensor: Tensor): Tensor => (this.random() < 0.3 ? this.stored(tensor) : tensor);
  ints = (values: number[], shape = [values.length], type = "INT32"): Tensor =>
    this.stored(this.tensor(type, shape), values);
  scalar = (value: number): Tensor => this.ints([value], [], FLOAT);

  /** Symmetric int8 weights, with one scale or one for each item along `axis`. */
  weights(shape: number[], axis?: number): Tensor {
    const scales = this.list(axis === undefined ? 1 : (shape[axis] as number), () => 0.002 + 0.004 * this.random());
    return this.stored(parseTensor(`INT8[${shape}] q([${scales}], [${scales.map(() => 0)}], ${axis ?? 0})`));
  }

  /** Gives the first output. */
  op(
    op: string,
    inputs: (Tensor | undefined)[],
    results: Tensor | Tensor[],
    chosen: Record<string, unknown> = {},
  ): Tensor {
    const outputs = [results].flat();
    for (const tensor of [...inputs, ...outputs])
      if (tensor && !this.tensors.includes(tensor)) this.tensors.push(tensor);
    const at = (list: (Tensor | undefined)[]): number[] => list.map((each) => this.tensors.indexOf(each as Tensor));
    const options = completeOptions(op, chosen);
    const node = { op, customName: "", version: 1, intermediates: [], options, hasOptions: op !== "RESHAPE" };
    const numbered = { ...node, inputs: at(inputs), outputs: at(outputs) };
    this.nodes.push({ ...numbered, version: ownVersion({ node: numbered, inputs, outputs }) });
    return outputs[0] as Tensor;
  }

  reshape = (input: Tensor, shape: number[]): Tensor =>
    this.op("RESHAPE", [input, this.ints(shape)], this.like(input, shape));

  graph(): Graph {
    const { nodes } = this;
    const tensors = this.tensors.map((tensor, i) => ({ ...tensor, name: `t${i}` }));
    const without = (side: "inputs" | "outputs"): number[] =>
      [...tensors.keys()].filter((i) => !tensors[i]?.data && !nodes.some((node) => node[side].includes(i)));
    const subgraph = { name: "main", tensors, nodes, inputs: without("outputs"), outputs: without("inputs") };
    return { subgraphs: [subgraph], signatures: [], metadata: [] };
  }
}

export function built(make: (g: RandomGraph) => unknown): Graph {
  const g = new RandomGraph(1);
  make(g);
  return g.graph();
}

/** As PyTorch's attention splits its heads: through a TRANSPOSE and a SLICE of rank 5. */
export function addHeads(g: RandomGraph, input = g.tensor(FLOAT, [1, 4, 8]), width = 8) {
  const dense = (from: typeof input, units: number) =>
    g.op("FULLY_CONNECTED", [from, g.stored(g.tensor(FLOAT, [units, width]))], g.like(from, [1, 4, units]), {
      keep_num_dims: true,
    });
  const packed = g.reshape(dense(input, 2 * width), [1, 4, 2, 2, width / 2]);
  const heads = g.op("TRANSPOSE", [packed, g.ints([2, 0, 3, 1, 4])], g.like(input, [2, 1, 2, 4, width / 2]));
  const sizes = [1, 1, 2, 4, width / 2];
  const second = g.op("SLICE", [heads, g.ints([1, 0, 0, 0, 0]), g.ints(sizes)], g.like(input, sizes));
  return g.op("TANH", [dense(g.reshape(second, [1, 4, width]), width)], g.like(input));
}
