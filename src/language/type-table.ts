/** Turns a `types` table into the condition that it stands for. */
import { call, fact, joined, literal, local, THIS_NODE } from "./build.js";
import { type Diagnostics, Mistake } from "./diagnostics.js";
import { membersOf } from "./enums.js";
import { BOOL, type Expr, enumOf, listOf, TENSOR } from "./expr.js";
import { findingsOf, typeFinding } from "./findings.js";
import { close, readOpenFormula } from "./formula.js";
import type { Finding, Formula, TypeRow } from "./pack.js";
import { namesIn, placeOf, placeOfKey } from "./places.js";
import type { TypeTable } from "./schema/ops.generated.js";
import type { Scope } from "./scope.js";
import { didYouMean, suggestOrList } from "./suggest.js";

const TENSOR_TYPE = enumOf("TensorType");
const TYPES = membersOf("TensorType");

export interface Table {
  rows: TypeRow[];
  check: Formula;
  found: Finding[];
  says: string;
}

export function readTable(table: TypeTable, scope: Scope, diagnostics: Diagnostics): Table {
  const found = new Map<string, Finding>();
  const conditions: Finding[] = [];
  const read = diagnostics.attemptEach(table, (spec) => {
    const operands: TypeRow["operands"] = {};
    const terms = diagnostics.attemptEach(
      Object.keys(spec).filter((key) => key !== "when"),
      (name) => {
        const types = diagnostics.attemptEach(namesIn(spec, name), ({ name: type, place }) => {
          if (TYPES.includes(type)) return type;
          throw new Mistake(place, `Unknown type ${type}.${didYouMean(type, TYPES)}`);
        });
        const operand = operandOf(spec, name, scope);
        operands[name] = types;
        found.set(name, typeFinding(name, operand));
        return hasType(operand, types);
      },
    );
    const when = spec.when === undefined ? undefined : readOpenFormula(spec, "when", scope, BOOL);
    if (when) conditions.push(...findingsOf(when.expr, scope));
    const row: TypeRow = {
      operands,
      when: when && { ...when, expr: close(when.expr, scope.lets) },
      place: placeOf(spec),
    };
    return { row, expr: joined("and", when ? [...terms, when.expr] : terms) };
  });
  const rows = read.map(({ row }) => row);
  const expr = close(
    joined(
      "or",
      read.map((each) => each.expr),
    ),
    scope.lets,
  );
  const findings = new Map([...found.values(), ...conditions].map((finding) => [finding.label, finding]));
  const text = rows.map(describeRow).join("; or ");
  return {
    rows,
    check: { expr, text, place: placeOf(table) },
    found: [...findings.values()],
    says: sentence(rows, text),
  };
}

function operandOf(row: object, name: string, { op }: Scope): Expr {
  if (!op) throw new Mistake(placeOf(row), "A model rule has no operands, so it takes a check and not types.");
  const operand = name === "inputs" || name === "outputs" ? fact(THIS_NODE, name) : op.operands.get(name);
  if (operand) return operand;
  const advice = suggestOrList(name, [...op.operands.keys(), "inputs", "outputs"]);
  throw new Mistake(placeOfKey(row, name), `${op.name} has no operand ${name}.${advice}`);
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

function describeRow({ operands, when }: TypeRow): string {
  const choice = (types: string[]): string =>
    [types.slice(0, -1).join(", "), types.at(-1)].filter(Boolean).join(" or ");
  const parts = Object.entries(operands).map(
    ([name, types]) => `${name} ${name === "inputs" || name === "outputs" ? "are" : "is"} ${choice(types)}`,
  );
  return [parts.join(" and "), when && `where ${when.text}`].filter(Boolean).join(" ");
}

function sentence(rows: TypeRow[], text: string): string {
  return rows.length === 1 ? `The ${text}.` : `The types are one of these: ${text}.`;
}
