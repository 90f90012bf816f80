/** A graph as conditions see it: one property for each row of `model/facts.ts`, worked out when first read. */
import {
  type Graph,
  isCatalogued,
  type Node,
  type OptionValue,
  type Subgraph,
  type Tensor,
} from "../../model/graph.js";
import { floatValues, intValues } from "../../model/values.js";
import type { Maybe } from "./runtime.js";

/** What the dialect says that preparing a graph does at one node. */
export type Prepare = (node: NodeFacts, aspect: "dynamic" | "precomputed" | "stateful") => Maybe<boolean>;

const NONE: readonly never[] = [];
const NO_BYTES = new Uint8Array();
const MAX_OPTION_BYTES = 1 << 26;

/** Stands for an omitted operand or a missing producer: all its facts but `present` are undecided. */
export const ABSENT = { present: false } as const;
export type OperandFacts = TensorFacts | typeof ABSENT;

export class ModelFacts {
  readonly subgraphs: SubgraphFacts[];
  /** Whether the backend being evaluated has folded any node. */
  hasFolds = false;
  /** Is told the size of each constant that is read from the file. */
  onRead?: (bytes: number) => void;
  private entryPoints?: object[];

  constructor(
    readonly graph: Graph,
    readonly prepare: Prepare,
  ) {
    this.subgraphs = graph.subgraphs.map((subgraph, index) => new SubgraphFacts(this, subgraph, index));
  }

  get metadata(): string[] {
    return this.graph.metadata;
  }

  get signatures(): object[] {
    this.entryPoints ??= this.graph.signatures.map(({ key, subgraph, inputs, outputs }) => ({
      key,
      subgraph,
      inputNames: inputs.map(({ name }) => name),
      outputNames: outputs.map(({ name }) => name),
      inputs: this.subgraphs[subgraph]?.operands(inputs.map(({ tensor }) => tensor)),
      outputs: this.subgraphs[subgraph]?.operands(outputs.map(({ tensor }) => tensor)),
    }));
    return this.entryPoints;
  }
}

interface Links {
  producers: (NodeFacts | undefined)[];
  consumers: (NodeFacts[] | undefined)[];
}

export class SubgraphFacts {
  readonly tensors: TensorFacts[];
  readonly nodes: NodeFacts[];
  /** The outputs of the nodes that the backend being evaluated folds. */
  readonly folded = new Set<number>();
  private readonly ends: { inputs?: OperandFacts[]; outputs?: OperandFacts[] } = {};
  private linked?: Links;
  private boundary?: { inputs: Set<number>; outputs: Set<number> };
  private prepared?: Record<"dynamic" | "precomputed", Map<number, Maybe<boolean>>>;

  constructor(
    readonly model: ModelFacts,
    readonly subgraph: Subgraph,
    readonly index: number,
  ) {
    this.tensors = subgraph.tensors.map((tensor, i) => new TensorFacts(this, tensor, i));
    this.nodes = subgraph.nodes.map((node, i) => new NodeFacts(this, node, i));
  }

  get name(): string {
    return this.subgraph.name;
  }
  get inputs(): OperandFacts[] {
    this.ends.inputs ??= this.operands(this.subgraph.inputs);
    return this.ends.inputs;
  }
  get outputs(): OperandFacts[] {
    this.ends.outputs ??= this.operands(this.subgraph.outputs);
    return this.ends.outputs;
  }

  operands(indices: readonly number[]): OperandFacts[] {
    return indices.map((index) => this.tensors[index] ?? ABSENT);
  }

  isBoundary(side: "inputs" | "outputs", tensor: number): boolean {
    this.boundary ??= { inputs: new Set(this.subgraph.inputs), outputs: new Set(this.subgraph.outputs) };
    return this.boundary[side].has(tensor);
  }

  get links(): Links {
    if (this.linked) return this.linked;
    const { length } = this.tensors;
    const links: Links = { producers: new Array(length), consumers: new Array(length) };
    for (const facts of this.nodes) {
      for (const tensor of facts.node.outputs) if (tensor >= 0) links.producers[tensor] = facts;
      for (const tensor of facts.node.inputs) {
        if (tensor < 0) continue;
        const readers = links.consumers[tensor];
        if (!readers) links.consumers[tensor] = [facts];
        else if (readers.at(-1) !== facts) readers.push(facts);
      }
    }
    this.linked = links;
    return links;
  }

  /** Whether preparing the graph leaves a tensor dynamic, or fills it in. */
  afterPreparing(aspect: "dynamic" | "precomputed", tensor: number): Maybe<boolean> {
    const states = (this.prepared ?? this.prepareNodes())[aspect];
    return states.has(tensor) ? states.get(tensor) : false;
  }

  /** Nodes are prepared in order, and each one's conditions read what the earlier ones left. */
  private prepareNodes(): NonNullable<SubgraphFacts["prepared"]> {
    const dynamic = new Map<number, Maybe<boolean>>();
    const precomputed = new Map<number, Maybe<boolean>>();
    this.prepared = { dynamic, precomputed };
    const isUnsized = (tensor: number): boolean => {
      const { type, data } = this.subgraph.tensors[tensor] ?? {};
      return !data && (type === "STRING" || type === "VARIANT");
    };
    // The runtime looks at outputs only, so an input that holds strings counts only if it is passed on as one.
    for (const tensor of this.subgraph.outputs) if (isUnsized(tensor)) dynamic.set(tensor, true);
    for (const facts of this.nodes) {
      const { inputs, outputs } = facts.node;
      let isDynamic = this.model.prepare(facts, "dynamic");
      if (dynamic.size > 0)
        for (const tensor of inputs) if (dynamic.has(tensor) && !isDynamic) isDynamic = dynamic.get(tensor);
      const isFilled = isDynamic ? false : this.model.prepare(facts, "precomputed");
      if (isDynamic !== false) for (const tensor of outputs) if (tensor >= 0) dynamic.set(tensor, isDynamic);
      for (const tensor of outputs) if (isUnsized(tensor)) dynamic.set(tensor, true);
      if (isFilled !== false) for (const tensor of outputs) precomputed.set(tensor, isFilled);
    }
    return this.prepared;
  }
}

export class NodeFacts {
  readonly present = true;
  readonly op: Maybe<string>;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly inputs: OperandFacts[];
  readonly outputs: OperandFacts[];
  private optionBytes?: Uint8Array;

  constructor(
    readonly subgraph: SubgraphFacts,
    readonly node: Node,
    readonly index: number,
  ) {
    this.op = isCatalogued(node.op) ? node.op : undefined;
    this.options = node.options;
    this.inputs = subgraph.operands(node.inputs);
    this.outputs = subgraph.operands(node.outputs);
  }

  get customName(): string {
    return this.node.customName;
  }
  get version(): number {
    return this.node.version;
  }
  get intermediates(): OperandFacts[] {
    return this.subgraph.operands(this.node.intermediates);
  }
  get hasOptions(): boolean {
    return this.node.hasOptions;
  }
  get customOptions(): Maybe<Uint8Array> {
    const data = this.node.customOptions;
    if (!data) return NO_BYTES;
    if (data.size <= MAX_OPTION_BYTES) this.optionBytes ??= data.read();
    return this.optionBytes;
  }
}

export class TensorFacts {
  // The facts that rules read most are plain fields, which are quicker to read.
  readonly present = true;
  readonly type: Maybe<string>;
  readonly rank: Maybe<number>;
  readonly shape: Maybe<number[]>;
  readonly signature: Maybe<number[]>;
  readonly stored: boolean;
  private scheme?: string;

  constructor(
    private readonly owner: SubgraphFacts,
    readonly tensor: Tensor,
    readonly index: number,
  ) {
    this.type = isCatalogued(tensor.type) ? tensor.type : undefined;
    const { shape, signature, unknown } = tensor;
    this.rank = unknown === "rank" ? undefined : shape.length;
    this.shape = unknown ? undefined : shape;
    this.signature = unknown === "rank" ? undefined : signature?.length ? signature : shape;
    this.stored = tensor.data !== undefined;
  }

  get name(): string {
    return this.tensor.name;
  }
  get hasRank(): boolean {
    return this.tensor.hasRank;
  }
  get elements(): Maybe<number> {
    const count = this.shape?.reduce((product, size) => product * size, 1);
    return Number.isSafeInteger(count) ? count : undefined;
  }
  get storedBytes(): number {
    return this.tensor.data?.size ?? 0;
  }
  get detached(): boolean {
    return this.tensor.data?.detached === true;
  }
  get constant(): boolean {
    return this.stored || this.owner.folded.has(this.index);
  }
  get precomputed(): Maybe<boolean> {
    return this.owner.afterPreparing("precomputed", this.index);
  }
  get dynamic(): Maybe<boolean> {
    return this.owner.afterPreparing("dynamic", this.index);
  }
  get variable(): boolean {
    return this.tensor.variable;
  }
  get sparse(): boolean {
    return this.tensor.sparsity !== undefined;
  }
  get quantization(): string {
    this.scheme ??= schemeOf(this.tensor, this.scalesLength);
    return this.scheme;
  }
  get scale(): number {
    return this.quantization === "PER_TENSOR" ? (this.scales[0] as number) : 0;
  }
  get zeroPoint(): number {
    return this.quantization === "PER_TENSOR" ? (this.zeroPoints[0] ?? 0) : 0;
  }
  get scales(): ArrayLike<number> {
    return this.tensor.quantization?.scales ?? NONE;
  }
  get zeroPoints(): ArrayLike<number> {
    return this.tensor.quantization?.zeroPoints ?? NONE;
  }
  /** `size(scales)` and `size(zeroPoints)` are printed as these two, which read nothing from the file. */
  get scalesLength(): number {
    return this.tensor.quantization?.storedLengths?.scales ?? this.scales.length;
  }
  get zeroPointsLength(): number {
    return this.tensor.quantization?.storedLengths?.zeroPoints ?? this.zeroPoints.length;
  }
  get channelAxis(): number {
    return this.tensor.quantization?.axis ?? 0;
  }
  get blockSize(): number {
    return this.tensor.quantization?.blockSize ?? 0;
  }
  get blockScales(): OperandFacts {
    return this.owner.tensors[this.tensor.quantization?.blockTensors?.scales ?? -1] ?? ABSENT;
  }
  get blockZeroPoints(): OperandFacts {
    return this.owner.tensors[this.tensor.quantization?.blockTensors?.zeroPoints ?? -1] ?? ABSENT;
  }
  get values(): Maybe<ArrayLike<number>> {
    return recent(this.tensor, this.owner.model, "values", intValues);
  }
  get floats(): Maybe<ArrayLike<number>> {
    return recent(this.tensor, this.owner.model, "floats", floatValues);
  }
  get isInput(): boolean {
    return this.owner.isBoundary("inputs", this.index);
  }
  get isOutput(): boolean {
    return this.owner.isBoundary("outputs", this.index);
  }
  get producer(): NodeFacts | typeof ABSENT {
    return this.owner.links.producers[this.index] ?? ABSENT;
  }
  get consumers(): readonly NodeFacts[] {
    return this.owner.links.consumers[this.index] ?? NONE;
  }
}

function schemeOf({ quantization }: Tensor, scales: number): string {
  if (!quantization) return "UNQUANTIZED";
  if (quantization.kind === "affine") return scales === 1 ? "PER_TENSOR" : "PER_CHANNEL";
  return quantization.kind === "blockwise" ? "PER_BLOCK" : "OTHER_QUANTIZATION";
}

const RECENT_TENSORS = 8;
const recentlyRead: { tensor: Tensor; fact: string; values: Maybe<ArrayLike<number>> }[] = [];

/** A condition may read a tensor's values in a loop, but keeping those of every tensor would hold all the weights. */
function recent(tensor: Tensor, model: ModelFacts, fact: string, read: typeof intValues): Maybe<ArrayLike<number>> {
  const known = recentlyRead.find((each) => each.tensor === tensor && each.fact === fact);
  if (known) return known.values;
  const values = read(tensor);
  if (values) model.onRead?.(tensor.data?.size ?? 0);
  if (recentlyRead.unshift({ tensor, fact, values }) > RECENT_TENSORS) recentlyRead.pop();
  return values;
}
