import fc from "fast-check";
import { expect, test } from "vitest";
import { ModelError } from "../../../src/model/error.js";
import { DEFINITIONS } from "../../../src/model/tensorflow/catalogue.js";
import { readTensorflow } from "../../../src/model/tensorflow/read.js";
import { floatValues, intValues } from "../../../src/model/values.js";
import { fixture, graphDef, op, source, whileLoop } from "../../support/tensorflow.js";

const options = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) };

/** Reads as a check would, and says which way it went. Anything but a sound graph or a ModelError throws. */
function outcomeOf(bytes: Uint8Array): string {
  const read = (offset: number, length: number) => {
    if (offset < 0 || length < 0 || offset + length > bytes.length) throw new Error("read outside the file");
    return bytes.subarray(offset, offset + length);
  };
  try {
    for (const { tensors, nodes, inputs, outputs } of readTensorflow({ size: bytes.length, read }).subgraphs) {
      const indices = [inputs, outputs, ...nodes.flatMap((node) => [node.inputs, node.outputs])].flat();
      if (!indices.every((index) => tensors[index])) throw new Error("a tensor is missing");
      for (const tensor of tensors) {
        if (!tensor.shape.every((size) => Number.isSafeInteger(size) && size >= -1)) throw new Error("a wrong shape");
        intValues(tensor) ?? floatValues(tensor);
      }
    }
    return "read";
  } catch (error) {
    if (error instanceof ModelError) return "refused";
    throw error;
  }
}

function fuzz(files: fc.Arbitrary<Uint8Array>, numRuns: number): void {
  const outcomes = new Set<string>();
  fc.assert(
    fc.property(files, (bytes) => void outcomes.add(outcomeOf(bytes))),
    { ...options, numRuns },
  );
  expect([...outcomes].sort()).toEqual(["read", "refused"]);
}

test("a damaged file gives a sound graph or a ModelError", () => {
  const corpus = [whileLoop(), fixture("branch.pb"), fixture("keras/saved_model.pb")];
  const edit = fc.tuple(fc.constantFrom("flip", "flip", "set", "set", "set", "cut"), fc.noBias(fc.nat()), fc.nat(255));
  const files = fc
    .tuple(fc.constantFrom(...corpus), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([file, edits]) =>
      edits.reduce((bytes, [kind, where, value]) => {
        const at = where % Math.max(1, bytes.length);
        if (kind === "cut") return bytes.subarray(0, at + 1);
        return bytes.with(at, kind === "set" ? value : bytes[at] ^ (1 << (value & 7)));
      }, file),
    );
  fuzz(files, options.numRuns / 5);
}, 0);

// Damage to bytes seldom reaches the shape functions, so these graphs are well formed and make no sense.
test("any op on any operands gives a sound graph or a ModelError", () => {
  const number = fc.constantFrom(0, 0, 1, 1, 2, 3, -1, -1, -2, 70, 2 ** 31 - 1, -(2 ** 31));
  const numbers = fc.array(number, { maxLength: 5 });
  const operand = fc.oneof(
    fc.constant("FLOAT32[*]"),
    fc.array(fc.constantFrom(-1, 0, 1, 2, 4), { maxLength: 5 }).map((dims) => `FLOAT32[${dims}]`),
    fc.array(fc.constantFrom(-1, 1, 2), { maxLength: 2 }).map((dims) => `INT32[${dims}]`),
    number.map((value) => `const INT32[] = [${value}]`),
    numbers.map((values) => `const INT32[${values.length + 1}] = [${[1, ...values].reverse()}]`),
  );
  const kinds = fc.noBias(fc.constantFrom(...DEFINITIONS.keys()));
  const files = fc
    .tuple(kinds, fc.array(operand, { minLength: 9, maxLength: 9 }), numbers, number, fc.nat(3))
    .map(([kind, operands, list, one, count]) => {
      const { inputs, options } = DEFINITIONS.get(kind);
      const ints = options.filter(({ kind, isFunction }) => kind === "int" && !isFunction);
      const attributes = Object.fromEntries(ints.map((each) => [each.name, each.list ? list : one]));
      const names = operands
        .slice(0, inputs.length + Number(count === 2) - Number(count === 0))
        .map((_, i) => `in${i}`);
      const counts = { N: count, num: count, num_split: count };
      return graphDef([
        ...names.map((name, i) => source(name, operands[i])),
        op("y", kind, names, { T: "INT32", padding: "VALID", ...attributes, ...counts }),
      ]);
    });
  fuzz(files, options.numRuns);
}, 0);
