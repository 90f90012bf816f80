/** Adds to each violation its root cause, and the advice that suits that cause and the framework that made the file. */
import type { Graph } from "../../model/graph.js";
import { frameworkOf } from "../../model/inspect/origin.js";
import type { Backend } from "../backend.js";
import { builtInRuleId } from "../built-in-rules.js";
import type { NodeFacts } from "../conditions/facts.js";
import { type Evaluation, ruleIdOf } from "../evaluate.js";
import type { Blocker } from "../placement/blockers.js";
import type { NodeResult, Violation } from "../report.js";
import { shapeExplainer } from "./dynamic.js";
import { explainTypes } from "./types.js";
import { versionExplainer } from "./versions.js";

type Explanation = Pick<Violation, "because" | "inherited" | "advice">;

/** Changes the violations in place. */
export function explainRefusals(
  backend: Backend,
  graph: Graph,
  { evaluations, blockers, hazards }: { evaluations: Evaluation[]; blockers: Blocker[]; hazards: readonly Violation[] },
): void {
  const { id, topics, placement } = backend.pack;
  const framework = backend.brief ? undefined : frameworkOf(graph);
  const explainShape = shapeExplainer(graph);
  const explainVersion = versionExplainer(backend, graph);

  const rootCause = (violation: Violation, { op }: NodeResult, node: NodeFacts): Explanation => {
    if (violation.undecided) return {};
    const plan = backend.plan(op);
    const rule = plan.rules.find((each) => ruleIdOf(backend, plan.op, each) === violation.rule);
    if (rule?.name === "version") return explainVersion(node, rule);
    if (rule?.types) return explainTypes(backend, rule.types, violation.found);
    // One violation stands for all nodes of an op that the pack lacks.
    if (!plan.granted || violation.advice !== "fixed-shapes") return {};
    return shapeCause(node.subgraph.index, node.index);
  };
  const shapeCause = (subgraph: number, node: number): Explanation => {
    const origin = explainShape({ subgraph, node });
    return origin
      ? { because: origin.because, advice: origin.isOpenDimension ? "fixed-shapes" : "computed-shape" }
      : {};
  };

  const done = new Set<Violation>();
  const apply = (violation: Violation, { advice, ...cause }: Explanation): void => {
    done.add(violation);
    for (const [key, value] of Object.entries(cause)) if (value) Object.assign(violation, { [key]: value });
    // A fix in the rule's own words stays.
    const isShared = violation.advice !== undefined && violation.fix === topics[violation.advice]?.fix;
    if (advice && isShared && topics[advice]) Object.assign(violation, { advice, fix: topics[advice].fix });
    const particular = framework && topics[violation.advice ?? ""]?.[framework];
    if (particular) violation.fix += ` ${particular}`;
  };

  for (const hazard of hazards) apply(hazard, {});
  for (const { violation, at } of blockers) {
    const isStatic = at && !backend.brief && violation.rule === builtInRuleId(id, "static");
    if (isStatic && topics["fixed-shapes"])
      Object.assign(violation, { advice: "fixed-shapes", fix: topics["fixed-shapes"].fix });
    if (!done.has(violation)) apply(violation, isStatic ? shapeCause(at.subgraph, at.node) : {});
  }
  for (const { facts, nodes } of evaluations) {
    for (const result of nodes) {
      if (result.violations.length + result.hazards.length === 0) continue;
      const node = facts.nodes[result.index] as NodeFacts;
      if (result.verdict === "unsupported" && placement.bypass && backend.run(placement.bypass.when, node))
        Object.assign(result, { bypassed: true, placementReason: placement.bypass.says });
      // Of all root causes, only a shared op version changes how refusals are grouped.
      const toExplain = backend.brief
        ? result.violations.filter(({ rule }) => rule.endsWith("/version"))
        : [...result.violations, ...result.hazards, ...(result.latentHazards ?? [])];
      for (const each of toExplain) if (!done.has(each)) apply(each, rootCause(each, result, node));
    }
  }
}
