/** A row of a `types` table that no node can match, or that adds nothing. */
import type { Diagnostic, OpRules, Rule, TypeRow } from "../../language/pack/pack.js";
import { byPlace, error, type Lint, type LintInput, onEveryTarget, warning } from "./lint.js";

const disjoint = (a: string[], b: string[] | undefined): boolean =>
  b !== undefined && !a.some((type) => b.includes(type));

/** `inputs` covers `input` too, and `outputs` for `output`. */
const typesFor = ({ operands }: TypeRow, name: string): (string[] | undefined)[] => [
  operands[name],
  operands[`${name}s`],
  name.endsWith("puts") ? operands[name.slice(0, -1)] : undefined,
];

function clash(a: TypeRow, b: TypeRow): string | undefined {
  return Object.keys(a.operands).find((name) =>
    typesFor(b, name).some((types) => disjoint(a.operands[name] as string[], types)),
  );
}

function covers(wide: TypeRow, row: TypeRow): boolean {
  if (wide.when && wide.when.text !== row.when?.text) return false;
  return Object.entries(wide.operands).every(([name, types]) =>
    row.operands[name]?.every((type) => types.includes(type)),
  );
}

function faultOf(
  subject: LintInput,
  { op, rules }: OpRules,
  rule: Rule,
  row: TypeRow,
  i: number,
): Diagnostic | undefined {
  const own = clash(row, row);
  if (own) return error(row.place, `This row contradicts itself: no type of ${own} is allowed by all of its keys.`);
  const wider = rule.types?.find((other, j) => j !== i && covers(other, row) && (j < i || !covers(row, other)));
  if (wider)
    return warning(row.place, `This row adds nothing: the one on line ${wider.place.line} accepts all that it does.`);
  if (rule.effect) return undefined;
  const refuses = (other: Rule): boolean =>
    other.types?.every((each) => clash(row, each)) === true &&
    onEveryTarget(
      subject,
      [rule.targetCondition, rule.when, other.targetCondition, other.when],
      (each) => subject.logic.implies(each.guard(rule), each.guard(other)),
      op,
    );
  // A shared table is meant to be wider than each op's own.
  const isShared = ({ id }: Rule): boolean => id.startsWith(`${subject.pack.id}/all/`);
  const other = isShared(rule) ? undefined : rules.find((each) => each !== rule && !each.effect && refuses(each));
  return (
    other &&
    error(
      row.place,
      `This row contradicts the table of ${other.id} at ${other.place.file}:${other.place.line}, which refuses all that it accepts.`,
    )
  );
}

export const typeRows: Lint = (subject) => {
  const uses = [...subject.pack.ops.values()].flatMap((op) =>
    op.rules.flatMap((rule) =>
      (rule.types ?? []).map((row, i) => ({ row, fault: faultOf(subject, op, rule, row, i) })),
    ),
  );
  return byPlace(uses, ({ row }) => row.place).flatMap((group) =>
    group.every(({ fault }) => fault) ? (group[0].fault ?? []) : [],
  );
};
