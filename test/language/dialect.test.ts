import { expect, test } from "vitest";
import { compile } from "../../src/compile/compiler.js";
import { parseTensor, singleNodeGraph } from "../../src/model/build.js";
import { firstNode, nodeGraph } from "../support/mapping.js";
import { checkerOf, ruleOn } from "../support/pack.js";

const file = (name: string, text: string) => ({ name, file: `${name}.yaml`, text });
const TOY = {
  catalogue: {
    dialect: "toy",
    ops: new Map([
      ["Blur", { code: 0, hasOptions: true, options: [{ name: "radius", kind: "int", list: false, default: 1 }] }],
    ]),
    enums: { TensorType: { PIXEL: 0 } },
  },
  files: [file("operands", "- { ops: [Blur], inputs: [image] }")],
};
const messagesFor = (ops: string) =>
  compile([[file("backend", "format: 1\nid: acme"), file("ops/a", ops)]], TOY).diagnostics.map(
    ({ message }) => message,
  );

test("a pack is typed against the dialect that it is given", () => {
  const example = '  examples: [{ image: "PIXEL[2]", options: { radius: 3 }, expect: supported }]';
  expect(messagesFor(ruleOn("image.type == PIXEL && options.radius < 4", "Blur") + example)).toEqual([]);
  expect(messagesFor(ruleOn("true", "ADD"))[0]).toMatch(/^Unknown op ADD/);
  expect(messagesFor(ruleOn("image.type == INT8", "Blur"))[0]).toMatch(/^Unknown name INT8/);
  expect(messagesFor(ruleOn("image.detached", "Blur"))[0]).toMatch(/^Tensor has no fact detached/);
});

test("a pack calls the prelude's helpers, and its own of the same name comes first", () => {
  const graph = nodeGraph("ADD", ["INT8[1]"], []);
  expect(checkerOf({ "ops/a": ruleOn("lhs.type in quant8") })(graph).verdict).toBe("full");
  const own = { "helpers/a": '"quant8(t: Tensor)": t.type == UINT8', "ops/a": ruleOn("quant8(lhs)") };
  expect(checkerOf(own)(graph).verdict).toBe("none");
});

test.each([
  ["dimensions", "lhs.rank == 2 && lhs.dim(-1) == 8 && lhs.signature == [-1, 8]", "supported"],
  ["dimensions", "lhs.dim(0) < 4", "unknown"],
  ["dimensions", "lhs.shape.all(d, d < 100)", "unknown"],
  ["dimensions", "lhs.elements < 100", "unknown"],
  ["rank", "lhs.rank <= 4", "unknown"],
  ["rank", "lhs.dim(-1) == 8", "unknown"],
  ["rank", "size(lhs.signature) <= 4", "unknown"],
  ["rank", "lhs.type == INT8", "supported"],
])("with unknown %s, %s is %s", (unknown, check, verdict) => {
  const graph = singleNodeGraph({
    op: "ADD",
    inputs: [{ ...parseTensor("INT8[]"), shape: [-1, 8], unknown }],
    outputs: [],
  });
  expect(firstNode(checkerOf({ "ops/a": ruleOn(check) })(graph)).verdict).toBe(verdict);
});
