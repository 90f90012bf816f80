/** What `rules check --format json` prints. `rules/schema/report.schema.json` describes the same. */

import type { Diagnostic, Effect, Target } from "../language/pack/pack.js";
import type { Declared } from "./mapping/form.js";

export interface Report {
  format: 1;
  diagnostics: Diagnostic[];
  /** `backend` is set if only that backend could not check the model. */
  errors: { model: string; bundle?: string; backend?: string; message: string }[];
  results: Result[];
}

/** One model on one backend. */
export interface Result {
  model: string;
  /** The file that holds the model, if that is a bundle. `model` is then `FILE#ENTRY`. */
  bundle?: string;
  backend: string;
  parameters: Target;
  placement: "partition" | "whole-model" | "kernel";
  verdict: "full" | "partial" | "none" | "unknown";
  summary: Summary;
  signatures: SignatureResult[];
  /** What keeps the backend from the model, or from one of its subgraphs, as a whole. */
  violations: Violation[];
  hazards: Hazard[];
  /** Remarks on the model that fail no gate. Left out if there are none. */
  notes?: Violation[];
  /** Who may still refuse what the rules accept. Left out if the backend gets no node. */
  caveat?: string;
  requirements: RequirementResult[];
  /** One for each op of the model. */
  evidence: Label[];
  /** The refusals in groups, the one whose removal gains most first. */
  causes: Cause[];
  /** The fewest causes, by their indices, that between them gain about as much as all do. Left out if one does. */
  together?: { causes: number[]; after: Summary };
  /** Set if a limit on the number of partitions left some on the CPU. */
  dropped?: DroppedPartitions;
  /** Set if a vendor's compiler has already replaced nodes with a program. */
  compiled?: Compilation[];
  subgraphs: SubgraphResult[];
  /** The command adds this; the engine and the library do not. */
  gate?: GateResult;
  /** The function that the backend exports, from `rules map`. `null` stands for what is undecided. */
  entry?: { function: string | null; arguments: string[] | null; results: string[] | null };
}

/** How a result fared against `--fail-on`, the budgets and the baseline. */
export interface GateResult {
  passed: boolean;
  failed: FindingCount[];
  overBudget: { budget: string; message: string }[];
  baseline?: { added: FindingCount[]; fixed: FindingCount[]; worse: Regression[]; note?: string; outdated?: true };
}

/** A figure that is worse than in the baseline. */
export interface Regression {
  figure: "verdict" | "delegated" | "optimized" | "work" | "partitions" | "hazards";
  /** With both values. */
  message: string;
}

/** The nodes of one op that fail one rule. It names no node, since their numbers shift between exports. */
export interface FindingCount {
  /** `model` for a rule about the whole model. */
  op: string;
  rule: string;
  kind: "unsupported" | "unknown" | "hazard";
  count: number;
  /** The count in the baseline. */
  before?: number;
}

export interface Summary {
  nodes: number;
  supported: number;
  /** The nodes that the backend runs. */
  delegated: number;
  partitions: number;
  /** The backend's share of the estimated work, from 0 to 1. */
  work: number;
  /** The share of the work that runs on optimized kernels, if any does. Only the whole model has it. */
  optimizedWork?: number;
}

/** One entry point of the model, with its loops and branches. A composite counts as one node. */
export interface SignatureResult extends Summary {
  key: string;
  subgraph: number;
}

export interface DroppedPartitions {
  partitions: { subgraph: number; nodes: number[] }[];
  /** The placement without the limit. */
  after: Summary;
  fix: string;
}

export interface Compilation {
  by: string;
  for: string;
  nodes: NodeRef[];
}

export interface SubgraphResult {
  name: string;
  partitions: number[][];
  nodes: NodeResult[];
}

export interface NodeResult {
  index: number;
  op: string;
  /** The module or layer that the node came from. Empty where the file does not tell. */
  layer: string;
  /** The class of a PyTorch module. */
  layerClass?: string;
  verdict: "supported" | "unsupported" | "unknown";
  placement: "backend" | "cpu" | "optimized" | "reference" | "none";
  /** Empty where the verdict says it all. */
  placementReason: string;
  violations: readonly Violation[];
  hazards: readonly Hazard[];
  /** Those of a node that the backend does not run. They would strike if it did. */
  latentHazards?: readonly Hazard[];
  /** Set if the node is refused at no cost, because the backend works around it. It is no cause and no finding. */
  bypassed?: true;
  /** Set on a node inside a composite that the backend takes whole. It is not counted. */
  covered?: true;
  /** Set on a composite whose body the runtime puts in its place. The body's nodes count instead. */
  inlined?: true;
  /** On a reference kernel: the optimized cases that the node missed, or the case that kept it from them. */
  toOptimize?: Violation[];
  /** The id of the fusion that the node is part of. */
  fusion?: string;
  /** Set on each node of a fusion but the last, which has the operations of all. */
  absorbed?: true;
  /** `rules map` gives a supported node one of these two. */
  mapping?: MappedOperation[];
  mappingError?: string;
}

export interface MappedOperation {
  op: string;
  code?: number;
  extension?: { name: string; id: number };
  inputs: MappedOperand[];
  outputs: MappedOperand[];
  /** Left out if the mapping gave none. */
  parameters?: Record<string, MappedOperand>;
}

/** `docs/mappings.md` says which fields each kind of operand has. */
export interface MappedOperand extends Partial<Declared<string>> {
  tensor?: number;
  temp?: number;
  state?: number;
  value?: boolean | number | string | (boolean | number | string)[];
  hook?: string;
  args?: unknown[];
  omitted?: true;
  extension?: { name: string; id: number };
  bytes?: number;
  string?: string;
}

/** Values by the expression that gives them; `null` for one that is absent or not in the file. */
export type Found = Record<string, unknown>;

export interface Violation {
  rule: string;
  message: string;
  found: Found;
  /** The root cause, where it lies beyond the values found. */
  because?: string;
  /** Set if the node fails only for an op version that another node needs. */
  inherited?: true;
  fix: string;
  /** The topic of the dialect's advice that `fix` gives. */
  advice?: string;
  /** `file:line` of the rule. */
  source: string;
  /** Set if the check could not be decided. */
  undecided?: true;
  /** The rule on the support-matrix site, if its address is known. */
  url?: string;
}

export interface Hazard extends Violation {
  effect: Effect;
}

export interface NodeRef {
  subgraph: number;
  node: number;
}

/** Nodes that fail the same rules, or one rule that concerns the whole model. */
export interface Cause {
  rules: string[];
  nodes: NodeRef[];
  /** The placement if this cause alone were removed. Left out for causes too small to be ranked. */
  after?: Summary;
}

export interface RequirementResult {
  name: string;
  says: string;
  /** Each with the first node that needs it. */
  values: (NodeRef & { value: string; op: string })[];
  /** Set if some node's need could not be decided, so that the model may need more. */
  undecided?: true;
}

/** How far an op's rules have been tested against the real backend. With no probes, they are read from its source. */
export interface Label {
  op: string;
  probes: number;
  /** The probes on which the rules were right. */
  agreed: number;
  /** The real backend and its version. */
  against: string;
  /** The probes whose outputs were compared with those of the reference kernels, if any were. */
  numbersChecked?: number;
}
