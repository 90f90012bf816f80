/** What a pack says about a target's arithmetic. */
import type { Backend } from "./backend.js";

/** The type in which the target computes a float32 model. */
export function precisionOf(backend: Backend): "float16" | "float32" {
  const { precision } = backend.pack;
  return precision !== undefined && backend.run<string>(precision) === "float16" ? "float16" : "float32";
}
