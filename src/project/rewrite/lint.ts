/** Checks files of rewrites in full: compiles them, and runs their examples. */
import type { Backend } from "../../engine/backend.js";
import { Diagnostics } from "../../language/diagnostics.js";
import type { RewriteSources } from "../../language/rewrite/load.js";
import { Folder } from "../../rewrite/built-in/constants.js";
import { computeWith } from "../../rewrite/compare/runnable.js";
import { declaredRewrites } from "../../rewrite/declared.js";
import { exampleProblem } from "../../rewrite/examples.js";
import type { Rewrite } from "../../rewrite/rewrite.js";
import type { Packs } from "../packs/packs.js";
import { loadKernels } from "./kernels.js";
import { compileSources } from "./rewrites.js";

/** Leaves what it finds in `packs.diagnostics`. Gives the number of rewrites, or `undefined` if there is an error. */
export async function checkRewrites(
  packs: Packs,
  sources: RewriteSources,
  { target, prepare }: Backend,
): Promise<number | undefined> {
  const { compiled, examples } = await compileSources(packs, sources);
  if (!compiled) return undefined;
  let kernels = await loadKernels();
  const shared = async (): Promise<typeof kernels> => (kernels = kernels.isBroken ? await loadKernels() : kernels);
  const rewrites = declaredRewrites(compiled, new Folder((operation) => computeWith(kernels)(operation)), target);
  const found = new Diagnostics();
  for (const { file, text } of sources.files) found.addFile(file, text);
  for (const example of examples) {
    const rewrite = rewrites.find(({ id }) => id === example.rewrite) as Rewrite;
    const problem = await exampleProblem(example, rewrite, prepare, shared);
    if (problem) found.error(example.place, problem);
  }
  packs.report(found.list());
  return found.hasErrors ? undefined : rewrites.length;
}
