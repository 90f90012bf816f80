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
/** The most that are remembered at one time. */
export const MAX_LIKENESSES = 5000;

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

/** Gives each distinct text a number from 1 up. */
class Numbering {
  private readonly numbers = new Map<string, number>();
  private issued = 0;

  /** Once it has `limit` texts it forgets them, and gives them new numbers. */
  constructor(private readonly limit = Number.POSITIVE_INFINITY) {}

  of(text: string): number {
    const known = this.numbers.get(text);
    if (known !== undefined) return known;
    if (this.numbers.size >= this.limit) this.numbers.clear();
    this.numbers.set(text, ++this.issued);
    return this.issued;
  }
}

const members = new Numbering();
const likenesses = new Numbering(MAX_LIKENESSES);

/** Equal for two nodes only if they are alike. `undefined` for a node that is to be evaluated by itself. */
export function likenessOf(facts: NodeFacts): number | undefined {
  const { node, inputs, outputs, subgraph } = facts;
  if (inputs.length + outputs.length > MAX_OPERANDS) return undefined;
  facts.likeness ??= likenesses.of(describe(facts));
  if (subgraph.folded.size === 0) return facts.likeness;
  // Which operands are constant depends on what the backend folds.
  let folded = 0;
  for (const tensor of node.inputs.concat(node.outputs)) folded = 2 * folded + Number(subgraph.folded.has(tensor));
  return folded === 0 ? facts.likeness : likenesses.of(`${facts.likeness} with folds ${folded}`);
}

function describe({ node, inputs, outputs }: NodeFacts): string {
  const operands: Operand[] = inputs.concat(outputs);
  const codes = [inputs.length, operands.length, +node.hasOptions];
  for (const operand of operands) {
    if (!operand.present) codes.push(0, 0, 0, 0);
    else {
      const { type = "", quantization, rank, stored, variable, sparse } = operand;
      const flags = +stored + 2 * +variable + 4 * +sparse + 8 * members.of(quantization);
      // The position of its first use shows which operands are one tensor.
      codes.push(members.of(type), rank, flags, operands.indexOf(operand));
    }
  }
  return `${String.fromCharCode(...codes)}${node.op} ${node.version}${describeOptions(node.options)}${node.customName}`;
}
