import { damaged } from "../error.js";
import type { NodeDef } from "./node-def.js";
import { type Body, nodeOf } from "./program.js";

/** `node:0` and `node` are one tensor. */
export const canonical = (reference: string): string => reference.replace(/^([^:]*):0$/, "$1");

/**
 * The nodes that a body needs, each after those that it reads or waits for. The one cycle that TensorFlow allows is
 * from a NextIteration back to a Merge.
 */
export function inOrder({ nodes, parameters, results, targets }: Body): NodeDef[] {
  const given = new Set(parameters.map(canonical));
  const needed = (references: string[]): NodeDef[] =>
    references
      .filter((reference) => !given.has(canonical(reference)))
      .map((reference) => {
        const node = nodes.get(nodeOf(reference));
        if (!node) throw damaged(`it refers to ${JSON.stringify(reference)}, and has no such node`);
        return node;
      });
  const order: NodeDef[] = [];
  const finished = new Map<NodeDef, boolean>();
  const roots = needed([...targets, ...results]);
  // The stack is explicit, since a chain of nodes may be longer than the call stack is deep.
  const stack: { node: NodeDef; waitingFor: NodeDef[] }[] = [];
  const enter = (node: NodeDef): void => {
    if (finished.get(node) === false) throw damaged(`the node ${JSON.stringify(node.name)} depends on itself`);
    if (finished.has(node)) return;
    finished.set(node, false);
    stack.push({ node, waitingFor: needed([...node.inputs, ...node.controls]).reverse() });
  };
  for (const root of roots) {
    enter(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.waitingFor.pop();
      if (!next) {
        finished.set(top.node, true);
        order.push(top.node);
        stack.pop();
      } else if (next.op === "NextIteration" && top.node.op === "Merge") roots.push(next);
      else enter(next);
    }
  }
  return order;
}
