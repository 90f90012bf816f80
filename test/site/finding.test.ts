import { expect, test } from "vitest";
import { matchingRows } from "../../site/src/lib/row-filter.js";
import { closestSpec } from "../../site/src/lib/specs.js";

const rows = [
  { name: "FULLY_CONNECTED", aliases: ["Dense"], related: ["linear"] },
  { name: "SPARSE_TO_DENSE" },
  { name: "LOGISTIC", aliases: ["Sigmoid"], related: ["silu"] },
  { name: "MUL", related: ["silu", "elu"] },
  { name: "MAX_POOL_2D" },
  { name: "REDUCE_MAX" },
  { name: "ELU" },
  { name: "GELU" },
].map((row) => ({ aliases: [], related: [], ...row }));

test.each([
  ["sigmoid", "LOGISTIC"],
  ["Dense", "FULLY_CONNECTED"],
  ["torch.nn.SiLU", "LOGISTIC MUL"],
  ["max pool", "MAX_POOL_2D"],
  ["elu", "ELU GELU"],
  ["tfl.mul gelu, nn.Linear", "MUL GELU FULLY_CONNECTED"],
  ["nothing", ""],
])("the filter %s keeps %s", (query, names) => {
  expect([...matchingRows(query, rows)].map(({ name }) => name).join(" ")).toBe(names);
});

test.each([
  ["a", "a:stage=run"],
  ["a:stage=lint", "a:stage=lint,version=2"],
  ["a:version=1,stage=lint", "a:stage=lint,version=1"],
  ["a:stage=other", undefined],
  ["b", "b"],
  ["c", undefined],
])("the address's target %s is %s", (given, spec) => {
  const listed = ["a:stage=run", "a:stage=lint,version=1", "a:stage=lint,version=2", "b"];
  expect(closestSpec(given, listed, ["a:stage=run", "b"])).toBe(spec);
});
