/** Turns a `types` table into the condition that it stands for. */

import { type Diagnostics, RuleError } from "../diagnostics.js";
import { call, fact, joined, literal, local, string, THIS_NODE } from "../expression/build.js";
import { BOOL, type Expr, enumOf, listOf, STRING, TENSOR } from "../expression/expr.js";
import { close, readOpenFormula, reads } from "../expression/formula.js";
import { givenOp } from "../expression/given-op.js";
import type { Scope } from "../expression/scope.js";
import { shownType, shownValuesOf } from "../expression/shown-values.js";
import type { TypeTable } from "../schema/ops.generated.js";
import { didYouMean, suggestOrList } from "../suggest.js";
import { namesIn, placeOf, placeOfKey } from "../yaml/places.js";
import type { Formula, ShownValue, TypeRow } from "./pack.js";

const TENSOR_TYPE = enumOf("TensorType");
const IN_SOME_CASES = " in some cases";
const OR = "; or the ";

export interface TypedTable {
  rows: TypeRow[];
  check: Formula;
  found: ShownValue[];
  says: string;
  saysOnTarget?: Expr;
}

interface TypedRow {
  row: TypeRow;
  matches: Expr;
  found: ShownValue[];
}

export function readTable(table: TypeTable, scope: Scope, diagnostics: Diagnostics): TypedTable {
  const read = diagnostics.attemptEach(table, (spec) => readRow(spec, scope, diagnostics));
  const rows = read.map(({ row }) => row);
  const alternatives = read.map(({ matches }) => matches);
  const found = new Map(read.flatMap((each) => each.found).map((finding) => [finding.label, finding]));
  const texts = rows.map(({ text, when }) => (when ? `${text.replace(IN_SOME_CASES, "")} where ${when.text}` : text));
  const sentences = rows.flatMap(({ text, when, ofTarget }) => {
    if (when?.expr.kind === "literal") return when.expr.value ? text : [];
    return ofTarget ? `${text} on some targets` : text;
  });
  return {
    rows,
    check: { expr: close(joined("or", alternatives), scope), text: texts.join("; or "), place: placeOf(table) },
    found: [...found.values()],
    says: sentences.length > 0 ? `The ${sentences.join(OR)}.` : "No type is accepted.",
    saysOnTarget: rows.some(({ ofTarget }) => ofTarget) ? sentenceOnTarget(rows) : undefined,
  };
}

function readRow(spec: TypeTable[number], scope: Scope, diagnostics: Diagnostics): TypedRow {
  const known = scope.dialect.membersOf("TensorType");
  const names = Object.keys(spec).filter((key) => key !== "when");
  const columns = diagnostics.attemptEach(names, (name) => {
    const types = diagnostics.attemptEach(namesIn(spec, name), ({ name: type, place }) => {
      if (known.includes(type)) return type;
      throw new RuleError(place, `Unknown type ${type}.${didYouMean(type, known)}`);
    });
    return { name, types, operand: operandOf(spec, name, scope) };
  });
  const open = spec.when === undefined ? undefined : readOpenFormula(spec, "when", scope, BOOL);
  const when = open && { ...open, expr: givenOp(close(open.expr, scope), scope.op?.name ?? "") };
  const ofTarget = when && !reads(when.expr, "node", scope.helpers) && !reads(when.expr, "model", scope.helpers);
  const operands = Object.fromEntries(columns.map(({ name, types }) => [name, types]));
  const text = `${describeTypes(operands)}${when && !ofTarget ? IN_SOME_CASES : ""}`;
  const terms = columns.map(({ operand, types }) => hasType(operand, types));
  const found = columns.map(({ name, operand }) => shownType(name, operand));
  return {
    row: { operands, when, ofTarget, text, place: placeOf(spec) },
    matches: joined("and", open ? [...terms, open.expr] : terms),
    found: open && !ofTarget ? [...found, ...shownValuesOf(open.expr, scope)] : found,
  };
}

/** The table's sentence without the rows of other targets, since a model's author need not read about parameters. */
function sentenceOnTarget(rows: TypeRow[]): Expr {
  const strings = listOf(STRING);
  const list = (...items: Expr[]): Expr => ({ kind: "list", items, type: strings });
  const choose = (test: Expr, yes: Expr, no: Expr): Expr => ({ kind: "if", test, yes, no, type: yes.type });
  const items = rows.map(({ text, when, ofTarget }) =>
    when && ofTarget ? choose(when.expr, list(string(text)), list()) : list(string(text)),
  );
  const texts = local("texts", strings);
  const sentence = call(
    "join",
    STRING,
    list(string("The "), call("join", STRING, texts, string(OR)), string(".")),
    string(""),
  );
  const body = choose(call("eq", BOOL, texts, list()), string("No type is accepted on this target."), sentence);
  return {
    kind: "bind",
    name: "texts",
    value: call("flatten", strings, { kind: "list", items, type: listOf(strings) }),
    body,
    type: STRING,
  };
}

function operandOf(row: object, name: string, { op }: Scope): Expr {
  if (!op) throw new RuleError(placeOf(row), "A model rule has no operands, so it takes a check and not types.");
  const operand = name === "inputs" || name === "outputs" ? fact(THIS_NODE, name) : op.operands.get(name);
  if (operand) return operand;
  const advice = suggestOrList(name, [...op.operands.keys(), "inputs", "outputs"]);
  throw new RuleError(placeOfKey(row, name), `${op.name} has no operand ${name}.${advice}`);
}

function hasType(operand: Expr, types: string[]): Expr {
  if (operand.type.kind === "list")
    return {
      kind: "loop",
      macro: "all",
      name: "t",
      list: operand,
      body: hasType(local("t", TENSOR), types),
      type: BOOL,
    };
  const items = types.map((type) => literal(type, TENSOR_TYPE));
  const actual = fact(operand, "type");
  const matches =
    items.length === 1
      ? call("eq", BOOL, actual, ...items)
      : call("in", BOOL, actual, { kind: "list", items, type: listOf(TENSOR_TYPE) });
  return joined("or", [call("not", BOOL, fact(operand, "present")), matches]);
}

/** `input and output are FLOAT32 or INT8, and bias is INT32` */
function describeTypes(operands: TypeRow["operands"]): string {
  const series = (words: string[], last: string): string =>
    [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(last);
  const namesByTypes = new Map<string, string[]>();
  for (const [name, types] of Object.entries(operands)) {
    const choice = series(types, " or ");
    namesByTypes.set(choice, [...(namesByTypes.get(choice) ?? []), name]);
  }
  const parts = [...namesByTypes].map(([choice, names]) => {
    const plural = names.length > 1 || names[0] === "inputs" || names[0] === "outputs";
    return `${series(names, " and ")} ${plural ? "are" : "is"} ${choice}`;
  });
  return series(parts, " and ") || "types are free";
}
