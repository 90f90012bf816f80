/** Backends made at random, as packs, for the learner to find out. */
import { seeded } from "../../src/conformance/probes/draw.js";

const WINDOWED = ["CONV_2D", "DEPTHWISE_CONV_2D"];
const POOLS = ["AVERAGE_POOL_2D", "MAX_POOL_2D"];
const BINARY = ["ADD", "SUB", "MUL", "MAXIMUM"];
const UNARY = ["RELU", "TANH", "LOGISTIC", "HARD_SWISH", "SOFTMAX", "LEAKY_RELU"];
const OTHERS =
  "FULLY_CONNECTED BATCH_MATMUL CONCATENATION RESHAPE TRANSPOSE PAD MEAN RESIZE_BILINEAR STRIDED_SLICE GATHER TRANSPOSE_CONV SPLIT".split(
    " ",
  );
const ALL = [...WINDOWED, ...POOLS, ...BINARY, ...UNARY, ...OTHERS];
const FUSING = [...WINDOWED, ...POOLS, "ADD", "SUB", "MUL", "FULLY_CONNECTED"];

/** The ops that a rule suits, and its condition. `a|b` in brackets is chosen at random. */
const RULES: [string[], string][] = [
  [ALL, "input.rank == 0 || dim(input, -1) <= <300|512|1000|2048|4095|16384>"],
  [ALL, "input.elements <= <4096|50000|65536|1048576>"],
  [[...UNARY, ...BINARY, "RESHAPE", "MEAN", "TRANSPOSE"], "input.rank <= <3|4|5>"],
  [[...UNARY, ...BINARY], "input.rank >= 2"],
  [[...WINDOWED, ...POOLS, "RESIZE_BILINEAR"], "dim(input, 0) == 1"],
  [[...WINDOWED, ...POOLS], "options.stride_w <= <2|3|4> && options.stride_h <= <2|3>"],
  [[...WINDOWED, ...POOLS, "TRANSPOSE_CONV"], "options.stride_w == options.stride_h"],
  [[...WINDOWED, "TRANSPOSE_CONV"], "max(dim(filter, 1), dim(filter, 2)) <= <5|7|11>"],
  [WINDOWED, "dim(filter, 1) in [1, 3, 5]"],
  [WINDOWED, "options.dilation_w_factor == 1 && options.dilation_h_factor == 1"],
  [WINDOWED, "options.dilation_h_factor == 1 || options.stride_h == 1"],
  [[...WINDOWED, "FULLY_CONNECTED"], "dim(output, -1) % <4|8|16> == 0"],
  [[...WINDOWED, "FULLY_CONNECTED", "TRANSPOSE_CONV"], "filter.constant"],
  [[...WINDOWED, "FULLY_CONNECTED"], "!bias.present || bias.constant"],
  [[...WINDOWED, "FULLY_CONNECTED"], "filter.quantization != PER_CHANNEL"],
  [[...WINDOWED, "FULLY_CONNECTED"], "dim(filter, 0) <= <256|1000|1024|4096>"],
  [["DEPTHWISE_CONV_2D"], "dim(filter, 3) == dim(input, 3)"],
  [POOLS, "options.filter_width * options.filter_height <= <16|64|256>"],
  [POOLS, "options.padding == VALID"],
  [FUSING, "options.fused_activation_function in [NONE, RELU<|, RELU6>]"],
  [BINARY, "input.shape == rhs.shape"],
  [BINARY, "input.shape == rhs.shape || rhs.elements == 1"],
  [BINARY, "!input.constant"],
  [[...BINARY, ...POOLS, "RELU", "PAD"], "sameQuantization(input, output)"],
  [[...BINARY, ...UNARY, ...WINDOWED], "input.zeroPoint == 0"],
  [["SOFTMAX"], "options.beta == 1.0"],
  [["LEAKY_RELU"], "options.alpha <= 1.0"],
  [["CONCATENATION"], "size(inputs) <= <4|8|10>"],
  [["CONCATENATION"], "fromStart(options.axis, input.rank) == input.rank - 1"],
  [["FULLY_CONNECTED"], "!options.keep_num_dims"],
  [["BATCH_MATMUL"], "!options.adj_x"],
  [["BATCH_MATMUL"], "rhs.constant"],
  [["MEAN"], "options.keep_dims"],
  [["MEAN"], "axis.constant && !(0 in axis.values.map(a, fromStart(a, input.rank)))"],
  [["TRANSPOSE"], "perm.constant && fromStart(perm.values[0], input.rank) == 0"],
  [["PAD"], "paddings.constant && paddings.values.all(n, n <= <3|7|16>)"],
  [["RESIZE_BILINEAR"], "!options.align_corners"],
  [["STRIDED_SLICE"], "strides.constant && strides.values.all(n, n == 1)"],
  [["GATHER"], "indices.type == INT32"],
  [["SPLIT"], "size(outputs) <= <3|6>"],
];

export function madeUpBackend(seed: number, opCount = 16, ruleCount = 32) {
  const random = seeded("backend", seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const ops = shuffled(ALL).slice(0, opCount).sort();
  const types = pick([
    ["FLOAT32", "INT8"],
    ["FLOAT32", "INT8", "UINT8"],
    ["INT8", "INT16"],
  ]);
  const blocks: object[] = ops.map((op) => ({
    ops: [op],
    types: [{ input: random() < 0.2 ? types.slice(0, -1) : types }],
  }));
  const suited = RULES.map(([some, check]) => [ops.filter((op) => some.includes(op)), check] as const).filter(
    ([some]) => some.length > 0,
  );
  const pairs = shuffled(
    suited.flatMap(([some, check]) =>
      shuffled(some)
        .slice(0, 3)
        .map((op) => [op, check]),
    ),
  );
  const rules = pairs.slice(0, ruleCount).map(([op, template], index) => {
    const check = template.replace(/<(?!=)([^<>]*)>/g, (_, choices) => pick(choices.split("|")));
    const when = random() < 0.2 ? { when: "input.type == INT8" } : {};
    blocks.push({ ops: [op], require: { [`r${index}`]: { ...when, check, says: "It holds." } } });
    return `secret/${op}/r${index}`;
  });
  const backend = { format: 1, id: "secret", dialect: "tflite", scope: "Made up.", placement: { kind: "partition" } };
  return {
    ops,
    rules,
    files: { "backend.json": JSON.stringify(backend), "ops/all.json": JSON.stringify(blocks, null, 1) },
  };
}
