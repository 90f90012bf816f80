/** TensorFlow graphs for tests: the fixtures, and GraphDefs written from short descriptions. */
import { readFileSync } from "node:fs";
import { parseTensorOf } from "../../src/model/build.js";
import { bytesSource } from "../../src/model/source.js";
import { TENSORFLOW, TYPE_CODES } from "../../src/model/tensorflow/catalogue.js";
import { ATTR } from "../../src/model/tensorflow/node-def.js";
import { readTensorflow } from "../../src/model/tensorflow/read.js";
import { encodeMessage, type Fields, nodeFields, sourceFields } from "../../src/model/tensorflow/write.js";

export const fixture = (name: string) => new Uint8Array(readFileSync(`test/fixtures/tensorflow/${name}`));
export const read = (bytes: Uint8Array) => readTensorflow(bytesSource(bytes));

export const tensorflowFixtures = () =>
  ["branch.pb", "video.pb", "keras/saved_model.pb", "two-signatures/saved_model.pb"].map((name) => ({
    name,
    bytes: fixture(name),
    graph: read(fixture(name)),
  }));

/** A Placeholder or a Const, in the notation of examples. */
export const source = (name: string, spec: string) => sourceFields(name, parseTensorOf(TENSORFLOW, spec));

function attribute(value): Fields {
  if (typeof value === "number") return [[ATTR.int, value]];
  if (typeof value === "boolean") return [[ATTR.bool, Number(value)]];
  if (typeof value === "string") return [value in TYPE_CODES ? [ATTR.type, TYPE_CODES[value]] : [ATTR.string, value]];
  if (value.function) return [[10, [[1, value.function]]]];
  if (value.shape) return [[ATTR.shape, value.shape.map((size) => [2, [[1, size]]])]];
  return [[ATTR.list, value.flatMap(attribute)]];
}

/** `T` is FLOAT32 unless given. */
export function op(name: string, kind: string, inputs: string[], attributes = {}): Fields {
  const entries = Object.entries({ T: "FLOAT32", ...attributes }).map(([key, value]) => [key, attribute(value)]);
  return nodeFields(name, kind, inputs, Object.fromEntries(entries));
}

/** A function of one argument, `x`, and one result. */
export const functionDef = (name: string, nodes: Fields[], result: string): Fields => [
  [
    1,
    [
      [1, name],
      [2, [[1, "x"]]],
      [3, [[1, "result"]]],
    ],
  ],
  ...nodes.map((node): Fields[number] => [3, node]),
  [
    4,
    [
      [1, "result"],
      [2, result],
    ],
  ],
];

export const graphFields = (nodes: Fields[], functions: Fields[] = []): Fields => [
  ...nodes.map((node): Fields[number] => [1, node]),
  [2, functions.map((each) => [1, each])],
];

export const graphDef = (nodes: Fields[], functions: Fields[] = []) => encodeMessage(graphFields(nodes, functions));

/** A loop as TensorFlow 1 writes it, whose NextIteration leads back to its Merge. */
export const whileLoop = () =>
  graphDef([
    source("x", "FLOAT32[]"),
    op("enter", "Enter", ["x"], { frame_name: "loop" }),
    op("merge", "Merge", ["enter", "next"], { N: 2 }),
    op("more", "Less", ["merge", "enter"]),
    op("cond", "LoopCond", ["more"]),
    op("switch", "Switch", ["merge", "cond"]),
    op("step", "Tanh", ["switch:1"]),
    op("next", "NextIteration", ["step"]),
    op("exit", "Exit", ["switch"]),
  ]);
