/** What keeps the runtime from loading a file, or from handing a subgraph to a delegate. */
import type { Graph, Opcode } from "../model/graph.js";
import type { Backend } from "./backend.js";
import { type BUILT_IN_RULES, builtInRuleId } from "./built-in-rules.js";
import type { CompiledLoader } from "./compiled.js";
import type { ModelFacts } from "./conditions/facts.js";
import { applyRules } from "./evaluate.js";
import type { Blocker } from "./placement/blockers.js";
import { isOlder } from "./releases/table.js";
import type { Found, Violation } from "./report.js";

type Runtime = CompiledLoader["releases"][number];

/** The names of the loader's rules that a model fails, by release. Every backend on that release would find the same. */
const failures = new WeakMap<ModelFacts, Map<string, Map<string, boolean>>>();

export function loaderBlockers(backend: Backend, facts: ModelFacts): Blocker[] {
  const { loader } = backend.pack;
  if (!loader || !backend.run(loader.when)) return [];
  const runtime = loader.releases[backend.run<number>(loader.release) ?? -1] as Runtime;
  const violations = [
    ...ruleViolations(backend, facts, runtime),
    ...flawViolations(backend, facts.graph),
    ...opcodeViolations(backend, facts.graph, loader, runtime),
  ];
  return [...violations.map((violation) => ({ violation })), ...reservedSubgraphs(backend, facts.graph, loader)];
}

function ruleViolations(backend: Backend, facts: ModelFacts, { product, number }: Runtime): readonly Violation[] {
  const byRelease = failures.get(facts) ?? new Map<string, Map<string, boolean>>();
  const passed = byRelease.get(`${product} ${number}`) ?? new Map<string, boolean>();
  failures.set(facts, byRelease.set(`${product} ${number}`, passed));
  const rules = backend.pack.modelRules.filter(({ ofLoader, name }) => ofLoader && !passed.get(name));
  const { violations } = applyRules(backend, rules, "model", undefined, facts);
  if (violations.length === 0) for (const { name } of rules) passed.set(name, true);
  return violations;
}

function builtIn(
  { pack }: Backend,
  name: keyof typeof BUILT_IN_RULES,
  text: Pick<Violation, "message" | "found" | "fix">,
): Violation {
  return { rule: builtInRuleId(pack.id, name), ...text, source: pack.loader?.source ?? pack.source };
}

function flawViolations(backend: Backend, { flaw, subgraphs }: Graph): Violation[] {
  const broken = (problem: string, found: Found): Violation[] => [
    builtIn(backend, "complete", {
      message: `The runtime cannot load the file: ${problem}.`,
      found,
      fix: "Convert the model again. If a tool changed the file afterwards, that tool damaged it.",
    }),
  ];
  for (const [subgraph, { tensors }] of subgraphs.entries()) {
    const index = tensors.findIndex((each) => each.flaw);
    const tensor = tensors[index];
    if (tensor?.flaw)
      return broken(tensor.flaw, { "subgraph.index": subgraph, "tensor.index": index, "tensor.name": tensor.name });
  }
  return flaw ? broken(flaw, {}) : [];
}

/** The runtime looks up every op code of a file, whether or not a node uses it. */
function opcodeViolations(backend: Backend, graph: Graph, loader: CompiledLoader, runtime: Runtime): Violation[] {
  const lacks = ({ op, version }: Opcode): boolean => {
    // An op that is newer than the catalogue already makes its nodes unknown.
    if (op === "CUSTOM" || op.startsWith("#")) return false;
    const since = loader.opVersions[op]?.[version - 1];
    if (since !== undefined)
      return since === "" || (isOlder(runtime.runtime, since) && version > (runtime.also[op] ?? 0));
    return version < 1 || version > (runtime.also[op] ?? 0);
  };
  const broken = ({ op, version }: Opcode, found: Found, fix: string): Violation[] => [
    builtIn(backend, "op-code", {
      message: `The runtime cannot load the file: it has no kernel for version ${version} of ${op}.`,
      found: { ...found, [runtime.product]: runtime.number },
      fix,
    }),
  ];
  const seen = new Map<string, number>();
  // Where one refused node fails the model, the pack's own rules say so.
  for (const [subgraph, { nodes }] of backend.pack.placement.kind === "partition" ? graph.subgraphs.entries() : []) {
    const index = nodes.findIndex(
      (node) => seen.get(node.op) !== node.version && seen.set(node.op, node.version) && lacks(node),
    );
    const fix = "Use a runtime that is as new as the converter, or convert with an older one and builtin ops only.";
    if (index >= 0) return broken(nodes[index] as Opcode, { "subgraph.index": subgraph, "node.index": index }, fix);
  }
  const unused = graph.unusedOpcodes?.find((opcode) => opcode.op.startsWith("#") || lacks(opcode));
  return unused ? broken(unused, {}, "No node uses that op code. Remove it from the file's operator_codes.") : [];
}

function reservedSubgraphs(backend: Backend, { subgraphs }: Graph, { undelegated }: CompiledLoader): Blocker[] {
  if (backend.pack.placement.kind !== "partition") return [];
  return subgraphs.flatMap(({ name }, only): Blocker[] => {
    if (!name.startsWith(undelegated)) return [];
    const violation = builtIn(backend, "subgraph-name", {
      message: `The runtime gives no delegate a subgraph whose name starts with ${undelegated}`,
      found: { "subgraph.index": only, "subgraph.name": name },
      fix: "Rename the subgraph, unless it only validates the others' results.",
    });
    return [{ violation, only }];
  });
}
