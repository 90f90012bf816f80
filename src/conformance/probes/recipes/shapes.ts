/** Ops that rearrange, join, split or pad. */
import { type Draw, times } from "../draw.js";
import * as o from "../operands.js";

const source = (d: Draw, leastRank = 0): o.OperandSpec => o.data(d, o.MOVABLE, d.shape(d.rank(leastRank)));
const few = (d: Draw): number => Math.min(d.size(4) || 1, 300);

function shuffled(d: Draw, items: number[]): number[] {
  const left = [...items];
  return items.flatMap(() => left.splice(d.int(0, left.length - 1), 1));
}

/** A sketch whose one output holds elements of its first input. */
export function moving(
  d: Draw,
  inputs: [o.OperandSpec, ...o.Sketch["inputs"]],
  shape: number[],
  options = {},
): o.Sketch {
  return { inputs, outputs: [o.moved(d, inputs[0], shape)], options };
}

const reshape: o.Recipe = (d) => {
  const input = source(d);
  const shape = times(d.rank(input.shape.some((size) => size !== 1) ? 1 : 0), () => 1);
  for (const size of input.shape.filter((size) => size !== 1)) {
    const axis = d.int(0, shape.length - 1);
    shape[axis] = (shape[axis] ?? 1) * size;
  }
  const written = shape.length > 0 && d.chance(0.25) ? shape.with(d.int(0, shape.length - 1), -1) : shape;
  if (d.chance(0.15)) return moving(d, [input], shape, { new_shape: written });
  return moving(d, [input, o.ints(d, written, undefined, "INT32")], shape, d.chance(0.3) ? { new_shape: written } : {});
};

const pad: o.Recipe = (d, op) => {
  const input = source(d, 1);
  const mode = d.pick(["REFLECT", "SYMMETRIC"]);
  const spatial = d.chance(0.5);
  const amounts = input.shape.map((size, axis) => {
    const most = op === "MIRROR_PAD" ? size - Number(mode === "REFLECT") : Number.POSITIVE_INFINITY;
    const skipped = spatial && (axis === 0 || axis === input.shape.length - 1);
    return times(2, () => (skipped ? 0 : Math.min(d.size(3) - 1, most)));
  });
  const shape = amounts.map(([low = 0, high = 0], axis) => low + high + (input.shape[axis] ?? 0));
  const value =
    op === "PADV2" ? [o.stored(d, { ...o.like(input, d.chance(0.5) ? [] : [1]), values: [d.int(0, 1)] })] : [];
  const paddings = o.ints(d, amounts.flat(), [shape.length, 2]);
  return moving(d, [input, paddings, ...value], shape, op === "MIRROR_PAD" ? { mode } : {});
};

const concatenation: o.Recipe = (d) => {
  const first = source(d, 1);
  const [axis, written] = d.axis(first.shape.length);
  const others = times(d.chance(0.05) ? 0 : few(d), () =>
    o.stored(d, o.moved(d, first, first.shape.with(axis, d.size())), 0.1),
  );
  const total = [first, ...others].reduce((sum, { shape }) => sum + (shape[axis] ?? 0), 0);
  const options = { axis: written, fused_activation_function: d.chance(0.05) ? "RELU" : "NONE" };
  return moving(d, [first, ...others], first.shape.with(axis, total), options);
};

const split: o.Recipe = (d, op) => {
  const part = source(d, 1);
  const [axis, written] = d.axis(part.shape.length);
  const sizes = times(few(d), () => (op === "SPLIT" ? (part.shape[axis] ?? 1) : d.size()));
  const input = o.like(
    part,
    part.shape.with(
      axis,
      sizes.reduce((a, b) => a + b),
    ),
  );
  const where = o.ints(d, [written], d.chance(0.7) ? [] : [1], "INT32");
  return {
    inputs: op === "SPLIT" ? [where, input] : [input, o.ints(d, d.chance(0.2) ? sizes.with(-1, -1) : sizes), where],
    outputs: sizes.map((size) => o.moved(d, part, part.shape.with(axis, size))),
    options: { num_splits: sizes.length },
  };
};

const stack: o.Recipe = (d, op) => {
  const part = o.data(d, o.MOVABLE, d.shape(Math.max(d.rank() - 1, 0)));
  const [axis, written] = d.axis(part.shape.length + 1);
  const parts = times(few(d), () => o.moved(d, part, part.shape));
  const whole = o.like(part, o.spliced(part.shape, axis, 0, parts.length));
  if (op === "PACK") return { inputs: parts, outputs: [whole], options: { values_count: parts.length, axis: written } };
  return { inputs: [whole], outputs: parts, options: { num: parts.length, axis: written } };
};

const depthAndSpace: o.Recipe = (d, op) => {
  const [batches = 1, height = 1, width = 1, depth = 1] = d.shape(4);
  const block = d.size(3);
  const [wide, deep] = [
    [batches, height * block, width * block, depth],
    [batches, height, width, depth * block * block],
  ];
  const [from, to] = op === "SPACE_TO_DEPTH" ? [wide, deep] : [deep, wide];
  return moving(d, [o.data(d, o.NUMERIC, from)], to, { block_size: block });
};

const batchAndSpace: o.Recipe = (d, op) => {
  const [batches, depth] = [d.size(2), d.size()];
  const axes = times(d.mostly([2], [1]), () => {
    const [block, size] = [d.size(3), d.size(4)];
    const edges = times(2, () => (block * size > 2 && d.chance(0.25) ? 1 : 0));
    return { block, size, edges, full: block * size - edges.filter(Boolean).length };
  });
  const blocks = axes.map((axis) => axis.block);
  const wide = [batches, ...axes.map((axis) => axis.full), depth];
  const batched = [batches * o.product(blocks), ...axes.map((axis) => axis.size), depth];
  const [from, to] = op === "SPACE_TO_BATCH_ND" ? [wide, batched] : [batched, wide];
  const edges = o.ints(
    d,
    axes.flatMap((axis) => axis.edges),
    [axes.length, 2],
    "INT32",
  );
  return moving(d, [o.data(d, o.NUMERIC, from), o.ints(d, blocks, undefined, "INT32"), edges], to);
};

export const shapes: o.Recipes = [
  ["RESHAPE", reshape],
  ["PAD PADV2 MIRROR_PAD", pad],
  ["CONCATENATION", concatenation],
  ["SPLIT SPLIT_V", split],
  ["PACK UNPACK", stack],
  ["SPACE_TO_DEPTH DEPTH_TO_SPACE", depthAndSpace],
  ["SPACE_TO_BATCH_ND BATCH_TO_SPACE_ND", batchAndSpace],
  [
    "TRANSPOSE",
    (d) => {
      const input = source(d, 1);
      const order = shuffled(d, [...input.shape.keys()]);
      const written = d.chance(0.08) ? order.map((axis) => axis - order.length) : order;
      return moving(
        d,
        [input, o.ints(d, written, undefined, "INT32")],
        order.map((axis) => input.shape[axis] ?? 1),
      );
    },
  ],
  [
    "EXPAND_DIMS",
    (d) => {
      const input = source(d);
      const [axis, written] = d.axis(input.shape.length + 1);
      return moving(d, [input, o.ints(d, [written], d.chance(0.5) ? [] : [1])], o.spliced(input.shape, axis, 0, 1));
    },
  ],
  [
    "SQUEEZE",
    (d) => {
      const rest = source(d);
      const [axis, written] = d.axis(rest.shape.length + 1);
      const input = o.like(rest, o.spliced(rest.shape, axis, 0, 1));
      if (d.chance(0.3))
        return moving(
          d,
          [input],
          rest.shape.filter((size) => size !== 1),
        );
      return moving(d, [input], rest.shape, { squeeze_dims: [written] });
    },
  ],
  [
    "TILE",
    (d) => {
      const input = source(d, 1);
      const multiples = input.shape.map(() => d.size(2));
      return moving(
        d,
        [input, o.ints(d, multiples)],
        input.shape.map((size, axis) => size * (multiples[axis] ?? 1)),
      );
    },
  ],
  [
    "BROADCAST_TO",
    (d) => {
      const shape = d.shape(d.rank(1));
      return moving(d, [o.data(d, o.MOVABLE, o.broadcasting(d, shape)[1]), o.ints(d, shape)], shape);
    },
  ],
  [
    "REVERSE_V2",
    (d) => {
      const input = source(d, 1);
      const [axis, written] = d.axis(input.shape.length);
      return moving(
        d,
        [input, o.ints(d, axis > 0 && d.chance(0.2) ? [d.int(0, axis - 1), axis] : [written], undefined, "INT32")],
        input.shape,
      );
    },
  ],
  [
    "REVERSE_SEQUENCE",
    (d) => {
      const input = source(d, 2);
      const lengths = o.ints(d, [1], input.shape.slice(0, 1));
      return moving(d, [input, lengths], input.shape, { seq_dim: d.int(1, input.shape.length - 1), batch_dim: 0 });
    },
  ],
  [
    "MATRIX_DIAG",
    (d) => {
      const input = source(d, 1);
      return moving(d, [input], [...input.shape, ...input.shape.slice(-1)]);
    },
  ],
  [
    "MATRIX_SET_DIAG",
    (d) => {
      const diagonal = source(d, 1);
      const shape = [...diagonal.shape, ...diagonal.shape.slice(-1)];
      return moving(d, [o.like(diagonal, shape), diagonal], shape);
    },
  ],
  [
    "DILATE",
    (d) => {
      const input = source(d, 1);
      const dilations = o.ints(d, [2], [input.shape.length], "INT32");
      return moving(
        d,
        [input, dilations, o.stored(d, o.like(input, []))],
        input.shape.map((size) => size * 2 - 1),
      );
    },
  ],
  [
    "STABLEHLO_PAD",
    (d) => {
      const input = source(d, 1);
      const each = (amount: number): number[] => input.shape.map(() => amount);
      const options = { edge_padding_low: each(1), edge_padding_high: each(0), interior_padding: each(0) };
      return moving(
        d,
        [input, o.stored(d, o.like(input, []))],
        input.shape.map((size) => size + 1),
        options,
      );
    },
  ],
];
