/**
 * A pack's mappings after loading. Templates, short forms and enum conversions have been written out, so a mapping is
 * a small program of `Step`s. `docs/mappings.md` is the manual, and `src/engine/mapping/lowering.ts` runs the steps.
 *
 * The mapping of a node fails as a whole where a step needs a value that is undecided. A `let` alone needs none.
 * One node's mapping has the allowance of one condition, and each turn of a `for` counts as a list element.
 */
import type { Type } from "../expression/expr.js";
import type { Formula, Place } from "../pack/pack.js";

export type Step =
  | { kind: "let"; name: string; value: Formula; body: Step[] }
  | { kind: "if"; test: Formula; yes: Step[]; no: Step[] }
  | { kind: "for"; name: string; list: Formula; body: Step[] }
  | { kind: "fail"; message: string; place?: Place }
  /** Runs `inputs`, then `outputs`, then emits the operation. One nested among its operands is thus emitted first. */
  | { kind: "operation"; target: OperationRef; inputs: Step[]; outputs: Step[]; place: Place }
  /** Stands last among an operation's `inputs`. The operand that `body` adds, if any, gets this name instead of a place. */
  | { kind: "parameter"; name: string; body: Step[] }
  /** Appends to the innermost `inputs`, `outputs` or parameter. */
  | { kind: "operand"; operand: Operand; place: Place };

/** A key of `Mappings.operations` (any name if the pack lists none), or of an extension's `operations`. */
export interface OperationRef {
  name: string;
  extension?: string;
}

export type Operand =
  /** A tensor of the model. If it is absent, the operand is omitted and nothing else is evaluated. */
  | { kind: "tensor"; tensor: Formula; form?: Form; state?: Formula }
  /** Makes a temporary, numbered from 0 in each node, and keeps it in `slot`. `state` is the tensor that it updates. */
  | { kind: "temp"; slot: number; form: Form; state?: Formula }
  /** The temporary last kept in `slot`. The mapping fails if there is none. */
  | { kind: "result"; slot: number; name: string }
  /** `value` is a bool, int or float as the type's storage demands, or a list of those for a tensor type. */
  | { kind: "constant"; form: Form; value: Formula; shaped: boolean }
  /** A constant of one dimension. `reals` is a list of doubles, which are quantized as the form says. */
  | { kind: "table"; form: Form; reals: Formula }
  /** A constant whose data comes from code. `args` are in the order of the hook's parameters. */
  | { kind: "hook"; name: string; form: Form; args: Formula[] }
  | { kind: "omitted"; type: string }
  /** `data` is joined from bytes, strings as UTF-8, and lists of ints of which each gives its low byte. */
  | { kind: "extension"; extension: string; name: string; data: Formula[]; string?: Formula };

/**
 * An operand's type, shape and quantization. It starts from a type, with no dimensions and zeros, from what a conversion
 * makes of a tensor, or from a temporary. A constant of a tensor type that is not `shaped` ends with one dimension.
 */
export interface Form {
  from: { type: string } | { conversion: string; tensor: Formula } | { slot: number; name: string; type?: string };
  changes: FormChange[];
}

/** A call of a method of `src/engine/mapping/form.ts`. */
export interface FormChange {
  method: "like" | `with${"Shape" | "Dims" | "Perm" | "Scale" | "ZeroPoint" | "Scales" | "ZeroPoints" | "Axis"}`;
  args: Formula[];
}

/** Reads the local `tensor`, and the node as a helper does. The first case that holds applies; with none, it fails. */
export interface Conversion {
  cases: { when?: Formula; form: Form }[];
}

export type Storage = "bool" | "int2" | `${"int" | "uint"}${4 | 8 | 16 | 32 | 64}` | "float16" | "float32";

export interface OperandType {
  code?: number;
  kind: "scalar" | "tensor";
  storage: Storage;
}

/** One place in an operation's inputs or outputs. */
export interface Slot {
  name: string;
  /** Keys of `Mappings.types`. */
  types: string[];
  /** `optional` may be left off the end, and `any` is any number of operands. */
  count: "one" | "optional" | "any";
}

export type Signature = Record<"inputs" | "outputs" | "parameters", Slot[]>;

export interface Operation {
  code?: number;
  /** Left out where the pack does not describe the operands. */
  signature?: Signature;
}

export interface Hook {
  parameters: { name: string; type: Type }[];
  says: string;
}

/** The first case whose `when` holds gives the id. Each `when` reads only the target. */
export type ExtensionId = { id: number; when?: Formula; place: Place }[];

export interface Extension {
  operands: Map<string, ExtensionId>;
  operations: Map<string, ExtensionId>;
}

export interface OpMapping {
  steps: Step[];
  /** How many slots for temporaries the steps use. */
  slots: number;
  place: Place;
}

/** Several nodes that are mapped as one. Its formulas and steps are about the last of them. */
export interface Fusion {
  /** `<pack>/<op of the last node>/<name>` */
  id: string;
  says: string;
  /** The ops that each node may have, the last node's first. */
  ops: string[][];
  /** A list of the other nodes, which is undecided unless the fusion matches. */
  members: Formula;
  mapping: OpMapping;
}

/** The function that a compiler exports for the model: a string and two lists of strings, over `model`. */
export interface EntryMapping {
  function: Formula;
  arguments: Formula;
  results: Formula;
}

export interface Mappings {
  types: Map<string, OperandType>;
  operations: Map<string, Operation>;
  /** Each comes after those that it uses. */
  conversions: Map<string, Conversion>;
  hooks: Map<string, Hook>;
  extensions: Map<string, Extension>;
  /** By the keys of `Pack.ops`. An op without a mapping has no entry. */
  ops: Map<string, OpMapping>;
  /** In the order in which they are tried. Each of their ops has an entry in `ops`. */
  fusions: Fusion[];
  entry?: EntryMapping;
}
