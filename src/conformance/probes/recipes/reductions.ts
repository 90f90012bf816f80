/** Ops that summarize a tensor or make one from a description. */
import { type Draw, times } from "../draw.js";
import * as o from "../operands.js";

const wide = (d: Draw): string => d.pick(["INT32", "INT32", "INT64"]);
const scalar = (d: Draw, type: string, value: number): o.OperandSpec => o.ints(d, [value], [], type);

const reduce: o.Recipe = (d, op) => {
  const input = o.data(d, op === "REDUCE_ANY" || op === "REDUCE_ALL" ? ["BOOL"] : o.NUMERIC, d.shape(d.rank(1)));
  const rank = input.shape.length;
  let axes = rank === 4 && d.chance(0.4) ? [1, 2] : [...input.shape.keys()].filter(() => d.chance(0.35));
  if (axes.length === 0 && d.chance(0.95)) axes = [rank - 1];
  const keep_dims = d.chance(0.5);
  const shape = input.shape.flatMap((size, axis) => (axes.includes(axis) ? (keep_dims ? [1] : []) : [size]));
  let written = d.chance(0.2) ? axes.map((axis) => axis - rank) : axes;
  if (d.chance(0.1)) written = [...written.toReversed(), ...(d.chance(0.3) ? written : [])];
  const axis = o.ints(d, written, written.length === 1 && d.chance(0.3) ? [] : undefined);
  const output = op === "MEAN" || op === "SUM" ? o.rescaled(d, input, shape) : o.moved(d, input, shape);
  return { inputs: [input, axis], outputs: [output], options: { keep_dims } };
};

const suppression: o.Recipe = (d, op) => {
  const [count, most, soft] = [d.size(), d.size(), op.endsWith("V5")];
  const thresholds = times(soft ? 3 : 2, () => scalar(d, "FLOAT32", 0.5));
  return {
    inputs: [
      { type: "FLOAT32", shape: [count, 4] },
      { type: "FLOAT32", shape: [count] },
      scalar(d, "INT32", most),
      ...thresholds,
    ],
    outputs: [
      { type: "INT32", shape: [most] },
      ...(soft ? [{ type: "FLOAT32", shape: [most] }] : []),
      { type: "INT32", shape: [] },
    ],
  };
};

export const reductions: o.Recipes = [
  ["MEAN SUM REDUCE_MAX REDUCE_MIN REDUCE_PROD REDUCE_ANY REDUCE_ALL", reduce],
  ["NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5", suppression],
  [
    "ARG_MAX ARG_MIN",
    (d) => {
      const [input, type] = [o.data(d, o.MOVABLE, d.shape(d.rank(1))), wide(d)];
      const [axis, written] = d.axis(input.shape.length);
      const outputs = [{ type, shape: o.spliced(input.shape, axis, 1) }];
      return {
        inputs: [input, o.ints(d, [written], d.chance(0.5) ? [] : [1])],
        outputs,
        options: { output_type: type },
      };
    },
  ],
  [
    "CUMSUM",
    (d) => {
      const input = o.data(d, ["FLOAT32", "FLOAT32", "INT32", "INT64"], d.shape(d.rank(1)));
      const options = { exclusive: d.chance(0.3), reverse: d.chance(0.3) };
      return { inputs: [input, scalar(d, "INT32", d.axis(input.shape.length)[1])], outputs: [o.like(input)], options };
    },
  ],
  [
    "TOPK_V2",
    (d) => {
      const input = o.data(d, o.NUMERIC, d.shape(d.rank(1)));
      const k = d.int(1, input.shape.at(-1) ?? 1);
      const shape = input.shape.with(-1, k);
      const outputs = [o.moved(d, input, shape), { type: d.mostly(["INT32"], ["INT16"]), shape }];
      return { inputs: [input, scalar(d, d.mostly(["INT32"], ["INT16"]), k)], outputs };
    },
  ],
  [
    "SHAPE",
    (d) => {
      const [input, type] = [o.data(d, o.MOVABLE), wide(d)];
      return { inputs: [input], outputs: [{ type, shape: [input.shape.length] }], options: { out_type: type } };
    },
  ],
  ["RANK", (d) => ({ inputs: [o.data(d, o.MOVABLE)], outputs: [{ type: "INT32", shape: [] }] })],
  [
    "BROADCAST_ARGS",
    (d) => {
      const [shape, type] = [d.shape(d.rank(1)), wide(d)];
      const inputs = o.broadcasting(d, shape).map((sizes) => o.ints(d, sizes, undefined, type));
      return { inputs, outputs: [{ type, shape: [shape.length] }] };
    },
  ],
  [
    "FILL",
    (d) => {
      const output = o.data(d, o.MOVABLE);
      return { inputs: [o.ints(d, output.shape), o.stored(d, o.like(output, []), 0.5)], outputs: [output] };
    },
  ],
  [
    "RANGE",
    (d) => {
      const [type, count] = [o.anyType(d, ["INT32", "FLOAT32", "INT64"]), d.size()];
      return { inputs: [0, count, 1].map((value) => scalar(d, type, value)), outputs: [{ type, shape: [count] }] };
    },
  ],
  [
    "RANDOM_UNIFORM RANDOM_STANDARD_NORMAL",
    (d) => {
      const shape = d.shape(d.rank(1));
      return { inputs: [o.ints(d, shape)], outputs: [{ type: "FLOAT32", shape }] };
    },
  ],
  [
    "MULTINOMIAL",
    (d) => {
      const [shape, samples] = [d.shape(2), d.size()];
      return {
        inputs: [{ type: "FLOAT32", shape }, scalar(d, "INT32", samples)],
        outputs: [{ type: wide(d), shape: shape.with(1, samples) }],
      };
    },
  ],
  [
    "RFFT2D",
    (d) => {
      const [outer, height, width] = [d.shape(d.int(0, 2)), 2 ** d.int(0, 3), 2 ** d.int(1, 3)];
      const input = { type: "FLOAT32", shape: [...outer, d.chance(0.2) ? d.size() : height, width] };
      const outputs = [{ type: "COMPLEX64", shape: [...outer, height, width / 2 + 1] }];
      return { inputs: [input, o.ints(d, [height, width], [2], "INT32")], outputs };
    },
  ],
  [
    "LSH_PROJECTION",
    (d) => {
      const [hashes, bits, rows, dense] = [d.size(), d.int(1, 8), d.size(), d.chance(0.5)];
      const hash = o.stored(d, { type: "FLOAT32", shape: [hashes, bits] });
      return {
        inputs: [
          hash,
          o.data(d, ["INT32"], [rows, d.size()]),
          ...(d.chance(0.5) ? [{ type: "FLOAT32", shape: [rows] }] : []),
        ],
        outputs: [{ type: "INT32", shape: [dense ? hashes * bits : hashes] }],
        options: { type: dense ? "DENSE" : "SPARSE" },
      };
    },
  ],
];
