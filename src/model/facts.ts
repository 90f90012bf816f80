/**
 * What a condition can read of a graph. The type checker, the printers and the manual all read this
 * table. `engine/conditions/facts.ts` computes each fact, and `templates/cpp/support/oprules_facts.h` does so in C++.
 */

export type Entity = "Tensor" | "Node" | "Subgraph" | "Signature" | "Model";

export interface FactInfo {
  /** As rule files spell it. */
  type: string;
  doc: string;
  /** The one dialect that has it. Without this, all do. */
  dialect?: string;
  /** Reading it may load a constant from the file. */
  readsWeights?: true;
  /** It is false of an output that is computed when the model runs. */
  falseIfComputed?: true;
}

export const QUANTIZATIONS = ["UNQUANTIZED", "PER_TENSOR", "PER_CHANNEL", "PER_BLOCK", "OTHER_QUANTIZATION"] as const;

const readsWeights = true;
const falseIfComputed = true;

export const FACTS: Record<Entity, Record<string, FactInfo>> = {
  Tensor: {
    present: { type: "bool", doc: "False for an omitted operand, all of whose other facts are undecided." },
    index: { type: "int", doc: "Its position in the subgraph. Two tensors are `==` if they are the same tensor." },
    name: { type: "string", doc: "As in the file." },
    type: { type: "TensorType", doc: "The type of its elements." },
    rank: { type: "int", doc: "The number of dimensions." },
    shape: { type: "list<int>", doc: "As the file declares it. Undecided if any dimension is unknown." },
    signature: { type: "list<int>", doc: "The shape, with -1 for each resizable or unknown dimension." },
    hasRank: { type: "bool", dialect: "tflite", doc: "Tells a scalar from a tensor whose rank the file leaves open." },
    elements: { type: "int", doc: "The product of the shape." },
    stored: { type: "bool", falseIfComputed, doc: "Its data is part of the model." },
    storedBytes: { type: "int", doc: "The size of that data, or 0." },
    detached: { type: "bool", dialect: "tflite", doc: "Its data lies after the FlatBuffer, or in another file." },
    constant: { type: "bool", falseIfComputed, doc: "It is stored, or is the output of a folded node." },
    precomputed: {
      type: "bool",
      falseIfComputed,
      doc: "The runtime fills it in while preparing the graph, as it does the output of SHAPE.",
    },
    dynamic: { type: "bool", doc: "Its size is known only when the graph runs, as that of a computed string is." },
    variable: { type: "bool", falseIfComputed, doc: "It keeps its value between runs." },
    sparse: { type: "bool", falseIfComputed, doc: "Its data is stored in a sparse format." },
    quantization: { type: "Quantization", doc: `One of ${QUANTIZATIONS.join(", ")}.` },
    scale: { type: "float", doc: "That of a `PER_TENSOR` tensor, and else 0, as in the runtime." },
    zeroPoint: { type: "int", doc: "That of a `PER_TENSOR` tensor, and else 0." },
    scales: { type: "list<float>", doc: "All of them, or an empty list." },
    zeroPoints: { type: "list<int>", doc: "All of them, or an empty list." },
    channelAxis: { type: "int", doc: "The dimension that `scales` runs along, or 0." },
    blockSize: { type: "int", doc: "That of a `PER_BLOCK` tensor, and else 0." },
    blockScales: { type: "Tensor", dialect: "tflite", doc: "The tensor that holds the scales of a `PER_BLOCK` one." },
    blockZeroPoints: { type: "Tensor", dialect: "tflite", doc: "The same for its zero points, if it has any." },
    values: {
      type: "list<int>",
      readsWeights,
      doc: "The elements of a stored integer or bool tensor, and else undecided. They saturate at ±(2^53 − 1).",
    },
    floats: { type: "list<float>", readsWeights, doc: "The same for a float32, float16 or bfloat16 tensor." },
    isInput: { type: "bool", falseIfComputed, doc: "It is an input of its subgraph." },
    isOutput: { type: "bool", doc: "It is an output of its subgraph." },
    producer: { type: "Node", doc: "The node that writes it, which is not `present` if none does." },
    consumers: { type: "list<Node>", doc: "The nodes that read it." },
  },
  Node: {
    present: { type: "bool", doc: "False for a missing producer." },
    index: { type: "int", doc: "Its position in the subgraph." },
    op: { type: "Op", doc: "`CUSTOM` for a custom op." },
    customName: { type: "string", doc: "Empty unless it is a custom op." },
    version: { type: "int", doc: "The op's version in the file." },
    inputs: { type: "list<Tensor>", doc: "Omitted ones included." },
    outputs: { type: "list<Tensor>", doc: "In order." },
    intermediates: { type: "list<Tensor>", dialect: "tflite", doc: "Tensors that only hold quantization parameters." },
    hasOptions: { type: "bool", doc: "The file holds the op's options. Otherwise they are the defaults." },
    customOptions: { type: "bytes", doc: "Those of a custom op, or none." },
    subgraph: { type: "Subgraph", doc: "The one that holds it." },
  },
  Subgraph: {
    index: { type: "int", doc: "Its position in the model." },
    name: { type: "string", doc: "As in the file." },
    inputs: { type: "list<Tensor>", doc: "In order." },
    outputs: { type: "list<Tensor>", doc: "In order." },
    tensors: { type: "list<Tensor>", doc: "All of them, used or not." },
    nodes: { type: "list<Node>", doc: "In the order of the file." },
  },
  Signature: {
    key: { type: "string", doc: "Its name, such as `serving_default`." },
    subgraph: { type: "int", doc: "The index of the subgraph that it runs." },
    inputNames: { type: "list<string>", doc: "In the order of `inputs`." },
    outputNames: { type: "list<string>", doc: "In the order of `outputs`." },
    inputs: { type: "list<Tensor>", doc: "In the order of the file." },
    outputs: { type: "list<Tensor>", doc: "In the order of the file." },
  },
  Model: {
    subgraphs: { type: "list<Subgraph>", doc: "The first is the main one." },
    signatures: { type: "list<Signature>", doc: "The model's entry points." },
    metadata: { type: "list<string>", doc: "The names of its metadata entries." },
  },
};

export function factsOfDialect(id: string): typeof FACTS {
  const own = (facts: Record<string, FactInfo>): Record<string, FactInfo> =>
    Object.fromEntries(Object.entries(facts).filter(([, { dialect = id }]) => dialect === id));
  return Object.fromEntries(Object.entries(FACTS).map(([entity, facts]) => [entity, own(facts)])) as typeof FACTS;
}
