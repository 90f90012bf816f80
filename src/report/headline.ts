/** A result's answer in a sentence, and the figures of its signatures. */
import type { Result, Summary } from "../engine/report.js";
import { workShare } from "./gains.js";
import { count, percent } from "./style.js";

export function countOptimized({ subgraphs }: Result): number {
  return subgraphs.reduce(
    (total, { nodes }) => total + nodes.filter(({ placement }) => placement === "optimized").length,
    0,
  );
}

const share = (part: number, nodes: number): string => `${part} of ${count(nodes, "node")} (${percent(part, nodes)})`;
const all = (nodes: number): string => (nodes === 1 ? "The one node is" : `All ${nodes} nodes are`);

/** What a delegate takes of a model or of one signature. */
export function describeShare(summary: Summary): string {
  const { nodes, delegated, partitions } = summary;
  const where = `delegated, in ${count(partitions, "partition")}.`;
  if (delegated === 0 && summary.work === 0) return `None of ${count(nodes, "node")} is delegated.`;
  if (delegated === nodes) return `${all(nodes)} ${where}`;
  if (delegated === 0) return `Only nodes inside composites are delegated: ${workShare(summary)} of the work.`;
  return `${share(delegated, nodes)} ${delegated === 1 ? "is" : "are"} ${where} That is ${workShare(summary)} of the work.`;
}

export function headline(result: Result): string {
  const { summary, signatures, verdict } = result;
  const { nodes, supported, delegated } = summary;
  if (nodes === 0 && verdict === "full") return "The model has no nodes.";
  if (result.placement === "partition") {
    const doubt = verdict === "unknown" ? " The rules cannot tell about the rest." : "";
    if (delegated === 0 && doubt) return "The rules cannot tell whether any node is delegated.";
    if (signatures.length > 1 && delegated > 0 && delegated < nodes)
      return `${workShare(summary)} of the work of the ${signatures.length} signatures is delegated.${doubt}`;
    // A signature's figures leave out the insides of composites.
    const [only] = signatures;
    const isTelling = only && signatures.length === 1 && only.work === summary.work && only.nodes < nodes;
    return describeShare(isTelling && only.delegated < only.nodes ? only : summary) + doubt;
  }
  if (verdict !== "full")
    return `${verdict === "none" ? "The model is refused" : "The rules cannot tell whether the model is accepted"}, with ${share(supported, nodes)} supported.`;
  const optimized = countOptimized(result);
  const fast = `, ${optimized} (${percent(optimized, nodes)}) with an optimized kernel`;
  const work =
    summary.optimizedWork === undefined ? "" : ` Those do ${workShare({ work: summary.optimizedWork })} of the work.`;
  return optimized > 0 ? `${all(nodes)} supported${fast}.${work}` : `${all(nodes)} supported.`;
}

/** One sentence for each compiler that has already worked on the model. */
export function compiledLines({ compiled = [] }: Result): string[] {
  return compiled.map(
    ({ by, for: device, nodes }) =>
      `The model is already compiled by ${by}, for ${device}: ${nodes.length === 1 ? "one node holds its program" : `${nodes.length} nodes hold its programs`}.`,
  );
}
