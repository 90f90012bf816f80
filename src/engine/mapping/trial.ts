/** Runs a pack's mappings on nodes: for their operations, or only to refuse the nodes that cannot be mapped. */
import type { Backend } from "../backend.js";
import { builtInRuleId } from "../built-in-rules.js";
import type { Code, CompiledMappings } from "../compiled.js";
import type { NodeFacts } from "../conditions/facts.js";
import { deferHazards, type Evaluation, verdictOf } from "../evaluate.js";
import type { NodeResult } from "../report.js";
import { settleClaims } from "./claims.js";
import type { Form } from "./form.js";
import { Lowering, type OutputBudget, Unmappable } from "./lowering.js";

/** The op's own mapping. */
export function mappingOf(backend: Backend, op: string): CompiledMappings["ops"][string] | undefined {
  const ops = backend.pack.mappings?.ops ?? {};
  const key = backend.plan(op).op;
  return Object.hasOwn(ops, key) ? ops[key] : undefined;
}

/** What another pack made of a Flex op. Its mapping takes the place of the op's own. */
export function liftedOf(backend: Backend, op: string, node: NodeFacts): NodeResult | undefined {
  if (backend.flexJudges.size === 0) return undefined;
  return backend.plan(op).rules.flatMap((rule) => backend.judgeFlex(rule, node) ?? [])[0];
}

export function lower(
  backend: Backend,
  code: Code | undefined,
  node: NodeFacts,
  budget?: OutputBudget,
): Lowering | Unmappable {
  const { mappings } = backend.pack;
  if (!mappings || code === undefined) return new Unmappable("The pack has no mapping for this op.");
  const lowering: Lowering = new Lowering(
    budget,
    mappings.types,
    (name, tensor) => backend.resume(mappings.conversions[name] as Code, node, lowering, tensor) as Form,
  );
  try {
    backend.start(code, node, node.subgraph.model, lowering);
    return lowering;
  } catch (error) {
    if (error instanceof Unmappable) return error;
    throw error;
  }
}

/** Marks the nodes that are fused, and refuses those that pass the rules but cannot be mapped. */
export function applyMappings(backend: Backend, { facts, nodes, folds }: Evaluation): void {
  const { id, mappings, placement, source } = backend.pack;
  if (!mappings?.claims) return;
  const passes = Uint8Array.from(nodes, ({ verdict }) => Number(verdict === "supported"));
  const { fusions, failures } = settleClaims(facts, passes, folds, {
    grouping: placement.kind === "partition" ? (placement.grouping ?? "dependencies") : undefined,
    run: (node) => {
      const { op } = nodes[node.index] as NodeResult;
      return liftedOf(backend, op, node)
        ? { read: [], written: [] }
        : lower(backend, mappingOf(backend, op)?.code, node);
    },
    fusions: mappings.fusions.map(({ members, code }) => ({
      members: (node) => backend.run(members, node),
      run: (node) => lower(backend, code, node),
    })),
  });
  for (const [index, { which, root }] of fusions) {
    const node = nodes[index] as NodeResult;
    node.fusion = mappings.fusions[which]?.id;
    if (index !== root) node.absorbed = true;
  }
  for (const [index, { message, undecided }] of failures) {
    const node = nodes[index] as NodeResult;
    // The pack itself says that the real backend claims such a node, and then fails.
    if (node.hazards.some((hazard) => hazard.effect === "aborts-setup" && !hazard.undecided)) continue;
    const violation = {
      rule: builtInRuleId(id, "mapping", backend.plan(node.op).op),
      message,
      found: {},
      fix: backend.adviceFor(node.op),
      source: mappingOf(backend, node.op)?.source ?? source,
      ...(undecided && { undecided }),
    };
    node.violations = [violation];
    node.verdict = verdictOf(node.violations);
    if (!undecided) deferHazards(node);
  }
}
