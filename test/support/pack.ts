import { Backend } from "../../src/engine/backend.js";
import { checkGraph } from "../../src/engine/check.js";
import { defaultTarget } from "../../src/language/pack/target.js";
import { loadTexts } from "./mapping.js";

/** A function that checks graphs against packs given as text, the base first. */
export function checkerOf(...layers: Record<string, string>[]) {
  const { compiled, diagnostics } = loadTexts(...layers);
  if (!compiled) throw new Error(JSON.stringify(diagnostics, null, 2));
  return (graph, target = {}) =>
    checkGraph(new Backend(compiled, { ...defaultTarget(compiled.parameters), ...target }), graph, "model");
}

/** A block for ADD with one rule. */
export const ruleOn = (check: string, op = "ADD") =>
  `- ops: [${op}]\n  require:\n    r:\n      check: ${JSON.stringify(check)}\n      says: It holds.\n`;
