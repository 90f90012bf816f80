import fc from "fast-check";
import { expect, test } from "vitest";
import { firstNode, loadTexts, mapperOf, nodeGraph } from "../../support/mapping.js";

const api = `operations: { ADD: { inputs: { parts: tensor*, code: INT32? } }, X: {} }
conversions: { default: [{ when: tensor.rank > 0, as: TENSOR_FLOAT32 }] }
templates: { t: { emit: [lhs] } }
hooks: { h: { says: Data. } }`;
const extensions = "com.acme.x: { operands: { a: [id: 1] }, operations: { a: [id: 1] } }";
const graph = nodeGraph("ADD", ["FLOAT32[2]", null], ["FLOAT32[]"]);

const word = fc.constantFrom<unknown>(
  ..."lhs rhs inputs same X t h INT32 default constructor a com.acme.x [1] true".split(" "),
  1,
  null,
  {},
  [],
);
const operand = fc.constantFrom(
  ...["lhs", "rhs", "t", { each: "inputs" }, { INT32: 1 }, { use: "t" }, { temp: "t", like: "lhs" }, { state: "rhs" }],
  ...[{ omitted: "INT32" }, { constant: "[1]", like: "rhs" }, { hook: "h", like: "lhs" }, { fail: "No." }],
  { extension: "com.acme.x", operand: "a", bytes: ["[1]"] },
);
const keys = "for in let when emit cases use with op inputs outputs as like shape temp state INT32 toString".split(" ");
const { item } = fc.letrec((tie) => {
  const items = fc.array(fc.oneof(operand, tie("item")), { maxLength: 2 });
  const sound = fc.record(
    { op: fc.constantFrom("same", "X"), inputs: items, outputs: items },
    { requiredKeys: ["op"] },
  );
  const stray = fc.dictionary(fc.constantFrom(...keys), fc.oneof(word, items), { maxKeys: 2 });
  const mixed = fc
    .tuple(fc.oneof(operand, sound), stray)
    .map(([base, extra]) => Object.assign({}, typeof base === "object" && base, extra));
  return { item: fc.oneof({ maxDepth: 3 }, fc.constant("X"), sound, sound, mixed) };
});

test("any mapping is either refused with a diagnostic or runs to an answer", () => {
  let ran = 0;
  const property = fc.property(item, (map) => {
    const loaded = loadTexts({ api, extensions, "ops/a": JSON.stringify([{ ops: ["ADD"], map }]) });
    if (!loaded.pack) return loaded.diagnostics.length > 0;
    ran++;
    const { mapping, verdict } = firstNode(mapperOf(loaded)(graph));
    return (mapping !== undefined) === (verdict === "supported");
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(ran).toBeGreaterThan(20);
});
