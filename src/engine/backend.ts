/** A compiled pack bound to one target, ready to evaluate. Code is compiled when it is first run. */
import type { Target } from "../language/pack.js";
import { ModelError } from "../model/error.js";
import { type Compiled, compile, RUNTIME } from "./code.js";
import type { Code, CompiledPack, CompiledRule } from "./compiled.js";
import type { ModelFacts, NodeFacts, Prepare } from "./facts.js";
import { Helpers } from "./helpers.js";
import { Memo, type Results } from "./memo.js";
import { Meter } from "./meter.js";
import { keyOf, makePlan, type OpPlan } from "./plan.js";
import { begin, type Maybe, stepsTaken } from "./runtime.js";

export interface BackendOptions {
  /** Backends that are given one list reuse each other's results where they can. */
  memos?: Memo[];
  /** Leaves out what only explains a verdict: values found, kernels missed, requirements and evidence. */
  brief?: boolean;
}

export class Backend {
  /** Printed code sets this when it reads a fact in which alike nodes may differ. */
  particular = false;
  readonly brief: boolean;
  readonly helpers: Record<string, Compiled>;
  readonly meter = new Meter((limit) => this.tooCostly(limit));
  private running?: Code;
  private readonly plans = new Map<string, OpPlan>();
  private readonly memo: Memo;
  private readonly unsettled = new WeakMap<Results, CompiledRule[]>();
  /** Where the results go for the node of the last run, which is usually that of the next. */
  private last?: { node: NodeFacts; folded: number; alike?: Results; own?: Results };

  constructor(
    readonly pack: CompiledPack,
    readonly target: Target,
    { memos = [], brief = false }: BackendOptions = {},
  ) {
    this.brief = brief;
    this.helpers = new Helpers(pack).byName;
    this.memo = Memo.among(memos, pack, target);
  }

  /** Gives the value of one condition. */
  run<T>(code: Code, node?: NodeFacts, model = node?.subgraph.model): Maybe<T> {
    const last = node && this.visit(node);
    const alike = last?.alike;
    const general = alike?.get(code);
    if (general !== undefined) return general as T;
    const own = last ? last.own : model && this.memo.forOne(undefined, model);
    const known = own?.get(code);
    if (known !== undefined) return known as T;
    this.particular = false;
    const result = this.start(code, node, model) as Maybe<T>;
    (alike && !this.particular ? alike : own)?.set(code, result);
    return result;
  }

  /** Runs code with a fresh allowance of steps. Throws a `ModelError` if the model has had all its steps. */
  start(code: Code, node?: NodeFacts, model?: ModelFacts, argument?: unknown): unknown {
    begin();
    this.running = code;
    try {
      return compile(code, this.pack)(RUNTIME, this, node, model, argument);
    } finally {
      this.meter.take(stepsTaken());
    }
  }

  /** Runs code on what is left of the allowance. */
  resume(code: Code, node: NodeFacts, ...args: unknown[]): unknown {
    return compile(code, this.pack)(RUNTIME, this, node, node.subgraph.model, ...args);
  }

  readonly prepare: Prepare = (node, aspect) => {
    const code = this.pack.preparation[node.node.op]?.[aspect];
    // This may run in the middle of a condition, which keeps its own allowance.
    return code === undefined ? false : (this.resume(code, node) as Maybe<boolean>);
  };

  /** `op` is a name as `opName` gives it. */
  plan(op: string): OpPlan {
    let plan = this.plans.get(op);
    if (!plan) {
      plan = makePlan(this, op);
      this.plans.set(op, plan);
    }
    return plan;
  }

  /** Calls `apply` with the plan's rules, less those that have held for a node like this one and so hold for it. */
  withRulesFor<T>(node: NodeFacts, { rules }: OpPlan, apply: (rules: CompiledRule[]) => T): T {
    const { alike } = this.visit(node);
    const unsettled = alike && this.unsettled.get(alike);
    const result = apply(unsettled ?? rules);
    // A rule that needs another stays, since it passes the other's failure on to those that need it in turn.
    if (alike && !unsettled)
      this.unsettled.set(
        alike,
        rules.filter(({ needs, holds }) => needs || alike.get(holds) !== true),
      );
    return result;
  }

  adviceFor(op: string): string {
    const { advice } = this.pack;
    return advice[keyOf(op, advice) ?? "all"] ?? "";
  }

  private visit(node: NodeFacts): NonNullable<Backend["last"]> {
    const { folded, model } = node.subgraph;
    if (this.last?.node !== node || this.last.folded !== folded.size)
      this.last = { node, folded: folded.size, alike: this.memo.forAlike(node), own: this.memo.forOne(node, model) };
    return this.last;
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
