/**
 * Most conditions read only a node's op, options, types and ranks, and a model has few combinations of those. Such a
 * condition is evaluated once for all nodes that are alike. Printed code tells the backend when it reads anything else.
 */
import type { NodeFacts, Operand } from "./facts.js";

/** The facts that alike nodes, and their operands, have in common. So do their options that are single values. */
export const COMMON_FACTS: Readonly<Record<string, readonly string[]>> = {
  Node: ["present", "op", "customName", "version", "inputs", "outputs", "hasOptions"],
  Tensor: ["present", "type", "rank", "stored", "constant", "variable", "sparse", "quantization"],
};

/** Comparing the operands of a wider node with each other would cost more than it saves. */
const MAX_OPERANDS = 32;

/** The reader gives equal options as one object. */
const optionTexts = new WeakMap<object, string>();

function describeOptions(options: NodeFacts["options"]): string {
  let text = optionTexts.get(options);
  if (text === undefined) {
    text = JSON.stringify(Object.values(options).map((value) => (typeof value === "object" ? "" : `${value}`)));
    optionTexts.set(options, text);
  }
  return text;
}

/** Equal for two nodes only if they are alike. `undefined` for a node that is to be evaluated by itself. */
export function likenessOf({ node, inputs, outputs }: NodeFacts): string | undefined {
  if (inputs.length + outputs.length > MAX_OPERANDS) return undefined;
  const operands: Operand[] = inputs.concat(outputs);
  let text = `${node.op} ${node.version} ${node.hasOptions} ${inputs.length}`;
  for (const operand of operands) {
    if (!operand.present) text += " -";
    else {
      const { tensor, stored, constant, variable, sparse } = operand;
      // The position of its first use shows which operands are one tensor.
      text += ` ${tensor.type}${operand.quantization}${operand.rank}/${operands.indexOf(operand)}/${+stored + 2 * +constant + 4 * +variable + 8 * +sparse}`;
    }
  }
  return `${text} ${describeOptions(node.options)}${node.customName}`;
}
