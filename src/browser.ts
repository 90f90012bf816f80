/** What the site uses of the rest of the package. It is built into dist/browser.js, and is no public interface. */
export { Backend } from "./engine/backend.js";
export { checkGraph } from "./engine/check.js";
export type { CompiledPack } from "./engine/compiled.js";
export type { Hazard, NodeRef, NodeResult, Result, Violation } from "./engine/report.js";
export type * as Data from "./language/schema/matrix.generated.js";
export { inflate, withBlob } from "./model/blob.js";
export { findModels } from "./model/bundles/find.js";
export { backendsFor, dialectOf } from "./model/dialects.js";
export type { Graph, Subgraph } from "./model/graph.js";
export { tensorflowKind } from "./model/tensorflow/identify.js";
export { readTensorflow } from "./model/tensorflow/read.js";
export { readGraph } from "./model/tflite/read.js";
export * from "./report/digest.js";
export { backendPath, opPath, ruleAnchor, rulePath } from "./report/links.js";
export { MEASURE_TITLES, share } from "./report/measures.js";
export { percent } from "./report/style.js";
export { firstToFix, runsAs } from "./report/text/overview.js";
