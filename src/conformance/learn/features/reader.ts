/** The features of one op, and their values on its probes. */
import { factsOf } from "../../../engine/check.js";
import type { Code } from "../../../engine/compiled.js";
import type { NodeFacts } from "../../../engine/conditions/facts.js";
import { ConditionError, parseCondition } from "../../../language/expression/parse.js";
import type { Scope } from "../../../language/expression/scope.js";
import { typeOf } from "../../../language/expression/typecheck.js";
import type { Graph, Node, Tensor } from "../../../model/graph.js";
import type { Subject } from "../../subject.js";
import { allOf, type Feature, measure, type Operand, presence } from "./feature.js";
import { imageFeatures, optionFeatures, steeringFeatures } from "./parameters.js";
import { listFeatures, nodeFeatures, operandFeatures, relationFeatures } from "./tensors.js";

const STEERING = new Set(
  "axis shape output_shape size sizes paddings crops block perm begin end strides multiples k depth indices".split(" "),
);
const NOUNS: Record<string, string> = { rhs: "the second input", perm: "the permutation", paddings: "the padding" };
/** A recurrent op has dozens, most of them alike. */
const MAX_INPUTS = 5;

/** The probed node is the last of its op in the first subgraph. */
export const probedIndex = ({ subgraphs }: Graph, op: string): number =>
  subgraphs[0]?.nodes.findLastIndex((node) => node.op === op) ?? -1;

export function probedNode(graph: Graph, op: string): { node: Node; tensors: Tensor[] } {
  const { nodes = [], tensors = [] } = graph.subgraphs[0] ?? {};
  return { node: nodes[probedIndex(graph, op)] as Node, tensors };
}

/** The positions of the inputs that steer an op. */
export const steeringInputs = ({ pack }: Subject, op: string): number[] =>
  pack.dialect.operandNames(op).inputs.flatMap((name, index) => (STEERING.has(name) ? index : []));

function operandsOf({ pack }: Subject, op: string, graphs: Graph[]): Operand[] {
  const { inputs } = pack.dialect.operandNames(op);
  // Calling the first input `input` wherever it can be lets ops share a rule.
  const names = inputs.slice(0, MAX_INPUTS).map((name, index) => (index === 0 && name === "lhs" ? "input" : name));
  const places = [...names.map((name, index) => [name, "inputs", index] as const), ["output", "outputs", 0] as const];
  const probed = graphs.map((graph) => probedNode(graph, op));
  return places.flatMap(([name, side, index]): Operand[] => {
    const tensors = probed.flatMap(({ node, tensors }) => tensors[node[side][index] ?? -1] ?? []);
    const [rank, ...others] = new Set(tensors.map(({ shape }) => shape.length));
    if (rank === undefined) return [];
    const noun = NOUNS[name] ?? `the ${name.replaceAll("_", " ")}`;
    const optional = tensors.length < probed.length;
    return [{ name, noun, tensors, optional, steers: STEERING.has(name), rank: others.length ? undefined : rank }];
  });
}

function featuresOf(subject: Subject, op: string, graphs: Graph[]): Feature[] {
  const { dialect } = subject.pack;
  const operands = operandsOf(subject, op, graphs);
  const data = operands.filter(({ steers }) => !steers);
  const main = data.find(({ name }) => name !== "condition") ?? operands[0];
  if (!main) return [];
  const options = dialect.catalogue.ops.get(op)?.options ?? [];
  const output = operands.find(({ name }) => name === "output") ?? main;
  const isList = (side: "inputs" | "outputs"): boolean =>
    graphs.some((graph) => probedNode(graph, op).node[side].length > dialect.operandNames(op)[side].length + 1);
  const weights = data.find((each) => each !== main && each !== output);
  const scaled = weights && [main, weights, output];
  return [
    ...[main, ...operands.filter((each) => each !== main)].flatMap((operand) => operandFeatures(operand, main)),
    ...optionFeatures(options, op === "PACK" ? output : main),
    ...operands.flatMap((operand) => (operand.steers ? steeringFeatures(operand, main) : [])),
    ...data.flatMap((other) => (other === main || other.name === "bias" ? [] : relationFeatures(main, other))),
    ...imageFeatures(operands, options),
    ...(scaled ? [rescaling(scaled)] : []),
    ...(isList("inputs") ? listFeatures("inputs", output) : []),
    ...(isList("outputs") ? listFeatures("outputs", main) : []),
    ...nodeFeatures(),
  ];
}

function rescaling(operands: Operand[]): Feature {
  const [a, b, output] = operands.map(({ name }) => `${name}.scale`);
  const words = "the product of the inputs' scales over the output's";
  const when = allOf(...operands.map(presence), `${a} > 0.0`, `${b} > 0.0`, `${output} > 0.0`);
  return measure("real", "rescaling", `${a} * ${b} / ${output}`, words, { when, cost: 2.5 });
}

export class FeatureReader {
  readonly features: Feature[];
  private readonly codes: { value: Code; when?: Code }[] = [];
  /** Choices are numbered as they are met. These are their spellings in a condition. */
  private readonly spellings: string[] = [];
  private readonly numbers = new Map<string, number>();

  /** `graphs` show which operands the op has, and whether their ranks vary. */
  constructor(
    private readonly subject: Subject,
    private readonly op: string,
    graphs: Graph[],
  ) {
    const { dialect, helpers } = subject.pack;
    const scope: Scope = {
      dialect,
      parameters: {},
      helpers: { names: () => [...helpers.keys()], get: (name) => helpers.get(name) },
      reach: "node",
      op: dialect.scopeOf(op),
      lets: [],
      locals: new Map(),
    };
    const compile = (text: string): Code => subject.print(typeOf(parseCondition(text), scope));
    this.features = featuresOf(subject, op, graphs).filter(({ expr, when }) => {
      try {
        return this.codes.push({ value: compile(expr), when: when === undefined ? when : compile(when) });
      } catch (error) {
        // A pack may give a helper of the prelude another signature.
        if (error instanceof ConditionError) return false;
        throw error;
      }
    });
  }

  /** NaN where a feature has no value. */
  read(graph: Graph): Float32Array {
    const node = this.nodeOf(graph);
    return Float32Array.from(this.codes, (_, feature) => this.valueOn(node, feature));
  }

  readOne(graph: Graph, feature: number): number {
    return Math.fround(this.valueOn(this.nodeOf(graph), feature));
  }

  spell(choice: number): string {
    return this.spellings[choice] ?? "";
  }

  private nodeOf(graph: Graph): NodeFacts {
    return factsOf(graph, this.subject.backend).subgraphs[0]?.nodes[probedIndex(graph, this.op)] as NodeFacts;
  }

  private valueOn(node: NodeFacts, feature: number): number {
    const { backend } = this.subject;
    const { value: code, when } = this.codes[feature] as (typeof this.codes)[number];
    const value = !when || backend.run(when, node) ? backend.run(code, node) : undefined;
    if (typeof value !== "string" && typeof value !== "object") return Number(value);
    const spelling = typeof value === "string" ? value : `[${Array.from(value as number[]).join(", ")}]`;
    if (!this.numbers.has(spelling)) this.numbers.set(spelling, this.spellings.push(spelling) - 1);
    return this.numbers.get(spelling) as number;
  }
}
