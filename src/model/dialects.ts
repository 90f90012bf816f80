/** The kinds of model, as messages name them. Their catalogues are apart, so that a run loads only those it needs. */
import { ModelError } from "./error.js";
import type { Graph } from "./graph.js";

/** That of a pack or a graph that names none. */
export const DEFAULT_DIALECT = "tflite";

const MODELS: Record<string, string> = { tflite: "TFLite models", tensorflow: "TensorFlow graphs" };

export const DIALECTS: string[] = Object.keys(MODELS);

type Judge = { id: string; dialect: string };

export const dialectOf = (graph: Graph): string => graph.dialect ?? DEFAULT_DIALECT;

export const describeJudge = ({ id, dialect }: Judge): string => `${id} judges ${MODELS[dialect]}`;

export function wrongDialect(pack: Judge, graph: Graph): ModelError {
  const [model, advice] =
    dialectOf(graph) === DEFAULT_DIALECT
      ? ["TFLite model", "Check the SavedModel or GraphDef that it came from"]
      : [
          `TensorFlow ${graph.signatures.length > 0 ? "SavedModel" : "GraphDef"}`,
          "Convert it to .tflite with tf.lite.TFLiteConverter",
        ];
  return new ModelError(
    `This is a ${model}, and ${describeJudge(pack)}. ${advice}, or leave out --backend to see the backends for it.`,
  );
}

/** The backends that judge this kind of model. Throws if there are backends and none does. */
export function backendsFor<T extends { pack: Judge }>(backends: readonly T[], graph: Graph): T[] {
  const fitting = backends.filter(({ pack }) => pack.dialect === dialectOf(graph));
  if (backends[0] && fitting.length === 0) throw wrongDialect(backends[0].pack, graph);
  return fitting;
}
