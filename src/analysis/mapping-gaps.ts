/** Finds the ways in which a node may pass an op's rules and still have no mapping. */
import { bool, call, fact, joined, literal } from "../language/expression/build.js";
import { BOOL, descendants, type Expr, listOf, TENSOR } from "../language/expression/expr.js";
import type { Conversion, Form, Mappings, Step } from "../language/mapping/mapping.js";
import type { OpRules, Pack, Place, Rule } from "../language/pack/pack.js";
import { Logic, type Term } from "./logic.js";
import { isSatisfiable } from "./satisfiable.js";
import { Simplifier } from "./simplify.js";

export interface Gap {
  /** True of the nodes that fall into it. */
  when: Expr;
  says: string;
  /** Left out where a warning would add nothing: for an op that only fusions take, and for further operands' types. */
  place?: Place;
}

/** Puts a condition where a step stands: under its `let`s and loops, and the tests that lead to it. */
type Wrap = (condition: Expr) => Expr;

const not = (expr: Expr): Expr => call("not", BOOL, expr);
const both = (left: Expr, right: Expr): Expr => joined("and", [left, right]);
const bind = (name: string, value: Expr, body: Expr): Expr => ({ kind: "bind", name, value, body, type: BOOL });

/** Past this, no more gaps are looked for. The engine refuses a node that falls into one all the same. */
const MAX_EFFORT = 2_000_000;
const ALONE = fact({ kind: "operand", name: "output", side: "outputs", index: 0, type: TENSOR }, "isOutput");

export function gapsOf(pack: Pack, entry: OpRules, logic: Logic): Gap[] {
  const { mappings } = pack;
  const [grant] = entry.grants;
  if (!mappings?.ops.size || !grant) return [];
  const finder = new GapFinder(pack, mappings, entry, logic);
  const steps = mappings.ops.get(entry.op)?.steps;
  if (steps) finder.walk(steps, (condition) => condition, new Map());
  else finder.add({ when: bool(true), says: "The pack has no mapping for this op.", place: grant.place });
  return finder.gaps;
}

const completed = new WeakMap<Pack, Pack>();

/** The pack with a rule for each op that has gaps, for what reasons about rules alone. */
export function withMappingRules(pack: Pack): Pack {
  if (!completed.has(pack)) completed.set(pack, addMappingRules(pack));
  return completed.get(pack) as Pack;
}

function addMappingRules(pack: Pack): Pack {
  if (!pack.mappings?.ops.size) return pack;
  const logic = new Logic();
  const ops = Array.from(pack.ops, ([op, entry]): [string, OpRules] => {
    const gaps = gapsOf(pack, entry, logic);
    const place = gaps[0]?.place ?? pack.mappings?.ops.get(op)?.place;
    if (gaps.length === 0 || !place) return [op, entry];
    const expr = not(
      joined(
        "or",
        gaps.map(({ when }) => when),
      ),
    );
    const rule: Rule = {
      id: `${pack.id}/${op}/mapping`,
      name: "mapping",
      check: { expr, text: "the mapping succeeds", place },
      needs: [],
      says: `The node has a mapping. It may have none: ${[...new Set(gaps.map(({ says }) => says))].join(" ")}`,
      found: [],
      citations: [],
      place,
    };
    // A fusion may take what has no mapping of its own. This stands for the neighbours that decide it.
    const isFused = pack.mappings?.fusions.some((fusion) => fusion.ops.flat().includes(op));
    const when = isFused ? { expr: ALONE, text: "it is in no fusion", place } : undefined;
    return [op, { ...entry, rules: [...entry.rules, { ...rule, when }] }];
  });
  return { ...pack, ops: new Map(ops) };
}

class GapFinder {
  readonly gaps: Gap[] = [];
  private readonly simplifier: Simplifier;
  /** The rules that a node has passed. One that aborts set-up says that the real backend has the gap too. */
  private readonly rules: Rule[];
  private premises?: Term[];
  private toldOfTypes = false;

  constructor(
    private readonly pack: Pack,
    private readonly mappings: Mappings,
    private readonly entry: OpRules,
    private readonly logic: Logic,
  ) {
    this.simplifier = new Simplifier(logic, pack, {}, entry.op);
    this.rules = entry.rules.filter(({ effect }) => effect === undefined || effect === "aborts-setup");
  }

  add(gap: Gap): void {
    if (this.isPossible(gap.when)) this.gaps.push(gap);
  }

  /** `operands` has the locals that stand for one of the node's operands. */
  walk(steps: Step[], wrap: Wrap, operands: ReadonlyMap<string, Expr>): void {
    const within = (body: Step[], name: string, value: Expr): void => {
      const known = new Map(operands).set(name, operandIn(value, operands) ?? value);
      this.walk(body, (condition) => wrap(bind(name, value, condition)), known);
    };
    for (const step of steps) {
      if (step.kind === "fail") this.add({ when: wrap(bool(true)), says: step.message, place: step.place });
      if (step.kind === "let") within(step.body, step.name, step.value.expr);
      if (step.kind === "parameter") this.walk(step.body, wrap, operands);
      if (step.kind === "operation") this.walk([...step.inputs, ...step.outputs], wrap, operands);
      if (step.kind === "for") for (const each of this.operandsOf(step.list.expr)) within(step.body, step.name, each);
      if (step.kind === "if") {
        this.walk(step.yes, (condition) => wrap(both(step.test.expr, condition)), operands);
        this.walk(step.no, (condition) => wrap(both(not(step.test.expr), condition)), operands);
      }
      if (step.kind === "operand" && "form" in step.operand && step.operand.form)
        this.convert(step.operand.form, step.place, wrap, operands);
    }
  }

  private convert({ from }: Form, place: Place, wrap: Wrap, operands: ReadonlyMap<string, Expr>): void {
    const operand = "conversion" in from && operandIn(from.tensor.expr, operands);
    if (!("conversion" in from) || !operand || operand.kind !== "operand") return;
    const type = fact(operand, "type");
    const fails = bind("tensor", operand, not(this.accepts(from.conversion)));
    const ofTypes = (names: string[]): Expr => {
      const items = names.map((name) => literal(name, type.type));
      return wrap(both(call("in", BOOL, type, { kind: "list", items, type: listOf(type.type) }), fails));
    };
    const allowed = this.typesOf(operand);
    const lacking = this.isPossible(ofTypes(allowed)) ? allowed.filter((name) => this.isPossible(ofTypes([name]))) : [];
    if (lacking.length === 0) return;
    const names = `${lacking.slice(0, 4).join(", ")}${lacking.length > 4 ? " and others" : ""}`;
    const says = `The conversion ${from.conversion} has no case for ${operand.name} of type ${names}.`;
    this.gaps.push({ when: ofTypes(lacking), says, place: this.toldOfTypes ? undefined : place });
    this.toldOfTypes = true;
  }

  /** Whether the conversion has a case for the local `tensor`. */
  private accepts(name: string, budget = { links: 64 }): Expr {
    return (this.mappings.conversions.get(name) as Conversion).cases.reduceRight<Expr>((no, { when, form }) => {
      // Conversions that use each other can double at each link.
      const yes =
        "conversion" in form.from && budget.links-- > 0 ? this.accepts(form.from.conversion, budget) : bool(true);
      return when ? { kind: "if", test: when.expr, yes, no, type: BOOL } : yes;
    }, bool(false));
  }

  /** Those that the tables allow. Where only conditions limit the type, none is taken as allowed. */
  private typesOf({ name, side, index }: Expr & { kind: "operand" }): string[] {
    const { dialect, helpers } = this.pack;
    const aliases = [name, side, dialect.operandNames(this.entry.op)[side][index] ?? name];
    const tables = this.rules.flatMap(({ types = [] }) => {
      const rows = types.map(({ operands }) => aliases.map((alias) => operands[alias]).find(Boolean));
      return rows.length > 0 && rows.every(Boolean) ? [rows.flat()] : [];
    });
    const readsType = (expr: Expr): boolean =>
      descendants(expr).some((each) =>
        each.kind === "helper"
          ? readsType(helpers.get(each.name)?.body.expr as Expr)
          : each.kind === "fact" && each.name === "type",
      );
    if (tables.length === 0 && this.rules.some(({ check }) => readsType(check.expr))) return [];
    return dialect.membersOf("TensorType").filter((type) => tables.every((table) => table.includes(type)));
  }

  /** The named operands in `inputs` or `outputs`. Any other loop is left out. */
  private operandsOf(list: Expr): Expr[] {
    if (list.kind !== "fact" || list.of.kind !== "root" || (list.name !== "inputs" && list.name !== "outputs"))
      return [];
    const side = list.name;
    const names = this.pack.dialect.operandNames(this.entry.op)[side];
    return names.map((name, index) => ({ kind: "operand", name, side, index, type: TENSOR }));
  }

  private isPossible(expr: Expr): boolean {
    const { simplifier, logic, pack, entry } = this;
    if (logic.effort > MAX_EFFORT) return false;
    const term = simplifier.of({ expr, text: "", place: pack.place });
    if (term === logic.no) return false;
    this.premises ??= [
      logic.or(...entry.grants.map((grant) => simplifier.guard(grant))),
      ...entry.folds.map((fold) => logic.not(simplifier.guard(fold))),
      ...this.rules.map((rule) => simplifier.holds(rule)),
    ];
    return isSatisfiable(logic, [term, ...this.premises], ({ op }, values) => {
      const listed = op.startsWith("parameter:") ? pack.parameters[op.slice("parameter:".length)]?.values : undefined;
      const wholes = listed ? [listed] : [[true, false], ...[...pack.dialect.enums.values()].map(Object.keys)];
      return wholes.some((whole) => whole.every((value) => values.includes(value)));
    });
  }
}

function operandIn(expr: Expr, operands: ReadonlyMap<string, Expr>): Expr | undefined {
  return expr.kind === "operand" ? expr : expr.kind === "local" ? operands.get(expr.name) : undefined;
}
