/** Judges a release between known ones: what holds on all of them holds, and the rest is undecided. */

import type { Backend } from "../backend.js";
import { builtInRuleId } from "../built-in-rules.js";
import { type Evaluation, verdictOf } from "../evaluate.js";
import type { Blocker } from "../placement/blockers.js";
import type { Hazard, NodeResult, Violation } from "../report.js";

/** What the rules make of a model on one release, before any node is placed. */
export interface Judgement {
  evaluations: Evaluation[];
  blockers: Blocker[];
  hazards: readonly Hazard[];
}

const undecided = <T extends Violation>(violation: T): T => ({ ...violation, undecided: true });

function distinctBy<T>(items: T[], key: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}

function mergeHazards(lists: (readonly Hazard[])[]): Hazard[] {
  const everywhere = ({ effect }: Hazard): boolean =>
    lists.every((list) => list.some((other) => other.effect === effect && !other.undecided));
  return distinctBy(lists.flat(), ({ rule }) => rule).map((each) => (everywhere(each) ? each : undecided(each)));
}

function mergeNode(backend: Backend, nodes: NodeResult[]): NodeResult {
  const newest = nodes.at(-1) as NodeResult;
  if (nodes.every(({ verdict }) => verdict === "unsupported")) return newest;
  const broken = distinctBy(
    nodes.flatMap(({ violations }) => violations),
    ({ rule }) => rule,
  ).map(undecided);
  const agree = nodes.every(({ verdict }) => verdict === newest.verdict);
  const violations = agree ? broken : [...broken, disagreement(backend)];
  const hazards = mergeHazards(nodes.map((each) => each.hazards));
  return { ...newest, verdict: verdictOf(violations), violations, hazards };
}

function disagreement({ pack }: Backend): Violation {
  return {
    rule: builtInRuleId(pack.id, "release"),
    message: "The known releases on either side of this one differ here.",
    found: {},
    fix: `Use a release that the rules know. rules backends ${pack.id} lists them.`,
    source: pack.source,
    undecided: true,
  };
}

/** `judgements` are those of the known releases, oldest first. Folds and placement follow the newest. */
export function mergeJudgements(backend: Backend, judgements: Judgement[]): Judgement {
  const newest = judgements.at(-1) as Judgement;
  if (judgements.length === 1) return newest;
  const evaluations = newest.evaluations.map((evaluation, subgraph): Evaluation => {
    const versionsOf = ({ index }: NodeResult): NodeResult[] =>
      judgements.map((each) => each.evaluations[subgraph]?.nodes[index] as NodeResult);
    const nodes = evaluation.nodes.map((node) => mergeNode(backend, versionsOf(node)));
    const folds = new Map([...evaluation.folds].filter(([index]) => nodes[index]?.verdict === "supported"));
    return { ...evaluation, nodes, folds };
  });
  const keyOf = ({ violation, at, only }: Blocker): string => `${violation.rule} ${at?.subgraph} ${only}`;
  const certain = judgements.map(({ blockers }) => new Set(blockers.filter((b) => !b.violation.undecided).map(keyOf)));
  const blockers = distinctBy(
    judgements.flatMap((each) => each.blockers),
    keyOf,
  ).map((each) =>
    certain.every((keys) => keys.has(keyOf(each))) ? each : { ...each, violation: undecided(each.violation) },
  );
  return { evaluations, blockers, hazards: mergeHazards(judgements.map((each) => each.hazards)) };
}
