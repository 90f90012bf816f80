import { createHash } from "node:crypto";
import type { Graph } from "../../src/model/graph.js";

/** All that a graph holds, as JSON with sorted keys. This reads whatever the reader left in the file. */
export function plain(graph: Graph): string {
  return JSON.stringify(graph, (_key, value) => {
    if (typeof value?.read === "function") {
      const bytes = value.read();
      return [value.size, bytes && createHash("sha1").update(bytes).digest("hex")];
    }
    if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
