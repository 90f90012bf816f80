/** A compiled pack bound to one target, ready to evaluate. Code is compiled when it is first run. */
import type { Target } from "../language/pack.js";
import type {
  Code,
  CompiledDemand,
  CompiledFold,
  CompiledKernel,
  CompiledPack,
  CompiledRule,
  Statement,
} from "./compiled.js";
import { ABSENT, type ModelFacts, type NodeFacts, type Prepare } from "./facts.js";
import { Memo, type Results } from "./memo.js";
import * as primitives from "./runtime.js";

/** The names by which printed code knows its arguments. */
export const CODE_PARAMETERS = ["r", "b", "node", "model", "args"] as const;

type Compiled = (runtime: object, backend: Backend, node?: NodeFacts, model?: ModelFacts, args?: unknown[]) => unknown;

const runtime = { ...primitives, ABSENT };
/** Code names its backend only as an argument, so packs that share a condition share its function. */
const functions = new Map<Code, Compiled>();

function compile(code: Code): Compiled {
  let compiled = functions.get(code);
  if (!compiled) {
    compiled = new Function(...CODE_PARAMETERS, code) as Compiled;
    functions.set(code, compiled);
  }
  return compiled;
}

/** What holds for one op on one target. */
export interface OpPlan {
  /** The key in the pack, which for a custom op may be a prefix. */
  op: string;
  granted: boolean;
  rules: CompiledRule[];
  kernels: CompiledKernel[];
  folds: CompiledFold[];
  demands: CompiledDemand[];
}

const own = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export class Backend {
  /** Printed code counts here each time that it reads a fact in which alike nodes may differ. */
  particulars = 0;
  private readonly plans = new Map<string, OpPlan>();
  private readonly helpers = new Map<string, Compiled>();
  private readonly memo: Memo;
  /** Where the results go for the node of the last run, which is usually that of the next. */
  private last?: { node: NodeFacts; folded: number; alike?: Results };

  /** Backends that are given one list of `memos` reuse each other's results where they can. */
  constructor(
    readonly pack: CompiledPack,
    readonly target: Target,
    memos: Memo[] = [],
  ) {
    this.memo = Memo.among(memos, pack, target);
  }

  /** Runs one condition with a fresh allowance of steps. */
  run<T>(code: Code, node?: NodeFacts, model = node?.subgraph.model): primitives.Maybe<T> {
    const alike = node && this.resultsOfAlike(node);
    const general = alike?.get(code);
    if (general !== undefined) return general as T;
    const own = model && this.memo.forOne(node, model);
    const known = own?.get(code);
    if (known !== undefined) return known as T;
    const before = this.particulars;
    primitives.begin();
    const result = compile(code)(runtime, this, node, model) as primitives.Maybe<T>;
    (alike && this.particulars === before ? alike : own)?.set(code, result);
    return result;
  }

  /** Runs code on what is left of the allowance. */
  resume(code: Code, node: NodeFacts, args: unknown[]): unknown {
    return compile(code)(runtime, this, node, node.subgraph.model, args);
  }

  /** Printed code calls helpers through this. */
  call(helper: string, node: NodeFacts, model: ModelFacts, args: unknown[]): unknown {
    if (args.length > 0 && args.includes(undefined)) return undefined;
    let compiled = this.helpers.get(helper);
    if (!compiled) {
      compiled = compile(this.pack.helpers[helper] as Code);
      this.helpers.set(helper, compiled);
    }
    return compiled(runtime, this, node, model, args);
  }

  readonly prepare: Prepare = (node, aspect) => {
    const code = this.pack.preparation[node.node.op]?.[aspect];
    // This may run in the middle of a condition, which keeps its own allowance.
    return code === undefined
      ? false
      : (compile(code)(runtime, this, node, node.subgraph.model) as primitives.Maybe<boolean>);
  };

  /** `op` is a name as `opName` gives it. */
  plan(op: string): OpPlan {
    let plan = this.plans.get(op);
    if (!plan) {
      plan = this.makePlan(this.keyOf(op));
      this.plans.set(op, plan);
    }
    return plan;
  }

  adviceFor(op: string): string {
    return (
      own(this.pack.advice, op) ??
      own(this.pack.advice, longestPrefix(op, this.pack.advice) ?? "all") ??
      own(this.pack.advice, "all") ??
      ""
    );
  }

  private resultsOfAlike(node: NodeFacts): Results | undefined {
    const folded = node.subgraph.folded.size;
    if (this.last?.node !== node || this.last.folded !== folded)
      this.last = { node, folded, alike: this.memo.forAlike(node) };
    return this.last.alike;
  }

  private worded(rule: CompiledRule): CompiledRule {
    return rule.saysOnTarget === undefined ? rule : { ...rule, says: this.run<string>(rule.saysOnTarget) ?? rule.says };
  }

  private keyOf(op: string): string {
    return Object.hasOwn(this.pack.ops, op) ? op : (longestPrefix(op, this.pack.ops) ?? op);
  }

  private makePlan(op: string): OpPlan {
    const plan: OpPlan = { op, granted: false, rules: [], kernels: [], folds: [], demands: [] };
    for (const index of own(this.pack.ops, op) ?? []) {
      const statement: Statement = JSON.parse(this.pack.statements[index] as string);
      if (statement.scope !== undefined && !this.run(statement.scope)) continue;
      if (statement.kind === "grant") plan.granted = true;
      else if (statement.kind === "rule") plan.rules.push(this.worded(statement));
      else if (statement.kind === "kernel") plan.kernels.push(statement);
      else if (statement.kind === "fold") plan.folds.push(statement);
      else plan.demands.push(statement);
    }
    return plan;
  }
}

function longestPrefix(op: string, byOp: object): string | undefined {
  const prefixes = Object.keys(byOp).filter((key) => key.endsWith("*") && op.startsWith(key.slice(0, -1)));
  return prefixes.sort((a, b) => b.length - a.length)[0];
}
