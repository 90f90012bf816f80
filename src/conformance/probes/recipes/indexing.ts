/** Ops that take or place elements by position. */
import { type Draw, times } from "../draw.js";
import * as o from "../operands.js";
import { moving } from "./shapes.js";

const source = (d: Draw): o.OperandSpec => o.data(d, o.MOVABLE, d.shape(d.rank(1)));
/** Zeros, which are in range whatever they index. */
const indices = (d: Draw, shape: number[], type = o.indexType(d)): o.OperandSpec =>
  o.stored(d, { type, shape, values: [0] }, 0.5);

const slice: o.Recipe = (d) => {
  const input = source(d);
  const begin = input.shape.map((size) => (d.chance(0.5) ? d.int(0, size - 1) : 0));
  const rest = input.shape.map((size, axis) => size - (begin[axis] ?? 0));
  const shape = rest.map((size) => (d.chance(0.4) ? d.int(d.chance(0.03) ? 0 : 1, size) : size));
  const sizes = shape.map((size, axis) => (size === rest[axis] && d.chance(0.15) ? -1 : size));
  const type = o.indexType(d);
  return moving(d, [input, o.ints(d, begin, undefined, type), o.ints(d, sizes, undefined, type)], shape);
};

const stridedSlice: o.Recipe = (d) => {
  const input = source(d);
  const [strided, masked, offset] = [d.chance(0.3), d.chance(0.4), d.chance(0.05)];
  const masks = { begin_mask: 0, end_mask: 0, ellipsis_mask: 0, new_axis_mask: 0, shrink_axis_mask: 0 };
  const entries: [begin: number, end: number, stride: number][] = [];
  const mark = (mask: keyof typeof masks): void => {
    masks[mask] |= 1 << entries.length;
  };
  const shape: number[] = [];
  const special = offset
    ? undefined
    : d.mostly([undefined, undefined, undefined, "shrink"], ["ellipsis", "new", "short"]);
  const at = d.int(0, input.shape.length - 1);
  for (const [axis, size] of input.shape.entries()) {
    if (special === "short" && axis > at) {
      shape.push(size);
      continue;
    }
    if (special === "new" && axis === at) {
      mark("new_axis_mask");
      entries.push([0, 1, 1]);
      shape.push(1);
    }
    let low = d.chance(0.4) ? d.int(0, size - 1) : 0;
    let high = d.chance(0.4) ? d.int(low + 1, size) : size;
    let stride = strided ? d.size(2) * (!offset && d.chance(0.2) ? -1 : 1) : 1;
    if (special === "ellipsis" && axis === at) {
      mark("ellipsis_mask");
      [low, high, stride] = [0, size, 1];
    }
    if (special === "shrink" && (axis === at || d.chance(0.15))) {
      mark("shrink_axis_mask");
      [high, stride] = [low + 1, 1];
    } else {
      shape.push(Math.ceil((high - low) / Math.abs(stride)));
      if (masked && !offset && (stride > 0 ? low === 0 : high === size)) mark("begin_mask");
      if (masked && !offset && (stride > 0 ? high === size : low === 0)) mark("end_mask");
    }
    const back = !offset && high < size && d.chance(0.15) ? size : 0;
    entries.push(
      stride < 0 ? [high - 1, low - 1 - size, stride] : [low - back, offset ? high - low : high - back, stride],
    );
  }
  const columns = times(3, (column) =>
    o.ints(
      d,
      entries.map((entry) => entry[column] ?? 0),
      undefined,
      "INT32",
    ),
  );
  return moving(d, [input, ...columns], shape, { ...masks, offset });
};

const gather: o.Recipe = (d) => {
  const input = o.stored(d, source(d), 0.2);
  const [axis, written] = d.axis(input.shape.length);
  const batch_dims = d.chance(0.15) ? d.int(0, axis) : 0;
  const picked = d.shape(d.mostly([1, 1, 1, 0, 2], [3, 4]));
  const positions = indices(d, [...input.shape.slice(0, batch_dims), ...picked]);
  return moving(d, [input, positions], o.spliced(input.shape, axis, 1, ...picked), { axis: written, batch_dims });
};

const segments: o.Recipe = (d, op) => {
  const input = o.data(d, ["FLOAT32", "INT32"], d.shape(d.rank(1)));
  const count = op === "SEGMENT_SUM" ? [] : [o.ints(d, [1], [], "INT32")];
  return moving(d, [input, indices(d, input.shape.slice(0, 1), "INT32"), ...count], input.shape.with(0, 1));
};

export const indexing: o.Recipes = [
  ["SLICE", slice],
  ["STRIDED_SLICE", stridedSlice],
  ["GATHER", gather],
  ["SEGMENT_SUM UNSORTED_SEGMENT_SUM UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_MIN", segments],
  [
    "GATHER_ND",
    (d) => {
      const input = source(d);
      const [outer, depth] = [d.shape(d.int(0, 3)), d.int(1, input.shape.length)];
      return moving(d, [input, indices(d, [...outer, depth])], [...outer, ...input.shape.slice(depth)]);
    },
  ],
  [
    "SCATTER_ND",
    (d) => {
      const output = source(d);
      const [count, depth] = [d.size(), d.int(1, output.shape.length)];
      const updates = o.like(output, [count, ...output.shape.slice(depth)]);
      return {
        inputs: [indices(d, [count, depth], "INT32"), updates, o.ints(d, output.shape, undefined, "INT32")],
        outputs: [output],
      };
    },
  ],
  [
    "DYNAMIC_UPDATE_SLICE",
    (d) => {
      const input = source(d);
      const update = o.stored(
        d,
        o.like(
          input,
          input.shape.map((size) => d.int(1, size)),
        ),
        0.1,
      );
      return moving(d, [input, update, indices(d, [input.shape.length])], input.shape);
    },
  ],
  [
    "EMBEDDING_LOOKUP",
    (d) => {
      const [count, shape] = [d.size(), d.shape(d.mostly([2], [3, 4, 5]))];
      const table = o.weights(d, o.anyType(d, ["FLOAT32", "INT8", "INT8", "UINT8", "INT4", "INT32"]), shape, 0);
      const output = o.like(
        table.quantization && d.chance(0.7) ? { type: "FLOAT32", shape } : table,
        shape.with(0, count),
      );
      return { inputs: [indices(d, [count], "INT32"), table], outputs: [output] };
    },
  ],
  [
    "HASHTABLE_LOOKUP",
    (d) => {
      const [count, rows] = [d.size(), d.size()];
      const values = o.stored(d, o.data(d, o.NUMERIC, [rows, d.size()]));
      const outputs = [o.like(values, values.shape.with(0, count)), { type: "UINT8", shape: [count] }];
      return { inputs: [indices(d, [count], "INT32"), indices(d, [rows], "INT32"), values], outputs };
    },
  ],
  [
    "ONE_HOT",
    (d) => {
      const [shape, depth] = [d.shape(Math.max(d.rank() - 1, 0)), d.size()];
      const axis = d.chance(0.6) ? shape.length : d.int(0, shape.length);
      const value = o.data(d, ["FLOAT32", "FLOAT32", "INT32"], []);
      const levels = [1, 0].map((level) => o.stored(d, { ...value, values: [level] }));
      return {
        inputs: [{ type: o.indexType(d), shape }, o.ints(d, [depth], [], "INT32"), ...levels],
        outputs: [o.like(value, o.spliced(shape, axis, 0, depth))],
        options: { axis: axis === shape.length && d.chance(0.8) ? -1 : axis },
      };
    },
  ],
  [
    "SPARSE_TO_DENSE",
    (d) => {
      const output = o.data(d, o.NUMERIC, d.shape(d.int(1, 4)));
      const inputs = [
        indices(d, [1, output.shape.length]),
        o.ints(d, output.shape),
        o.like(output, [1]),
        o.stored(d, o.like(output, [])),
      ];
      return { inputs, outputs: [output] };
    },
  ],
  [
    "WHERE",
    (d) => {
      const input = o.data(d, ["BOOL", "BOOL", "FLOAT32"], d.shape(d.rank(1)));
      return {
        inputs: [input],
        outputs: [{ type: "INT64", shape: [1, input.shape.length], signature: [-1, input.shape.length] }],
      };
    },
  ],
  [
    "UNIQUE",
    (d) => {
      const [input, type] = [o.data(d, o.NUMERIC, d.shape(1)), d.pick(["INT32", "INT64"])];
      const outputs = [
        { ...o.like(input, [1]), signature: [-1] },
        { type, shape: input.shape },
      ];
      return { inputs: [input], outputs, options: { idx_out_type: type } };
    },
  ],
];
