/** A pack as the engine takes it: JSON, in which each `Code` is the body of a function that `codegen/js` printed. */
import type {
  Effect,
  Evidence,
  Fold,
  KernelCase,
  Loader,
  Pack,
  Placement,
  Preparation,
  TypeRow,
} from "../language/pack/pack.js";
import type { Compiled } from "./conditions/code.js";
import type { OperandTypeInfo } from "./mapping/form.js";

export type Code = string;

interface TargetSpecific {
  /** The block's `when`. */
  targetCondition?: Code;
}

export interface CompiledText extends TargetSpecific {
  name: string;
  says: string;
  fix?: string;
  /** A key of `CompiledPack.topics`. */
  advice?: string;
  source: string;
  /** False if its `when` rules out the op or the target. Of the node, it reads only the op. */
  mayApply?: Code;
  /** The label of each value to print, and the code that gives it. */
  found: [label: string, code: Code][];
}

export interface CompiledRule extends CompiledText {
  kind: "rule";
  /** Set where the middle of the rule's id is not the op. */
  owner?: "all" | "model";
  /** True also where the rule's `when` is false. */
  holds: Code;
  /** Only for explaining why it holds. */
  when?: Code;
  /** Gives a shorter `says` that suits the target. */
  saysOnTarget?: Code;
  /** The rows of its table, if it has one, for finding the nearest. */
  types?: CompiledTypeRow[];
  needs?: string[];
  effect?: Effect;
  flexPack?: string;
  ofLoader?: true;
}

export interface CompiledLoader extends Pick<Loader, "releases" | "opVersions" | "undelegated"> {
  when: Code;
  release: Code;
  source: string;
}

export type CompiledTypeRow = TargetSpecific & Pick<TypeRow, "operands">;

export interface CompiledKernel extends CompiledText, Pick<KernelCase, "use"> {
  kind: "kernel";
  when: Code;
}

export interface CompiledFold extends TargetSpecific, Pick<Fold, "follows" | "says"> {
  kind: "fold";
  when: Code;
}

export interface CompiledDemand extends TargetSpecific {
  kind: "demand";
  requirement: string;
  value: Code;
}

export interface CompiledHelper {
  code: Code;
  /** Set where results are worth keeping: the one thing that they depend on. `tensor` is the helper's argument. */
  cachedPer?: "target" | "model" | "node" | "tensor";
  /** Whether a fold can change its result. */
  readsFolds?: true;
}

export interface CompiledMappings {
  /** Whether the pack maps any op, so that a node without a mapping is refused. */
  claims: boolean;
  types: Record<string, OperandTypeInfo>;
  /** Its arguments are the `Lowering` and the tensor. */
  conversions: Record<string, Code>;
  /** By the keys of `CompiledPack.ops`. The argument of a `code` is the `Lowering`. */
  ops: Record<string, { code: Code; source: string }>;
  fusions: { id: string; members: Code; code: Code }[];
  entry?: Record<"function" | "arguments" | "results", Code>;
}

export type Statement =
  CompiledRule | CompiledKernel | CompiledFold | CompiledDemand | (TargetSpecific & { kind: "grant" });

export interface CompiledPack
  extends Pick<
    Pack,
    | "id"
    | "extends"
    | "site"
    | "name"
    | "description"
    | "device"
    | "deprecated"
    | "caveat"
    | "parameters"
    | "requirements"
    | "advice"
    | "opTopics"
    | "topics"
    | "compilers"
  > {
  dialect: string;
  source: string;
  placement: Pick<Placement, "kind" | "plugin" | "grouping" | "composites" | "fix"> & {
    bypass?: { when: Code; says: string };
    maxPartitions?: Code;
    minNodes?: Code;
    staticOnly?: Code;
    allOrNothing?: Code;
    source: string;
  };
  availability: { when: Code; says: string; source: string }[];
  helpers: Record<string, CompiledHelper>;
  loader?: CompiledLoader;
  /** The keys of `ops` that have a rule with a `flexPack`. */
  flexOps: string[];
  modelRules: CompiledRule[];
  notes: CompiledRule[];
  precision?: Code;
  evidence: Pick<Evidence, "against" | "covers" | "ops">[];
  /**
   * Each distinct `Statement` once, as JSON text: a run parses only those of the ops that it meets.
   */
  statements: string[];
  /** Indices into `statements`, by op. */
  ops: Record<string, number[]>;
  mappings?: CompiledMappings;
  preparation: Record<string, Partial<Record<keyof Preparation, Code>>>;
  /** Only in a shipped pack as the build left it, where each `Code` is only a name. This gives its function. */
  precompiled?: (name: Code) => Compiled | undefined;
}
