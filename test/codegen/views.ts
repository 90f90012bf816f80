/** Graphs in the form that harness/harness.cc reads. */

import type { Target } from "../../src/language/pack/pack.js";
import type { Data, Graph, Node, Quantization, Tensor } from "../../src/model/graph.js";
import { OPS, type OptionField } from "../../src/model/tflite/catalogue.js";
import { DIALECT } from "../support/mapping.js";

const numbers = (...values: (number | boolean)[]) => new Uint8Array(Float64Array.from(values, Number).buffer);
const list = (values: ArrayLike<number | boolean> = []) => [
  numbers(values.length),
  new Uint8Array(Float64Array.from(values, Number).buffer),
];
const text = (value: string | Uint8Array) => [numbers(Buffer.byteLength(value)), Buffer.from(value)];
const each = <T>(items: T[], write: (item: T) => unknown) => [numbers(items.length), items.map(write)];
const code = (name: string, member?: string) =>
  DIALECT.enums.get(name)?.[member ?? ""] ?? Number(member?.slice(1) ?? -1);

export const schemeOf = (quantization?: Quantization): number =>
  quantization ? { affine: quantization.scales.length === 1 ? 1 : 2, blockwise: 3, other: 4 }[quantization.kind] : 0;

export const optionNumbers = (field: OptionField, value): number[] =>
  Array.from(field.list ? value : [value], (item) => (field.enum ? code(field.enum, item) : Number(item)));

function data(source: Data | undefined) {
  const bytes = source?.read();
  return bytes ? [numbers(1), text(bytes)] : numbers(0);
}

function tensor({ name, type, shape, signature, hasRank, variable, sparsity, quantization, data: stored }: Tensor) {
  const { scales = [], zeroPoints, axis = 0, blockSize = 0 } = quantization ?? {};
  return [
    [text(name), numbers(code("TensorType", type)), list(shape), list(signature)],
    [numbers(hasRank, variable, Boolean(sparsity), schemeOf(quantization)), list(scales), list(zeroPoints)],
    [numbers(axis, blockSize, Boolean(stored)), data(stored), numbers(Boolean(stored?.detached))],
    numbers(quantization?.blockTensors?.scales ?? -1, quantization?.blockTensors?.zeroPoints ?? -1),
  ];
}

function node({ op, customName, version, inputs, outputs, intermediates, hasOptions, options, customOptions }: Node) {
  const fields = each([...(OPS.get(op)?.options ?? [])], (field) => {
    const value = options[field.name];
    if (field.kind === "string" || field.kind === "bytes") return [text(field.name), list(), text(value as string)];
    return [text(field.name), list(optionNumbers(field, value)), text("")];
  });
  return [
    [numbers(code("Op", op)), text(customName), numbers(version), list(inputs), list(outputs), list(intermediates)],
    [numbers(hasOptions), fields, customOptions ? data(customOptions) : [numbers(1), text("")]],
  ];
}

const written = new WeakMap<Graph, Buffer>();
const joined = (parts: unknown[]) => Buffer.concat(parts.flat(Number.POSITIVE_INFINITY) as Uint8Array[]);

function model(graph: Graph) {
  if (!written.has(graph)) {
    const subgraphs = each(graph.subgraphs, ({ name, tensors, nodes, inputs, outputs }) => [
      [text(name), each(tensors, tensor), each(nodes, node), list(inputs), list(outputs)],
    ]);
    const signatures = each(graph.signatures, ({ key, subgraph, inputs, outputs }) => [
      [text(key), numbers(subgraph)],
      [inputs, outputs].map((side) => each(side, ({ name }) => text(name))),
      [inputs, outputs].map((side) => list(side.map((item) => item.tensor))),
    ]);
    written.set(graph, joined([subgraphs, signatures, each(graph.metadata, text)]));
  }
  return written.get(graph);
}

export function harnessInput(targets: Target[], graphs: Graph[]): Buffer {
  const settings = (target: Target) => each(Object.entries(target), ([key, value]) => [text(key), text(String(value))]);
  return joined([each(targets, settings), each(graphs, model)]);
}
