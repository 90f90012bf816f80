import { unique } from "./names.js";

/** What a generated function may be handed beside its own arguments. */
export const ROOTS = ["node", "model", "target", "hooks"] as const;
export type Root = (typeof ROOTS)[number];

export interface Local {
  name: string;
  used: boolean;
  /** Known not to be undecided, as a loop's variable is. */
  decided: boolean;
}

/** What the body of one generated function has read so far. */
export class Frame {
  readonly roots = new Set<Root>();
}

/** The variables in scope at one place in a generated function. */
export class LexicalScope {
  constructor(
    readonly frame: Frame,
    private readonly isReserved: (name: string) => boolean,
    private readonly inner?: { key: string; local: Local; outer: LexicalScope },
  ) {}

  find(key: string): Local {
    if (!this.inner) throw new Error(`The local ${key} is not bound.`);
    return this.inner.key === key ? this.inner.local : this.inner.outer.find(key);
  }

  /** A new variable never hides another, since its own value may read that one. */
  with(key: string, wanted: string, decided: boolean): [LexicalScope, Local] {
    const local = { name: unique(wanted, (name) => this.isTaken(name)), used: false, decided };
    return [new LexicalScope(this.frame, this.isReserved, { key, local, outer: this }), local];
  }

  isTaken(name: string): boolean {
    return this.inner ? this.inner.local.name === name || this.inner.outer.isTaken(name) : this.isReserved(name);
  }
}
