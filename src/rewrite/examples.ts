/** Tries a rewrite on its examples. */
import type { Prepare } from "../engine/conditions/facts.js";
import type { RewriteExample } from "../language/rewrite/load.js";
import { opName } from "../model/op-pattern.js";
import { Comparer } from "./compare/compare.js";
import { type LoadKernels, RunError } from "./compare/kernels.js";
import { draftOf } from "./draft.js";
import { TOLERANCES } from "./proof.js";
import { propose, type Rewrite, replaced, sitesOf } from "./rewrite.js";

const listed = (ops: string[] | false): string => (ops ? `becomes [${ops.join(", ")}]` : "is left alone");

/** What is wrong with an example, if anything. One that the kernels cannot run is not compared. */
export async function exampleProblem(
  { graph, becomes }: RewriteExample,
  rewrite: Rewrite,
  prepare: Prepare,
  loadKernels: LoadKernels,
): Promise<string | undefined> {
  const draft = draftOf(graph);
  const site = sitesOf(draft, prepare).get("0:0");
  const replacement = site && propose(rewrite, site);
  const ops = replacement?.operations.filter(({ isConversion }) => !isConversion).map(({ node }) => opName(node));
  if (listed(ops ?? false) !== listed(becomes))
    return `The example says that the node ${listed(becomes)}, but it ${listed(ops ?? false)}.`;
  if (!replacement) return undefined;
  const comparer = new Comparer(draft, new Map(), loadKernels);
  let hasRun = false;
  try {
    await comparer.reference();
    hasRun = true;
    const { difference } = await comparer.measure(replaced(draft, new Map([["0:0", replacement]])));
    const isQuantized = graph.subgraphs[0]?.tensors.some(({ quantization }) => quantization);
    const exact = isQuantized && rewrite.accuracy === "rounding" ? TOLERANCES.quantized : TOLERANCES.float;
    if (difference <= (rewrite.accuracy === "approximate" ? TOLERANCES.approximate : exact)) return undefined;
    return `The rewritten example computes something else: its outputs differ by ${difference.toPrecision(2)}.`;
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    return hasRun ? `The rewritten example does not run: ${error.message}.` : undefined;
  }
}
