import { expect, test } from "vitest";
import { mistakesIn } from "../../support/mapping.js";
import { checkerOf } from "../../support/pack.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const limitedBy = (limits: string) => ({
  "ops/a": `- ops: [ABS, NEG]
  let:
    limit: ${limits}
  require:
    rank: { check: input.rank <= limit, says: S. }
`,
});

test("a block's let may have a value for each op", () => {
  const graph = graphOf(subgraphOf(Array(3).fill("FLOAT32[2,2]"), ["ABS", [0], [1]], ["NEG", [1], [2]]));
  const { nodes } = checkerOf(limitedBy("{ ABS: 1 + 1, NEG: 1 }"))(graph).subgraphs[0];
  expect(nodes.map(({ verdict }) => verdict)).toEqual(["supported", "unsupported"]);
});

test("it must have one for every op of the block, and for no other", () => {
  expect(mistakesIn(limitedBy("{ ABS: 2, EXP: 1 }"))).toEqual([
    "ops/a.yaml:3:5 limit has no value for NEG.",
    expect.stringMatching(/^ops\/a.yaml:3:22 EXP is not among this block's ops\./),
  ]);
});
