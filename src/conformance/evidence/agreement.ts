/** Compares what the rules say of a model with what the backend did. `unknown` agrees with nothing. */
import type { NodeResult, Result } from "../../engine/report.js";
import type { Agreement, RecordingSummary } from "../../language/schema/evidence.generated.js";
import type { Observation } from "../oracles/recording.js";

export const MEASURES = [
  "nodes",
  "wholeModels",
  "partitions",
  "abortsForeseen",
  "cleanSetups",
  "wrongResultsForeseen",
  "rightResults",
] as const;
export type Measure = (typeof MEASURES)[number];

/** What can go wrong after a backend has taken nodes: the key that tells of it, and the hazard that foresees it. */
const OUTCOMES = [
  {
    key: "setup",
    effect: "aborts-setup",
    good: { measure: "cleanSetups", word: "starts" },
    bad: { measure: "abortsForeseen", word: "aborts" },
  },
  {
    key: "numbers",
    effect: "wrong-results",
    good: { measure: "rightResults", word: "right results" },
    bad: { measure: "wrongResultsForeseen", word: "wrong results" },
  },
] as const;

export interface Comparison {
  measure: Measure;
  agrees: boolean;
  /** What the backend did and what the rules say. */
  observed: string;
  predicted: string;
  /** The node concerned, which in a model of one node is that one. */
  node?: { subgraph: number; index: number; op: string };
  /** The rules behind the prediction, or the op whose rules let it pass. */
  rules: string[];
  /** The backend's own words. */
  message?: string;
}

/** What a `1` in a recording means: that the node is legal, or that the backend really ran it. */
export type Observes = RecordingSummary["observes"];

const nodeSets = (partitions: number[][] = []): string =>
  JSON.stringify(partitions.map((nodes) => nodes.toSorted((a, b) => a - b)).sort(([a = 0], [b = 0]) => a - b));

/** Whether the recording has as many nodes as the model has. */
export const fitsModel = ({ verdicts = [] }: Observation, result: Result): boolean =>
  verdicts.every((chars, index) => chars.length === result.subgraphs[index]?.nodes.length);

export function* compare(seen: Observation, result: Result, observes: Observes): Generator<Comparison> {
  const nodes = result.subgraphs.flatMap((subgraph) => subgraph.nodes);
  const only = nodes.length === 1 ? nodes[0] : undefined;
  const node = only && { subgraph: 0, index: 0, op: only.op };
  const blame = (about: NodeResult[]): string[] => {
    const broken = [...result.violations, ...about.flatMap((each) => each.violations)].map(({ rule }) => rule);
    return [...new Set(broken.length > 0 ? broken : about.map(({ op }) => `${result.backend}/${op}`))];
  };
  const judged = (measure: Measure, observed: string, predicted: string) => ({
    measure,
    observed,
    predicted,
    agrees: observed === predicted,
  });
  const verdict = (accepted: boolean): string => (accepted ? "supported" : "unsupported");
  const verdicts = seen.verdicts ?? (only && seen.whole !== undefined ? [`${Number(seen.whole)}`] : undefined);

  for (const [subgraph, chars] of (verdicts ?? []).entries()) {
    for (const each of result.subgraphs[subgraph]?.nodes ?? []) {
      const char = chars[each.index];
      if ((char !== "0" && char !== "1") || each.covered || each.inlined) continue;
      // Where a backend answers only for the whole model, a model rule refuses its nodes too.
      const refused = seen.whole !== undefined && result.verdict === "none";
      const leftBehind = observes === "placement" && each.verdict === "supported" && each.placement === "cpu";
      yield {
        ...judged("nodes", verdict(char === "1"), refused || leftBehind ? "unsupported" : each.verdict),
        node: { subgraph, index: each.index, op: each.op },
        rules: blame([each]),
        message: seen.messages?.[`${subgraph}:${each.index}`] ?? seen.messages?.model,
      };
    }
  }
  if (seen.whole !== undefined && !verdicts) {
    const predicted = result.verdict === "unknown" ? "unknown" : verdict(result.verdict === "full");
    yield {
      ...judged("wholeModels", verdict(seen.whole), predicted),
      rules: blame(nodes),
      message: seen.messages?.model,
    };
  }
  const [main] = result.subgraphs;
  if (seen.partitions && main && main.nodes.length > 1) {
    const rules = result.violations.map(({ rule }) => rule);
    yield {
      ...judged("partitions", nodeSets(seen.partitions), nodeSets(main.partitions)),
      rules,
      message: seen.messages?.model,
    };
  }
  const hazards = [...result.hazards, ...nodes.flatMap((each) => each.hazards)];
  for (const { key, effect, good, bad } of OUTCOMES) {
    if (!seen[key]) continue;
    const warnings = hazards.filter((hazard) => hazard.effect === effect).map(({ rule }) => rule);
    const { measure, word } = seen[key] === "ok" ? good : bad;
    yield {
      ...judged(measure, word, (warnings.length > 0 ? bad : good).word),
      node,
      rules: warnings.length > 0 ? [...new Set(warnings)] : blame(nodes),
      message: seen[key] === "ok" ? undefined : seen[key],
    };
  }
}

export function tally(comparisons: Comparison[]): Agreement {
  const tallies = MEASURES.flatMap((measure) => {
    const own = comparisons.filter((each) => each.measure === measure);
    return own.length > 0 ? [[measure, { agree: own.filter((each) => each.agrees).length, total: own.length }]] : [];
  });
  const wrongSupported = comparisons.filter((each) => !each.agrees && each.predicted === "supported").length;
  return { ...Object.fromEntries(tallies), wrongSupported };
}

/** The measures on which the same recording agrees less than it did. */
export function fallen(before: Agreement, now: Agreement): string[] {
  const lower = MEASURES.filter((measure) => (now[measure]?.agree ?? 0) < (before[measure]?.agree ?? 0));
  return now.wrongSupported > before.wrongSupported ? [...lower, "wrongSupported"] : lower;
}
