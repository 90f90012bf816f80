/** Tests a pack against what a backend did with some models. */

import type { Agreement, Tally } from "../language/schema/evidence.generated.js";
import { ModelError } from "../model/error.js";
import { bytesSource } from "../model/source.js";
import { tensorflowKind } from "../model/tensorflow/identify.js";
import { readTensorflow } from "../model/tensorflow/read.js";
import { readGraph } from "../model/tflite/read.js";
import { type Comparison, compare, fitsModel, type Observes, tally } from "./evidence/agreement.js";
import { type Coverage, CoverageMeter } from "./evidence/coverage.js";
import type { Observation } from "./oracles/recording.js";
import { type Goal, trialOf } from "./probes/goals.js";
import type { Probe } from "./probes/probes.js";
import type { Subject } from "./subject.js";

/** A model, and what the backend did with it. */
export interface ObservedModel extends Probe {
  seen: Observation;
}

export interface Disagreement extends Omit<Comparison, "agrees"> {
  model: string;
}

export interface Verification {
  /** The cases that told something. */
  compared: ObservedModel[];
  agreement: Agreement;
  /** For each op, the models in which a node of it was observed, and those on which the rules were right about it. */
  ops: Map<string, Tally>;
  /** For each op, the models whose numbers were compared while the backend ran a node of it. */
  computed: Map<string, number>;
  /** Wrong "supported" first. */
  disagreements: Disagreement[];
  coverage: Coverage;
  errors: { model: string; message: string }[];
}

export interface Terms {
  observes: Observes;
  goals?: Map<string, Goal[]>;
  reached?: ReadonlySet<string>;
}

export function verify(
  subject: Subject,
  cases: Iterable<ObservedModel>,
  { observes, goals = new Map(), reached = new Set() }: Terms,
): Verification {
  const meter = new CoverageMeter(subject, goals);
  const [all, compared, disagreements]: [Comparison[], ObservedModel[], Disagreement[]] = [[], [], []];
  const ops = new Map<string, Tally>();
  const computed = new Map<string, number>();
  const errors: Verification["errors"] = [];
  for (const each of cases) {
    const { name: model, bytes, seen } = each;
    try {
      const source = bytesSource(bytes);
      const trial = trialOf(subject, (tensorflowKind(source) ? readTensorflow : readGraph)(source), model);
      if (!fitsModel(seen, trial.result))
        throw new ModelError("The backend's verdicts are not one for each of this model's nodes.");
      const comparisons = [...compare(seen, trial.result, observes)];
      if (comparisons.length > 0) compared.push(each);
      const right = new Map<string, boolean>();
      const withNumbers = seen.numbers !== undefined;
      for (const comparison of comparisons) {
        const { agrees, ...rest } = comparison;
        all.push(comparison);
        if (!agrees) disagreements.push({ model, ...rest });
        if (!rest.node) continue;
        const { op } = subject.backend.plan(rest.node.op);
        right.set(op, agrees && right.get(op) !== false);
        if (rest.node.subgraph === 0) meter.observe(trial, rest.node.index, op, withNumbers);
      }
      // Of a whole model, or of one that aborted, an oracle tells only the outcome.
      if (!seen.verdicts && comparisons.length > 0) {
        for (const { index, op } of trial.result.subgraphs[0]?.nodes ?? [])
          meter.observe(trial, index, op, withNumbers);
      }
      if (withNumbers) {
        const run = trial.result.subgraphs[0]?.nodes.filter(({ index }) => seen.verdicts?.[0]?.[index] !== "0") ?? [];
        for (const op of new Set(run.map((node) => subject.backend.plan(node.op).op)))
          computed.set(op, (computed.get(op) ?? 0) + 1);
      }
      for (const [op, agrees] of right) {
        const { agree, total } = ops.get(op) ?? { agree: 0, total: 0 };
        ops.set(op, { agree: agree + Number(agrees), total: total + 1 });
      }
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      errors.push({ model, message: error.message });
    }
  }
  disagreements.sort((a, b) => Number(b.predicted === "supported") - Number(a.predicted === "supported"));
  return { compared, agreement: tally(all), ops, computed, disagreements, coverage: meter.read(reached), errors };
}
