import { expect, test } from "vitest";
import { diff } from "../../src/analysis/diff/diff.js";
import { loadTexts } from "../support/mapping.js";

const version = (map: string) => ({ pack: loadTexts({ "ops/a": `- { ops: [ADD], map: ${map} }` }).pack, target: {} });

test("a mapping that loses a case tightens its op, and one that only changes does not", () => {
  const kinds = (map: string) => diff(version("A"), version(map)).map(({ kind }) => kind);
  expect(kinds("[{ when: lhs.rank < 4, op: A }]")).toEqual(["tightened", "mapping"]);
  expect(kinds("B")).toEqual(["mapping"]);
});
