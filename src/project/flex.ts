/** Links a backend to the packs that judge its Flex ops. It brings in TensorFlow's catalogue, so few runs load it. */
import { Backend, type FlexJudge } from "../engine/backend.js";
import { checkGraph } from "../engine/check.js";
import type { NodeResult, Result } from "../engine/report.js";
import { defaultTarget } from "../language/pack/target.js";
import type { Graph } from "../model/graph.js";
import { TENSORFLOW } from "../model/tensorflow/catalogue.js";
import { liftFlexOps } from "../model/tensorflow/flex.js";
import { UsageError } from "./errors.js";
import type { Packs } from "./packs/packs.js";

export type Check = (backend: Backend, graph: Graph, model: string) => Result;

/** The pack `id` on its default target. `undefined` if it has mistakes, which `packs` then holds. */
export async function openFlexJudge(
  packs: Packs,
  id: string,
  { pack: asking, brief }: Backend,
  check: Check = checkGraph,
): Promise<FlexJudge | undefined> {
  const pack = packs.ids.includes(id) ? await packs.compiled(id) : null;
  if (pack === undefined) return undefined;
  if (pack?.dialect !== TENSORFLOW.dialect)
    throw new UsageError(`${asking.id} has flexPack: ${id}, and no pack of the tensorflow dialect has that id.`);
  const backend = new Backend(pack, defaultTarget(pack.parameters), { brief });
  const results = new WeakMap<Graph, Result>();
  return ({ subgraph, index }) => {
    const { graph } = subgraph.model;
    const result = results.get(graph) ?? check(backend, liftFlexOps(graph), "");
    results.set(graph, result);
    return result.subgraphs[subgraph.index]?.nodes[index] as NodeResult;
  };
}
