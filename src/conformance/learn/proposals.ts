/** What a pack gets wrong of what no rule mentions, by cause, with the change that would mend it. */
import type { Probe } from "../probes/probes.js";
import type { Specimen } from "../probes/spec.js";
import { blocksOf, opOf, shareRules, toYaml } from "./draft/blocks.js";
import { harmonize, statementsOf } from "./draft/statements.js";
import { smallestOf } from "./examples.js";
import type { Knowledge } from "./knowledge.js";

export interface Proposal {
  /** `missing`: the backend has a rule that the pack lacks. `too-strict`: it takes what one of the pack's refuses. */
  kind: "missing" | "too-strict" | "unexplained";
  ops: string[];
  /** The name of the proposed rule, or of the pack's. */
  rule: string;
  /** The smallest model that shows it. */
  model: string;
  /** A block for one of the pack's `ops` files. */
  yaml?: string;
}

/** The proposals name their models as the probes do. */
export function proposalsFrom(knowledges: Knowledge[]): { proposals: Proposal[]; probes: Probe[] } {
  const probes: Probe[] = [];
  const keep = ({ sampler }: Knowledge, specimen: Specimen | undefined): string => {
    const { name = "", bytes = new Uint8Array() } = specimen ? sampler.questionOf(specimen) : {};
    if (specimen) probes.push({ name, bytes });
    return name;
  };
  const probed = knowledges.filter(({ accepted }) => accepted.length > 0);
  const conclusions = probed.map((knowledge) => ({ knowledge, ...knowledge.conclude() }));
  harmonize(conclusions);
  const inUse = (op: string): string[] => {
    const knowledge = probed.find(({ sampler }) => sampler.op === op);
    return knowledge?.standing(knowledge.sampler.subject.backend.plan(op).rules.map(({ name }) => name)) ?? [];
  };
  const missing = shareRules(conclusions.flatMap(statementsOf), inUse).map((shared): Proposal => {
    const { name: rule, ops, statements } = shared;
    // A rule that takes the place of a stricter one refuses nothing that the pack accepts.
    const isNew = ({ knowledge, failing }: (typeof statements)[number]): boolean =>
      failing !== undefined && knowledge.sampler.priorOf(failing.graph).broken.length === 0;
    const first = statements.find(isNew) ?? statements[0];
    const model = keep(first.knowledge, first.failing);
    if (first.failsAs === "unknown") return { kind: "unexplained", ops: [opOf(first)], rule, model };
    return { kind: "missing", ops, rule, model, yaml: toYaml(blocksOf([shared])) };
  });
  const tooStrict = new Map<string, Proposal>();
  for (const knowledge of probed) {
    const { sampler, contradicted } = knowledge;
    for (const [rule, samples] of contradicted) {
      const place = sampler.subject.backend.plan(sampler.op).rules.find(({ name }) => name === rule)?.source ?? rule;
      if (tooStrict.get(place)?.ops.push(sampler.op)) continue;
      tooStrict.set(place, {
        kind: "too-strict",
        ops: [sampler.op],
        rule,
        model: keep(knowledge, smallestOf(sampler, samples)),
      });
    }
  }
  return { proposals: [...missing, ...tooStrict.values()], probes };
}
