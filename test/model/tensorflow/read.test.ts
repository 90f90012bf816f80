import { describe, expect, test } from "vitest";
import { wrongFile } from "../../../src/model/bundles/identify.js";
import { MODEL_LIMITS } from "../../../src/model/limits.js";
import { bytesSource } from "../../../src/model/source.js";
import { tensorflowKind } from "../../../src/model/tensorflow/identify.js";
import { readTensorflow } from "../../../src/model/tensorflow/read.js";
import { encodeMessage, type Fields, nodeFields } from "../../../src/model/tensorflow/write.js";
import { fixture, functionDef, graphDef, op, read, source, whileLoop } from "../../support/tensorflow.js";

const X = source("x", "FLOAT32[2,4]");
const opsOf = ({ nodes }) => nodes.map((node) => node.customName || node.op);
const call = (name: string, callee: string, input = "x") =>
  op(name, "PartitionedCall", [input], { f: { function: callee } });

describe("files that TensorFlow wrote", () => {
  test("each signature of a SavedModel is a subgraph, without calls", () => {
    const { signatures, subgraphs } = read(fixture("two-signatures/saved_model.pb"));
    expect(signatures.map(({ subgraph }) => subgraph)).toEqual([0, 1, 2]);
    expect(signatures[0].key).toBe("serving_default");
    for (const subgraph of subgraphs) {
      expect(opsOf(subgraph).filter((name) => /Call|Variable/.test(name))).toEqual([]);
      expect(subgraph.tensors.filter(({ unknown }) => unknown === "rank")).toEqual([]);
    }
  });

  test("a variable is a constant of known type and shape", () => {
    const [{ nodes, tensors }] = read(fixture("variables/saved_model.pb")).subgraphs;
    const { type, shape, data } = tensors[nodes.find((node) => node.op === "MatMul").inputs[1]];
    expect([type, shape.length, data.read()]).toEqual(["FLOAT32", 2, undefined]);
  });

  test("the branches of an If are subgraphs", () => {
    const { subgraphs } = read(fixture("branch.pb"));
    const { options } = subgraphs[0].nodes.find((node) => node.op.endsWith("If"));
    expect([options.then_branch, options.else_branch].sort()).toEqual([1, 2]);
  });
});

describe("tracing", () => {
  test("inlines calls", () => {
    const inner = functionDef("inner", [op("r", "Relu", ["x"])], "r:activations:0");
    const [main] = read(graphDef([X, call("a", "inner"), op("b", "inner", ["a"])], [inner])).subgraphs;
    expect(opsOf(main)).toEqual(["Relu", "Relu"]);
    expect(main.tensors[main.outputs[0]].shape).toEqual([2, 4]);
  });

  test("orders nodes by their inputs, and takes no control input for an operand", () => {
    const nodes = [op("b", "Tanh", ["a", "^check"]), op("a", "Relu", ["x"]), op("check", "Assert", ["x"]), X];
    const [main] = read(graphDef(nodes)).subgraphs;
    expect(main.nodes.map(({ op, inputs }) => `${op} ${inputs.length}`)).toEqual(["Relu 1", "Assert 1", "Tanh 1"]);
  });

  test("keeps a loop of TensorFlow 1", () => {
    expect(opsOf(read(whileLoop()).subgraphs[0])).toEqual(expect.arrayContaining(["Merge", "NextIteration", "Exit"]));
  });

  test("takes a TensorFlow 1 variable for a constant", () => {
    const variable = op("w", "VariableV2", [], { dtype: "FLOAT32", shape: { shape: [4, 3] } });
    const [main] = read(graphDef([X, variable, op("y", "MatMul", ["x", "w"])])).subgraphs;
    expect(main.tensors.map(({ shape, data }) => [shape, data !== undefined])).toEqual([
      [[2, 4], false],
      [[4, 3], true],
      [[2, 3], false],
    ]);
  });

  test("follows a handle into a loop of TensorFlow 1", () => {
    const nodes = [
      source("i", "INT32[]"),
      op("array", "TensorArrayV3", ["i"], { dtype: "FLOAT32", element_shape: { shape: [-1, 4] } }),
      op("w", "VarHandleOp", [], { dtype: "FLOAT32", shape: { shape: [4, 3] } }),
      ...["array", "w"].map((name) => op(`inner_${name}`, "Enter", [name], { T: "RESOURCE" })),
      op("row", "TensorArrayReadV3", ["inner_array", "i", "array:1"], { dtype: "FLOAT32" }),
      op("weights", "ReadVariableOp", ["inner_w"], { dtype: "FLOAT32" }),
      op("y", "MatMul", ["row", "weights"]),
    ];
    const [main] = read(graphDef(nodes)).subgraphs;
    expect(main.nodes.at(-1).inputs.map((index) => main.tensors[index].shape)).toEqual([
      [-1, 4],
      [4, 3],
    ]);
  });

  test("follows a chain that is longer than the call stack is deep", () => {
    const chain = Array.from({ length: 12_000 }, (_, i) => op(`n${i}`, "Relu", [i ? `n${i - 1}` : "x"]));
    expect(read(graphDef([X, ...chain].reverse())).subgraphs[0].nodes).toHaveLength(chain.length);
  });
});

describe("shapes", () => {
  const int = (name: string, ...values: number[]) => source(name, `const INT32[${values.length}] = [${values}]`);
  const axis = source("axis", "const INT32[] = [0]");
  const I32 = { T: "INT32" };
  const shapeOfLast = (nodes: Fields[]) => {
    const [{ tensors, outputs }] = read(graphDef(nodes)).subgraphs;
    const { unknown, shape } = tensors[outputs.at(-1)];
    return unknown === "rank" ? "unknown" : shape;
  };

  test.each([
    ["FLOAT32[2,4,6]", [2, 24]],
    ["FLOAT32[-1,4,6]", [-1, 24]],
    ["FLOAT32[*]", "unknown"],
  ])("pass through a chain of shape ops on %s", (input, shape) => {
    const nodes = [source("x", input), int("zero", 0), int("one", 1), int("rest", 24), axis];
    nodes.push(op("shape", "Shape", ["x"]), op("batch", "StridedSlice", ["shape", "zero", "one", "one"], I32));
    nodes.push(op("new", "ConcatV2", ["batch", "rest", "axis"], { ...I32, N: 2 }), op("y", "Reshape", ["x", "new"]));
    expect(shapeOfLast(nodes)).toEqual(shape);
  });

  test.each([
    ["Conv2D", ["FLOAT32[-1,9,9,2]", "FLOAT32[3,3,2,5]"], { strides: [1, 2, 2, 1], padding: "VALID" }, [-1, 4, 4, 5]],
    ["AddV2", ["FLOAT32[3,1]", "FLOAT32[-1]"], {}, [3, -1]],
    ["AddV2", ["FLOAT32[3]", "FLOAT32[4]"], {}, "unknown"],
    ["Einsum", ["FLOAT32[2,3,4]", "FLOAT32[4,5]"], { N: 2, equation: "...c,cd->...d" }, [2, 3, 5]],
    ["Sum", ["FLOAT32[2,3]", "INT32[1]"], {}, [-1]],
    ["Bitcast", ["FLOAT32[2,3]"], { type: "INT32" }, [2, 3]],
    ["Bitcast", ["FLOAT32[2,3]"], { type: "UINT8" }, [2, 3, 4]],
    ["Bitcast", ["FLOAT32[3,2]"], { type: "INT64" }, [3]],
    [
      "MatrixDiagV3",
      ["FLOAT32[2,3]", "const INT32[]", "const INT32[] = [-1]", "const INT32[] = [5]", "FLOAT32[]"],
      {},
      [2, 3, 5],
    ],
    ["VendorOp", ["FLOAT32[2]"], {}, "unknown"],
  ])("%s of %j", (kind, inputs, attributes, shape) => {
    const names = inputs.map((_, i) => `in${i}`);
    const sources = inputs.map((spec, i) => source(names[i], spec));
    expect(shapeOfLast([...sources, op("y", kind, names, attributes)])).toEqual(shape);
  });
});

describe("a wrong file", () => {
  const recursive = functionDef("f", [call("again", "f")], "again:output:0");
  const pack = op("y", "Unpack", ["x"], { num: MODEL_LIMITS.tensors + 1 });

  test.each([
    ["a missing node", graphDef([X, op("y", "Relu", ["z"])]), 'refers to "z", and has no such node'],
    ["a missing output", graphDef([X, op("y", "Relu", ["x:1"])]), "has no such output"],
    ["a missing input", graphDef([X, op("y", "AddV2", ["x"])]), "too few inputs"],
    ["a missing function", graphDef([X, call("y", "f")]), 'function "f", which its library lacks'],
    ["a cycle", graphDef([op("a", "Relu", ["b"]), op("b", "Relu", ["a"])]), "depends on itself"],
    ["two nodes of one name", graphDef([X, X]), 'two nodes are named "x"'],
    ["its end cut off", fixture("video.pb").subarray(0, 5000), "truncated"],
    ["no signature", Uint8Array.of(8, 1, 18, 2, 18, 0), "has no signature"],
    ["endless recursion", graphDef([X, call("y", "f")], [recursive]), "limit of 64 levels"],
    ["too many outputs", graphDef([X, pack]), "limit of 2000000 tensors"],
    [
      "too many dimensions",
      graphDef([op("x", "Placeholder", [], { shape: { shape: Array(65).fill(1) } })]),
      "limit of 64 dim",
    ],
    ["too long a name", graphDef([op("x".repeat(2 ** 20 + 1), "NoOp", [])]), "bytes in a name"],
  ])("with %s is named", (_, bytes, message) => {
    expect(() => read(bytes)).toThrow(
      expect.objectContaining({ name: "ModelError", message: expect.stringContaining(message) }),
    );
  });

  test("a graph is named where only TFLite will do", () => {
    expect(wrongFile(bytesSource(graphDef([X]))).message).toContain("This is a TensorFlow GraphDef. Convert it");
  });

  const firstItem = (...fields: Fields) => encodeMessage([[1, fields]]);

  test.each([
    ["a label map", firstItem([1, "cat"], [2, 1]), "nor a GraphDef"],
    ["a descriptor set", firstItem([1, "a.proto"], [2, "acme.api"]), "nor a GraphDef"],
    ["keras_metadata.pb", firstItem([3, "root"]), "nor a GraphDef"],
    ["a graph as text", Buffer.from('node {\n  name: "x"\n}'), "in text form"],
  ])("%s is not taken for a graph", (_, bytes, message) => {
    expect(tensorflowKind(bytesSource(bytes))).toBeUndefined();
    expect(wrongFile(bytesSource(bytes)).message).toContain(message);
  });
});

test("the weights of a 1 GiB graph stay unread", () => {
  const GIB = 2 ** 30;
  const varint = (n: number): number[] => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
  /** The start of a field whose payload goes on with the weights. */
  const open = (field: number, ...parts: ArrayLike<number>[]) => {
    const payload = parts.flatMap((part) => Array.from(part));
    return [field * 8 + 2, ...varint(payload.length + GIB), ...payload];
  };
  const shape: Fields = [4, GIB / 16].map((size) => [2, [[1, size]]]);
  const tensor = open(
    8,
    encodeMessage([
      [1, 1],
      [2, shape],
    ]),
    open(4),
  );
  const constant = open(
    1,
    encodeMessage(nodeFields("w", "Const", [], {})),
    open(5, encodeMessage([[1, "value"]]), open(2, tensor)),
  );
  const head = Uint8Array.from([...graphDef([X, op("y", "MatMul", ["x", "w"])]), ...constant]);
  let total = 0;
  const readAt = (offset: number, length: number) => {
    total += length;
    const bytes = new Uint8Array(length);
    bytes.set(head.subarray(offset, offset + length));
    return bytes;
  };
  const [{ tensors }] = readTensorflow({ size: head.length + GIB, read: readAt }).subgraphs;
  expect(tensors.map(({ data }) => data?.size)).toEqual([undefined, GIB, undefined]);
  expect(total).toBeLessThan(100_000);
});
