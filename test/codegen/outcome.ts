/** One form for what the engine, generated TypeScript and generated C++ each make of a model. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { compilePack } from "../../src/compile/pack.js";
import { Backend } from "../../src/engine/backend.js";
import { factsOf } from "../../src/engine/check.js";
import { evaluate } from "../../src/engine/evaluate.js";
import { mapGraph } from "../../src/engine/mapping/map.js";
import type { OpRules, Pack, Target } from "../../src/language/pack/pack.js";
import { encodeValues } from "../../src/model/encode.js";
import type { Graph } from "../../src/model/graph.js";
import { runTool } from "../support/tools.js";
import { harnessInput } from "./views.js";

// In the order of the C++ enums.
const VERDICTS = ["supported", "unsupported", "unknown"];
const EFFECTS = [undefined, "aborts-setup", "wrong-results", "driver-decides"];
const FOLDS = [undefined, "all-consumers", "any-consumer", "whole-graph"];
const KINDS = ["tensor", "temp", "value", "hook", "omitted", "extension"];
const DATA = 8;
const COVERED = "covered";

/** These say which value was missing in the engine only, and a pack's own sentences are the same everywhere. */
const VAGUE = /^The value of .* is not known|^The mapping needs a value|^The backend has no operand type/s;

const finite = (value) =>
  Array.isArray(value) ? value.map(finite) : typeof value === "number" && !Number.isFinite(value) ? `${value}` : value;
const violations = (list) =>
  list.map(({ rule, message, undecided, effect }) => [
    rule,
    vague(message),
    undecided ? 1 : 0,
    EFFECTS.indexOf(effect),
  ]);

function operand(given, name = "") {
  const { scales = [], zeroPoints = [], axis = -1 } = given;
  const { blockSize = 0, blockScales = -1, blockZeroPoints = -1, blockPerm = [] } = given;
  const { type = "", shape = [], scale = 0, zeroPoint = 0, state = -1, value = [], extension } = given;
  return finite([
    KINDS.findIndex((key) => key in given || key === given.kind),
    ...[type, shape, scale, zeroPoint, given.tensor ?? given.temp ?? -1, state, [value].flat().map(Number)],
    given.args ?? given.bytes ?? given.data?.length ?? 0,
    ...[given.hook ?? given.string ?? null, extension?.name ?? "", extension?.id ?? -1],
    [scales, zeroPoints, axis, blockSize, blockScales, blockZeroPoints, blockPerm],
    name,
  ]);
}

function node(judgement, fold, use, operations, error) {
  const lowered = operations?.map(({ op, code = -1, extension, inputs, outputs, parameters = {} }) => {
    const sides = [inputs, outputs].map((side) => side.map((each) => operand(each)));
    return [
      op,
      code,
      extension?.name ?? "",
      ...sides,
      Object.entries(parameters).map(([name, each]) => operand(each, name)),
    ];
  });
  const verdict = VERDICTS.indexOf(judgement.verdict);
  const found = [judgement.violations, judgement.hazards].map(violations);
  return [
    verdict,
    ...found,
    FOLDS.indexOf(fold),
    Number(use === "optimized"),
    lowered ?? vague(error),
    judgement.fusion?.id ?? judgement.fusion ?? "",
  ];
}

const vague = (error: string) => (VAGUE.test(error) ? "undecided" : error);
const entryOf = (entry) =>
  entry && !Object.values(entry).includes(null) ? [entry.function, entry.arguments, entry.results] : null;

export interface Cases {
  pack: Pack;
  targets: Target[];
  models: { name: string; graph: Graph }[];
}

const PARTS = 5;

/** By target, then by model. Limits on partitions are lifted, since only the runtime can apply them in C++. */
export function engineOutcomes({ pack, targets, models }: Cases): unknown[][] {
  const placement = {
    ...pack.placement,
    maxPartitions: undefined,
    minNodes: undefined,
    composites: undefined,
    plugin: undefined,
  };
  // Generated code runs after the file has loaded, so it leaves out the loader's rules.
  // Generated code words a table with the rows of every target, so the engine is asked to as well.
  const whole = (op: OpRules) => ({ ...op, rules: op.rules.map((rule) => ({ ...rule, saysOnTarget: undefined })) });
  const ops = new Map(Array.from(pack.ops, ([name, op]) => [name, whole(op)]));
  const compiled = compilePack({ ...pack, placement, ops, loader: undefined });
  const hasFolds = [...pack.ops.values()].some(({ folds }) => folds.length > 0);
  return targets.flatMap((target) => {
    const backend = new Backend(compiled, target);
    // Generated code has only the allowance of each condition, which some cases use up on purpose.
    backend.meter.take = () => {};
    return models.map(({ graph }) => {
      const folds = hasFolds ? evaluate(backend, factsOf(graph, backend)).map((each) => each.folds) : [];
      const result = mapGraph(backend, graph, "model");
      const nodes = result.subgraphs.flatMap((subgraph, i) =>
        subgraph.nodes.map((each) => {
          // Generated code judges such a node on its own, for a runtime that calls the body after all.
          if (each.covered) return COVERED;
          const error = each.mappingError ?? "The node is not supported.";
          return node(each, folds[i]?.get(each.index)?.follows, each.placement, each.mapping, error);
        }),
      );
      const candidates = result.subgraphs.flatMap(({ nodes, partitions }) => {
        const taken = new Set(partitions.flat());
        // Where the real backend claims a node and then aborts, generated code leaves the node alone.
        return nodes.map(({ index, mappingError }) =>
          Number(taken.has(index) && !(pack.mappings?.ops.size && mappingError)),
        );
      });
      const ofRules = result.violations.filter(({ rule }) => !/\/model\/(static|all-or-nothing)$/.test(rule));
      return [violations(ofRules), violations(result.hazards), nodes, entryOf(result.entry), candidates];
    });
  });
}

export function tsOutcomes({ targets, models }: Cases, generated): unknown[][] {
  return targets.flatMap((target) =>
    models.map(({ graph }) => {
      const { model, nodes } = generated.validate(graph, target);
      const mappings = generated.map(graph, target).flat();
      const described = nodes.flat().map((each, i) => {
        return node(each, each.fold, each.kernel?.use, mappings[i].operations, mappings[i].error);
      });
      const entry = entryOf(generated.mapEntry?.(graph, target));
      return [violations(model.violations), violations(model.hazards), described, entry];
    }),
  );
}

/** The engine tells only how long an extension's data is, so `onData` is shown the bytes. */
export async function cppOutcomes(
  { pack, targets, models }: Cases,
  program: string,
  onData?: (data: number[]) => void,
) {
  const graphs = models.map(({ graph }) => graph);
  writeFileSync(`${program}.input`, harnessInput(targets, graphs));
  const lines = (await runTool(program, [`${program}.input`], path.dirname(program))).trimEnd().split("\n");
  const settle = (fields) => {
    const [kind, type, , , , , , values, data] = fields;
    if (KINDS[kind] === "hook") return;
    if (KINDS[kind] === "extension") onData?.(data);
    if (KINDS[kind] === "value") {
      const storage = pack.mappings.types.get(type).storage.toUpperCase();
      if (!Buffer.from(data).equals(encodeValues(storage, values.map(Number))))
        expect.fail(`The ${storage} values ${values} are not the bytes ${data}.`);
    }
    fields[DATA] = KINDS[kind] === "extension" ? data.length : 0;
  };
  return lines.map((line) => {
    const outcome = JSON.parse(line);
    if (outcome.length !== PARTS) expect.fail(`The outcome ${line} is not whole.`);
    for (const each of outcome[2]) {
      for (const violation of each[1]) violation[1] = vague(violation[1]);
      if (typeof each[5] === "string") each[5] = vague(each[5]);
      else for (const [, , , ...sides] of each[5]) sides.flat().forEach(settle);
    }
    return outcome;
  });
}

/** TypeScript's outcomes lack the last part, the candidates. */
export function expectSame({ targets, models }: Cases, actual: unknown[][], engine: unknown[][]): void {
  expect(actual.length).toBe(targets.length * models.length);
  for (const [i, outcome] of actual.entries()) {
    for (const [n, each] of engine[i][2].entries()) if (each === COVERED) outcome[2][n] = COVERED;
    const [got, wanted] = [outcome, engine[i].slice(0, Math.max(PARTS - 1, outcome.length))].map((each) =>
      JSON.stringify(each),
    );
    if (got === wanted) continue;
    const where = `${models[i % models.length].name} on ${JSON.stringify(targets[Math.floor(i / models.length)])}`;
    expect(JSON.parse(got), where).toEqual(JSON.parse(wanted));
  }
}
