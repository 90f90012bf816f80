/** The layer of the author's model that a node came from, read from the names that converters give tensors. */
import type { Node, Subgraph } from "../graph.js";

export interface Layer {
  /** `blocks.0.attn` for a PyTorch module, `encoder/dense_1` for a Keras layer or TensorFlow scope; else empty. */
  path: string;
  /** A PyTorch module's class, such as `Attention`; else empty. */
  className: string;
}

const NO_LAYER: Layer = { path: "", className: "" };
/** Longer parts of a name are no module paths. */
const MAX_PATH_LENGTH = 4000;

/** litert-torch writes each level as `package.Class_attribute`, and the outermost without an attribute. */
const TORCH_ROOT = /^(?:\w+\.)+_*[A-Z]\w*(?:[/;]|$)/;
const TORCH_LEVEL = /^(_*[^_]+(?:_\d+_[A-Z][^_]*)?)(?:_(.+))?$/;
const CONTAINER = /^(Sequential|ModuleList|ModuleDict)$/;
/** What converters call tensors that they make themselves. */
const MADE_UP =
  /^(\d*$|(tfl|arith|vhlo|stablehlo|std)\.|(Stateful)?PartitionedCall|Identity|serving_default|undefined$|\w+_output$|main(_\d+)?$)/;
/** Scopes around the whole model. */
const OUTER_SCOPES = /^(?:(?:(?:functional|sequential|model|StatefulPartitionedCall)(?:_\d+)*|jit\(\w*\))\/)+/;

/** Of the layers that were fused into such an op, the one that has the weights. */
const WEIGHTED = new Map([
  ["CONV_2D", /conv[^/]*$/i],
  ["CONV_3D", /conv[^/]*$/i],
  ["TRANSPOSE_CONV", /conv[^/]*$/i],
  ["DEPTHWISE_CONV_2D", /(depthwise|\.Conv\dd)[^/]*$/i],
  ["FULLY_CONNECTED", /(MatMul|Tensordot|Linear)[^/]*$/],
]);
const FUSED_ACTIVATION = /[./]Re[Ll][Uu][^/]*$/;

export const isTorchName = (name: string): boolean => TORCH_ROOT.test(name.slice(0, MAX_PATH_LENGTH));

/** A fused node's name lists all that went into it, and layers that only share a constant with it. */
function mainPart(name: string, op: string): string {
  const parts = name.split(";").filter((part) => part.length <= MAX_PATH_LENGTH && !MADE_UP.test(part));
  if (parts.length < 2) return parts[0] ?? "";
  const weighted = WEIGHTED.get(op);
  const fused = !op.startsWith("RELU") && FUSED_ACTIVATION.test(parts[0] as string);
  const part = weighted
    ? parts.findLast((each) => weighted.test(each))
    : fused && parts.find((each) => !FUSED_ACTIVATION.test(each));
  return part || (parts[0] as string);
}

function torchLayer(part: string): Layer {
  const [root = "", ...levels] = part.split("/").map((level) => level.slice(level.lastIndexOf(".") + 1));
  if (levels.length === 0) return { path: root, className: root };
  let parent = root;
  const steps = levels.map((level) => {
    const [, className = level, attribute = className] = TORCH_LEVEL.exec(level) ?? [];
    // The name of a ModuleList is not recorded, so its items go by their class.
    const inUnnamedList = /^\d+$/.test(attribute) && !CONTAINER.test(parent);
    parent = className;
    return inUnnamedList ? `${className}[${attribute}]` : attribute;
  });
  return { path: steps.join("."), className: parent };
}

function parse(part: string): Layer {
  if (isTorchName(part)) return torchLayer(part);
  const scoped = part.replace(OUTER_SCOPES, "");
  // The last level is TensorFlow's op.
  const end = scoped.lastIndexOf("/");
  return { path: end > 0 ? scoped.slice(0, end) : scoped, className: "" };
}

/** Gives a function that names the layer of a subgraph's nodes, and parses each module's path once. */
export function layerReader({ tensors }: Subgraph): (node: Node) => Layer {
  const layers = new Map<string, Layer>([["", NO_LAYER]]);
  return ({ op, inputs, outputs }) => {
    let part = mainPart(tensors[outputs[0] ?? -1]?.name ?? "", op);
    // A model's outputs are renamed, but the weights of its last layer are not.
    const weights = part === "" && WEIGHTED.has(op) ? tensors[inputs[1] ?? -1] : undefined;
    if (weights?.data) part = mainPart(weights.name, op);
    const layer = layers.get(part) ?? parse(part);
    layers.set(part, layer);
    return layer;
  };
}
