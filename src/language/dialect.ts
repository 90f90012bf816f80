/** What the dialect says of each op: the names of its operands, and what preparing a graph does to its outputs. */
import { OPS } from "../model/catalogue.js";
import { call, fact, int, string, THIS_NODE } from "./build.js";
import { type Diagnostics, Mistake } from "./diagnostics.js";
import { readDocument } from "./document.js";
import { optionType } from "./enums.js";
import { BOOL, type Expr, FLOAT, INT, TENSOR } from "./expr.js";
import { readCondition } from "./formula.js";
import type { PackFile } from "./layers.js";
import type { Preparation } from "./pack.js";
import { entriesOf, placeOf } from "./places.js";
import type { Block } from "./schema/ops.generated.js";
import type { OpScope, Scope } from "./scope.js";

export interface OperandNames {
  inputs: string[];
  outputs: string[];
}

type Rows<T> = ({ ops: string[] } & Partial<T>)[];

const NO_HELPERS: Scope["helpers"] = { names: () => [], get: () => undefined };
const FLEX_READERS = { int: "flexInt", float: "flexFloat", bool: "flexBool", string: "flexString" } as const;

export class Dialect {
  readonly preparation = new Map<string, Preparation>();
  private readonly names = new Map<string, Partial<OperandNames>>();

  /** The dialect's files ship with the package, so only their conditions are checked. */
  constructor(files: PackFile[], diagnostics: Diagnostics) {
    const rowsOf = <T>(name: string): Rows<T> =>
      files
        .filter((file) => file.name === name)
        .flatMap((file) => (readDocument(file, diagnostics)?.root ?? []) as Rows<T>);
    for (const row of rowsOf<OperandNames>("operands")) for (const op of row.ops) this.names.set(op, row);
    for (const row of rowsOf<Record<keyof Preparation, string>>("preparation")) {
      diagnostics.attemptEach(row.ops, (op) => {
        const scope: Scope = {
          parameters: {},
          helpers: NO_HELPERS,
          reach: "node",
          op: this.scopeOf(op),
          lets: [],
          locals: new Map(),
        };
        const [dynamic, precomputed, stateful] = (["dynamic", "precomputed", "stateful"] as const).map((key) =>
          readCondition(row, key, scope),
        );
        this.preparation.set(op, { dynamic, precomputed, stateful });
      });
    }
  }

  /** The name of each position, without the aliases `input` and `output` where a row names that position otherwise. */
  operandNames(op: string): OperandNames {
    const { inputs = ["input"], outputs = ["output"] } = this.names.get(op) ?? {};
    return { inputs, outputs };
  }

  scopeOf(op: string, declared?: Block["customOptions"]): OpScope {
    const operands = new Map<string, Expr>();
    for (const [side, alias] of [
      ["inputs", "input"],
      ["outputs", "output"],
    ] as const) {
      const add = (name: string, index: number): unknown =>
        operands.set(name, { kind: "operand", name, side, index, type: TENSOR });
      this.operandNames(op)[side].forEach(add);
      if (!operands.has(alias)) add(alias, 0);
    }
    const options = new Map<string, Expr>(declared ? customOptions(declared) : []);
    for (const field of OPS.get(op)?.options ?? [])
      options.set(field.name, { kind: "option", of: THIS_NODE, name: field.name, type: optionType(field) });
    return { name: op, operands, options };
  }
}

function customOptions({ encoding, fields }: NonNullable<Block["customOptions"]>): [string, Expr][] {
  const bytes = fact(THIS_NODE, "customOptions");
  return entriesOf(fields).map(([name, kind], i): [string, Expr] => {
    if (encoding === "flexbuffer") return [name, call(FLEX_READERS[kind], { kind }, bytes, string(name))];
    if (kind === "string") throw new Mistake(placeOf(fields, name), "A struct's fields are int, float or bool.");
    if (kind === "float") return [name, call("structFloat", FLOAT, bytes, int(4 * i))];
    const word = call("structInt", INT, bytes, int(4 * i));
    return [name, kind === "int" ? word : call("ne", BOOL, word, int(0))];
  });
}
