/** For each op that a rewrite replaces, a maker of random valid nodes, with the neighbours that rewrites look for. */
import type { Tensor } from "../../src/model/graph.js";
import { elementCount } from "../../src/model/values.js";
import { ANY, FLOAT, NUMBERS, type RandomGraph } from "./random-graph.js";

type Maker = (g: RandomGraph, op: string) => unknown;

const activation = (g: RandomGraph) => ({
  fused_activation_function: g.pick(["NONE", "NONE", "RELU", "RELU6", "RELU_N1_TO_1"]),
});
const indexType = (g: RandomGraph): string => g.pick(["INT32", "INT32", "INT64"]);
const widened = (g: RandomGraph, shape: number[]): Tensor =>
  g.op("CAST", [g.op("CAST", [g.tensor(FLOAT, shape)], g.tensor("INT32", shape))], g.tensor("INT64", shape));

/** An operand of any type, which as int64 may be known to be narrow. */
function operand(g: RandomGraph, shape: number[], kind = g.pick(ANY)): Tensor {
  return kind === "INT64" && g.flip() ? widened(g, shape) : g.tensor(kind, shape);
}

/** Indices below `end`: stored, or computed from an input. */
function indices(g: RandomGraph, shape: number[], end: number, type = indexType(g)): Tensor {
  if (g.flip())
    return g.ints(
      g.list(elementCount(shape), () => g.int(0, end - 1)),
      shape,
      type,
    );
  const unit = g.op("LOGISTIC", [g.tensor(FLOAT, shape)], g.tensor(FLOAT, shape));
  return g.op("CAST", [g.op("MUL", [unit, g.scalar(end - 0.01)], g.like(unit))], g.tensor(type, shape));
}

function broadcast(...shapes: number[][]): number[] {
  const rank = Math.max(...shapes.map(({ length }) => length));
  return Array.from({ length: rank }, (_, i) => Math.max(...shapes.map((shape) => shape.at(i - rank) ?? 1)));
}

const unary: Maker = (g, op) => {
  const input = g.tensor(op === "LOGICAL_NOT" ? "BOOL" : g.pick(NUMBERS), g.shape());
  const options = {
    LEAKY_RELU: { alpha: g.pick([0.2, 3, -0.5]) },
    GELU: { approximate: g.flip() },
    SOFTMAX: { beta: g.pick([1, 0.5]) },
  }[op];
  const output = g.like(input);
  if (input.type === "INT8" && /^(LOGISTIC|SOFTMAX)$/.test(op))
    output.quantization = { kind: "affine", scales: [1 / 256], zeroPoints: [-128], axis: 0, blockSize: 0 };
  g.op(op, [input], output, options);
};

const conversion: Maker = (g, op) => {
  const shape = g.shape();
  const [from, to] = { QUANTIZE: [FLOAT, "INT8 q"], DEQUANTIZE: ["INT8 q", FLOAT] }[op] ?? [
    g.pick(["INT32", "INT64", "BOOL"]),
    g.pick([FLOAT, "BOOL"]),
  ];
  g.op(op, [operand(g, shape, from)], g.tensor(to as string, shape));
};

const binary: Maker = (g, op) => {
  const compares = /EQUAL|LESS|GREATER/.test(op);
  const kind = op.startsWith("LOGICAL")
    ? "BOOL"
    : g.pick([...NUMBERS, ...(compares || /IMUM/.test(op) ? ["INT32", "INT64"] : [])]);
  const shape = g.shape();
  let lhs = g.maybeStored(operand(g, g.within(shape), kind));
  let rhs =
    g.random() < 0.15
      ? lhs
      : g.maybeStored(/IMUM/.test(op) ? g.like(lhs, g.within(shape)) : operand(g, g.within(shape), kind));
  if (kind === FLOAT && op === "POW") rhs = g.scalar(g.pick([-1, -0.5, 0.5, 2, 3, 4, 2.5]));
  if (kind === FLOAT && op === "POW" && g.random() < 0.3) [lhs, rhs] = [g.scalar(g.pick([0.5, 3])), g.like(lhs)];
  if (kind === FLOAT && op === "MUL" && g.random() < 0.3) rhs = g.scalar(g.pick([-1e9, 1e5, -3e30]));
  if (lhs.data && rhs.data) lhs = g.like(lhs);
  const sizes = broadcast(lhs.shape, rhs.shape);
  const output = /IMUM/.test(op) ? g.like(lhs, sizes) : g.tensor(compares ? "BOOL" : kind, sizes);
  g.op(op, [lhs, rhs], output, /^(ADD|SUB|MUL|DIV)$/.test(op) ? activation(g) : {});
};

const select: Maker = (g, op) => {
  const [shape, kind] = [g.shape(), g.pick([FLOAT, FLOAT, ...ANY])];
  const part = (): number[] => (op === "SELECT" || g.flip() ? shape : g.within(shape));
  const first = operand(g, part(), kind);
  const fills = op === "SELECT_V2" && kind === FLOAT;
  const lhs = fills && g.flip() ? g.scalar(g.pick([0, 0, 2.5])) : first;
  const rhs = fills && g.flip() ? g.scalar(g.pick([-Infinity, -3.4e38, -9])) : g.maybeStored(g.like(first, part()));
  const condition = g.tensor("BOOL", part());
  g.op(op, [condition, lhs, rhs], g.like(first, broadcast(condition.shape, lhs.shape, rhs.shape)));
};

const reduction: Maker = (g, op) => {
  const input = operand(
    g,
    g.shape(1),
    /ANY|ALL/.test(op) ? "BOOL" : g.pick(/_M/.test(op) ? [...NUMBERS, "INT64"] : NUMBERS),
  );
  const { shape } = input;
  const axes = g.shuffled([...shape.keys()]).slice(0, g.int(1, shape.length));
  const keep_dims = g.flip();
  const sizes = shape.flatMap((size, i) => (axes.includes(i) ? (keep_dims ? [1] : []) : [size]));
  g.op(op, [input, g.ints(axes.map((axis) => g.signed(axis, shape.length)))], g.like(input, sizes), { keep_dims });
};

const alongAxis: Maker = (g, op) => {
  const shape = g.shape(1);
  const axis = g.int(0, shape.length - 1);
  const given = g.ints([g.signed(axis, shape.length)], op === "CUMSUM" ? [] : [1]);
  if (op.startsWith("ARG")) {
    const output_type = indexType(g);
    return g.op(op, [g.tensor(g.pick(NUMBERS), shape), given], g.tensor(output_type, shape.toSpliced(axis, 1)), {
      output_type,
    });
  }
  const counts = op === "CUMSUM" && g.flip();
  const input = counts ? g.op("CAST", [g.tensor("BOOL", shape)], g.tensor(indexType(g), shape)) : operand(g, shape);
  return g.op(op, [input, given], g.like(input), op === "CUMSUM" ? { exclusive: g.flip(), reverse: g.flip() } : {});
};

const join: Maker = (g, op) => {
  const shape = g.shape(Number(op === "CONCATENATION"), 4 + Number(op !== "PACK"));
  const axis = g.int(0, shape.length - Number(op !== "PACK"));
  const first = operand(g, shape);
  const more = g.list(g.pick([0, 1, 2, 8]), () =>
    g.maybeStored(g.like(first, op === "CONCATENATION" ? shape.with(axis, g.int(1, 3)) : shape)),
  );
  const inputs = [first, ...more];
  if (op === "ADD_N") return g.op(op, inputs, g.like(first));
  const length = inputs.reduce((total, { shape: own }) => total + (own[axis] as number), 0);
  const sizes = op === "PACK" ? shape.toSpliced(axis, 0, inputs.length) : shape.with(axis, length);
  return g.op(op, inputs, g.like(first, sizes), {
    axis: g.signed(axis, sizes.length),
    ...(op === "PACK" && { values_count: inputs.length }),
  });
};

const split: Maker = (g, op) => {
  const shape = g.shape(1);
  const axis = g.int(0, shape.length - 1);
  const sizes = g.list(g.int(1, 3), () => (op === "SPLIT_V" ? g.int(1, 3) : op === "SPLIT" ? 2 : 1));
  const input = operand(
    g,
    shape.with(
      axis,
      sizes.reduce((a, b) => a + b),
    ),
  );
  const outputs = sizes.map((size) =>
    g.like(input, op === "UNPACK" ? shape.toSpliced(axis, 1) : shape.with(axis, size)),
  );
  const signed = g.signed(axis, shape.length);
  if (op === "UNPACK") return g.op(op, [input], outputs, { axis: signed, num: sizes.length });
  const at = g.ints([signed], []);
  return g.op(op, op === "SPLIT" ? [at, input] : [input, g.ints(sizes), at], outputs, { num_splits: sizes.length });
};

const pad: Maker = (g, op) => {
  const shape = g.shape(1);
  const mode = g.pick(["REFLECT", "SYMMETRIC"]);
  const isPooled = op === "PADV2" && g.random() < 0.3;
  const image = g.tensor(FLOAT, [1, 4, 3, 2]);
  const input = isPooled ? g.op("RELU", [image], g.like(image)) : operand(g, shape);
  const most = (size: number): number => (op === "MIRROR_PAD" ? size - Number(mode === "REFLECT") : 2);
  const amounts = input.shape.map((size, i) =>
    g.list(2, () => (isPooled ? Number(i % 3 > 0) : g.flip() ? 0 : g.int(0, most(size)))),
  );
  const value =
    input.type === FLOAT
      ? g.scalar(g.pick([0, -7, -Infinity]))
      : g.stored(g.like(input, []), g.flip() ? [input.quantization?.zeroPoints[0] ?? 0] : undefined);
  const operands = [
    input,
    g.ints(amounts.flat(), [amounts.length, 2], indexType(g)),
    ...(op === "PADV2" ? [value] : []),
  ];
  const sizes = amounts.map(([before = 0, after = 0], i) => before + (input.shape[i] as number) + after);
  const padded = g.op(op, operands, g.like(input, sizes), op === "MIRROR_PAD" ? { mode } : {});
  const window = { filter_height: 2, filter_width: 2, stride_h: 1, stride_w: 1, padding: "VALID" };
  if (isPooled) g.op("MAX_POOL_2D", [padded], g.like(input, [1, 5, 4, 2]), window);
};

const stridedSlice: Maker = (g, op) => {
  const input = operand(
    g,
    g.shape(1).map((size) => size + g.int(0, 2)),
  );
  const masks = { begin_mask: 0, end_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0, ellipsis_mask: 0 };
  const [begin, end, strides, sizes]: [number[], number[], number[], number[]] = [[], [], [], []];
  const entry = (from: number, to: number, step: number, ...bits: (keyof typeof masks | false)[]): void => {
    for (const bit of bits) if (bit) masks[bit] |= 1 << begin.length;
    [begin, end, strides].forEach((list, i) => void list.push([from, to, step][i] as number));
  };
  const skipped = g.random() < 0.3 ? g.int(0, input.shape.length - 1) : 0;
  if (skipped > 0) entry(0, 0, 1, "ellipsis_mask");
  sizes.push(...input.shape.slice(0, skipped));
  for (const size of input.shape.slice(skipped)) {
    const from = g.int(0, size - 1);
    const [to, step, isWhole] = [g.int(from + 1, size), g.pick([1, 1, 2]), g.flip()];
    const shrinks = !isWhole && g.random() < 0.3;
    if (shrinks) entry(g.signed(from, size), from + 1, 1, "shrink_axis_mask");
    else
      entry(
        g.signed(from, size),
        to === size ? 99 : g.signed(to, size),
        step,
        isWhole && "begin_mask",
        isWhole && "end_mask",
      );
    if (!shrinks) sizes.push(Math.ceil((isWhole ? size : to - from) / step));
  }
  if (input.shape.length < 4 && g.random() < 0.2) {
    entry(0, 0, 1, "new_axis_mask");
    sizes.push(1);
  }
  g.op(op, [input, g.ints(begin), g.ints(end), g.ints(strides)], g.like(input, sizes), masks);
};

const gather: Maker = (g, op) => {
  const table = g.maybeStored(operand(g, g.shape(1, 4), g.pick([FLOAT, FLOAT, ...ANY])));
  const [{ shape }, outer] = [table, g.shape(0, 2)];
  const axis = g.int(0, shape.length - 1);
  if (op === "GATHER")
    return g.op(
      op,
      [table, indices(g, outer, shape[axis] as number)],
      g.like(table, shape.toSpliced(axis, 1, ...outer)),
      { axis: g.signed(axis, shape.length) },
    );
  const indexed = shape.slice(0, axis + 1);
  const all = g.list(elementCount(indexed), (row) =>
    indexed.map((size, i) => Math.floor(row / elementCount(indexed.slice(i + 1))) % size),
  );
  const at =
    g.random() < 0.3
      ? g.ints(all.flat(), [all.length, indexed.length])
      : indices(g, [...outer, indexed.length], Math.min(...indexed));
  return g.op(op, [table, at], g.like(table, [...at.shape.slice(0, -1), ...shape.slice(axis + 1)]));
};

/** The operands of a layer, in float, with dynamic-range weights, or in int8. */
function layer(g: RandomGraph, from: number[], kernel: number[], to: number[], axis = 0) {
  const recipe = g.pick([FLOAT, FLOAT, "dynamic", "INT8 q"]);
  const input = g.tensor(recipe === "dynamic" ? FLOAT : recipe, from);
  const filter =
    recipe === FLOAT ? g.stored(g.tensor(FLOAT, kernel)) : g.weights(kernel, axis > 0 || g.flip() ? axis : undefined);
  const plain = g.tensor(recipe === "INT8 q" ? "INT32" : FLOAT, to.slice(-1));
  const { quantization: q } = filter;
  const scale = input.quantization?.scales[0];
  const quantization =
    q && scale ? { ...q, axis: 0, scales: Array.from(q.scales, (each) => Math.fround(each * scale)) } : undefined;
  const bias = recipe === FLOAT && g.flip() ? plain : g.stored({ ...plain, quantization });
  return { input, filter, bias, output: g.tensor(recipe === "dynamic" ? FLOAT : recipe, to) };
}

const windowed: Maker = (g, op) => {
  const [groups, depth, kernel, stride] = [g.int(1, 3), g.int(1, 3), g.pick([1, 1, 2, 3]), g.int(1, 2)];
  const [height, width, padding] = [g.int(3, 6), g.int(3, 6), g.pick(["SAME", "VALID"])];
  const size = (from: number): number => Math.ceil((padding === "SAME" ? from : from - kernel + 1) / stride);
  const channels = op === "CONV_2D" ? 2 * groups : groups * depth;
  const isConv = op === "CONV_2D";
  const kernels = isConv ? [channels, kernel, kernel, depth] : [1, kernel, kernel, channels];
  const { input, filter, bias, output } = layer(
    g,
    [1, height, width, groups * depth],
    kernels,
    [1, size(height), size(width), channels],
    isConv ? 0 : 3,
  );
  if (g.flip())
    g.op("PAD", [g.like(input, input.shape.with(1, height - 1)), g.ints([0, 0, 1, 0, 0, 0, 0, 0], [4, 2])], input);
  const options = { padding, stride_h: stride, stride_w: stride, ...activation(g) };
  if (op.includes("POOL"))
    g.op(op, [input], g.like(input, output.shape), { ...options, filter_height: kernel, filter_width: kernel });
  else g.op(op, [input, filter, bias], output, { ...options, ...(!isConv && { depth_multiplier: 1 }) });
};

const byOps: [string, Maker][] = [
  ["ABS NEG EXP LOG SQRT RSQRT SQUARE SIN COS FLOOR CEIL ROUND SIGN LOGISTIC TANH GELU ELU RELU RELU6", unary],
  ["RELU_N1_TO_1 RELU_0_TO_1 LEAKY_RELU HARD_SWISH LOGICAL_NOT SOFTMAX LOG_SOFTMAX L2_NORMALIZATION", unary],
  ["CAST QUANTIZE DEQUANTIZE", conversion],
  ["ADD SUB MUL DIV POW MAXIMUM MINIMUM SQUARED_DIFFERENCE FLOOR_DIV FLOOR_MOD PRELU LOGICAL_AND LOGICAL_OR", binary],
  ["EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL", binary],
  ["SELECT SELECT_V2", select],
  ["MEAN SUM REDUCE_MAX REDUCE_MIN REDUCE_PROD REDUCE_ANY REDUCE_ALL", reduction],
  ["CUMSUM REVERSE_V2 ARG_MAX ARG_MIN", alongAxis],
  ["CONCATENATION PACK ADD_N", join],
  ["SPLIT SPLIT_V UNPACK", split],
  ["PAD PADV2 MIRROR_PAD", pad],
  ["STRIDED_SLICE", stridedSlice],
  ["GATHER GATHER_ND", gather],
  ["CONV_2D DEPTHWISE_CONV_2D AVERAGE_POOL_2D MAX_POOL_2D", windowed],
];

export const MAKERS: Record<string, Maker> = {
  ...Object.fromEntries(byOps.flatMap(([ops, maker]) => ops.split(" ").map((op) => [op, maker]))),
  RESHAPE: (g) => {
    const input = operand(g, g.shape(1));
    g.reshape(g.reshape(input, g.shuffled(input.shape)), [1, ...g.shuffled(input.shape)]);
  },
  SQUEEZE: (g, op) => {
    const input = operand(g, g.shape());
    g.op(
      op,
      [input],
      g.like(
        input,
        input.shape.filter((size) => size > 1),
      ),
    );
  },
  EXPAND_DIMS: (g, op) => {
    const input = operand(g, g.shape());
    const axis = g.int(0, input.shape.length);
    g.op(op, [input, g.ints([axis], [])], g.like(input, input.shape.toSpliced(axis, 0, 1)));
  },
  TRANSPOSE: (g, op) => {
    const input = operand(g, g.shape(1, 6));
    const order = g.shuffled([...input.shape.keys()]);
    g.op(
      op,
      [input, g.ints(order)],
      g.like(
        input,
        order.map((axis) => input.shape[axis] as number),
      ),
    );
  },
  SLICE: (g, op) => {
    const input = operand(g, g.shape(1));
    const sizes = input.shape.map((size) => (g.flip() ? size : g.int(1, size)));
    const begin = sizes.map((size, i) => g.int(0, (input.shape[i] as number) - size));
    const type = indexType(g);
    g.op(op, [input, g.ints(begin, undefined, type), g.ints(sizes, undefined, type)], g.like(input, sizes));
  },
  TILE: (g, op) => {
    const input = operand(g, g.shape(1));
    const times = input.shape.map(() => g.pick([1, 1, 2, 3]));
    g.op(
      op,
      [input, g.ints(times, undefined, indexType(g))],
      g.like(
        input,
        input.shape.map((size, i) => size * (times[i] as number)),
      ),
    );
  },
  BROADCAST_TO: (g, op) => {
    const shape = g.shape(1);
    const input = operand(g, g.within(shape));
    g.op(op, [input, g.ints(shape, undefined, indexType(g))], g.like(input, shape));
  },
  DYNAMIC_UPDATE_SLICE: (g, op) => {
    const update = operand(g, g.shape(1, 4));
    const axis = g.int(0, update.shape.length - 1);
    const input = g.like(update, update.shape.with(axis, 5));
    g.op(op, [input, update, g.ints(update.shape.map(() => g.int(-1, 5)))], g.like(input));
  },
  EMBEDDING_LOOKUP: (g, op) => {
    const [rows, width, count] = [g.int(2, 9), g.int(1, 5), g.int(1, 6)];
    const table = g.flip()
      ? g.weights([rows, width], g.flip() ? 0 : undefined)
      : g.stored(g.tensor(FLOAT, [rows, width]));
    g.op(op, [indices(g, [count], rows, "INT32"), table], g.tensor(FLOAT, [count, width]));
  },
  FULLY_CONNECTED: (g, op) => {
    const [outer, depth, units, keep_num_dims] = [g.shape(1, 4), g.int(1, 8), g.int(1, 20), g.flip()];
    const sizes = [...(keep_num_dims ? outer : [elementCount(outer)]), units];
    const { input, filter, bias, output } = layer(g, [...outer, depth], [units, depth], sizes);
    const isComputed = filter.type === FLOAT && g.flip();
    const operands = [input, isComputed ? g.like(filter) : filter, g.flip() ? bias : undefined];
    g.op(op, operands, output, { keep_num_dims, ...(!isComputed && activation(g)) });
  },
  BATCH_MATMUL: (g, op) => {
    const [batches, rows, depth, columns, kind] = [
      g.shape(0, 3),
      g.int(1, 3),
      g.int(1, 4),
      g.int(1, 3),
      g.pick([FLOAT, FLOAT, "INT8 q"]),
    ];
    const [adj_x, adj_y, left, right] = [g.random() < 0.3, g.random() < 0.3, g.within(batches), g.within(batches)];
    const lhs = g.maybeStored(g.tensor(kind, [...left, ...(adj_x ? [depth, rows] : [rows, depth])]));
    const rhs = g.tensor(kind, [...right, ...(adj_y ? [columns, depth] : [depth, columns])]);
    g.op(op, [lhs, lhs.data ? rhs : g.maybeStored(rhs)], g.tensor(kind, [...broadcast(left, right), rows, columns]), {
      adj_x,
      adj_y,
    });
  },
  TRANSPOSE_CONV: (g, op) => {
    const [height, width, kernel, stride] = [g.int(2, 7), g.int(2, 7), g.int(2, 4), g.int(1, 2)];
    const sizes = [1, height, width, 2];
    const { input, filter, bias, output } = layer(
      g,
      [1, Math.ceil(height / stride), Math.ceil(width / stride), 3],
      [2, kernel, kernel, 3],
      sizes,
    );
    g.op(op, [g.ints(sizes), filter, input, bias], output, {
      padding: "SAME",
      stride_h: stride,
      stride_w: stride,
      ...activation(g),
    });
  },
};

/** The spellings of a norm that converters write, on deviations of this size. Gives its result. */
export function makeNorm(g: RandomGraph, size: number, length = g.int(2, 40)): Tensor {
  const plain = g.tensor(FLOAT, [...g.shape(1, 2), length]);
  const input = g.op("MUL", [plain, g.scalar(size)], g.like(plain));
  const row = g.like(input, input.shape.with(-1, 1));
  const [spelling, reduce, root] = [
    g.pick(["MUL", "SQUARE", "SQUARED_DIFFERENCE", "POW"]),
    g.pick(["MEAN", "SUM"]),
    g.pick(["RSQRT", "SQRT", "POW"]),
  ];
  const other = { MUL: [input], SQUARE: [], POW: [g.scalar(2)] }[spelling] ?? [g.like(row)];
  const squares = g.op(spelling, [input, ...other], g.like(input));
  let variance = g.op(reduce, [squares, g.ints([-1])], g.like(row, row.shape.slice(0, -1)));
  if (reduce === "SUM" && g.flip()) variance = g.op("MUL", [variance, g.scalar(1 / length)], g.like(variance));
  if (g.flip()) variance = g.op("ADD", [variance, g.scalar(g.pick([1e-12, 1e-5]))], g.like(variance));
  const factor = g.op(root, [g.reshape(variance, row.shape), ...(root === "POW" ? [g.scalar(-0.5)] : [])], g.like(row));
  return g.op(root === "SQRT" ? "DIV" : "MUL", [input, factor], g.like(input));
}
