/** Reads a model so that it can be changed and written again with all that a `Graph` leaves out. */
import type { Data, Graph } from "../../graph.js";
import type { ByteSource } from "../../source.js";
import { readGraph } from "../read.js";
import { BLOCKWISE, DETAILS_TAG, MODEL, QUANTIZATION, SUBGRAPH, TENSOR } from "../slots.js";
import { Decoder } from "./decode.js";
import { type Changes, type Fields, fieldsIn, itemsIn, numberIn } from "./fields.js";
import { readTrailer, type Trailer } from "./trailer.js";

/** A property and not a WeakMap, so that a copy such as `{ ...tensor, shape }` keeps it. */
const ORIGIN = Symbol("origin");

/** The table that a part of a graph was read from, and the part as it was then. */
interface Origin<T> {
  fields: Fields;
  was: T;
}

export interface FileOrigin extends Origin<Graph> {
  /** For the data of each constant, the fields by which a tensor refers to it. */
  references: Map<Data, Changes>;
  trailer?: Trailer;
}

export const originOf = <T extends object>(part: T): Origin<T> | undefined =>
  (part as { [ORIGIN]?: Origin<T> })[ORIGIN];
export const fileOriginOf = (graph: Graph): FileOrigin | undefined => originOf(graph) as FileOrigin | undefined;

function remember(part: object, fields: Fields = [], more: object = {}): void {
  const was = Object.entries(part).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]);
  Object.assign(part, { [ORIGIN]: { fields, was: Object.fromEntries(was), ...more } });
}

/**
 * As `readGraph`, but `modelChunks` then writes all that the file holds. Throws a `ModelError` if that is not possible.
 * A part that is copied by spreading keeps its own unread fields, such as a node's debug location.
 */
export function readEditableGraph(source: ByteSource): Graph {
  const graph = readGraph(source);
  const decoder = new Decoder(source);
  const model = decoder.model();
  const references: FileOrigin["references"] = new Map();
  for (const [index, subgraph] of graph.subgraphs.entries()) {
    const fields = itemsIn(model[MODEL.subgraphs])[index] ?? [];
    for (const [i, tensor] of subgraph.tensors.entries()) {
      const stored = itemsIn(fields[SUBGRAPH.tensors])[i] ?? [];
      const { data, quantization } = tensor;
      if (data)
        references.set(data, { [TENSOR.buffer]: stored[TENSOR.buffer], [TENSOR.external]: stored[TENSOR.external] });
      if (quantization && quantization.kind !== "affine") {
        const parameters = fieldsIn(stored[TENSOR.quantization]);
        const tensorIn = (slot: number): number => numberIn(fieldsIn(parameters[QUANTIZATION.details])[slot]) | 0;
        // Whoever renumbers the tensors must know of these.
        if (numberIn(parameters[QUANTIZATION.detailsTag]) === DETAILS_TAG.multiAxis)
          quantization.blockTensors = {
            scales: tensorIn(BLOCKWISE.scales),
            zeroPoints: tensorIn(BLOCKWISE.zeroPoints),
          };
        remember(quantization, parameters);
      }
      remember(tensor, stored);
    }
    for (const [i, node] of subgraph.nodes.entries()) remember(node, itemsIn(fields[SUBGRAPH.nodes])[i]);
    remember(subgraph, fields);
  }
  for (const [i, signature] of graph.signatures.entries()) remember(signature, itemsIn(model[MODEL.signatures])[i]);
  const customOptions = graph.subgraphs.flatMap(({ nodes }) => nodes.flatMap((node) => node.customOptions ?? []));
  remember(graph, model, { references, trailer: readTrailer(source, decoder, customOptions) });
  return graph;
}

const isSame = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, i) => item === b[i]) : a === b;

/** Whether a part is new, or differs from what was read in one of these properties. */
export function hasChanged<T extends object>(part: T, ...keys: (keyof T)[]): boolean {
  const was = originOf(part)?.was;
  return !was || keys.some((key) => !isSame(part[key], was[key]));
}

/** The table of a part: the one that it was read from, with the fields of each changed property encoded again. */
export function encodePart<T extends object>(part: T, encoders: { [Key in keyof T]?: () => Changes }): Fields {
  const fields = [...(originOf(part)?.fields ?? [])];
  for (const key of Object.keys(encoders) as (keyof T)[])
    if (hasChanged(part, key)) Object.assign(fields, encoders[key]?.());
  return fields;
}
