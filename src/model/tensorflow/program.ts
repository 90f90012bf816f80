/** What a GraphDef or a SavedModel holds: nodes, a library of functions, and entry points. */
import { damaged, ModelError } from "../error.js";
import { enforce } from "../limits.js";
import { typeName } from "./catalogue.js";
import { NodeDef, readShape } from "./node-def.js";
import type { Message } from "./protobuf.js";
import type { Value } from "./shapes/value.js";

export const GRAPH = { node: 1, library: 2, versions: 4 } as const;
const SAVED_MODEL = { metaGraph: 2 } as const;
const META_GRAPH = { info: 1, graph: 2, signature: 5, infoTag: 4 } as const;
const SIGNATURE = { input: 1, output: 2 } as const;
const TENSOR_INFO = { name: 1, type: 2, shape: 3 } as const;
const FUNCTION = { inLibrary: 1, signature: 1, node: 3, result: 4, controlResult: 6 } as const;
const OP_DEF = { name: 1, input: 2, output: 3, argumentName: 1 } as const;

export type Nodes = ReadonlyMap<string, NodeDef>;

/** Nodes, and what is wanted of them. */
export interface Body {
  nodes: Nodes;
  /** The names by which nodes read the values that the caller gives. */
  parameters: string[];
  results: string[];
  /** What a function calls its results. */
  resultNames?: string[];
  /** Nodes that run even if no result depends on them. */
  targets: string[];
}

export interface EntryPoint {
  body: Body;
  /** One for each of the body's parameters. */
  inputs: Value[];
  signature?: { key: string; inputs: string[]; outputs: string[] };
}

export interface Program {
  entryPoints: EntryPoint[];
  /** `undefined` if the library has no function of that name. */
  functionNamed(name: string): Body | undefined;
}

/** The node that an input refers to. */
export const nodeOf = (reference: string): string => reference.split(":", 1)[0] as string;

function readNodes(holder: Message, field: number): Nodes {
  const nodes = new Map<string, NodeDef>();
  holder.scan((message) => {
    const node = new NodeDef(message);
    if (nodes.has(node.name)) throw damaged(`two nodes are named ${JSON.stringify(node.name)}`);
    enforce("nodes", nodes.set(node.name, node).size);
  }, field);
  return nodes;
}

function readFunction(message: Message): Body {
  const namesOf = (side: number): string[] =>
    (message.child(FUNCTION.signature)?.all(side) ?? []).map((argument) => argument.string(OP_DEF.argumentName));
  const results = message.map(FUNCTION.result);
  return {
    nodes: readNodes(message, FUNCTION.node),
    parameters: namesOf(OP_DEF.input),
    results: namesOf(OP_DEF.output).map((name) => results.get(name)?.asString() ?? name),
    resultNames: namesOf(OP_DEF.output),
    targets: Array.from(message.map(FUNCTION.controlResult).values(), (node) => node.asString()),
  };
}

/** A function is read when it is first called. Most of a SavedModel's are for training and saving. */
function readLibrary(graph: Message): Program["functionNamed"] {
  const functions = graph.all(GRAPH.library).flatMap((library) => library.all(FUNCTION.inLibrary));
  const messages = new Map(functions.map((each) => [each.child(FUNCTION.signature)?.string(OP_DEF.name), each]));
  const bodies = new Map<string, Body>();
  return (name) => {
    const message = messages.get(name);
    if (message && !bodies.has(name)) bodies.set(name, readFunction(message));
    return bodies.get(name);
  };
}

/** A GraphDef does not mark its outputs. They are taken to be the nodes that nothing reads. */
export function readGraphDef(graph: Message): Program {
  const nodes = readNodes(graph, GRAPH.node);
  const read = new Set<string>();
  for (const { inputs, controls } of nodes.values())
    for (const each of [...inputs, ...controls]) read.add(nodeOf(each));
  const results = [...nodes.values()].filter(({ name, op }) => !read.has(name) && op !== "Placeholder");
  const body = { nodes, parameters: [], results: results.map(({ name }) => name), targets: [...nodes.keys()] };
  return { entryPoints: [{ body, inputs: [] }], functionNamed: readLibrary(graph) };
}

export function readSavedModel(file: Message): Program {
  const metaGraphs = file.all(SAVED_MODEL.metaGraph);
  const serves = (each: Message): boolean =>
    (each.child(META_GRAPH.info)?.all(META_GRAPH.infoTag) ?? []).some((tag) => tag.asString() === "serve");
  const metaGraph = metaGraphs.find(serves) ?? metaGraphs[0];
  const graph = metaGraph?.child(META_GRAPH.graph);
  if (!metaGraph || !graph) throw damaged("the SavedModel holds no graph");
  const isDefault = (key: string): number => Number(key === "serving_default");
  const signatures = sortedEntries(metaGraph.map(META_GRAPH.signature))
    .filter(([key]) => !key.startsWith("__saved_model_"))
    .sort(([a], [b]) => isDefault(b) - isDefault(a));
  if (signatures.length === 0)
    throw new ModelError("This SavedModel has no signature. Save it with tf.saved_model.save(..., signatures=...).");
  enforce("subgraphs", signatures.length);
  const nodes = readNodes(graph, GRAPH.node);
  return {
    entryPoints: signatures.map(([key, signature]) => readSignature(key, signature, nodes)),
    functionNamed: readLibrary(graph),
  };
}

/** The order of a protobuf map differs between two saves of one model. */
const sortedEntries = (map: Map<string, Message>): [string, Message][] => [...map].sort(([a], [b]) => (a < b ? -1 : 1));

function readSignature(key: string, signature: Message, nodes: Nodes): EntryPoint {
  const inputs = sortedEntries(signature.map(SIGNATURE.input));
  const outputs = sortedEntries(signature.map(SIGNATURE.output));
  const tensorOf = ([name, info]: [string, Message]): string => {
    const tensor = info.string(TENSOR_INFO.name);
    if (tensor !== "") return tensor;
    throw new ModelError(
      `${JSON.stringify(name)} of the signature ${JSON.stringify(key)} is sparse or ragged. Export it as dense tensors.`,
    );
  };
  return {
    body: { nodes, parameters: inputs.map(tensorOf), results: outputs.map(tensorOf), targets: [] },
    inputs: inputs.map(([name, info]) => ({
      name,
      type: typeName(info.int(TENSOR_INFO.type)),
      dims: readShape(info.child(TENSOR_INFO.shape)),
    })),
    signature: { key, inputs: inputs.map(([name]) => name), outputs: outputs.map(([name]) => name) },
  };
}
