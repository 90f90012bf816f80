import { expect, test } from "vitest";
import { Backend } from "../../../src/engine/backend.js";
import { checkGraph } from "../../../src/engine/check.js";
import { defaultTarget } from "../../../src/language/pack/target.js";
import { readSpec, targetOf } from "../../../src/project/targets.js";
import { loadTexts } from "../../support/mapping.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const backend = (releases: string, more = "") => `format: 1
id: acme
parameters:
  version: { type: version, default: "2.4.1", releases: ${releases}${more} }
`;
const TABLE = '[{ old: "2.14.0" }, { old: "2.19.1" }, { new: "1.4.0" }, { new: "2.1.6" }, { new: "2.4.1" }]';
const OPS = `
- { ops: [ABS] }
- { ops: [COS], when: 'target.since("new 2.1.6")' }
- ops: [SIN]
  require:
    old-reason: { when: '!target.since("new 2.1.6")', check: input.rank == 2, says: It is a matrix. }
    new-reason: { when: 'target.since("new 2.1.6")', check: input.rank == 3, says: It is a cube. }
- ops: [EXP]
  require:
    mended: { effect: wrong-results, check: 'target.since("new 2.1.6")', says: The release is a mended one. }
`;
const load = (text = backend(TABLE), ops = OPS) => loadTexts({ backend: text, "ops/all": ops });
const { compiled } = load();

async function check(spec: string, op: string) {
  const target = { ...defaultTarget(compiled.parameters), ...(await readSpec(spec, compiled)).values };
  const graph = graphOf(subgraphOf(["FLOAT32[4]", "FLOAT32[4]"], [op, [0], [1]]));
  return checkGraph(new Backend(compiled, target), graph, "model");
}

test.each([
  ["old=2.19.1", "COS", "none"],
  ["new=2.1.6", "COS", "full"],
  ["new=2.1", "COS", "full"],
  ["version=2.19.1", "COS", "none"],
  ["new=2.2.0", "COS", "full"],
  ["old=2.17.0", "COS", "none"],
  ["new=2.0.3", "COS", "unknown"],
  ["new=2.0.3", "ABS", "full"],
  ["new=2.0.3", "SIN", "none"],
  ["new=1.2.0", "COS", "none"],
  ["old=2.20.0", "COS", "unknown"],
])("%s judges %s as %s", async (settings, op, verdict) => {
  expect((await check(`acme:${settings}`, op)).verdict).toBe(verdict);
});

test("a hazard of only one neighbour is undecided", async () => {
  const [hazard] = (await check("acme:new=2.0.3", "EXP")).subgraphs[0].nodes[0].hazards;
  expect(hazard).toMatchObject({ rule: "acme/EXP/mended", undecided: true });
});

test("a result has the release under its product and under its parameter", async () => {
  expect((await check("acme", "ABS")).parameters).toEqual({ new: "2.4.1", version: "2.4.1" });
  expect((await check("acme:old=2.19", "ABS")).parameters).toEqual({ old: "2.19.1", version: "2.19.1" });
  expect((await check("acme:new=2.0.3", "ABS")).parameters).toEqual({ new: "2.0.3", version: "2.0.3" });
});

test.each([
  ["new=2.5.0", /do not reach to new 2.5.0. They know old=2.14.0, /],
  ["old=2.9.0", /do not reach to old 2.9.0/],
  ["old=2.14.0,new=2.4.1", /names two releases/],
  ["new=latest", /must be a version such as 2.4.1, not latest/],
  ["new=2.0.3", /needs a release that the rules know.* new=1.4.0, new=2.1.6/],
])("%s is no target to generate or verify", async (settings, message) => {
  await expect(targetOf(`acme:${settings}`, compiled)).rejects.toThrow(message);
});

test("a number of two products keeps its meaning, with a warning that names both", async () => {
  const table = '[{ old: "2.14.0" }, { new: "2.4.1", value: "3.0" }]';
  const pack = load(backend(table, ", numbering: old"), "- { ops: [ABS] }").compiled;
  const { values, warning } = await readSpec("acme:version=2.4.1", pack);
  expect(values).toEqual({ version: "2.4.1" });
  expect(warning).toContain("Write old=2.4.1 or new=2.4.1");
  expect((await readSpec("acme:new=2.4.1", pack)).values).toEqual({ version: "3.0" });
  expect((await readSpec("acme:version=2.14.0", pack)).warning).toBeUndefined();
});

test.each([
  [backend('[{ new: "2.4.1" }, { new: "2.1.6" }]'), "- { ops: [ABS] }", /oldest release first/],
  [backend('[{ old: "2.4.1" }, { new: "2.4.1" }]'), "- { ops: [ABS] }", /Two releases have the value/],
  [backend(TABLE), `- { ops: [ABS], when: 'target.since("new 2.1.5")' }`, /Did you mean new 2.1.6/],
])("a mistake about releases is reported", (text, ops, message) => {
  expect(load(text, ops).diagnostics[0].message).toMatch(message);
});
