import { expect, test } from "vitest";
import { describeTensor, parseTensor, singleNodeGraph } from "../../src/model/build.js";
import { ModelError } from "../../src/model/error.js";
import { bytesData } from "../../src/model/source.js";
import { floatValues, intValues } from "../../src/model/values.js";

test.each([
  "FLOAT32[]",
  "FLOAT32[-1,8]",
  "var INT16[1,4] q(0.1, 0)",
  "const UINT8[4,3] q(0.00390625, 128)",
  "const INT8[1,2] q([0.5, 0.25], [0, 0], 1) = [-128, 127]",
  "const FLOAT32[2] = [0.1, -Infinity]",
  "const BOOL[2] = [0, 1]",
  "const STRING[3]",
])("%s is described as it was written", (spec) => {
  expect(describeTensor(parseTensor(spec))).toBe(spec);
});

test("a resizable dimension has size 1, scales are 32-bit, and a constant holds zeros", () => {
  const tensor = parseTensor("const INT32[-1, 2] q(0.1, 3)");
  expect(tensor).toMatchObject({ shape: [1, 2], signature: [-1, 2], quantization: { scales: [Math.fround(0.1)] } });
  expect(Array.from(intValues(tensor))).toEqual([0, 0]);
});

test.each([
  ["FLOAT32", "is written like"],
  ["FLOAT[1]", "not a tensor type"],
  ["FLOAT32[-2]", "A dimension is"],
  ["FLOAT32[1,,2]", "not a number"],
  ["INT8[1] q(0.5)", "Quantization is written"],
  ["INT8[3] q([1, 2], [0, 0], 0)", "must have that size"],
  ["INT8[1] = [1]", "Put `const`"],
  ["const INT8[2] = [1]", "holds 2 values, not 1"],
  ["const INT8[1] = [128]", "does not fit INT8"],
  ["const FLOAT32[100000,100000]", "at most"],
])("%s is refused", (spec, message) => {
  expect(() => parseTensor(spec)).toThrow(ModelError);
  expect(() => parseTensor(spec)).toThrow(message);
});

test.each<[string, string, number[]]>([
  ["INT2", "1b", [-1, -2, 1, 0]],
  ["INT4", "8f07", [-1, -8, 7]],
  ["UINT4", "8f", [15, 8]],
  ["INT16", "0080", [-32768]],
  ["UINT32", "ffffffff", [2 ** 32 - 1]],
  ["INT64", "feffffffffffffff0000000001000000", [-2, 2 ** 32]],
  ["FLOAT16", "003c00c1ff7b0100007c", [1, -2.5, 65504, 2 ** -24, Number.POSITIVE_INFINITY]],
  ["BFLOAT16", "803f20c0", [1, -2.5]],
])("%s is stored as %s", (type, hex, values) => {
  const tensor = parseTensor(`const ${type}[${values.length}] = [${values}]`);
  expect(Buffer.from(tensor.data.read()).toString("hex")).toBe(hex);
  expect(Array.from(intValues(tensor) ?? floatValues(tensor))).toEqual(values);
});

test("64-bit values saturate", () => {
  const tensor = { ...parseTensor("INT64[1]"), data: bytesData(Buffer.from("0000000000000080", "hex")) };
  expect(intValues(tensor)[0]).toBe(Number.MIN_SAFE_INTEGER);
  expect(intValues({ ...tensor, type: "UINT64" })[0]).toBe(Number.MAX_SAFE_INTEGER);
});

test("values that the file does not give are undefined", () => {
  const stored = parseTensor("const INT32[2]");
  const sparsity = { traversalOrder: [0], blockMap: [], dimensions: [] };
  const tensors = [
    parseTensor("INT32[2]"),
    parseTensor("const INT8[5000001]"),
    { ...stored, shape: [3] },
    { ...stored, sparsity },
  ];
  for (const tensor of tensors) expect(intValues(tensor)).toBeUndefined();
  expect(floatValues(stored)).toBeUndefined();
});

test("a single node's model takes the operands that are computed", () => {
  const [x, w, y] = ["FLOAT32[1]", "const FLOAT32[1]", "FLOAT32[1]"].map(parseTensor);
  const spec = { op: "LEAKY_RELU", inputs: [x, w, null, x], outputs: [y] };
  expect(singleNodeGraph({ ...spec, options: { alpha: 0.1 } }).subgraphs[0]).toMatchObject({
    inputs: [0],
    outputs: [2],
    nodes: [{ inputs: [0, 1, -1, 0], options: { alpha: Math.fround(0.1) } }],
  });
  expect(() => singleNodeGraph({ ...spec, options: { beta: 1 } })).toThrow("has no option beta. It has alpha.");
  expect(() => singleNodeGraph({ ...spec, op: "CONV_2D", options: { padding: "FULL" } })).toThrow("one of SAME, VALID");
});
