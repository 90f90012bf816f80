/** Rewrites as `src/rewrite` takes them: JSON, in which each expression has been printed as code. */

type Code = string;

/** How far a rewrite's results may be from the replaced node's. */
export type Accuracy = "identical" | "rounding" | "approximate";

/** An item is repeated for each element of `over`, and left out unless `when` holds. */
export interface Repetition {
  over?: Code;
  when?: Code;
}

/** The shape and type in which a node sees an operand, where they are not the operand's own. */
export interface Form {
  shape?: Code;
  type?: Code;
}

export type Operand = Repetition &
  Form &
  (
    | { kind: "tensors" /** One tensor or a list. */; tensors: Code; rows?: Code }
    | { kind: "temp"; name: string; each: boolean }
    | { kind: "new-temp"; name: string; like: Code }
    | { kind: "constant"; values: Code; like?: Code }
  );

export type Step = Repetition &
  ({ steps: Step[] } | { op: string; inputs?: Operand[]; outputs?: Operand[]; options: Record<string, Code> });

export interface DeclaredRewrite {
  id: string;
  says: string;
  /** `file:line` */
  source: string;
  accuracy: Accuracy;
  anyShape: boolean;
  repeats: boolean;
  /** By the op that is replaced, as `opName` gives it. */
  ops: Record<string, { when?: Code; steps: Step[] }>;
}
