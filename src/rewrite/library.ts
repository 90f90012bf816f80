/** All the rewrites that a run may use, in the order in which they are tried. */
import type { CompiledRewrites } from "../compile/rewrites.js";
import type { Backend } from "../engine/backend.js";
import type { Accuracy } from "../language/rewrite/rewrites.js";
import { type Folder, foldingRewrites } from "./built-in/constants.js";
import { FINITE_MASK } from "./built-in/masks.js";
import { DEAD_CODE, INLINE_COMPOSITE, OWN_VERSION } from "./built-in/structure.js";
import { declaredRewrites } from "./declared.js";
import type { Described, Rewrite } from "./rewrite.js";
import type { FileRewrite } from "./search/plan.js";

export interface FixTarget {
  backend: Backend;
  /** Its pack's rewrites.yaml. */
  rewrites?: CompiledRewrites;
}

export interface Library {
  ofNodes: Rewrite[];
  ofFile: FileRewrite[];
}

/** The entries that only tell a converter how to read the file back. No runtime or app reads them. */
const CONVERTER_NOTES = ["keep_stablehlo_constant"];

const DROP_CONVERTER_NOTES: FileRewrite = {
  id: "drop-converter-note",
  says: `The metadata entry ${CONVERTER_NOTES.join(", ")}, which only steers a converter that reads the file back, is removed.`,
  accuracy: "identical",
  apply: (draft) => ({
    ...draft,
    graph: { ...draft.graph, metadata: draft.graph.metadata.filter((name) => !CONVERTER_NOTES.includes(name)) },
  }),
};

export function libraryOf(shipped: CompiledRewrites, targets: FixTarget[], folder: Folder): Library {
  const own = targets.flatMap(({ backend, rewrites }) =>
    rewrites ? declaredRewrites(rewrites, folder, backend.target) : [],
  );
  const folding = foldingRewrites(folder);
  const rewrites = [DEAD_CODE, OWN_VERSION, folding.small, FINITE_MASK, ...own, ...declaredRewrites(shipped, folder)];
  const of = (wanted: Accuracy): Rewrite[] => rewrites.filter(({ accuracy }) => accuracy === wanted);
  return {
    ofNodes: [
      ...of("identical"),
      ...of("rounding"),
      INLINE_COMPOSITE,
      folding.operands,
      folding.large,
      ...of("approximate"),
    ],
    ofFile: [DROP_CONVERTER_NOTES],
  };
}

export const restricted = ({ ofNodes, ofFile }: Library, isAllowed: (rewrite: Described) => boolean): Library => ({
  ofNodes: ofNodes.filter(isAllowed),
  ofFile: ofFile.filter(isAllowed),
});
