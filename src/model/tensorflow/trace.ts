/** Follows a program from its inputs to its outputs: inlines calls, infers types and shapes, and folds constants. */
import { damaged } from "../error.js";
import type { OptionValue } from "../graph.js";
import { enforce } from "../limits.js";
import { CUSTOM_OP, DEFINITIONS, type OpDefinition } from "./catalogue.js";
import { readConstant } from "./constant.js";
import { isFolded } from "./folding.js";
import type { Attributes, NodeDef } from "./node-def.js";
import { canonical, inOrder } from "./order.js";
import { type Body, nodeOf, type Program } from "./program.js";
import { infer } from "./shapes/infer.js";
import { commonDims, type Value } from "./shapes/value.js";
import type { Step, Trace } from "./subgraph.js";

/** Gives a node's output by what follows its name in a reference: nothing, `1`, or `argument:1`. */
type Outputs = (port: string) => Value | undefined;

const CALLS = ["PartitionedCall", "StatefulPartitionedCall"];
const IFS = ["If", "StatelessIf"];
const WHILES = ["While", "StatelessWhile"];

const positionOf = (port: string): number => Number(port.slice(port.lastIndexOf(":") + 1));
const listed =
  (values: Value[]): Outputs =>
  (port) =>
    values[positionOf(port)];
/** Made apart from the tracer's methods, where it would keep each node's attributes in memory. */
const named =
  ({ outputs }: OpDefinition, all: Value[], byArgument: Value[][]): Outputs =>
  (port) => {
    if (!port.includes(":")) return all[Number(port)];
    return byArgument[outputs.findIndex(({ name }) => name === nodeOf(port))]?.[positionOf(port)];
  };

export class Tracer {
  /** The entry points, and then the branches and loops that they reach. */
  readonly traces: Trace[];
  private readonly counts = { nodes: 0, tensors: 0, depth: 0 };

  constructor(private readonly program: Program) {
    const { entryPoints } = program;
    this.traces = entryPoints.map(({ signature, inputs }) => newTrace(signature?.key ?? "main", inputs));
    for (const [index, { body, inputs }] of entryPoints.entries()) {
      const trace = this.traces[index] as Trace;
      trace.outputs = this.run(body, inputs, trace);
    }
  }

  /** Adds a body's steps to a trace, and gives its results. */
  private run(body: Body, given: Value[], trace: Trace): Value[] {
    if (given.length !== body.parameters.length) throw damaged("a function is called with the wrong number of inputs");
    enforce("levels of nested subgraphs", ++this.counts.depth);
    this.count("tensors", given.length + body.results.length + body.targets.length);
    const values = new Map(body.parameters.map((name, index) => [canonical(name), given[index]]));
    const traced = new Map<string, Outputs>();
    const find = (reference: string): Value | undefined =>
      values.get(canonical(reference)) ??
      traced.get(nodeOf(reference))?.(reference.slice(nodeOf(reference).length + 1));
    const resolve = (reference: string): Value => {
      const value = find(reference);
      if (!value) throw damaged(`it refers to ${JSON.stringify(reference)}, and that node has no such output`);
      return value;
    };
    const backEdges: (() => void)[] = [];
    for (const node of inOrder(body)) {
      this.count("nodes", 1);
      this.count("tensors", node.inputs.length + node.controls.length);
      const inputs = node.inputs.map((reference, index): Value => {
        if (traced.has(nodeOf(reference)) || node.op !== "Merge") return resolve(reference);
        backEdges.push(() => inputs.splice(index, 1, resolve(reference)));
        return { name: reference };
      });
      traced.set(node.name, this.visit(node, inputs, trace));
    }
    for (const connect of backEdges) connect();
    this.counts.depth -= 1;
    // An unread node of a GraphDef may have no output.
    return body.results.flatMap((name) => (body.nodes.has(name) ? (find(name) ?? []) : resolve(name)));
  }

  private count(what: "nodes" | "tensors", more: number): void {
    this.counts[what] += more;
    enforce(what, this.counts[what]);
  }

  private visit(node: NodeDef, inputs: Value[], trace: Trace): Outputs {
    const { name, op } = node;
    const attributes = node.readAttributes();
    const declared = (): Value => ({ name, type: attributes.type("dtype"), dims: attributes.shape("shape") });
    const [first, ...rest] = inputs;
    if (op === "NoOp") return listed([]);
    if (op === "Const") return listed([readConstant(name, attributes.tensor("value"))]);
    if (op === "Variable" || op === "VariableV2") return listed([{ ...declared(), constant: true }]);
    if (op === "VarHandleOp")
      return listed([{ name, type: "RESOURCE", dims: [], constant: true, held: { ...declared(), constant: true } }]);
    if (op === "Placeholder" || op === "PlaceholderV2") {
      trace.inputs.push(declared());
      return listed(trace.inputs.slice(-1));
    }
    if (op === "ReadVariableOp" && first?.held) return listed([first.held]);
    if (op === "ResourceGather" && first?.held) {
      const batchDims = attributes.int("batch_dims");
      const axis: Value = { name: `${name}/axis`, type: "INT32", dims: [], constant: true, items: [batchDims] };
      return this.addStep(name, "GatherV2", attributes, [first.held, ...rest, axis], trace);
    }
    if (CALLS.includes(op)) return listed(this.run(this.functionIn(attributes, "f"), inputs, trace));
    const condition = IFS.includes(op) && first?.constant && first.dims?.length === 0 ? first.items?.[0] : undefined;
    if (condition !== undefined)
      return listed(this.run(this.functionIn(attributes, condition ? "then_branch" : "else_branch"), rest, trace));
    const callee = DEFINITIONS.has(op) ? undefined : this.program.functionNamed(op);
    if (!callee) return this.addStep(name, op, attributes, inputs, trace);
    const results = this.run(callee, inputs, trace);
    return (port) => results[port.includes(":") ? (callee.resultNames ?? []).indexOf(nodeOf(port)) : Number(port)];
  }

  private functionIn(attributes: Attributes, attribute: string): Body {
    return this.functionNamed(attributes.functions(attribute)[0] ?? "");
  }

  private functionNamed(name: string): Body {
    const body = this.program.functionNamed(name);
    if (!body) throw damaged(`it calls the function ${JSON.stringify(name)}, which its library lacks`);
    return body;
  }

  private addStep(name: string, op: string, attributes: Attributes, inputs: Value[], trace: Trace): Outputs {
    const definition = DEFINITIONS.get(op) ?? CUSTOM_OP;
    if (inputs.length < definition.inputs.filter(({ count, typeList }) => !count && !typeList).length)
      throw damaged(`the ${op} node ${JSON.stringify(name)} has too few inputs`);
    // What an op outside the catalogue gives is known only from the ops that read it.
    if (inputs.some(({ type }) => type === undefined)) {
      const types = definition.inputs.flatMap((argument) => attributes.typesOf(argument, definition));
      for (const [index, input] of inputs.entries()) input.type ??= types[index];
    }
    const called: Trace[] = [];
    const options = this.readOptions(op, definition, attributes, inputs, called);
    const step: Step = { op, inputs, outputs: [], options, stateful: definition.stateful };
    const hints = attributes.shapes("_output_shapes");
    const addOutput = (type?: string): Value => {
      this.count("tensors", 1);
      const index = step.outputs.length;
      step.outputs.push({ name: index === 0 ? name : `${name}:${index}`, type, dims: hints[index], step });
      return step.outputs[index] as Value;
    };
    const byArgument = definition.outputs.map((argument) => attributes.typesOf(argument, definition).map(addOutput));
    if (called.length > 0) inferFromCalls(step, called);
    else infer(step, attributes);
    if (called.length > 0 || !isFolded(step)) trace.steps.push(step);
    else for (const output of step.outputs) Object.assign(output, { constant: true, step: undefined });
    if (definition !== CUSTOM_OP) return named(definition, step.outputs, byArgument);
    const byPort = new Map<string, Value>();
    return (port) => {
      while (!port.includes(":") && step.outputs.length <= Number(port)) addOutput();
      if (port.includes(":") && !byPort.has(port)) byPort.set(port, Object.assign(addOutput(), { dims: undefined }));
      return byPort.get(port) ?? step.outputs[Number(port)];
    };
  }

  /** Each function that an attribute names is traced into a subgraph of its own, and added to `called`. */
  private readOptions(
    op: string,
    { options }: OpDefinition,
    attributes: Attributes,
    inputs: Value[],
    called: Trace[],
  ): Step["options"] {
    const subgraphFor = (name: string): number => {
      const body = this.functionNamed(name);
      // A loop's variables may change shape, so they have the shapes that the loop declares.
      const shapes = WHILES.includes(op) ? attributes.shapes("output_shapes") : undefined;
      const parameters = (shapes ? inputs : inputs.slice(1)).map(
        ({ type, dims, held }, index): Value => ({
          name: body.parameters[index] ?? "",
          type,
          dims: shapes ? shapes[index] : dims,
          held,
        }),
      );
      const trace = newTrace(name, parameters);
      const index = this.traces.push(trace) - 1;
      enforce("subgraphs", this.traces.length);
      trace.outputs = this.run(body, parameters, trace);
      called.push(trace);
      return index;
    };
    const entries = options.map((option): [string, OptionValue] => {
      if (!option.isFunction) return [option.name, attributes.option(option)];
      const indices = attributes.functions(option.name).map(subgraphFor);
      return [option.name, option.list ? indices : indices[0]];
    });
    return Object.fromEntries(entries);
  }
}

const newTrace = (name: string, inputs: Value[]): Trace => ({ name, inputs: [...inputs], outputs: [], steps: [] });

function inferFromCalls({ op, outputs }: Step, called: Trace[]): void {
  for (const [index, output] of outputs.entries()) {
    const variable = WHILES.includes(op) ? called[0]?.inputs[index] : undefined;
    output.held = variable?.held;
    output.dims = variable ? variable.dims : commonDims(called.map((branch) => branch.outputs[index]?.dims));
  }
}
