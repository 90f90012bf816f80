/** Finds what a pack reads that LiteRT does not tell a compiler plugin. */
import { descendants, type Expr } from "../../language/expression/expr.js";
import type { Diagnostic, Formula, Pack, Place } from "../../language/pack/pack.js";
import { parseOpName } from "../../model/op-pattern.js";
import { formulasIn } from "../common/mapping.js";
import { GETTERS } from "./litert-getters.js";

/** Each with its name in a sentence. */
const HIDDEN_FACTS: Record<string, string> = {
  "Node.version": "an op's version",
  "Node.hasOptions": "whether the file holds an op's options",
  "Tensor.hasRank": "whether a tensor has a rank",
  "Tensor.detached": "where a constant lies in the file",
  "Subgraph.index": "a subgraph's index",
  "Subgraph.name": "a subgraph's name",
  "Subgraph.tensors": "the tensors that no node uses",
};

/** One error for each place. */
export function hiddenFromPlugin(pack: Pack): Diagnostic[] {
  const found = new Map<string, Diagnostic>();
  const report = (place: Place, message: string): unknown =>
    found.set(`${place.file}:${place.line}:${place.column}`, { ...place, severity: "error", message });
  const search = (formulas: Formula[], op?: string): void => {
    for (const { expr, place } of formulas) {
      const hidden = firstHidden(pack, expr, op && parseOpName(op).op);
      if (hidden) report(place, `LiteRT does not tell a compiler plugin ${hidden}.`);
    }
  };
  for (const { op, rules, folds, kernels } of pack.ops.values()) {
    const conditions = [...rules, ...folds, ...kernels].map(({ when }) => when);
    search(formulasIn([conditions, rules.map(({ check }) => check)]), op);
  }
  search(formulasIn(pack.modelRules.filter(({ ofLoader }) => !ofLoader).map(({ when, check }) => [when, check])));
  const { ops = [], fusions = [], conversions = new Map() } = pack.mappings ?? {};
  for (const [op, mapping] of ops) search(formulasIn(mapping), op);
  for (const fusion of fusions) search(formulasIn(fusion), fusion.ops[0]?.[0]);
  search(formulasIn([...conversions.values()]));
  const [fusion] = fusions;
  if (fusion && pack.placement.grouping !== "consecutive")
    report(fusion.mapping.place, "LiteRT may split this fusion, since it partitions otherwise for a compiler plugin.");
  return [...found.values()];
}

/** `op` is that of the node, where it is known. */
function firstHidden({ helpers, dialect }: Pack, expr: Expr, op?: string): string | undefined {
  // A set's iterator reaches what is added on the way.
  const bodies = new Set([expr]);
  for (const body of bodies) {
    for (const term of descendants(body)) {
      if (term.kind === "helper") bodies.add(helpers.get(term.name)?.body.expr as Expr);
      if (term.kind === "root" && term.name === "model") return "of the whole model, only of one subgraph at a time";
      const fact = term.kind === "fact" && HIDDEN_FACTS[`${term.of.type.kind}.${term.name}`];
      if (fact) return fact;
      if (term.kind !== "option") continue;
      if (op && term.of.kind === "root") {
        const exists = dialect.catalogue.ops.get(op)?.options.some(({ name }) => name === term.name);
        if (exists && !GETTERS.get(op)?.has(term.name)) return `the option ${term.name} of ${op}`;
      } else if (![...GETTERS.values()].some((fields) => fields.has(term.name))) return `the option ${term.name}`;
    }
  }
  return undefined;
}
