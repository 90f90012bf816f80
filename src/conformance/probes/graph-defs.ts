/** Makes the probes for a pack of the tensorflow dialect, by varying its examples. */
import { createHash } from "node:crypto";
import { encodeValues } from "../../model/encode.js";
import type { Graph, Subgraph, Tensor } from "../../model/graph.js";
import { isCustomOp, opName } from "../../model/op-pattern.js";
import { bytesData } from "../../model/source.js";
import { DEFINITIONS } from "../../model/tensorflow/catalogue.js";
import { writeGraphDef } from "../../model/tensorflow/write.js";
import { elementCount, floatValues, intValues } from "../../model/values.js";
import type { Subject } from "../subject.js";
import { oneOf, type Random, seeded, times } from "./draw.js";
import type { Probe, ProbeOptions, Probes } from "./probes.js";

const TYPES = ["FLOAT32", "FLOAT16", "BFLOAT16", "FLOAT64", "INT8", "UINT8", "INT32", "INT64", "BOOL"];
const OFTEN = [true, false];
const SOMETIMES = [true, false, false, false, false];

function retyped(tensor: Tensor, type: string): Tensor {
  if (!tensor.data) return { ...tensor, type };
  const values = intValues(tensor) ?? floatValues(tensor) ?? new Array(elementCount(tensor.shape)).fill(0);
  const fitted = Array.from(values, (value) => (type === "BOOL" ? 1 : Math.min(127, Math.abs(Math.round(value)))));
  return { ...tensor, type, data: bytesData(encodeValues(type, fitted)) };
}

/** Changes the type of the data, makes a constant an input, or makes a dimension unknown. */
function varied(graph: Graph, random: Random): Graph {
  const subgraph = graph.subgraphs[0] as Subgraph;
  const from = subgraph.tensors[oneOf(random, subgraph.inputs.length > 0 ? subgraph.inputs : [0])]?.type;
  const to = oneOf(random, OFTEN) ? oneOf(random, TYPES) : from;
  const tensors = subgraph.tensors.map((original) => {
    const tensor = to && original.type === from && to !== from ? retyped(original, to) : original;
    if (!oneOf(random, SOMETIMES)) return tensor;
    if (tensor.data) return { ...tensor, data: undefined };
    return tensor.shape.length === 0 ? tensor : { ...tensor, shape: tensor.shape.with(0, -1) };
  });
  return { ...graph, subgraphs: [{ ...subgraph, tensors }] };
}

/** The example as a node of another op that takes the same operands and attributes. */
function asOp(graph: Graph, op: string): Graph[] {
  const subgraph = graph.subgraphs[0] as Subgraph;
  const [node] = subgraph.nodes;
  const formOf = (name: string): string => {
    const { inputs = [], outputs = [], options = [] } = DEFINITIONS.get(name) ?? {};
    const required = options.filter((option) => option.default === undefined);
    return JSON.stringify([inputs.map((each) => each.name), outputs.length, required.map((each) => each.name)]);
  };
  if (!node || isCustomOp(opName(node)) || formOf(node.op) !== formOf(op)) return [];
  return [{ ...graph, subgraphs: [{ ...subgraph, nodes: [{ ...node, op }] }] }];
}

function toProbe(op: string, graph: Graph): Probe {
  const bytes = writeGraphDef(graph);
  return { name: `${op}/${createHash("sha256").update(bytes).digest("hex").slice(0, 10)}.pb`, bytes };
}

export async function makeGraphDefs({ pack }: Subject, { seed, count, wanted, screen }: ProbeOptions): Promise<Probes> {
  const examples = [...pack.ops.values()].flatMap((op) => op.examples.map(({ graph }) => graph));
  const made = [...DEFINITIONS.keys()].filter(wanted).flatMap((op) => {
    const random = seeded(seed, op);
    const own = pack.ops.get(op)?.examples.map(({ graph }) => graph) ?? [];
    const starts = own.length > 0 ? own : examples.flatMap((graph) => asOp(graph, op));
    if (starts.length === 0) return [];
    const drawn = times(pack.ops.has(op) ? count : 2, () => varied(oneOf(random, starts), random));
    return [...own, ...drawn].map((graph) => toProbe(op, graph));
  });
  const distinct = [...new Map(made.map((probe) => [probe.name, probe])).values()];
  const valid = await screen?.(distinct);
  const probes = distinct.filter((_, index) => valid?.[index] ?? true);
  return { probes, discarded: distinct.length - probes.length, reached: new Set() };
}
