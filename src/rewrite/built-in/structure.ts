/** Rewrites of how the file is put together, which leave the arithmetic alone. */
import type { Tensor } from "../../model/graph.js";
import { type Body, mapTensors } from "../draft.js";
import { must, ownVersion } from "../replacement.js";
import type { Rewrite } from "../rewrite.js";
import { isPure } from "../tidy.js";

export const OWN_VERSION: Rewrite = {
  id: "own-op-version",
  says: "A node gets the op version that it needs itself, not the highest of all nodes of its op.",
  accuracy: "identical",
  anyShape: true,
  matches: ({ operation }) => isPure(operation) && ownVersion(operation) < operation.node.version,
  build: ({ operation }, replacement) =>
    replacement.append({
      ...operation,
      node: { ...operation.node, version: ownVersion(operation) },
      isConversion: false,
    }),
};

export const DEAD_CODE: Rewrite = {
  id: "remove-dead-code",
  says: "A node whose results nothing reads is removed.",
  accuracy: "identical",
  anyShape: true,
  matches: ({ operation, facts }) =>
    isPure(operation) &&
    facts.outputs.every((output) => output.present && !output.isOutput && output.consumers.length === 0),
  build: () => {},
};

export const INLINE_COMPOSITE: Rewrite = {
  id: "inline-composite",
  says: "A composite op is replaced by the nodes that the model gives as its meaning.",
  accuracy: "rounding",
  repeats: true,
  matches: ({ operation }) => operation.node.op === "STABLEHLO_COMPOSITE",
  build: ({ operation, draft, body }, replacement) => {
    const callee = must(draft.bodies[operation.node.options.decomposition_subgraph_index as number]);
    must(callee !== body && !callee.operations.some(({ isPinned }) => isPinned));
    must(callee.inputs.length === operation.inputs.length && callee.outputs.length === operation.outputs.length);
    const outer = new Map<Tensor, Tensor>(callee.inputs.map((input, i) => [input, must(operation.inputs[i])]));
    for (const [i, output] of callee.outputs.entries())
      if (!outer.has(output) && !output.data) outer.set(output, operation.outputs[i] as Tensor);
    const copyOf = (tensor: Tensor): Tensor => outer.get(tensor) ?? replacement.derived(tensor);
    const inlined: Body = mapTensors({ ...callee, tensors: [], unused: new Set() }, copyOf);
    for (const each of inlined.operations) replacement.append(each);
    for (const [i, result] of inlined.outputs.entries())
      if (result !== operation.outputs[i]) replacement.reshape(result, operation.outputs[i] as Tensor);
  },
};
