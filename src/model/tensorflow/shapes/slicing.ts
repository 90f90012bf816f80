/** Shape functions of ops that take part of a tensor. */
import type { Step } from "../subgraph.js";
import {
  asDims,
  axisIn,
  type Dims,
  dimAt,
  dimsOf,
  type Inferred,
  type Inputs,
  type Item,
  ifKnown,
  intOption,
  itemAt,
  itemsOf,
  need,
  type ShapeFunctions,
  scalarOf,
  tabulate,
  unknownDims,
  type Value,
} from "./value.js";

/** What a slice takes of one dimension. */
interface Span {
  start: Item;
  count: number;
  stride?: number;
}

function slice(input: Value, spans: Span[]): Inferred {
  const sources = spans.every(({ start }) => start !== undefined) ? [input] : [];
  const inInput = (at: number[]): number[] => spans.map(({ start = 0, stride = 1 }, i) => start + need(at[i]) * stride);
  return tabulate(
    spans.map(({ count }) => count),
    sources,
    (at) => itemAt(input, inInput(at)),
  );
}

const whole = (count: number): Span => ({ start: 0, count });

/** As a slice in Python, where `null` is a bound that is left out. */
function strided(size: number, begin: Item | null, end: Item | null, stride: Item): Span {
  if (size < 0 || begin === undefined || end === undefined || stride === undefined)
    return { start: undefined, count: -1 };
  const [low, high] = stride > 0 ? [0, size] : [-1, size - 1];
  const clamp = (bound: number): number => Math.max(low, Math.min(high, bound < 0 ? bound + size : bound));
  const start = begin === null ? (stride > 0 ? low : high) : clamp(begin);
  const stop = end === null ? (stride > 0 ? high : low) : clamp(end);
  return { start, stride, count: Math.max(0, Math.ceil((stop - start) / stride)) };
}

function stridedSlice([input, ...bounds]: Inputs, step: Step): Inferred {
  const [begin = [], end = [], strides = []] = bounds.map(itemsOf);
  const has = (mask: string, entry: number): boolean => ((intOption(step, `${mask}_mask`) >> entry) & 1) === 1;
  const rest = [...dimsOf(input)];
  const spans: Span[] = [];
  const dims: Dims = [];
  const keep = (span: Span): number => spans.push(span) + dims.push(span.count);
  for (const [entry, first] of begin.entries()) {
    if (has("ellipsis", entry)) {
      const later = begin.filter((_, other) => other > entry && !has("new_axis", other)).length;
      for (const size of rest.splice(0, rest.length - later)) keep(whole(size));
    } else if (has("new_axis", entry)) dims.push(1);
    else {
      const size = need(rest.shift());
      if (has("shrink_axis", entry))
        spans.push({ start: first !== undefined && first < 0 ? first + size : first, count: 1 });
      else
        keep(strided(size, has("begin", entry) ? null : first, has("end", entry) ? null : end[entry], strides[entry]));
    }
  }
  for (const size of rest) keep(whole(size));
  return { ...slice(input, spans), dims };
}

function split(input: Value, given: Item, sizesFor: (size: number) => Dims): Inferred | Inferred[] {
  const dims = dimsOf(input);
  if (given === undefined) return { dims: unknownDims(dims.length) };
  const axis = axisIn(given, dims.length);
  let end = 0;
  return sizesFor(dimAt(input, axis)).map((count) => {
    end += count;
    return slice(input, dims.map(whole).with(axis, { start: end - count, count }));
  });
}

function gather(params: Value, indices: Value, given: Item, batchDims: number): Inferred {
  const [outer, inner] = [dimsOf(params), dimsOf(indices).slice(batchDims)];
  if (given === undefined) return { dims: unknownDims(outer.length + inner.length - 1) };
  const axis = axisIn(given, outer.length);
  return tabulate(
    outer.toSpliced(axis, 1, ...inner),
    outer.length === 1 && params.constant && indices.items ? [params] : [],
    (at) => {
      return params.items?.[itemAt(indices, at) ?? -1];
    },
  );
}

export const SLICING: ShapeFunctions = {
  StridedSlice: stridedSlice,
  Slice: ([input, begin, size]) => {
    const [starts, counts] = [itemsOf(begin), itemsOf(size)];
    const spanOf = (extent: number, axis: number): Span => ({
      start: starts[axis],
      count: counts[axis] === -1 ? ifKnown([extent, starts[axis]], (all, start) => all - start) : (counts[axis] ?? -1),
    });
    return slice(input, dimsOf(input).map(spanOf));
  },
  Split: ([axis, input], { outputs }) =>
    split(input, scalarOf(axis), (size) => outputs.map(() => ifKnown([size], () => size / outputs.length))),
  SplitV: ([input, sizes, axis]) =>
    split(input, scalarOf(axis), (size) => {
      const counts = itemsOf(sizes);
      const others = counts.reduce((sum: number, count) => sum + Math.max(0, count ?? Number.NaN), 0);
      return counts.map((count) => (count === -1 ? ifKnown([size], () => size - others) : (count ?? -1)));
    }),
  Unpack: ([input], step) => {
    const axis = axisIn(intOption(step, "axis"), dimsOf(input).length);
    const dims = dimsOf(input).toSpliced(axis, 1);
    return step.outputs.map((_, index) => tabulate(dims, [input], (at) => itemAt(input, at.toSpliced(axis, 0, index))));
  },
  Gather: ([params, indices]) => gather(params, indices, 0, 0),
  GatherV2: ([params, indices, axis], step) => gather(params, indices, scalarOf(axis), intOption(step, "batch_dims")),
  GatherNd: ([params, indices]) => {
    const depth = need(dimAt(indices, -1) >= 0 && dimAt(indices, -1));
    return { dims: [...dimsOf(indices).slice(0, -1), ...dimsOf(params).slice(depth)] };
  },
  TopKV2: ([input, k]) => ({ dims: [...dimsOf(input).slice(0, -1), scalarOf(k) ?? -1] }),
  Where: ([input]) => ({ dims: need(!input.constant && [-1, dimsOf(input).length]) }),
  Unique: ([input]) => [{ dims: input.constant ? undefined : [-1] }, { dims: input.dims }],
  LookupTableFindV2: ([, keys, fallback]) => ({ dims: need(dimsOf(fallback).length === 0 && keys.dims) }),
  SegmentSum: ([data]) => ({ dims: [-1, ...dimsOf(data).slice(1)] }),
  UnsortedSegmentSum: ([data, ids, count]) => ({
    dims: [scalarOf(count) ?? -1, ...dimsOf(data).slice(dimsOf(ids).length)],
  }),

  TensorArrayV3: (_, __, attributes) => [
    { dims: [2], held: { name: "", dims: attributes.shape("element_shape") } },
    { dims: [] },
  ],
  TensorArrayReadV3: ([handle]) => ({ dims: handle.held?.dims }),
  TensorArrayGatherV3: ([handle, indices]) => ({ dims: [dimAt(indices, 0), ...dimsOf(need(handle.held))] }),
  TensorArrayScatterV3: ([{ held }, , rows]) => {
    if (held) held.dims ??= rows.dims?.slice(1);
    return { dims: [] };
  },
  "TensorArraySizeV3 TensorArrayWriteV3": () => ({ dims: [] }),
  "TensorListFromTensor TensorListReserve TensorListSetItem": () => ({ dims: [] }),
  TensorListGetItem: ([, , shape]) => ({ dims: need(dimsOf(shape).length === 1 && asDims(shape)) }),
  TensorListStack: ([, shape], step) => ({
    dims: need(dimsOf(shape).length === 1 && [intOption(step, "num_elements"), ...asDims(shape)]),
  }),
};
