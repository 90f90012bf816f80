/** A `Graph` as a .tflite file. One from `readEditableGraph` keeps all that its file held. */
import { builder as flexBuilder } from "flatbuffers/js/flexbuffers.js";
import type { Data, Graph, Node, Subgraph } from "../graph.js";
import { bytesData } from "../source.js";
import { decode } from "../values.js";
import { CONTROL_EDGES, encodeControlEdges } from "./control-edges.js";
import { BUFFER, METADATA, MODEL, NODE, SCHEMA_VERSION, SUBGRAPH, TENSOR } from "./slots.js";
import { type Changes, type Fields, fieldsOf, itemsIn, numberIn, scalar, tables, text } from "./write/fields.js";
import { encodePart, type FileOrigin, fileOriginOf, hasChanged, originOf } from "./write/origin.js";
import { encodeNode, encodeOpcode, encodeSignature, encodeTensor, ints } from "./write/parts.js";
import { serialize } from "./write/serialize.js";

export { readEditableGraph } from "./write/origin.js";

/** The file in pieces. Weights are read from the graph's source as the pieces are taken. */
export function modelChunks(graph: Graph): Iterable<Uint8Array> {
  return serialize(new ModelEncoder(graph).encode(), fileOriginOf(graph)?.trailer);
}

/** The file in memory. A metadata entry that the graph was not read with holds one byte. */
export function writeModel(graph: Graph): Uint8Array {
  const chunks = [...modelChunks(graph)];
  const bytes = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** A FlexBuffer map, as custom ops take for options. A whole number is an int unless given as `{ float }`. */
export function writeFlexMap(record: Record<string, boolean | number | string | { float: number }>): Uint8Array {
  const builder = flexBuilder();
  builder.startMap();
  for (const [key, value] of Object.entries(record)) {
    builder.addKey(key);
    if (typeof value === "object") builder.addFloat(value.float);
    else builder.add(value);
  }
  builder.end();
  return builder.finish();
}

const nodesIn = (model: Fields): Fields[] =>
  itemsIn(model[MODEL.subgraphs]).flatMap((each) => itemsIn(each[SUBGRAPH.nodes]));
const opcodesUsed = (model: Fields): Set<number> => new Set(nodesIn(model).map((node) => numberIn(node[NODE.opcode])));

function buffersUsed(model: Fields): Set<number> {
  const tensors = itemsIn(model[MODEL.subgraphs]).flatMap((each) => itemsIn(each[SUBGRAPH.tensors]));
  const listed = model[MODEL.metadataBuffers];
  return new Set([
    ...tensors.map((tensor) => numberIn(tensor[TENSOR.buffer])),
    ...itemsIn(model[MODEL.metadata]).map((entry) => numberIn(entry[METADATA.buffer])),
    ...(listed?.kind === "vector" ? decode("INT32", listed.data.read() as Uint8Array) : []),
  ]);
}

/** Keeps the file's buffers and operator codes in their order, adds new ones, and drops those that lost their use. */
class ModelEncoder {
  private readonly stored: Fields;
  private readonly buffers: Fields[];
  private readonly opcodes: Fields[];
  private readonly newOpcodes = new Map<string, number>();
  private readonly references: FileOrigin["references"];

  constructor(private readonly graph: Graph) {
    const origin = fileOriginOf(graph);
    this.stored = origin?.fields ?? [];
    this.buffers = [...itemsIn(this.stored[MODEL.buffers])];
    this.opcodes = [...itemsIn(this.stored[MODEL.opcodes])];
    this.references = new Map(origin?.references);
    // Buffer 0 stands for no data.
    if (!origin) this.buffers.push([]);
  }

  encode(): Fields {
    const { graph, stored } = this;
    const model = encodePart(graph, {
      oddSchemaVersion: () => ({ [MODEL.version]: scalar(graph.oddSchemaVersion ?? SCHEMA_VERSION, "uint32") }),
    });
    setTables(
      model,
      MODEL.subgraphs,
      graph.subgraphs.map((subgraph) => this.subgraph(subgraph)),
    );
    setTables(model, MODEL.signatures, graph.signatures.map(encodeSignature));
    setTables(model, MODEL.metadata, this.metadata());

    const [hadUse, hasUse] = [buffersUsed(stored), buffersUsed(model)];
    setTables(
      model,
      MODEL.buffers,
      this.buffers.map((buffer, i) => (hadUse.has(i) && !hasUse.has(i) ? [] : buffer)),
    );
    // The runtime refuses a code that it lacks even if no node has it.
    const [hadNode, hasNode] = [opcodesUsed(stored), opcodesUsed(model)];
    const kept = [...this.opcodes.keys()].filter((i) => hasNode.has(i) || !hadNode.has(i));
    const renumbered = new Map(kept.map((old, i) => [old, i]));
    for (const node of nodesIn(model)) setOpcode(node, renumbered.get(numberIn(node[NODE.opcode])) as number);
    model[MODEL.opcodes] = tables(kept.map((i) => this.opcodes[i] as Fields));
    return model;
  }

  private subgraph(subgraph: Subgraph): Fields {
    const fields = encodePart(subgraph, {
      name: () => ({ [SUBGRAPH.name]: text(subgraph.name) }),
      inputs: () => ({ [SUBGRAPH.inputs]: ints(subgraph.inputs) }),
      outputs: () => ({ [SUBGRAPH.outputs]: ints(subgraph.outputs) }),
    });
    fields[SUBGRAPH.tensors] = tables(
      subgraph.tensors.map((tensor) => encodeTensor(tensor, (data) => this.refer(data))),
    );
    const nodes = subgraph.nodes.map((node) => setOpcode(encodeNode(node), this.opcodeOf(node)));
    if (nodes.length > 0 || fields[SUBGRAPH.nodes] || !originOf(subgraph)) fields[SUBGRAPH.nodes] = tables(nodes);
    return fields;
  }

  private opcodeOf(node: Node): number {
    if (!hasChanged(node, "op", "customName", "version")) return numberIn(originOf(node)?.fields[NODE.opcode]);
    const key = `${node.op} ${node.version} ${node.customName}`;
    if (!this.newOpcodes.has(key)) this.newOpcodes.set(key, this.opcodes.push(encodeOpcode(node)) - 1);
    return this.newOpcodes.get(key) as number;
  }

  private refer(data: Data | undefined): Changes {
    const known = data && this.references.get(data);
    if (known) return known;
    const fields = { [TENSOR.buffer]: data && scalar(this.addBuffer(data), "uint32"), [TENSOR.external]: undefined };
    if (data) this.references.set(data, fields);
    return fields;
  }

  private addBuffer(data: Data): number {
    if (this.buffers.length === 0) this.buffers.push([]);
    const fields: Changes = data.detached
      ? { [BUFFER.offset]: { kind: "position", data }, [BUFFER.size]: scalar(data.size, "int64") }
      : { [BUFFER.data]: { kind: "weights", data } };
    return this.buffers.push(fieldsOf(fields)) - 1;
  }

  private metadata(): Fields[] {
    const { subgraphs, metadata } = this.graph;
    const was = fileOriginOf(this.graph)?.was;
    const unclaimed: (string | undefined)[] = [...(was?.metadata ?? [])];
    const isOrdered = subgraphs.some(({ controlEdges }) => controlEdges);
    const isReordered =
      subgraphs.length !== was?.subgraphs.length || subgraphs.some((each) => hasChanged(each, "controlEdges"));
    const names = isOrdered && !metadata.includes(CONTROL_EDGES) ? [...metadata, CONTROL_EDGES] : metadata;
    return names.map((name) => {
      const index = unclaimed.indexOf(name);
      if (index >= 0) unclaimed[index] = undefined;
      const stored = itemsIn(this.stored[MODEL.metadata])[index];
      const holdsEdges = name === CONTROL_EDGES && (isOrdered || stored !== undefined);
      if (stored && !(holdsEdges && isReordered)) return stored;
      const buffer = this.addBuffer(bytesData(holdsEdges ? encodeControlEdges(subgraphs) : new Uint8Array(1)));
      return fieldsOf({ [METADATA.name]: text(name), [METADATA.buffer]: scalar(buffer, "uint32") });
    });
  }
}

/** An empty list that the file left out stays out. */
function setTables(fields: Fields, slot: number, items: Fields[]): void {
  if (items.length > 0 || fields[slot]) fields[slot] = tables(items);
}

function setOpcode(node: Fields, index: number): Fields {
  if (numberIn(node[NODE.opcode]) !== index) node[NODE.opcode] = scalar(index, "uint32");
  return node;
}
