import { ModelError } from "../error.js";
import type { Graph, Signature, Subgraph } from "../graph.js";
import type { ByteSource } from "../source.js";
import { TENSORFLOW } from "./catalogue.js";
import { tensorflowKind } from "./identify.js";
import { readGraphDef, readSavedModel } from "./program.js";
import { ProtobufFile } from "./protobuf.js";
import { subgraphOf } from "./subgraph.js";
import { Tracer } from "./trace.js";

/** Reads a GraphDef, or the saved_model.pb of a SavedModel. Each signature becomes a subgraph. Throws a `ModelError`. */
export function readTensorflow(source: ByteSource): Graph {
  const kind = tensorflowKind(source);
  if (!kind) throw new ModelError("This is neither a binary GraphDef nor a SavedModel.");
  const program = (kind === "GraphDef" ? readGraphDef : readSavedModel)(new ProtobufFile(source).root);
  const subgraphs = new Tracer(program).traces.map(subgraphOf);
  const signatures = program.entryPoints.flatMap(({ signature }, index): Signature[] => {
    if (!signature) return [];
    const named = (side: "inputs" | "outputs"): Signature["inputs"] =>
      signature[side].map((name, position) => ({ name, tensor: (subgraphs[index] as Subgraph)[side][position] ?? -1 }));
    return [{ key: signature.key, subgraph: index, inputs: named("inputs"), outputs: named("outputs") }];
  });
  return { dialect: TENSORFLOW.dialect, subgraphs, signatures, metadata: [] };
}
