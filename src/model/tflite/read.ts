import { isTflite, wrongFile } from "../bundles/identify.js";
import { damaged, type ModelError } from "../error.js";
import type { Data, Graph, Node, Signature, Subgraph } from "../graph.js";
import { enforce } from "../limits.js";
import type { ByteSource } from "../source.js";
import { CONTROL_EDGES, decodeControlEdges } from "./control-edges.js";
import { FlatBuffer } from "./flatbuffer.js";
import { modelFlaw, unusedOpcodes } from "./flaws.js";
import { enforceNesting } from "./nesting.js";
import { type Opcode, readNode, readOpcode } from "./read-node.js";
import { Buffers, readTensor } from "./read-tensor.js";
import { METADATA, MODEL, SCHEMA_VERSION, SIGNATURE, SUBGRAPH, TENSOR_MAP } from "./slots.js";
import type { Table } from "./table.js";

const BUILD_STAMP = "LiteRtStamp";
const MAX_STAMP_BYTES = 256;

/**
 * Reads a .tflite file, or throws a `ModelError`. Every index in the result is in range.
 * Weights and per-channel parameters are read on demand, so the source must stay open while the graph is in use.
 */
export function readGraph(source: ByteSource): Graph {
  if (!isTflite(source)) throw wrongFile(source);
  const model = new FlatBuffer(source).root();
  const buffers = new Buffers(model);
  enforce("operator codes", model.length(MODEL.opcodes));
  const opcodes = model.tables(MODEL.opcodes, readOpcode);
  const subgraphs = readSubgraphs(model, buffers, opcodes);
  let compiledFor: string | undefined;
  const metadata = model.tables(MODEL.metadata, (entry) => {
    const name = entry.string(METADATA.name);
    const data = name === CONTROL_EDGES ? buffers.get(entry.scalar(METADATA.buffer, "uint32")) : undefined;
    if (data) addControlEdges(model.file, data, subgraphs);
    if (name === BUILD_STAMP) compiledFor = readStamp(buffers.get(entry.scalar(METADATA.buffer, "uint32")));
    return name;
  });
  const signatures = model.tables(MODEL.signatures, (signature) => readSignature(signature, subgraphs));
  const version = model.int32(MODEL.version);
  return {
    subgraphs,
    signatures,
    metadata,
    compiledFor,
    oddSchemaVersion: version === SCHEMA_VERSION ? undefined : version,
    unusedOpcodes: unusedOpcodes(opcodes, subgraphs),
    flaw: modelFlaw(model, opcodes),
  };
}

/** Two fields of text, each padded with zeros. */
function readStamp(data: Data | undefined): string | undefined {
  const bytes = data && data.size <= MAX_STAMP_BYTES ? data.read() : undefined;
  return new TextDecoder().decode(bytes).replace(/\0+/g, " ").trim() || undefined;
}

function readSubgraphs(model: Table, buffers: Buffers, opcodes: Opcode[]): Subgraph[] {
  const subgraphCount = model.length(MODEL.subgraphs);
  if (subgraphCount === 0) throw damaged("it has no subgraph");
  enforce("subgraphs", subgraphCount);
  let nodeCount = 0;
  let tensorCount = 0;
  const calls: number[][] = [];
  const subgraphs = model.tables(MODEL.subgraphs, (table, index) => {
    const called: number[] = [];
    calls.push(called);
    const count = table.length(SUBGRAPH.tensors);
    nodeCount += table.length(SUBGRAPH.nodes);
    tensorCount += count;
    enforce("nodes", nodeCount);
    enforce("tensors", tensorCount);
    const subgraph: Subgraph = {
      name: table.string(SUBGRAPH.name),
      tensors: table.tables(SUBGRAPH.tensors, (tensor) => readTensor(tensor, buffers, count)),
      nodes: table.tables(SUBGRAPH.nodes, (node) => readNode(node, opcodes, subgraphCount, called)),
      inputs: table.ints(SUBGRAPH.inputs).filter((tensor) => tensor !== -1),
      outputs: table.ints(SUBGRAPH.outputs).filter((tensor) => tensor !== -1),
    };
    checkTensorIndices(subgraph, index);
    return subgraph;
  });
  enforceNesting(calls);
  return subgraphs;
}

/** The first of the indices that is neither a tensor nor -1. */
function stray(indices: number[], count: number): number | undefined {
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i] as number;
    if (index < -1 || index >= count) return index;
  }
  return undefined;
}

function checkTensorIndices({ tensors, nodes, inputs, outputs }: Subgraph, subgraph: number): void {
  const count = tensors.length;
  const refuse = (who: string, tensor: number): ModelError =>
    damaged(`${who} of subgraph ${subgraph} refers to tensor ${tensor}, and the subgraph has ${count}`);
  const end = stray(inputs, count) ?? stray(outputs, count);
  if (end !== undefined) throw refuse("an input or output", end);
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i] as Node;
    const operand = stray(node.inputs, count) ?? stray(node.outputs, count) ?? stray(node.intermediates, count);
    if (operand !== undefined) throw refuse(`node ${i}`, operand);
  }
  for (let i = 0; i < count; i++) {
    const blocks = tensors[i]?.quantization?.blockTensors;
    const parameter = blocks && stray([blocks.scales, blocks.zeroPoints], count);
    if (parameter !== undefined) throw refuse(`tensor ${i}`, parameter);
  }
}

function readSignature(table: Table, subgraphs: Subgraph[]): Signature {
  const subgraph = table.scalar(SIGNATURE.subgraph, "uint32");
  const tensors = subgraphs[subgraph]?.tensors;
  if (!tensors) throw damaged(`a signature refers to subgraph ${subgraph}, and the model has ${subgraphs.length}`);
  const named = (entry: Table): Signature["inputs"][number] => {
    const tensor = entry.scalar(TENSOR_MAP.tensor, "uint32");
    if (tensor >= tensors.length) {
      throw damaged(`a signature refers to tensor ${tensor}, and its subgraph has ${tensors.length}`);
    }
    return { name: entry.string(TENSOR_MAP.name), tensor };
  };
  return {
    key: table.string(SIGNATURE.key),
    subgraph,
    inputs: table.tables(SIGNATURE.inputs, named),
    outputs: table.tables(SIGNATURE.outputs, named),
  };
}

function addControlEdges(file: FlatBuffer, data: Data, subgraphs: Subgraph[]): void {
  enforce("bytes of control edges", data.size);
  file.charge(data.size);
  const edges = decodeControlEdges(data.read() as Uint8Array);
  if (edges?.length !== subgraphs.length) return;
  subgraphs.forEach((subgraph, index) => {
    subgraph.controlEdges = edges[index];
    const node = edges[index]?.flat().find((end) => end < 0 || end >= subgraph.nodes.length);
    if (node !== undefined) throw damaged(`a control edge refers to node ${node}, which subgraph ${index} lacks`);
  });
}
