/** Adds to a result what each supported node becomes. */
import type { Graph } from "../../model/graph.js";
import type { Backend } from "../backend.js";
import { checkAsWritten, factsOf, withInlining } from "../check.js";
import type { Code, CompiledMappings } from "../compiled.js";
import type { ModelFacts, NodeFacts } from "../conditions/facts.js";
import type { NodeResult, Result } from "../report.js";
import { Lowering, OutputBudget } from "./lowering.js";
import { liftedOf, lower, mappingOf } from "./trial.js";

export function mapGraph(backend: Backend, graph: Graph, model: string): Result {
  return withInlining(backend, graph, (seen) => mapAsWritten(backend, seen, model));
}

function mapAsWritten(backend: Backend, graph: Graph, model: string): Result {
  const result = checkAsWritten(backend, graph, model);
  const facts = factsOf(graph, backend);
  const budget = new OutputBudget();
  for (const [i, { nodes }] of result.subgraphs.entries()) {
    for (const node of nodes.filter(({ verdict, covered }) => verdict === "supported" && !covered))
      Object.assign(node, mapNode(backend, node, facts.subgraphs[i]?.nodes[node.index] as NodeFacts, budget));
  }
  const entry = backend.pack.mappings?.entry;
  return entry ? { ...result, entry: mapEntry(backend, entry, facts) } : result;
}

function mapNode(
  backend: Backend,
  { op, fusion, absorbed }: NodeResult,
  node: NodeFacts,
  budget: OutputBudget,
): Pick<NodeResult, "mapping" | "mappingError"> {
  const { mappings } = backend.pack;
  if (absorbed) return { mapping: [] };
  const lifted = liftedOf(backend, op, node)?.mapping;
  if (lifted) return { mapping: lifted };
  const mapping = fusion === undefined ? mappingOf(backend, op) : mappings?.fusions.find(({ id }) => id === fusion);
  const outcome = lower(backend, mapping?.code, node, budget);
  if (outcome instanceof Lowering) return { mapping: outcome.operations };
  // A folded node computes nothing, so it needs no operation.
  const isFolded = mappings?.claims && node.node.outputs.some((tensor) => node.subgraph.folded.has(tensor));
  return isFolded ? { mapping: [] } : { mappingError: outcome.message };
}

function mapEntry(backend: Backend, entry: NonNullable<CompiledMappings["entry"]>, model: ModelFacts): Result["entry"] {
  const run = <T>(code: Code): T | null => backend.run<T>(code, undefined, model) ?? null;
  return { function: run(entry.function), arguments: run(entry.arguments), results: run(entry.results) };
}
