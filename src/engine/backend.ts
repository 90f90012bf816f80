/** A compiled pack bound to one target, ready to evaluate. Code is compiled when it is first run. */

import type { Target } from "../language/pack/pack.js";
import { ModelError } from "../model/error.js";
import { closestPattern, fullOpName, isCompositeOp } from "../model/op-pattern.js";
import { BoundHelpers } from "./cache/helpers.js";
import { ListCache } from "./cache/lists.js";
import { Memo } from "./cache/memo.js";
import type { Code, CompiledPack, CompiledRule } from "./compiled.js";
import { type Compiled, RUNTIME, toFunction } from "./conditions/code.js";
import type { ModelFacts, NodeFacts, Prepare } from "./conditions/facts.js";
import { Meter } from "./conditions/meter.js";
import { begin, type Maybe, stepsTaken } from "./conditions/runtime.js";
import { makePlan, type OpPlan } from "./plan.js";
import { knownTargets, withProducts } from "./releases/table.js";
import type { NodeResult } from "./report.js";

/** Gives another pack's result for the TensorFlow op that a Flex op wraps. */
export type FlexJudge = (node: NodeFacts) => NodeResult;

export interface BackendOptions {
  /** Backends that are given one list reuse each other's results where they can. */
  memos?: Memo[];
  /** Leaves out what only explains a verdict: values found, kernels missed, requirements and evidence. */
  brief?: boolean;
}

export class Backend {
  /** The target as it was asked for, and as results give it. */
  readonly settings: Target;
  /** What the rules read. For a release between known ones, this is the newest of those, and `older` has the rest. */
  readonly target: Target;
  readonly older: Backend[];
  readonly brief: boolean;
  readonly helpers: Record<string, Compiled>;
  readonly meter = new Meter((limit) => this.tooCostly(limit));
  readonly lists = new ListCache(this.meter);
  /** By the ids that rules give as their `flexPack`. Without one, such a rule falls back on its `check`. */
  readonly flexJudges = new Map<string, FlexJudge>();
  private running?: Code;
  private readonly plans = new Map<string, OpPlan>();
  private readonly memo: Memo;

  constructor(
    readonly pack: CompiledPack,
    target: Target,
    { memos = [], brief = false }: BackendOptions = {},
  ) {
    const known = knownTargets(pack.parameters, target);
    this.settings = withProducts(pack.parameters, target);
    this.target = known.at(-1) as Target;
    this.older = known.slice(0, -1).map((each) => new Backend(pack, each, { memos, brief }));
    this.brief = brief;
    this.helpers = new BoundHelpers(pack).byName;
    this.memo = Memo.among(memos, pack, this.target);
  }

  /** Gives the value of one condition. */
  run<T>(code: Code, node?: NodeFacts, model = node?.subgraph.model): Maybe<T> {
    const shared = model && this.memo.resultsFor(node, model);
    const result = (shared?.get(code) ?? this.start(code, node, model)) as Maybe<T>;
    shared?.set(code, result);
    return result;
  }

  /** Runs code with a fresh allowance of steps. Throws a `ModelError` if the model has had all its steps. */
  start(code: Code, node?: NodeFacts, model?: ModelFacts, argument?: unknown): unknown {
    begin();
    this.running = code;
    try {
      return toFunction(code, this.pack)(RUNTIME, this, node, model, argument);
    } finally {
      this.meter.take(stepsTaken());
    }
  }

  /** Runs code on what is left of the allowance. */
  resume(code: Code, node: NodeFacts, ...args: unknown[]): unknown {
    return toFunction(code, this.pack)(RUNTIME, this, node, node.subgraph.model, ...args);
  }

  readonly prepare: Prepare = (node, aspect) => {
    const code = this.pack.preparation[node.node.op]?.[aspect];
    // This may run in the middle of a condition, which keeps its own allowance.
    return code === undefined ? false : (this.resume(code, node) as Maybe<boolean>);
  };

  /** The op as the pack knows it. A composite goes by its own name only where the pack names it. */
  opOf({ node }: NodeFacts): string {
    const name = fullOpName(node);
    return isCompositeOp(name) && !isCompositeOp(closestPattern(name, this.pack.ops) ?? "") ? node.op : name;
  }

  /** `op` is a name as `opOf` gives it. */
  plan(op: string): OpPlan {
    let plan = this.plans.get(op);
    if (!plan) {
      plan = makePlan(this, op);
      this.plans.set(op, plan);
    }
    return plan;
  }

  /** `undefined` unless the rule leaves the node to another pack, and that pack is at hand. */
  judgeFlex({ flexPack, when }: CompiledRule, node?: NodeFacts): NodeResult | undefined {
    const judge = flexPack === undefined ? undefined : this.flexJudges.get(flexPack);
    return judge && node && (when === undefined || this.run(when, node)) ? judge(node) : undefined;
  }

  adviceFor(op: string): string {
    const { advice } = this.pack;
    return advice[closestPattern(op, advice) ?? "all"] ?? "";
  }

  private tooCostly(limit: number): ModelError {
    const code = this.running;
    const { id, modelRules, source } = this.pack;
    const plans = [...this.plans.values()];
    const stated = [...modelRules, ...plans.flatMap(({ rules, kernels }) => [...rules, ...kernels])];
    const culprit = stated.find(
      (each) => (each.kind === "rule" ? each.holds : each.when) === code || each.found.some(([, of]) => of === code),
    );
    return new ModelError(
      `The rules of ${id} take over ${limit} steps here. They were stopped in ${culprit?.source ?? source}; make its ranges and lists shorter.`,
    );
  }
}
