/** Prints a pack's rules as functions that state them to a `Judge`, in the order in which the engine applies them. */
import { bool, joined } from "../language/build.js";
import type { Expr } from "../language/expr.js";
import type { Formula, OpRules, Rule, Stated } from "../language/pack.js";
import type { Root, Sight } from "./frame.js";
import { block, type Doc, group, hugging, indent, line } from "./layout.js";
import type { Printer, Routine } from "./printer.js";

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
const keyOf = ({ name, says, needs, effect, when, check }: Rule): string =>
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
      const key = keyOf(rule);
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
        body: (sight) => [printRule(printer, rule, takesId ? "id" : printer.text(rule.id), sight)],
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

function printRule(printer: Printer, { says, needs, when, check, effect }: Rule, id: Doc, sight: Sight): Doc {
  const steps: Doc[] = [];
  if (needs.length > 0) steps.push(printer.method("", "needs", printer.array(needs.map(printer.text))));
  if (when) steps.push(printer.lazyMethod("", "when", [], when.expr, sight));
  const leading = effect ? [printer.member("Effect", effect)] : [];
  steps.push(printer.lazyMethod("", effect ? "warn" : "require", leading, check.expr, sight));
  return [printer.chain(heading(printer, id, says), ...steps), ";"];
}

interface Statement {
  scope?: Formula;
  reads: Expr[];
  print(sight: Sight): Doc;
}

function printOp(printer: Printer, { op, grants, folds, rules, kernels }: OpRules, shared: Map<string, Shared>) {
  const deciding = ({ scope, when }: Stated & { when?: Formula }, method: string, ...leading: Doc[]): Statement => ({
    scope,
    reads: exprsOf(when),
    print: (sight) => [
      hugging(`judge.${printer.functionName(method)}`, leading, printer.lambda(when?.expr ?? bool(true), sight)),
      ";",
    ],
  });
  const stating = (rule: Rule): Statement => {
    const common = shared.get(keyOf(rule));
    if (!common) return ruleStatement(printer, rule);
    const id = common.takesId ? [printer.text(rule.id)] : [];
    return { ...rule, reads: [], print: (sight) => [printer.invoke(common.routine, sight, "judge", ...id), ";"] };
  };
  const granted = grants.some(({ scope }) => !scope) ? [undefined] : grants.map(({ scope }) => scope);
  const scopes = new Map(granted.map((scope) => [scope?.text, scope]));
  return printStatements(printer, `validate ${op}`, "node", [
    ...[...scopes.values()].map((scope) => ({
      scope,
      reads: [],
      print: () => [printer.method("judge", "grant"), ";"],
    })),
    ...folds.map((fold) => deciding(fold, "fold", printer.member("Follows", fold.follows))),
    ...rules.map(stating),
    ...kernels.map((each) => deciding(each, "kernel", printer.text(each.id), printer.member("Use", each.use))),
  ]);
}

function ruleStatement(printer: Printer, rule: Rule): Statement {
  return {
    scope: rule.scope,
    reads: exprsOf(rule.when, rule.check),
    print: (sight) => printRule(printer, rule, printer.text(rule.id), sight),
  };
}

function printModel(printer: Printer): Routine {
  const { id, name, availability, modelRules } = printer.pack;
  const available = joined("or", exprsOf(...availability.map(({ when }) => when)));
  const build: Statement = {
    reads: [available],
    print: (sight) => {
      const rule = heading(printer, printer.text(`${id}/model/availability`), `${name} is not part of this build.`);
      const check = printer.method("", "require", printer.holds(printer.value(available, sight)));
      return [printer.chain(rule, check), ";"];
    },
  };
  const rules = modelRules.map((rule) => ruleStatement(printer, rule));
  return printStatements(printer, "validate whole model", "model", availability.length ? [build, ...rules] : rules);
}

/** Neighbours of one scope share an `if`. */
function printStatements(printer: Printer, name: string, subject: Root, statements: Statement[]): Routine {
  const runs: { scope?: Formula; statements: Statement[] }[] = [];
  for (const statement of statements) {
    const last = runs.at(-1);
    if (last && last.scope?.text === statement.scope?.text) last.statements.push(statement);
    else runs.push({ scope: statement.scope, statements: [statement] });
  }
  return printer.function({
    name: printer.freshFunction(name),
    roots: [subject, "target"],
    extra: [printer.support("judge")],
    reads: statements.flatMap(({ scope, reads }) => [...exprsOf(scope), ...reads]),
    body: (sight) =>
      runs.flatMap(({ scope, statements }) => {
        const docs = statements.map((statement) => statement.print(sight));
        return scope ? [block(["if (", printer.holds(printer.value(scope.expr, sight)), ")"], docs)] : docs;
      }),
  });
}
