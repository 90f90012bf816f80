/** Verdicts, and the judge through which a pack's generated functions reach them. */
import { builtInRuleId } from "../../src/engine/built-in-rules.js";
import type { ModelFacts, NodeFacts } from "../../src/engine/conditions/facts.js";
import { begin, type Maybe, not } from "../../src/engine/conditions/runtime.js";
import { isCatalogued } from "../../src/model/graph.js";
import { opName } from "../../src/model/op-pattern.js";
import { anyOf, force, type Lazy } from "./conditions.js";

export interface Violation {
  rule: string;
  message: string;
  undecided: boolean;
}

export interface Hazard extends Violation {
  effect: "aborts-setup" | "wrong-results" | "driver-decides";
}

export interface Judgement {
  verdict: "supported" | "unsupported" | "unknown";
  violations: Violation[];
  hazards: Hazard[];
  /** Set if the backend computes the node ahead of time, to say where it then goes. */
  fold?: "all-consumers" | "any-consumer" | "whole-graph";
  /** Set on a composite that the pack names. If it is supported, the nodes of its body do not matter. */
  whole?: true;
  /** Set on each node of a fusion. `root` is the last of them, which has the operations of all. */
  fusion?: { id: string; root: number };
  /** The case that chose a supported node's kernel. Without one, the reference kernel runs. */
  kernel?: { id: string; use: "optimized" | "reference" };
}

/** Collects the outcome of one node's rules, or the model's. Nothing counts before `grant` or after a fold. */
export class Judge {
  granted = false;
  private readonly result: Judgement = { verdict: "supported", violations: [], hazards: [] };
  private readonly unmet: string[] = [];
  private current = { id: "", says: "", skipped: false, applies: true as Maybe<boolean> };
  private kernelChosen = false;

  grant(): void {
    this.granted = true;
  }

  takeWhole(): void {
    this.result.whole = true;
  }

  // Each of these leaves the allowance full, for the condition that comes next.

  fold(follows: Judgement["fold"], when: Lazy<boolean>): void {
    if (this.granted && !this.result.fold && force(when)) this.result.fold = follows;
    begin();
  }

  kernel(id: string, use: "optimized" | "reference", when: Lazy<boolean>): void {
    if (this.kernelChosen || !this.granted || this.result.violations.length > 0) return;
    const taken = force(when);
    this.kernelChosen = taken !== false;
    if (taken) this.result.kernel = { id, use };
    begin();
  }

  /** A rule is stated as `rule`, then `needs` and `when` if it has them, then `require` or `warn`. */
  rule(id: string, says: string): this {
    this.current = { id, says, skipped: !this.granted || this.result.fold !== undefined, applies: true };
    return this;
  }

  needs(names: string[]): this {
    if (names.some((name) => this.unmet.includes(name))) this.current.skipped = true;
    return this;
  }

  when(condition: Lazy<boolean>): this {
    if (!this.current.skipped) this.current.applies = force(condition);
    return this;
  }

  require(check: Lazy<boolean>): void {
    const violation = this.breach(check);
    if (violation) this.result.violations.push(violation);
  }

  warn(effect: Hazard["effect"], check: Lazy<boolean>): void {
    const violation = this.breach(check);
    if (violation) this.result.hazards.push({ ...violation, effect });
  }

  private breach(check: Lazy<boolean>): Maybe<Violation> {
    const { id, says, skipped, applies } = this.current;
    const met = skipped ? undefined : anyOf(not(applies), check);
    begin();
    if (met) return undefined;
    this.unmet.push(id.slice(id.lastIndexOf("/") + 1));
    return skipped ? undefined : { rule: id, message: says, undecided: met === undefined };
  }

  conclude(more: Violation[] = []): Judgement {
    const violations = this.result.violations.concat(more);
    if (violations.some(({ undecided }) => !undecided))
      return { ...this.result, verdict: "unsupported", violations, hazards: [] };
    return { ...this.result, verdict: violations.length > 0 ? "unknown" : "supported", violations };
  }
}

/** Nodes are judged in order, since a fold makes its outputs constant for the nodes after it. */
export function judgeNodes(
  pack: { id: string; name: string },
  model: ModelFacts,
  applyRules: (node: NodeFacts, judge: Judge) => void,
): Judgement[][] {
  const uncatalogued = (what: string): Violation => ({
    rule: builtInRuleId(pack.id, "catalogue"),
    message: `The ${what} is newer than this release's catalogue, so no rule can judge it.`,
    undecided: true,
  });
  const beyondRules = (facts: NodeFacts, granted: boolean): Violation[] => {
    const op = opName(facts.node);
    if (!isCatalogued(op)) return [uncatalogued("op")];
    if (!granted)
      return [
        { rule: builtInRuleId(pack.id, "op", op), message: `${pack.name} does not take this op.`, undecided: false },
      ];
    const isNewer = facts.inputs.concat(facts.outputs).some((tensor) => tensor.present && tensor.type === undefined);
    return isNewer ? [uncatalogued("tensor type")] : [];
  };
  begin();
  return model.subgraphs.map((subgraph) =>
    subgraph.nodes.map((facts) => {
      const judge = new Judge();
      applyRules(facts, judge);
      const judgement = judge.conclude(beyondRules(facts, judge.granted));
      if (judgement.fold) for (const tensor of facts.node.outputs) subgraph.folded.add(tensor);
      return judgement;
    }),
  );
}
