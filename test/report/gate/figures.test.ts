import { expect, test } from "vitest";
import { figuresOf, regressions } from "../../../src/report/gate/figures.js";

function result({ nodes = 100, delegated = 89, optimized = 0, hazards = [], ...rest }) {
  const { verdict = "partial", placement = "partition", partitions = 1, work } = rest as Record<string, unknown>;
  const all = Array.from({ length: nodes }, (_, i) => ({ hazards: [], placement: i < optimized ? "optimized" : "" }));
  const summary = { nodes, delegated, partitions, work };
  return { verdict, placement, summary, hazards, subgraphs: [{ nodes: all }] } as Parameters<typeof figuresOf>[0];
}

test.each([
  [{}, { delegated: 50 }, ["delegated"]],
  [{ nodes: 9, delegated: 8 }, { nodes: 2, delegated: 1 }, ["delegated"]],
  [{ nodes: 1000, delegated: 890 }, { nodes: 1000, delegated: 889 }, ["delegated"]],
  [{}, { nodes: 99, delegated: 88 }, []],
  [{}, { nodes: 200, delegated: 180 }, []],
  [{}, { partitions: 2 }, ["partitions"]],
  [{ delegated: 0, partitions: 0, verdict: "none" }, {}, []],
  [{}, { verdict: "unknown" }, ["verdict"]],
  [{ work: 0.9 }, { work: 0.5 }, ["work"]],
  [{ work: 0.9 }, { work: 0.899 }, []],
  [{ placement: "kernel", optimized: 80 }, { placement: "kernel", optimized: 8 }, ["optimized"]],
  [{ hazards: [{ effect: "aborts-setup", undecided: true }] }, { hazards: [{ effect: "aborts-setup" }] }, ["hazards"]],
  [{}, { hazards: [{ effect: "driver-decides" }] }, []],
])("from %j to %j, these get worse: %j", (before, after, worse) => {
  expect(regressions(figuresOf(result(before)), result(after)).map(({ figure }) => figure)).toEqual(worse);
});
