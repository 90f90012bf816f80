/** Adds to a result what each supported node becomes. */
import type { Graph } from "../../model/graph.js";
import type { Backend } from "../backend.js";
import { checkAsWritten, factsOf, withInlining } from "../check.js";
import type { Code } from "../compiled.js";
import type { ModelFacts, NodeFacts } from "../conditions/facts.js";
import type { NodeResult, Result } from "../report.js";
import type { Form, OperandTypeInfo } from "./form.js";
import { Lowering, OutputBudget, Unmappable } from "./lowering.js";

/** Kept apart from `CompiledPack`, so that checking a model never loads it. */
export interface CompiledMappings {
  types: Record<string, OperandTypeInfo>;
  /** Its arguments are the `Lowering` and the tensor. */
  conversions: Record<string, Code>;
  /** By the keys of `CompiledPack.ops`. Its argument is the `Lowering`. */
  ops: Record<string, Code>;
  entry?: Record<"function" | "arguments" | "results", Code>;
}

export function mapGraph(backend: Backend, mappings: CompiledMappings, graph: Graph, model: string): Result {
  return withInlining(backend, graph, (seen) => mapAsWritten(backend, mappings, seen, model));
}

function mapAsWritten(backend: Backend, mappings: CompiledMappings, graph: Graph, model: string): Result {
  const result = checkAsWritten(backend, graph, model);
  const facts = factsOf(graph, backend);
  const budget = new OutputBudget();
  for (const [i, { nodes }] of result.subgraphs.entries()) {
    for (const node of nodes.filter(({ verdict, covered }) => verdict === "supported" && !covered))
      Object.assign(
        node,
        mapNode(backend, mappings, node.op, facts.subgraphs[i]?.nodes[node.index] as NodeFacts, budget),
      );
  }
  return mappings.entry ? { ...result, entry: mapEntry(backend, mappings.entry, facts) } : result;
}

function mapNode(
  backend: Backend,
  mappings: CompiledMappings,
  op: string,
  node: NodeFacts,
  budget: OutputBudget,
): Pick<NodeResult, "mapping" | "mappingError"> {
  const { op: key, rules } = backend.plan(op);
  const [lifted] = rules.flatMap((rule) => backend.judgeFlex(rule, node) ?? []);
  if (lifted?.mapping) return { mapping: lifted.mapping };
  if (!Object.hasOwn(mappings.ops, key)) return { mappingError: "The pack has no mapping for this op." };
  const lowering: Lowering = new Lowering(
    budget,
    mappings.types,
    (name, tensor) => backend.resume(mappings.conversions[name] as Code, node, lowering, tensor) as Form,
  );
  try {
    backend.start(mappings.ops[key] as Code, node, node.subgraph.model, lowering);
    return { mapping: lowering.operations };
  } catch (error) {
    if (!(error instanceof Unmappable)) throw error;
    return { mappingError: error.message };
  }
}

function mapEntry(backend: Backend, entry: NonNullable<CompiledMappings["entry"]>, model: ModelFacts): Result["entry"] {
  const run = <T>(code: Code): T | null => backend.run<T>(code, undefined, model) ?? null;
  return { function: run(entry.function), arguments: run(entry.arguments), results: run(entry.results) };
}
