/** The only file that knows the CEL library's tree. It turns a condition's text into `Syntax`. */
import { type ASTNode, ParseError, parse } from "@marcbachmann/cel-js";
import { LIMITS } from "../limits.js";

/** `at` is an offset into the condition's text. */
export type Syntax = { at: number } & (
  | { kind: "literal"; type: "bool" | "int" | "double" | "string"; value: boolean | number | string }
  | { kind: "name"; name: string }
  | { kind: "member"; of: Syntax; name: string }
  | { kind: "list"; items: Syntax[] }
  /** An operator, function or macro. A receiver is the first argument. */
  | { kind: "call"; name: string; args: Syntax[] }
);

/** A mistake at an offset of a condition. */
export class ConditionError extends Error {
  constructor(
    readonly at: number,
    message: string,
  ) {
    super(message);
  }
}

const TOO_DEEP = `The condition nests deeper than ${LIMITS.conditionDepth} levels. Name parts of it with let or define.`;

const HINTS: [RegExp, string][] = [
  [/[\u00a0\u2018-\u201d]/, " Replace no-break spaces and curly quotes with plain ones."],
  [/\s(and|or|not)\s/, " CEL writes &&, || and !."],
  [/[^=!<>]=[^=]/, " CEL compares with ==."],
  [/\blet\(/, " Use the let key of the rule, or cel.bind(name, value, body)."],
];

export function parseCondition(text: string): Syntax {
  if (text.length > LIMITS.conditionLength)
    throw new ConditionError(
      0,
      `The condition is longer than ${LIMITS.conditionLength} characters. Split it into helpers.`,
    );
  try {
    return convert(parse(text).ast, 0);
  } catch (error) {
    if (error instanceof RangeError) throw new ConditionError(0, TOO_DEEP);
    if (!(error instanceof ParseError)) throw error;
    const summary = error.summary.replace("token: EOF", "end of the condition");
    const hint = HINTS.find(([pattern]) => pattern.test(text))?.[1] ?? "";
    throw new ConditionError(error.range?.start ?? 0, `Syntax error. ${summary}.${hint}`);
  }
}

function convert(node: ASTNode, depth: number): Syntax {
  const at = node.pos;
  if (depth > LIMITS.conditionDepth) throw new ConditionError(at, TOO_DEEP);
  const inner = (child: ASTNode): Syntax => convert(child, depth + 1);
  const call = (name: string, args: ASTNode[]): Syntax => ({ kind: "call", at, name, args: args.map(inner) });
  switch (node.op) {
    case "value":
      return literal(node.args, at);
    case "id":
      return { kind: "name", at, name: node.args };
    case ".":
      return { kind: "member", at, of: inner(node.args[0]), name: node.args[1] };
    case "list":
      return { kind: "list", at, items: node.args.map(inner) };
    case "call":
      return call(...node.args);
    case "rcall":
      return call(node.args[0], [node.args[1], ...node.args[2]]);
    case "!_":
      return call("!", [node.args]);
    case "-_": {
      const operand = inner(node.args);
      if (operand.kind === "literal" && typeof operand.value === "number")
        return { ...operand, at, value: 0 - operand.value };
      return { kind: "call", at, name: "-", args: [operand] };
    }
    case "map":
    case ".?":
    case "[?]":
      throw new ConditionError(at, "Conditions have no maps and no optional values.");
    default:
      return call(node.op, node.args);
  }
}

function literal(value: unknown, at: number): Syntax {
  if (typeof value === "boolean") return { kind: "literal", at, type: "bool", value };
  if (typeof value === "string") return { kind: "literal", at, type: "string", value };
  if (typeof value === "number" && Number.isFinite(value)) return { kind: "literal", at, type: "double", value };
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value)))
    return { kind: "literal", at, type: "int", value: Number(value) };
  if (value === null) throw new ConditionError(at, "Conditions have no null. Ask whether an operand is .present.");
  throw new ConditionError(at, "A literal is a bool, a string, a finite float or an int within ±2^53.");
}
