/** Turns the Flex ops of a TFLite model back into the TensorFlow ops that they wrap. */
import { ModelError } from "../error.js";
import type { Graph, Node, Options, Tensor } from "../graph.js";
import { bytesSource } from "../source.js";
import { DEFINITIONS, type OpDefinition, TENSORFLOW } from "./catalogue.js";
import { Attributes, NODE } from "./node-def.js";
import { ProtobufFile } from "./protobuf.js";

const PREFIX = "Flex";
/** FlexBuffer's codes for a vector and a string. */
const VECTOR = 10;
const STRING = 5;

/** A Flex op's options are a FlexBuffer vector of its name and its NodeDef. Libraries would decode that as text. */
function nodeDefIn(bytes: Uint8Array): Uint8Array | undefined {
  const unsigned = (at: number, width: number): number =>
    at >= 0 && at + width <= bytes.length
      ? bytes.subarray(at, at + width).reduceRight((value, byte) => value * 256 + byte, 0)
      : Number.NaN;
  const follow = (at: number, width: number): number => at - unsigned(at, width);
  const [rootType, rootWidth] = [unsigned(bytes.length - 2, 1), unsigned(bytes.length - 1, 1)];
  const width = 1 << (rootType & 3);
  const items = follow(bytes.length - 2 - rootWidth, rootWidth);
  const type = unsigned(items + 2 * width + 1, 1);
  if (rootType >> 2 !== VECTOR || unsigned(items - width, width) !== 2 || type >> 2 !== STRING) return undefined;
  const [start, lengthWidth] = [follow(items + width, width), 1 << (type & 3)];
  const end = start + unsigned(start - lengthWidth, lengthWidth);
  return end <= bytes.length ? bytes.subarray(start, end) : undefined;
}

/** Those of a node whose NodeDef cannot be read are all undecided. */
function optionsOf({ customOptions }: Node, { options }: OpDefinition): Options {
  const nodeDef = nodeDefIn(customOptions?.read() ?? new Uint8Array());
  if (!nodeDef) return {};
  try {
    const attributes = new Attributes(new ProtobufFile(bytesSource(nodeDef)).root.map(NODE.attr));
    return Object.fromEntries(options.map((option) => [option.name, attributes.option(option)]));
  } catch (error) {
    if (error instanceof ModelError) return {};
    throw error;
  }
}

function liftNode(node: Node): Node {
  const op = node.customName.startsWith(PREFIX) ? node.customName.slice(PREFIX.length) : "";
  const definition = DEFINITIONS.get(op);
  const common = { ...node, version: 1, customOptions: undefined };
  if (!definition) return { ...common, op: "CUSTOM", customName: op || node.op, options: {}, hasOptions: false };
  return { ...common, op, customName: "", options: optionsOf(node, definition), hasOptions: definition.hasOptions };
}

function liftTensor({ signature, ...tensor }: Tensor): Tensor {
  const shape = signature ?? tensor.shape;
  if (shape.length === 0 && !tensor.hasRank && !tensor.data) return { ...tensor, unknown: "rank" };
  return { ...tensor, shape, hasRank: true, unknown: shape.includes(-1) ? "dimensions" : undefined };
}

/** The model in the tensorflow dialect, with every node and tensor in its place. TFLite's ops are custom ones there. */
export function liftFlexOps({ subgraphs, signatures }: Graph): Graph {
  return {
    dialect: TENSORFLOW.dialect,
    subgraphs: subgraphs.map((each) => ({
      ...each,
      nodes: each.nodes.map(liftNode),
      tensors: each.tensors.map(liftTensor),
    })),
    signatures,
    metadata: [],
  };
}
