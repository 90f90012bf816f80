/** A digest of what an op's rules do. Wording, names and places do not enter it; the helpers that they call do. */
import { createHash } from "node:crypto";
import { children, type Expr, typeName } from "../expression/expr.js";
import type { Formula, Pack, Rule } from "../pack/pack.js";

const digest = (parts: unknown): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);

export class Fingerprints {
  /** The parameters that the logic digested so far reads. */
  readonly parameters = new Set<string>();
  private readonly helpers = new Map<string, string>();
  private readonly ops = new Map<string, string>();
  private ofModel?: string[];

  constructor(private readonly pack: Pick<Pack, "ops" | "modelRules" | "helpers">) {}

  /** `op` is a key of the pack's `ops`, or an op that it omits. */
  of(op: string): string {
    if (!this.ops.has(op)) this.ops.set(op, this.op(op));
    return this.ops.get(op) as string;
  }

  private op(op: string): string {
    const { grants = [], rules = [], folds = [], kernels = [] } = this.pack.ops.get(op) ?? {};
    if (grants.length === 0) return "omitted";
    this.ofModel ??= this.rules(this.pack.modelRules.filter(({ ofLoader }) => !ofLoader));
    return digest([
      grants.map(({ targetCondition }) => this.formula(targetCondition)).sort(),
      this.rules(rules),
      this.ofModel,
      folds.map(({ targetCondition, when, follows }) => [this.formula(targetCondition), this.formula(when), follows]),
      kernels.map(({ targetCondition, when, use }) => [this.formula(targetCondition), this.formula(when), use]),
    ]);
  }

  /** In any order, so that moving a block to another file changes nothing. */
  private rules(rules: Rule[]): string[] {
    const own = rules.map(({ targetCondition, when, check, effect }) =>
      digest([[targetCondition, when, check].map((each) => this.formula(each)), effect]),
    );
    return rules
      .map(({ needs }, i) => [own[i], ...own.filter((_, j) => needs.includes(rules[j]?.name ?? "")).sort()].join())
      .sort();
  }

  private formula(formula: Formula | undefined): string {
    return formula ? digest(this.shape(formula.expr, [])) : "";
  }

  /** A local is known by how deep it was bound. */
  private shape(expr: Expr, locals: string[]): unknown {
    if (expr.kind === "local") return locals.lastIndexOf(expr.name);
    if (expr.kind === "operand") return [expr.side, expr.index];
    if (expr.kind === "literal") return [typeName(expr.type), expr.value];
    if (expr.kind === "parameter") this.parameters.add(expr.name);
    if (expr.kind === "bind" || expr.kind === "loop") {
      const parts = children(expr).map((child, i) => this.shape(child, i === 0 ? locals : [...locals, expr.name]));
      return [expr.kind === "loop" ? expr.macro : expr.kind, parts];
    }
    const name = expr.kind === "helper" ? this.helper(expr.name) : "name" in expr ? expr.name : "";
    return [expr.kind, name, children(expr).map((child) => this.shape(child, locals))];
  }

  private helper(name: string): string {
    const helper = this.pack.helpers.get(name);
    if (helper && !this.helpers.has(name)) {
      this.helpers.set(
        name,
        digest(
          this.shape(
            helper.body.expr,
            helper.parameters.map((each) => each.name),
          ),
        ),
      );
    }
    return this.helpers.get(name) ?? "";
  }
}
