import { writeFlexMap } from "../../src/model/tflite/write.js";
import { graphOf, type Step, subgraphOf } from "./small-graph.js";

const floats = (count: number) => Array(count).fill("FLOAT32[1,8]");

export const composite = (name: string, inputs: number[], output: number, body: number, epsilon = 0.5): Step => [
  "STABLEHLO_COMPOSITE",
  inputs,
  [output],
  { name, decomposition_subgraph_index: body, composite_attributes: writeFlexMap({ epsilon }) },
];

/** A composite over an input and a constant, then SOFTMAX. Its body is `first` of the input, then MUL by the constant. */
export const normModel = (name: string, first = "TANH", epsilon = 0.5) =>
  graphOf(
    subgraphOf([...floats(3), "const FLOAT32[1,8]"], composite(name, [0, 3], 1, 1, epsilon), ["SOFTMAX", [1], [2]]),
    subgraphOf(floats(4), [first, [0], [2]], ["MUL", [2, 1], [3]]),
  );

/** `depth` composites inside one another, each of which calls the next `calls` times. */
export function nestedModel(name: string, depth: number, calls: number) {
  const caller = (body: number) =>
    subgraphOf(floats(calls + 1), ...Array.from({ length: calls }, (_, i) => composite(name, [i], i + 1, body)));
  return graphOf(...Array.from({ length: depth }, (_, i) => caller(i + 1)), subgraphOf(floats(2), ["TANH", [0], [1]]));
}

export const COMPOSITE_OPS = [
  { ops: ["TANH", "SOFTMAX"] },
  { ops: ["MUL"], require: { constant: { check: "rhs.constant", says: "The factor is a constant." } } },
  {
    ops: ["composite:acme.norm"],
    attributes: { epsilon: "float" },
    require: { epsilon: { check: "has(options.epsilon) && options.epsilon > 0.0", says: "Epsilon is positive." } },
  },
];
