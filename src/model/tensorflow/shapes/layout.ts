/** Shape functions of ops that read shapes, make tensors, or rearrange whole ones. */
import { BITS } from "../../values.js";
import {
  asDims,
  axisIn,
  broadcast,
  type Dims,
  dimAt,
  dimsOf,
  type Inferred,
  type Item,
  ifKnown,
  intOption,
  itemAt,
  itemsOf,
  listOption,
  mergedDims,
  need,
  type ShapeFunctions,
  scalarOf,
  sizeOf,
  tabulate,
  unknownDims,
  type Value,
} from "./value.js";

const asItem = (size: number): Item => (size < 0 ? undefined : size);
const vector = (items: Item[]): Inferred => ({ dims: [items.length], items });
const known = (value: Value): number[] => itemsOf(value).map((item) => need(item));
const shapeOf = ({ dims }: Value): Inferred => (dims ? vector(dims.map(asItem)) : { dims: [-1] });
const reshaped = ({ items, data }: Value, dims: Dims): Inferred => ({ dims, items, data });

function reshape(input: Value, shape: Value): Inferred {
  const wanted = asDims(shape);
  const open = wanted.indexOf(-1);
  const count = input.dims ? sizeOf(input.dims) : -1;
  if (open < 0) return reshaped(input, need((count < 0 || count === sizeOf(wanted)) && wanted));
  const filled = ifKnown([count, sizeOf(wanted.toSpliced(open, 1))], (all, others) => all / others);
  return reshaped(input, wanted.with(open, filled));
}

function concat(parts: Inferred[], given: Item): Inferred {
  const rank = dimsOf(need(parts[0])).length;
  if (given === undefined) return { dims: unknownDims(rank) };
  const axis = axisIn(given, rank);
  const sizes = parts.map((part) => dimAt(part, axis));
  const total = sizes.includes(-1) ? -1 : sizes.reduce((a, b) => a + b);
  return tabulate(mergedDims(parts.map(dimsOf)).with(axis, total), parts, (at) => {
    let [part, offset] = [0, need(at[axis])];
    while (offset >= need(sizes[part])) offset -= need(sizes[part++]);
    return itemAt(need(parts[part]), at.with(axis, offset));
  });
}

export const LAYOUT: ShapeFunctions = {
  "Shape ShapeN": (inputs) => inputs.map(shapeOf),
  Rank: ([{ dims }]) => ({ dims: [], items: [dims?.length] }),
  Size: ([{ dims }]) => ({ dims: [], items: [dims && asItem(sizeOf(dims))] }),
  BroadcastArgs: ([a, b]) => vector(broadcast(asDims(a), asDims(b)).map(asItem)),
  InvertPermutation: ([order]) => vector(known(order).map((_, index, all) => all.indexOf(index))),
  ListDiff: ([x, y]) => {
    const kept = known(x).filter((item) => !known(y).includes(item));
    return [vector(kept), vector(kept.map((item) => known(x).indexOf(item)))];
  },

  Fill: ([dims, value]) => tabulate(asDims(dims), [value], () => value.items?.[0]),
  "RandomStandardNormal RandomUniform RandomUniformInt": ([shape]) => ({ dims: asDims(shape) }),
  Range: (inputs) => {
    const [start, limit, delta] = inputs.map(scalarOf);
    if (start === undefined || limit === undefined || delta === undefined) return { dims: [-1] };
    return tabulate([Math.max(0, Math.ceil((limit - start) / delta))], inputs, ([i = 0]) => start + i * delta);
  },
  LinSpace: ([, , count]) => ({ dims: asDims(count) }),
  OneHot: ([indices, depth], step) => {
    const dims = dimsOf(indices);
    return { dims: dims.toSpliced(axisIn(intOption(step, "axis"), dims.length + 1), 0, scalarOf(depth) ?? -1) };
  },
  // Only the main diagonal, as tf.eye and tf.linalg.diag write it. A size of -1 is left to the diagonal's length.
  MatrixDiagV3: ([diagonal, k, rows, columns]) => {
    need(known(k).every((offset) => offset === 0));
    const sizes = [rows, columns].map((size) => need(scalarOf(size)));
    return {
      dims: [...dimsOf(diagonal).slice(0, -1), ...sizes.map((size) => (size < 0 ? dimAt(diagonal, -1) : size))],
    };
  },
  Multinomial: ([logits, count]) => ({ dims: [dimAt(logits, 0), scalarOf(count) ?? -1] }),
  ScatterNd: ([, , shape]) => ({ dims: asDims(shape) }),
  SparseToDense: ([, shape]) => ({ dims: asDims(shape) }),

  Bitcast: ([input], { outputs }) => {
    const parts = need(BITS[input.type ?? ""]) / need(BITS[outputs[0]?.type ?? ""]);
    return { dims: parts > 1 ? [...dimsOf(input), parts] : parts < 1 ? dimsOf(input).slice(0, -1) : input.dims };
  },
  Reshape: ([input, shape]) => reshape(input, shape),
  ExpandDims: ([input, position]) => {
    const [dims, axis] = [dimsOf(input), scalarOf(position)];
    if (axis === undefined) return { dims: unknownDims(dims.length + 1) };
    return reshaped(input, dims.toSpliced(axisIn(axis, dims.length + 1), 0, 1));
  },
  Squeeze: ([input], step) => {
    const dims = dimsOf(input);
    const axes = listOption(step, "squeeze_dims").map((axis) => axisIn(axis, dims.length));
    need(axes.length > 0 || !dims.includes(-1));
    return reshaped(
      input,
      dims.filter((size, axis) => (axes.length > 0 ? !axes.includes(axis) : size !== 1)),
    );
  },
  Transpose: ([input, perm]) => {
    const order = itemsOf(perm);
    const dims = order.map((axis) => (axis === undefined ? -1 : dimAt(input, axis)));
    return tabulate(dims, [input], (at) =>
      itemAt(
        input,
        at.map((_, axis) => need(at[order.indexOf(axis)])),
      ),
    );
  },
  ReverseV2: ([input]) => ({
    dims: input.dims,
    items: input.dims?.length === 1 ? input.items?.toReversed() : undefined,
  }),
  BroadcastTo: ([input, shape]) => tabulate(asDims(shape), [input], (at) => itemAt(input, at)),
  Tile: ([input, multiples]) => {
    const times = itemsOf(multiples);
    const dims = dimsOf(input).map((size, axis) => ifKnown([size, times[axis]], (a, b) => a * b));
    return tabulate(dims, [input], (at) =>
      itemAt(
        input,
        at.map((index, axis) => index % dimAt(input, axis)),
      ),
    );
  },
  "Pad PadV2 MirrorPad": ([input, paddings]) => {
    const edges = itemsOf(paddings);
    const padded = (size: number, axis: number): number =>
      ifKnown([size, edges[2 * axis], edges[2 * axis + 1]], (_, before, after) => before + size + after);
    return { dims: dimsOf(input).map(padded) };
  },
  ConcatV2: (inputs) => concat(inputs.slice(0, -1), scalarOf(need(inputs.at(-1)))),
  Concat: ([axis, ...parts]) => concat(parts, scalarOf(axis)),
  Pack: (inputs, step) => {
    const dims = mergedDims(inputs.map(dimsOf));
    const axis = axisIn(intOption(step, "axis"), dims.length + 1);
    return concat(
      inputs.map((input) => reshaped(input, dims.toSpliced(axis, 0, 1))),
      axis,
    );
  },
};
