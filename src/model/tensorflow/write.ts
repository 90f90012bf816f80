/** Writes the first subgraph of a model as a GraphDef, for probes. Control flow and signatures are left out. */
import { PbfWriter } from "pbf";
import type { Graph, Node, OptionValue, Subgraph, Tensor } from "../graph.js";
import { type Argument, type Attribute, CUSTOM_OP, DEFINITIONS, TYPE_CODES } from "./catalogue.js";
import { TENSOR } from "./constant.js";
import { ATTR, NODE, SHAPE } from "./node-def.js";
import { GRAPH } from "./program.js";

/** A message as a list of fields. A number is an integer; a list is a nested message. */
export type Fields = [field: number, value: number | string | Uint8Array | { float: number } | Fields][];

/** The GraphDef version of TensorFlow 2.17. Without one, a scalar Placeholder is taken to have any shape. */
const PRODUCER = 1882;

function writeFields(fields: Fields, writer: PbfWriter): void {
  for (const [field, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(field, value);
    else if (typeof value === "string") writer.writeStringField(field, value);
    else if (value instanceof Uint8Array) writer.writeBytesField(field, value);
    else if (Array.isArray(value)) writer.writeMessage(field, writeFields, value);
    else writer.writeFloatField(field, value.float);
  }
}

export function encodeMessage(fields: Fields): Uint8Array {
  const writer = new PbfWriter();
  writeFields(fields, writer);
  return writer.finish();
}

const repeated = (field: number, values: Fields[number][1][]): Fields => values.map((value) => [field, value]);
const codeOf = (tensor?: Tensor): number => TYPE_CODES[tensor?.type ?? ""] ?? 0;

export function nodeFields(name: string, op: string, inputs: string[], attributes: Record<string, Fields>): Fields {
  const entries = Object.entries(attributes).map((entry) => entry.map((part, i) => [i + 1, part]) as Fields);
  return [[NODE.name, name], [NODE.op, op], ...repeated(NODE.input, inputs), ...repeated(NODE.attr, entries)];
}

/** The Const or Placeholder that gives a tensor. */
export function sourceFields(name: string, tensor: Tensor): Fields {
  const dims = tensor.shape.map((size): Fields => [[SHAPE.size, size]]);
  const shape: Fields = tensor.unknown === "rank" ? [[SHAPE.unknownRank, 1]] : repeated(SHAPE.dim, dims);
  const dtype: Fields = [[ATTR.type, codeOf(tensor)]];
  if (!tensor.data) return nodeFields(name, "Placeholder", [], { dtype, shape: [[ATTR.shape, shape]] });
  const value: Fields = [
    [TENSOR.type, codeOf(tensor)],
    [TENSOR.shape, shape],
    [TENSOR.content, (tensor.type !== "STRING" && tensor.data.read()) || new Uint8Array()],
  ];
  return nodeFields(name, "Const", [], { dtype, value: [[ATTR.tensor, value]] });
}

function optionFields({ kind, list }: Attribute, value: OptionValue): Fields {
  const items = ([value].flat() as (string | number | boolean)[]).map((item): Fields[number] => {
    if (typeof item === "string") return [ATTR.string, item];
    return kind === "float"
      ? [ATTR.float, { float: Number(item) }]
      : [kind === "bool" ? ATTR.bool : ATTR.int, Number(item)];
  });
  return list ? [[ATTR.list, items]] : items;
}

/** The attributes that state the types and the number of one side's operands. */
function impliedAttributes(side: Argument[], tensors: Tensor[]): Record<string, Fields> {
  const attributes: Record<string, Fields> = {};
  const rest = [...tensors];
  for (const { type, typeList, count } of side) {
    const own = rest.splice(0, typeList || count ? tensors.length - side.length + 1 : 1);
    if (count) attributes[count] = [[ATTR.int, own.length]];
    if (typeList) attributes[type] = [[ATTR.list, repeated(ATTR.type, own.map(codeOf))]];
    else if (!(type in TYPE_CODES)) attributes[type] = [[ATTR.type, codeOf(own[0])]];
  }
  return attributes;
}

function attributesOf(node: Node, { tensors }: Subgraph): Record<string, Fields> {
  const { inputs, outputs, options } = DEFINITIONS.get(node.op) ?? CUSTOM_OP;
  const tensorsAt = (indices: number[]): Tensor[] => indices.flatMap((index) => tensors[index] ?? []);
  const given = options.filter(({ name }) => node.options[name] !== undefined);
  return {
    ...Object.fromEntries(given.map((option) => [option.name, optionFields(option, node.options[option.name])])),
    ...impliedAttributes(outputs, tensorsAt(node.outputs)),
    ...impliedAttributes(inputs, tensorsAt(node.inputs)),
  };
}

export function writeGraphDef({ subgraphs }: Graph): Uint8Array {
  const subgraph = subgraphs[0] as Subgraph;
  const { nodes, tensors } = subgraph;
  const produced = new Map(nodes.flatMap(({ outputs }, n) => outputs.map((tensor, i) => [tensor, `node${n}:${i}`])));
  const nameOf = (tensor: number): string => produced.get(tensor) ?? `input${tensor}`;
  const sources = tensors.flatMap((tensor, index) =>
    produced.has(index) ? [] : [sourceFields(nameOf(index), tensor)],
  );
  const ops = nodes.map((node, index) =>
    nodeFields(`node${index}`, node.customName || node.op, node.inputs.map(nameOf), attributesOf(node, subgraph)),
  );
  return encodeMessage([...repeated(GRAPH.node, [...sources, ...ops]), [GRAPH.versions, [[1, PRODUCER]]]]);
}
