/** One kind of model file as rules see it: its ops, enums and facts, its operands' names, and the helpers of its prelude. */

import type { Catalogue, OptionInfo } from "../model/catalogue.js";
import { factsOfDialect, QUANTIZATIONS } from "../model/facts.js";
import { ANY_CUSTOM_OP, isCompositeOp, parseOpName } from "../model/op-pattern.js";
import { type Diagnostics, RuleError } from "./diagnostics.js";
import { call, fact, int, string, THIS_NODE } from "./expression/build.js";
import { BOOL, type Expr, FLOAT, INT, optionType, TENSOR } from "./expression/expr.js";
import { readCondition } from "./expression/formula.js";
import type { OpScope, Scope } from "./expression/scope.js";
import { Advice, type AdviceFile } from "./pack/advice.js";
import type { PackFile } from "./pack/layers.js";
import type { Preparation } from "./pack/pack.js";
import type { LoaderFile } from "./releases/loader.js";
import type { Define } from "./schema/backend.generated.js";
import type { Block } from "./schema/ops.generated.js";
import { readDocument } from "./yaml/document.js";
import { entriesOf, placeOf } from "./yaml/places.js";

export interface OperandNames {
  inputs: string[];
  outputs: string[];
}

/** What a dialect is read from: its catalogue, and the files of its folder. */
export interface DialectSource {
  catalogue: Catalogue;
  files: PackFile[];
}

type Codes = Readonly<Record<string, number>>;
type Rows<T> = ({ ops: string[] } & Partial<T>)[];

const NO_HELPERS: Scope["helpers"] = { names: () => [], get: () => undefined };
const FLEX_READERS = { int: "flexInt", float: "flexFloat", bool: "flexBool", string: "flexString" } as const;

/** By text, since each pack has a `Dialect` of its own. */
const documents = new Map<string, unknown>();

function readOnce(file: PackFile, diagnostics: Diagnostics): unknown {
  const root = documents.get(file.text) ?? readDocument(file, diagnostics)?.root;
  if (!diagnostics.hasErrors) documents.set(file.text, root);
  diagnostics.addFile(file.file, file.text);
  return root;
}

export class Dialect {
  readonly catalogue: Catalogue;
  /** Member to code, by enum. A member of several enums means the first one's unless its context says otherwise. */
  readonly enums: ReadonlyMap<string, Codes>;
  /** The options of every op by name, for a node whose op is not known. Of two with one name, the first counts. */
  readonly optionsOfAnyOp: ReadonlyMap<string, OptionInfo>;
  readonly facts: ReturnType<typeof factsOfDialect>;
  /** Helpers that every pack starts with. None calls another, so that a pack may replace any. */
  readonly prelude: Define[];
  /** What its runtime demands of a file, if it has one. Read when first asked for, since most packs never ask. */
  readonly loader: () => LoaderFile | undefined;
  readonly advice: Advice;
  readonly preparation = new Map<string, Preparation>();
  private readonly names = new Map<string, Partial<OperandNames>>();

  /** The dialect's files ship with the package, so only their conditions are checked. */
  constructor({ catalogue, files }: DialectSource, diagnostics: Diagnostics) {
    this.catalogue = catalogue;
    this.enums = new Map([
      ["Op", Object.fromEntries([...catalogue.ops].map(([name, { code }]) => [name, code]))],
      ["Quantization", Object.fromEntries(QUANTIZATIONS.map((name, code) => [name, code]))],
      ...Object.entries(catalogue.enums),
    ]);
    const options = [...catalogue.ops.values()].flatMap((op) => op.options);
    this.optionsOfAnyOp = new Map(options.reverse().map((option) => [option.name, option]));
    this.facts = factsOfDialect(catalogue.dialect);
    const contentsOf = (name: string): unknown[] =>
      files.filter((file) => file.name === name).flatMap((file) => readOnce(file, diagnostics) ?? []);
    const rowsOf = <T>(name: string): Rows<T> => contentsOf(name) as Rows<T>;
    this.advice = new Advice(...(contentsOf("advice") as AdviceFile[]));
    this.prelude = contentsOf("prelude") as Define[];
    let loaders: LoaderFile[] | undefined;
    this.loader = () => {
      const read = (file: unknown) => ({ ...(file as object), opVersions: contentsOf("op-versions")[0] }) as LoaderFile;
      loaders ??= contentsOf("loader").map(read);
      return loaders[0];
    };
    for (const row of rowsOf<OperandNames>("operands")) for (const op of row.ops) this.names.set(op, row);
    for (const row of rowsOf<Record<keyof Preparation, string>>("preparation")) {
      diagnostics.attemptEach(row.ops, (op) => {
        const scope: Scope = {
          dialect: this,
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

  /** Patterns that between them match every op. */
  get allOps(): string[] {
    return [...this.catalogue.ops.keys()].map((op) => (op === "CUSTOM" ? ANY_CUSTOM_OP : op));
  }

  membersOf(enumName: string): string[] {
    return Object.keys(this.enums.get(enumName) ?? {});
  }

  enumWithMember(member: string, preferred?: string): string | undefined {
    const has = (name: string): boolean => Object.hasOwn(this.enums.get(name) ?? {}, member);
    return preferred !== undefined && has(preferred) ? preferred : [...this.enums.keys()].find(has);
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
    const options = new Map<string, Expr>();
    for (const field of this.catalogue.ops.get(parseOpName(op).op)?.options ?? [])
      options.set(field.name, { kind: "option", of: THIS_NODE, name: field.name, type: optionType(field) });
    const bytes = isCompositeOp(op) ? (options.get("composite_attributes") as Expr) : fact(THIS_NODE, "customOptions");
    for (const [name, value] of declared ? customOptions(declared, bytes) : []) options.set(name, value);
    return { name: op, operands, options };
  }
}

function customOptions({ encoding, fields }: NonNullable<Block["customOptions"]>, bytes: Expr): [string, Expr][] {
  return entriesOf(fields).map(([name, kind], i): [string, Expr] => {
    if (encoding === "flexbuffer") return [name, call(FLEX_READERS[kind], { kind }, bytes, string(name))];
    if (kind === "string") throw new RuleError(placeOf(fields, name), "A struct's fields are int, float or bool.");
    if (kind === "float") return [name, call("structFloat", FLOAT, bytes, int(4 * i))];
    const word = call("structInt", INT, bytes, int(4 * i));
    return [name, kind === "int" ? word : call("ne", BOOL, word, int(0))];
  });
}
