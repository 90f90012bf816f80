import type { Dialect } from "../dialect.js";
import type { Helper, Parameter } from "../pack/pack.js";
import type { PackSize } from "../pack/size.js";
import type { Expr } from "./expr.js";

/** The pack's helpers, typed on first use so that they may be written in any order. */
export interface HelperTable {
  names(): string[];
  /** `undefined` if there is no such helper. Throws a `RuleError` if it has one. */
  get(name: string): Helper | undefined;
}

/** A `let`. Its value is `undefined` if it has a mistake. */
export interface Binding {
  name: string;
  value: Expr | undefined;
  text?: string;
}

/** The op that a condition is typed against. */
export interface OpScope {
  name: string;
  operands: ReadonlyMap<string, Expr>;
  options: ReadonlyMap<string, Expr>;
}

/** All that a condition may name. */
export interface Scope {
  dialect: Dialect;
  parameters: Readonly<Record<string, Parameter>>;
  helpers: HelperTable;
  /** The most that the condition may read; each level includes those before it. */
  reach: "target" | "model" | "node";
  /** Absent in a helper, which serves every op. */
  op?: OpScope;
  /** In the order of writing. */
  lets: readonly Binding[];
  /** Names whose values the caller supplies, such as a helper's parameters. */
  locals: ReadonlyMap<string, Expr>;
  /** The parameters of a template that were given temporaries. No condition can read those. */
  temporaries?: readonly string[];
  /** Absent in a helper, whose terms count where it is called. */
  size?: PackSize;
}
