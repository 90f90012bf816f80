/** What is known of a tensor while a graph is traced, and the helpers that shape functions share. */
import type { Data } from "../../graph.js";
import { elementCount } from "../../values.js";
import type { Attributes } from "../node-def.js";
import type { Step } from "../subgraph.js";

/** -1 is a dimension that is known only when the graph runs. */
export type Dims = number[];
/** `undefined` is an element that is known only when the graph runs. */
export type Item = number | undefined;

/** Elements are followed only in tensors this small, which is enough for shapes, axes and paddings. */
export const MAX_ITEMS = 64;

export interface Inferred {
  /** Left out if not even the rank is known. */
  dims?: Dims;
  items?: Item[];
  data?: Data;
  /** The variable behind a resource handle, or an element of the array behind it. */
  held?: Value;
}

export interface Value extends Inferred {
  name: string;
  type?: string;
  constant?: boolean;
  /** The step that computes it. */
  step?: Step;
}

/** The tracer has checked that a node has the inputs that its op must have. */
export type Inputs = [Value, Value, Value, Value, ...Value[]];
/** Gives one result for each output, or one for them all. */
export type ShapeFunction = (inputs: Inputs, step: Step, attributes: Attributes) => Inferred | Inferred[];
/** By the names of ops, with spaces between. */
export type ShapeFunctions = Record<string, ShapeFunction>;

/** Thrown where a shape function lacks what it needs, or the node makes no sense. */
export const UNDETERMINED = new Error("undetermined");

export function need<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw UNDETERMINED;
  return value;
}

export const isStatic = (dims: Dims | undefined): dims is Dims => dims !== undefined && !dims.includes(-1);
export const dimsOf = (value: Inferred): Dims => need(value.dims);
export const dimAt = (value: Inferred, axis: number): number => need(dimsOf(value).at(axis));
export const unknownDims = (rank: number): Dims => new Array(need(rank >= 0 && rank <= MAX_ITEMS && rank)).fill(-1);
export const sizeOf = (dims: Dims): number => (isStatic(dims) ? elementCount(dims) : -1);
export const intOption = ({ options }: Step, name: string): number => need(options[name]) as number;
export const listOption = ({ options }: Step, name: string): number[] => need(options[name]) as number[];

/** Computes with sizes, any of which may be unknown. */
export const ifKnown = (sizes: Item[], compute: (...sizes: [number, number, number, number]) => number): number =>
  sizes.some((size) => size === undefined || size < 0) ? -1 : compute(...(sizes as [number, number, number, number]));

export function axisIn(axis: Item, rank: number): number {
  const fromStart = need(axis) < 0 ? need(axis) + rank : need(axis);
  return need(fromStart >= 0 && fromStart < rank && fromStart);
}

/** A constant whose elements could not be followed is undetermined, and not known only when the graph runs. */
export function itemsOf(value: Value): Item[] {
  return value.items ?? unknownDims(need(!value.constant && sizeOf(dimsOf(value)))).map(() => undefined);
}

export const scalarOf = (value: Value): Item => itemsOf(value)[0];
export const asDims = (value: Value): Dims => itemsOf(value).map((item) => item ?? -1);

/** The element at these coordinates. A dimension of 1 is broadcast. */
export function itemAt({ dims, items }: Inferred, at: number[]): Item {
  if (!items || !dims) return undefined;
  const skipped = at.length - dims.length;
  return items[dims.reduce((index, size, i) => index * size + (size === 1 ? 0 : (at[skipped + i] as number)), 0)];
}

/** A result of this shape. If it is small and a source has known elements, `item` gives each of its own. */
export function tabulate(dims: Dims, sources: Inferred[], item: (at: number[]) => Item): Inferred {
  const count = sizeOf(dims);
  if (!(count >= 0 && count <= MAX_ITEMS) || !sources.some(({ items }) => items)) return { dims };
  const coordinates = (index: number): number[] =>
    dims.map((size, axis) => Math.floor(index / elementCount(dims.slice(axis + 1))) % size);
  return { dims, items: Array.from({ length: count }, (_, index) => item(coordinates(index))) };
}

export function broadcast(a: Dims, b: Dims): Dims {
  const [long, short] = a.length >= b.length ? [a, b] : [b, a];
  return long.map((size, axis) => {
    const other = short[axis - long.length + short.length] ?? 1;
    if (size === 1 || other === 1) return size * other;
    return need((size === other || size < 0 || other < 0) && Math.max(size, other));
  });
}

/** The most that is known of several shapes that must be equal. */
export function mergedDims(shapes: Dims[]): Dims {
  return shapes.reduce(
    (merged, dims) => need(dims.length === merged.length && merged.map((size, i) => Math.max(size, need(dims[i])))),
    need(shapes[0]),
  );
}

/** What holds of a tensor that has any one of these shapes. */
export function commonDims([first, ...rest]: (Dims | undefined)[]): Dims | undefined {
  if (rest.some((dims) => dims?.length !== first?.length)) return undefined;
  return first?.map((size, axis) => (rest.every((dims) => dims?.[axis] === size) ? size : -1));
}
