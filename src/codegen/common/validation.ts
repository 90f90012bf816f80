/** Prints a pack's rules as functions that state them to a `Judge`, in the order in which the engine applies them. */
import { builtInRuleId } from "../../engine/built-in-rules.js";
import { bool, joined } from "../../language/expression/build.js";
import type { Expr } from "../../language/expression/expr.js";
import type { Formula, OpRules, Rule, Stated } from "../../language/pack/pack.js";
import { isCompositeOp } from "../../model/op-pattern.js";
import { block, type Doc, group, hugging, indent, line } from "./layout.js";
import type { Printer, Routine } from "./printer.js";
import type { LexicalScope, Root } from "./scope.js";

export interface Validation {
  /** The rules that several ops have in common. */
  shared: Routine[];
  /** By the keys of `Pack.ops`. */
  ops: Map<string, Routine>;
  model: Routine;
}

interface Shared {
  routine: Routine;
  /** Set if the rule's id differs from op to op, so that each passes its own. */
  takesId: boolean;
}

const exprsOf = (...formulas: (Formula | undefined)[]): Expr[] => formulas.flatMap((each) => each?.expr ?? []);
const ruleKey = ({ name, says, needs, effect, when, check }: Rule): string =>
  JSON.stringify([name, says, needs, effect, when?.expr, check.expr]);

export function printValidation(printer: Printer): Validation {
  const shared = printShared(printer);
  const ops = new Map([...printer.pack.ops].map(([op, rules]) => [op, printOp(printer, rules, shared)]));
  return { shared: [...shared.values()].map(({ routine }) => routine), ops, model: printModel(printer) };
}

function printShared(printer: Printer): Map<string, Shared> {
  const uses = new Map<string, { op: string; rules: [Rule, ...Rule[]] }>();
  for (const { op, rules } of printer.pack.ops.values()) {
    for (const rule of rules) {
      const key = ruleKey(rule);
      if (!uses.get(key)?.rules.push(rule)) uses.set(key, { op, rules: [rule] });
    }
  }
  const repeated = [...uses].filter(([, { rules }]) => rules.length > 1);
  return new Map(
    repeated.map(([key, { op, rules }]) => {
      const [rule] = rules;
      const takesId = rules.some(({ id }) => id !== rule.id);
      const hasNamesake = repeated.some(([other, each]) => other !== key && each.rules[0].name === rule.name);
      const routine = printer.function({
        name: printer.freshFunction(`check ${rule.name}${hasNamesake ? ` like ${op}` : ""}`),
        roots: ["node", "target"],
        optional: true,
        extra: [printer.support("judge"), ...(takesId ? [{ name: "id", type: printer.textType }] : [])],
        reads: exprsOf(rule.when, rule.check),
        body: (scope) => [printRule(printer, rule, takesId ? "id" : printer.text(rule.id), scope)],
      });
      return [key, { routine, takesId }];
    }),
  );
}

/** Starts a rule. A long sentence goes under the id, so that the calls after it can follow without a bracket between. */
function heading(printer: Printer, id: Doc, says: string): Doc {
  const start = `judge.${printer.functionName("rule")}(`;
  return group(start, indent([id, ",", line, printer.text(says)], start.length), ")");
}

function printRule(printer: Printer, { says, needs, when, check, effect }: Rule, id: Doc, scope: LexicalScope): Doc {
  const steps: Doc[] = [];
  if (needs.length > 0) steps.push(printer.method("", "needs", printer.array(needs.map(printer.text))));
  if (when) steps.push(printer.lazyMethod("", "when", [], when.expr, scope));
  const leading = effect ? [printer.member("Effect", effect)] : [];
  steps.push(printer.lazyMethod("", effect ? "warn" : "require", leading, check.expr, scope));
  return [printer.chain(heading(printer, id, says), ...steps), ";"];
}

interface PendingStatement {
  targetCondition?: Formula;
  reads: Expr[];
  print(scope: LexicalScope): Doc;
}

function printOp(printer: Printer, { op, grants, folds, rules, kernels }: OpRules, shared: Map<string, Shared>) {
  const deciding = (
    { targetCondition, when }: Stated & { when?: Formula },
    method: string,
    ...leading: Doc[]
  ): PendingStatement => ({
    targetCondition,
    reads: exprsOf(when),
    print: (scope) => [
      hugging(`judge.${printer.functionName(method)}`, leading, printer.lambda(when?.expr ?? bool(true), scope)),
      ";",
    ],
  });
  const stating = (rule: Rule): PendingStatement => {
    const common = shared.get(ruleKey(rule));
    if (!common) return ruleStatement(printer, rule);
    const id = common.takesId ? [printer.text(rule.id)] : [];
    return { ...rule, reads: [], print: (scope) => [printer.invoke(common.routine, scope, "judge", ...id), ";"] };
  };
  const granted = grants.some(({ targetCondition }) => !targetCondition)
    ? [undefined]
    : grants.map(({ targetCondition }) => targetCondition);
  const conditions = new Map(granted.map((condition) => [condition?.text, condition]));
  return printStatements(printer, `validate ${op}`, "node", [
    ...[...conditions.values()].map((targetCondition) => ({
      targetCondition,
      reads: [],
      print: () => [printer.method("judge", "grant"), ";"],
    })),
    ...(isCompositeOp(op) ? [{ reads: [], print: () => [printer.method("judge", "takeWhole"), ";"] }] : []),
    ...folds.map((fold) => deciding(fold, "fold", printer.member("Follows", fold.follows))),
    ...rules.map(stating),
    ...kernels.map((each) => deciding(each, "kernel", printer.text(each.id), printer.member("Use", each.use))),
  ]);
}

function ruleStatement(printer: Printer, rule: Rule): PendingStatement {
  return {
    targetCondition: rule.targetCondition,
    reads: exprsOf(rule.when, rule.check),
    print: (scope) => printRule(printer, rule, printer.text(rule.id), scope),
  };
}

function printModel(printer: Printer): Routine {
  const { id, name, availability, modelRules } = printer.pack;
  const available = joined("or", exprsOf(...availability.map(({ when }) => when)));
  const build: PendingStatement = {
    reads: [available],
    print: (scope) => {
      const rule = heading(
        printer,
        printer.text(builtInRuleId(id, "availability")),
        `${name} is not part of this build.`,
      );
      const check = printer.method("", "require", printer.holds(printer.value(available, scope)));
      return [printer.chain(rule, check), ";"];
    },
  };
  const rules = modelRules.filter(({ ofLoader }) => !ofLoader).map((rule) => ruleStatement(printer, rule));
  return printStatements(printer, "validate whole model", "model", availability.length ? [build, ...rules] : rules);
}

/** Neighbours with one target condition share an `if`. */
function printStatements(printer: Printer, name: string, subject: Root, statements: PendingStatement[]): Routine {
  const runs: { targetCondition?: Formula; statements: PendingStatement[] }[] = [];
  for (const statement of statements) {
    const last = runs.at(-1);
    if (last && last.targetCondition?.text === statement.targetCondition?.text) last.statements.push(statement);
    else runs.push({ targetCondition: statement.targetCondition, statements: [statement] });
  }
  return printer.function({
    name: printer.freshFunction(name),
    roots: [subject, "target"],
    extra: [printer.support("judge")],
    reads: statements.flatMap(({ targetCondition, reads }) => [...exprsOf(targetCondition), ...reads]),
    body: (scope) =>
      runs.flatMap(({ targetCondition, statements }) => {
        const docs = statements.map((statement) => statement.print(scope));
        return targetCondition
          ? [block(["if (", printer.holds(printer.value(targetCondition.expr, scope)), ")"], docs)]
          : docs;
      }),
  });
}
