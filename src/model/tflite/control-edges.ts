import type { Subgraph } from "../graph.js";

/** The metadata entry that orders nodes. It holds varints: a version, then a counted list of pairs for each subgraph. */
export const CONTROL_EDGES = "model_control_dependencies";
const VERSION = 1;

type Edges = NonNullable<Subgraph["controlEdges"]>;

/** `undefined` if the entry is malformed, in which case the runtime ignores it too. */
export function decodeControlEdges(bytes: Uint8Array): Edges[] | undefined {
  let at = 0;
  const unsigned = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[at++] ?? 0;
      if (shift < 32) value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
  };
  const signed = (): number => {
    const zigzag = unsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  };
  const list = <T>(item: () => T): T[] => {
    const items: T[] = [];
    for (let left = unsigned(); left > 0 && at <= bytes.length; left--) items.push(item());
    return items;
  };
  if (unsigned() !== VERSION) return undefined;
  const edges = list(() => list((): Edges[number] => [signed(), signed()]));
  return at === bytes.length ? edges : undefined;
}

export function encodeControlEdges(subgraphs: Subgraph[]): Uint8Array {
  const numbers = subgraphs.flatMap(({ controlEdges = [] }) => [
    controlEdges.length,
    ...controlEdges.flat().map((node) => node * 2),
  ]);
  const bytes: number[] = [];
  for (let value of [VERSION, subgraphs.length, ...numbers]) {
    for (; value >= 128; value >>>= 7) bytes.push((value & 127) | 128);
    bytes.push(value);
  }
  return Uint8Array.from(bytes);
}
