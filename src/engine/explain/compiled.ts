/** Nodes that are no ops but programs, which a vendor's compiler has put in their place. */
import type { Graph } from "../../model/graph.js";
import type { Backend } from "../backend.js";
import type { Compilation, Result, SubgraphResult } from "../report.js";

/** Also words the refusal of each such node, which a backend that knows no such op would call unsupported. */
export function findCompilations(
  { pack }: Backend,
  graph: Graph,
  subgraphs: SubgraphResult[],
): Pick<Result, "compiled"> {
  const found = new Map<string, Compilation>();
  for (const [subgraph, { nodes }] of subgraphs.entries()) {
    for (const { op, index, violations } of nodes) {
      const compiler = op.startsWith("custom:") ? pack.compilers[op] : undefined;
      if (!compiler) continue;
      const compilation = found.get(op) ?? { by: compiler.by, for: graph.compiledFor ?? compiler.for, nodes: [] };
      found.set(op, compilation);
      compilation.nodes.push({ subgraph, node: index });
      for (const violation of violations)
        violation.because ??= `The node is a program that ${compilation.by} has already compiled for ${compilation.for}.`;
    }
  }
  return found.size > 0 ? { compiled: [...found.values()] } : {};
}
