/** Runs the rewrites that are declared in YAML. */
import type { CompiledRewrites } from "../compile/rewrites.js";
import { Backend } from "../engine/backend.js";
import type { Code, CompiledPack } from "../engine/compiled.js";
import type { OperandFacts } from "../engine/conditions/facts.js";
import type { Target } from "../language/pack/pack.js";
import type { DeclaredRewrite, Operand, Repetition, Step } from "../language/rewrite/rewrites.js";
import type { OptionValue, Tensor } from "../model/graph.js";
import { opName } from "../model/op-pattern.js";
import { type Folder, unpacksWeights } from "./built-in/constants.js";
import { type Form, must, type Replacement } from "./replacement.js";
import type { Rewrite, Site } from "./rewrite.js";
import { constantRows } from "./tensors.js";
import { isPure } from "./tidy.js";

/** A loop that would emit more is declined. */
const MOST_OPERATIONS = 1000;

/** The expressions reach nothing of a pack but helpers. */
const evaluatorOf = ({ helpers, rewrites }: CompiledRewrites, target: Target): Backend =>
  new Backend(
    {
      id: "a rewrite",
      source: rewrites[0]?.source,
      helpers,
      parameters: {},
      modelRules: [],
    } as unknown as CompiledPack,
    target,
  );

export function declaredRewrites(compiled: CompiledRewrites, folder: Folder, target: Target = {}): Rewrite[] {
  const evaluator = evaluatorOf(compiled, target);
  return compiled.rewrites.map(({ ops, source: _, ...described }) => {
    const caseFor = (site: Site): DeclaredRewrite["ops"][string] | undefined => ops[opName(site.operation.node)];
    return {
      ...described,
      matches: (site) => caseFor(site) !== undefined,
      build: (site, replacement) => new Emitter(evaluator, folder, site, replacement).run(must(caseFor(site))),
    };
  });
}

class Emitter {
  private readonly temps = new Map<string, Tensor[]>();
  /** The current items of the loops that are under way. */
  private readonly variables: unknown[] = [];

  constructor(
    private readonly evaluator: Backend,
    private readonly folder: Folder,
    private readonly site: Site,
    private readonly out: Replacement,
  ) {}

  run({ when, steps }: DeclaredRewrite["ops"][string]): void {
    this.evaluator.meter.turnTo(this.site.facts.subgraph.model);
    must(when === undefined || this.value<boolean>(when));
    this.steps(steps);
    const written = this.out.operations.flatMap(({ outputs }) => outputs);
    const { outputs } = this.site.operation;
    must(new Set(written).size === written.length);
    must(outputs.every((output) => written.includes(output) || this.out.aliases.has(output)));
  }

  /** What is undecided declines the rewrite. */
  private value<T>(code: Code): T {
    const { facts } = this.site;
    const value = this.evaluator.start(code, facts, facts.subgraph.model, this.variables);
    must(value !== undefined);
    return value as T;
  }

  private list<T>(code: Code): T[] {
    return Array.from(this.value<ArrayLike<T>>(code));
  }

  private repeat({ over, when }: Repetition, work: () => void): void {
    if (over === undefined) {
      if (when === undefined || this.value(when)) work();
      return;
    }
    for (const item of this.list(over)) {
      must(this.out.operations.length < MOST_OPERATIONS);
      this.variables.push(item);
      this.repeat({ when }, work);
      this.variables.pop();
    }
  }

  private steps(steps: Step[]): void {
    const { operation } = this.site;
    for (const step of steps)
      this.repeat(step, () => {
        if ("steps" in step) return this.steps(step.steps);
        const inputs = step.inputs ? this.operands(step.inputs, "read") : operation.inputs;
        const outputs = step.outputs ? this.operands(step.outputs, "write").map(must<Tensor>) : operation.outputs;
        const options = Object.entries(step.options).map(([name, code]) => [name, this.value<OptionValue>(code)]);
        const op = step.op === opName(operation.node) ? operation.node.op : step.op;
        this.out.add(op, inputs, outputs, Object.fromEntries(options));
        if (step.outputs?.every(({ kind }) => kind === "new-temp")) this.foldInto(outputs);
      });
  }

  /** Temporaries that the last operation computes from constants become constants. */
  private foldInto(temps: Tensor[]): void {
    const last = this.out.operations.at(-1);
    const isConstant = last?.outputs === temps && last.inputs.every((input) => !input || input.data);
    if (!last || !isConstant || !isPure(last) || unpacksWeights(last)) return;
    this.out.operations.pop();
    const values = this.folder.evaluate(last);
    for (const [name, list] of this.temps)
      this.temps.set(
        name,
        list.map((temp) => (temps.includes(temp) ? must(values[temps.indexOf(temp)]) : temp)),
      );
  }

  private operands(operands: Operand[], use: "read" | "write"): (Tensor | undefined)[] {
    const tensors: (Tensor | undefined)[] = [];
    for (const operand of operands) this.repeat(operand, () => tensors.push(...this.operand(operand, use)));
    return tensors;
  }

  private operand(operand: Operand, use: "read" | "write"): (Tensor | undefined)[] {
    const { out } = this;
    const form = (): Form => ({
      shape: operand.shape === undefined ? undefined : this.list(operand.shape),
      type: operand.type && this.value(operand.type),
    });
    switch (operand.kind) {
      case "tensors":
        return this.tensors(operand.tensors).map((whole) => {
          const [start = 0, end = 0] = whole && operand.rows ? this.list<number>(operand.rows) : [];
          const tensor = whole && operand.rows ? out.derived(constantRows(whole, start, end)) : whole;
          must(use === "read" || this.site.operation.outputs.includes(tensor as Tensor));
          return tensor && out[use](tensor, form());
        });
      case "temp":
        return must(this.temps.get(operand.name))
          .slice(operand.each ? 0 : -1)
          .map((temp) => out.read(temp, form()));
      case "new-temp": {
        const temp = out.temp(must(this.tensors(operand.like)[0]), form());
        this.temps.set(operand.name, [...(this.temps.get(operand.name) ?? []), temp]);
        return [temp];
      }
      case "constant": {
        const values = this.value<number | ArrayLike<number>>(operand.values);
        const like = operand.like === undefined ? undefined : must(this.tensors(operand.like)[0]);
        if (typeof values !== "number") return [out.constant(values, like, form())];
        const { shape = [], type } = form();
        return [out.filled(values, like, { shape, type })];
      }
    }
  }

  private tensors(code: Code): (Tensor | undefined)[] {
    const operands = [this.value<OperandFacts | OperandFacts[]>(code)].flat();
    return operands.map((operand) => {
      if (!operand.present) return undefined;
      // A tensor of another subgraph, or one that is written later, cannot be read here.
      const { subgraph, index } = this.site.facts;
      const { producer } = operand;
      must(subgraph.tensors[operand.index] === operand && (!producer.present || producer.index <= index));
      return must(this.site.tensorAt(operand.index));
    });
  }
}
