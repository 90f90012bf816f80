/** A pack after loading: `extends` is resolved, and every condition is typed against each op it applies to. */

import type { Graph } from "../../model/graph.js";
import type { Dialect } from "../dialect.js";
import type { Expr, Type } from "../expression/expr.js";
import type { Mappings } from "../mapping/mapping.js";
import type { RecordingSummary } from "../schema/evidence.generated.js";

export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  message: string;
  /** The line of the file that `line` and `column` point into. */
  excerpt?: string;
}

export type ParameterValue = string | number | boolean;
/** A value for every parameter of a pack. */
export type Target = Readonly<Record<string, ParameterValue>>;

/** A release that the rules know, in the numbers that its users see. */
export interface Release {
  product: string;
  number: string;
  /** What the parameter is on this release. */
  value: string;
}

export interface Parameter {
  type: "version" | "string" | "int" | "bool";
  default: ParameterValue;
  values?: ParameterValue[];
  /** Readable names for some values. */
  labels?: Record<string, string>;
  min?: number;
  max?: number;
  description?: string;
  /** Oldest first. */
  releases?: Release[];
  /** The product in whose numbers the parameter takes any value, where the rules compare it by order. */
  numbering?: string;
}

/** An expression together with how and where its author wrote it. */
export interface Formula {
  expr: Expr;
  text: string;
  place: Place;
  /** The `let`s that `text` may name, as they were written. */
  lets?: readonly { name: string; text?: string }[];
}

export interface Helper {
  name: string;
  parameters: { name: string; type: Type }[];
  body: Formula;
  /** Whether it reads the node, itself or through another helper. */
  readsNode: boolean;
  readsModel: boolean;
  /** The number of terms in its body with the helpers that it calls written out. */
  terms: number;
}

/** By name. Each helper comes after those that it calls. */
export type Helpers = Map<string, Helper>;

export interface Citation {
  repository: string;
  commit: string;
  path: string;
}

export type Effect = "aborts-setup" | "wrong-results" | "driver-decides";

/** What everything that a block states has in common. */
export interface Stated {
  /** The block's `when`, which reads only the target. Where it is false, the statement does not exist. */
  targetCondition?: Formula;
  place: Place;
}

/** A value that a report prints when a check fails. */
export interface ShownValue {
  label: string;
  expr: Expr;
}

export interface TypeRow {
  /** The accepted types by operand name, or for all `inputs` or `outputs`. */
  operands: Record<string, string[]>;
  when?: Formula;
  /** Whether `when` reads only the target. */
  ofTarget?: boolean;
  /** The row in words, with its `when` unless that reads only the target. */
  text: string;
  place: Place;
}

export interface Rule extends Stated {
  /** `<pack>/<op>/<name>`, with `all` for the op of a shared rule and `model` for that of a model rule. */
  id: string;
  name: string;
  when?: Formula;
  check: Formula;
  /** Names of earlier rules of the same op. If one of them failed, this one is skipped. */
  needs: string[];
  says: string;
  fix?: string;
  /** Patterns of the backend's error messages. */
  explains?: string[];
  /** The topic of the dialect's advice that `fix` ends with. */
  advice?: string;
  /** Set on a hazard. */
  effect?: Effect;
  /** The pack whose verdict on the op that a Flex op wraps stands for `check`, wherever that pack is at hand. */
  flexPack?: string;
  found: ShownValue[];
  /** The table that `check` was made from, if any. */
  types?: TypeRow[];
  /** A string over the target: `says` without the rows that are for other targets. */
  saysOnTarget?: Expr;
  /** Set on a model rule of the dialect's loader. It is no part of the backend, which only sees files that load. */
  ofLoader?: true;
  citations: Citation[];
}

export interface KernelCase extends Stated {
  id: string;
  when?: Formula;
  use: "optimized" | "reference";
  says: string;
  fix?: string;
  found: ShownValue[];
}

export interface Fold extends Stated {
  when?: Formula;
  follows: "all-consumers" | "any-consumer" | "whole-graph";
  says: string;
}

export interface Demand extends Stated {
  /** A key of `Pack.requirements`. */
  requirement: string;
  /** A list of strings. */
  value: Formula;
}

export interface Example extends Stated {
  /** A model of one node. */
  graph: Graph;
  /** The example as it was written, without its expectations. */
  written: Record<string, unknown>;
  target: Target;
  expect: "supported" | "unsupported" | "unknown" | "optimized" | "reference";
  /** The name of a rule or hazard that must be reported. */
  rule?: string;
}

export interface Grant extends Stated {
  citations: Citation[];
}

export interface OpRules {
  /** `CONV_2D`, `custom:NAME`, or a prefix such as `custom:Flex*`. */
  op: string;
  /** The backend knows the op wherever the target condition of one of these holds. */
  grants: Grant[];
  /** Checks and hazards, shared ones included, in the order of evaluation. */
  rules: Rule[];
  kernels: KernelCase[];
  folds: Fold[];
  demands: Demand[];
  examples: Example[];
}

export interface Placement {
  kind: "partition" | "whole-model" | "kernel";
  /** These read only the target. A `maxPartitions` of 0 or less is no limit. */
  maxPartitions?: Formula;
  minNodes?: Formula;
  staticOnly?: Formula;
  /** Whether one node that is left fails the model, as when there is no CPU to fall back on. */
  allOrNothing?: Formula;
  /** What the runtime does with a composite that is refused. By default it calls the body. */
  composites?: "call" | "inline";
  /** Set if the backend is a LiteRT compiler plugin, which sees a model otherwise than a delegate does. */
  plugin?: boolean;
  /** By default, nodes are grouped as TFLite's partitioner does. */
  grouping?: "consecutive";
  /** How to lift `maxPartitions`. */
  fix?: string;
  /** The refused nodes that cost nothing, because the backend works around them. */
  bypass?: { when: Formula; says: string };
  place: Place;
}

/** How a generated LiteRT compiler plugin presents itself. `soc` and `sdk` name parameters. */
export interface Plugin {
  manufacturer: string;
  soc?: string;
  sdk?: string;
}

export interface Requirement {
  says: string;
  combine: "highest" | "all";
  /** From lowest to highest, for values that are not version numbers. */
  order?: string[];
}

/** One way for a backend to be part of a build. */
export interface Availability {
  name: string;
  when: Formula;
  says: string;
  build?: { macro: string; constraints?: string[]; linkopts?: string[] };
}

/** What the runtime does to an op's outputs while it prepares a graph. It comes from the dialect, not the pack. */
export interface Preparation {
  dynamic?: Formula;
  precomputed?: Formula;
  /** Whether the op keeps its order relative to others of its kind. */
  stateful?: Formula;
}

/** A release of the runtime that loads a dialect's files. */
export interface RuntimeRelease extends Omit<Release, "value"> {
  /** It has every op version up to this number, and for some ops those up to `also`. */
  runtime: string;
  also: Record<string, number>;
}

/** The runtime that a backend runs inside. Its rules are among the pack's model rules. */
export interface Loader {
  /** The targets on which the backend does. */
  when: Formula;
  releases: RuntimeRelease[];
  /** The target's index in `releases`. */
  release: Expr;
  /** By op: the first runtime that has version 1, 2, ..., or "" if none has. */
  opVersions: Record<string, string[]>;
  /** The start of the names of subgraphs that no delegate gets. */
  undelegated: string;
  place: Place;
}

export interface Registration {
  method: string;
  /** Whether the first argument is the custom op's name. */
  passName?: boolean;
  /** A function that gives the kernel, and the header that declares it. */
  kernel?: string;
  header?: string;
}

/** Optimized kernels. Exactly one of `platform`, `constraints` and `setting` says which Bazel builds get them. */
export interface KernelSet {
  name: string;
  platform?: string;
  constraints?: string[];
  setting?: string;
  deps: string[];
  defines: string[];
  srcs: string[];
}

/** How a backend's kernels get into an application. */
export interface Linking {
  /** `class` is a template over the number of ops, whose methods give a `status` that is `ok` on success. */
  resolver?: { header: string; class: string; status: string; ok: string };
  registrations: Map<string, Registration>;
  kernelSets: KernelSet[];
}

/** A real backend that `rules verify` can test the pack against. */
export interface PackOracle {
  /** A shipped oracle. A pack cannot give a command, since rule files arrive in pull requests. */
  name?: string;
  label: string;
  when?: Formula;
  observes: RecordingSummary["observes"];
  /** Whether it says itself which probes are valid, in place of the reference interpreter. */
  screens: boolean;
}

/** One recording of a pack's evidence, as it bears on the rules as they are now. */
export interface Evidence extends Omit<RecordingSummary, "ops"> {
  name: string;
  /** The parameters that a target must share with the recording to be covered by it. */
  covers: Target;
  /** For each op whose logic is as it was measured: the probes on which it was right, all, and those with numbers. */
  ops: Record<string, [agreed: number, probes: number, numbersChecked?: number]>;
  /** The ops whose logic has changed since. */
  changed: string[];
}

/** Advice that a dialect states for all its packs. */
export interface Topic {
  fix: string;
  /** What to add for a file that this framework made. */
  pytorch?: string;
  tensorflow?: string;
  /** The mismatches with a type table that it answers. */
  types?: { found: string[]; wanted: string; operands?: string[] }[];
  /** The features that raise an op's version, and that following it does away with. */
  features?: string[];
}

export interface Compiler {
  by: string;
  for: string;
}

export type Device = "phone-desktop" | "npu" | "microcontroller" | "compiler";

export interface Pack {
  id: string;
  name: string;
  /** What the rules cover: `scope` in backend.yaml. */
  description: string;
  device?: Device;
  /** Why the backend should no longer be chosen. It is not inherited. */
  deprecated?: string;
  /** Who may still refuse what the rules accept. */
  caveat?: string;
  /** Patterns of the backend's error messages, by the name of the rules that explain them. */
  explains: Record<string, string[]>;
  dialect: Dialect;
  /** The address of the pack's published site. */
  site?: string;
  extends?: string;
  place: Place;
  parameters: Record<string, Parameter>;
  citations: Citation[];
  helpers: Helpers;
  placement: Placement;
  plugin?: Plugin;
  availability: Availability[];
  linking: Linking;
  requirements: Record<string, Requirement>;
  loader?: Loader;
  modelRules: Rule[];
  /** Model rules whose failure is only a remark. */
  notes: Rule[];
  /** A string over the target: the type in which it computes floats. */
  precision?: Formula;
  /** What to do about an op that no block names, by op, with `all` for the rest. */
  advice: Record<string, string>;
  /** For each key of `advice` that the dialect supplied, its topic. */
  opTopics: Record<string, string>;
  /** The dialect's advice that this pack's reports can need. */
  topics: Record<string, Topic>;
  /** By the custom op that holds a compiled program. */
  compilers: Record<string, Compiler>;
  ops: Map<string, OpRules>;
  /** Neither of these is inherited. */
  oracles: PackOracle[];
  evidence: Evidence[];
  /** Left out by a pack that maps nothing. */
  mappings?: Mappings;
}
