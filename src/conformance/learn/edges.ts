/** Probes that narrow down the number in a rule: its bound, its divisor or its list of values. */
import { type Choice, oneOf, times } from "../probes/draw.js";
import type { Specimen } from "../probes/spec.js";
import { meets, type Test } from "./hypothesis.js";
import type { Knowledge, LearnedRule } from "./knowledge.js";
import type { Sample } from "./sampler.js";
import { isReal, isSize, withChoices } from "./variations.js";

/** Each round cuts the gap between accepted and refused into this many parts. */
const PARTS = 6;
const MAX_TARGETS = 14;
const SECANT_STEPS = 5;
/** Reals that are closer than this share count as next to each other. */
const CLOSE = 1e-4;
const UNITS = [1, 2, 4, 8, 16, 32, 64];

/** The probe of these that is nearest to the rule's bound, from whichever side they are on. */
export function nearestTo({ sampler }: Knowledge, { feature, values }: Test, samples: Sample[]): Sample | undefined {
  const distance = (sample: Sample): number =>
    Math.abs((sampler.valuesOf(sample)[feature] as number) - (values[0] ?? 0));
  return samples.reduce<Sample | undefined>(
    (best, each) => (Number.isNaN(distance(each)) || (best && distance(best) <= distance(each)) ? best : each),
    undefined,
  );
}

export function probesAtEdge(knowledge: Knowledge, rule: LearnedRule): Specimen[] {
  const { sampler, accepted } = knowledge;
  const { check, guards, witnesses } = rule;
  const { kind } = sampler.reader.features[check.feature] ?? {};
  const nearest = nearestTo(knowledge, check, witnesses);
  if (!nearest || kind === "choice" || kind === "flag") return [];
  const targets = targetsOf(check, sampler.valuesOf(nearest)[check.feature] as number, kind === "real");
  const passing = accepted.filter((sample) => meets(guards, sampler.valuesOf(sample)));
  if (targets.length === 0) return [];
  // A product can take any value only where its other factors are 1.
  const bases = [nearest, oneOf(sampler.random, witnesses), oneOf(sampler.random, passing)].map((sample, index) =>
    index === 1 ? sampler.specimenOf(sample) : withSmallSizes(knowledge, rule, sampler.specimenOf(sample)),
  );
  const levers = bases.flatMap((base) => leversOf(knowledge, base, check.feature).map((choice) => ({ base, choice })));
  if (levers.length === 0) return [];
  return targets.flatMap((target) => {
    for (const { base, choice } of times(4, () => oneOf(sampler.random, levers))) {
      const found = solve(knowledge, rule, base, choice, target);
      if (found.length > 0) return found;
    }
    return [];
  });
}

/** The values of the feature that are worth a probe. `refused` is the nearest to the bound of those that were. */
function targetsOf({ form, values }: Test, refused: number, isReal: boolean): number[] {
  const [first = 0, last = first] = [values[0], values.at(-1)];
  if (form === "multipleOf")
    return [1 / 2, 3 / 2, 1 / 3, 4 / 3, 3].map((factor) => factor * first).filter(Number.isInteger);
  if (form === "oneOf" && !isReal) return times(Math.min(last + 2, MAX_TARGETS), (index) => index + 1);
  if (form !== "atMost" && form !== "atLeast") return [];
  const [low, high] = [Math.min(first, refused), Math.max(first, refused)];
  if (isReal && high - low < CLOSE * Math.abs(high)) return [];
  const outwards = form === "atMost" ? 1 : -1;
  // Limits are mostly round numbers, and next to the true one is a refusal.
  const beyond = isReal ? first + (outwards * Math.abs(first) * CLOSE) / 2 : first + outwards;
  const powers = times(61, (index) => 2 ** (index - 30)).filter((power) => power > low && power < high);
  const step = 10 ** Math.floor(Math.log10((high - low) / 2));
  const cuts = times(PARTS - 1, (index) => Math.round((low + ((index + 1) * (high - low)) / PARTS) / step) * step);
  const spread = powers.filter((_, index) => index % Math.ceil(powers.length / 8) === 0);
  const targets = [beyond, refused - (isReal ? 0 : outwards), ...spread, ...(powers.length > 2 ? [] : cuts)];
  return [...new Set(targets)].filter((each) => each > low && each < high && (isReal || Number.isInteger(each)));
}

const onlyAgainst = (knowledge: Knowledge, rule: LearnedRule, specimen: Specimen): boolean =>
  meets(rule.guards, knowledge.sampler.valuesOf(specimen)) &&
  knowledge.reasonsAgainst(specimen).every((reason) => reason === rule);

function withSmallSizes(knowledge: Knowledge, rule: LearnedRule, start: Specimen): Specimen {
  let specimen = start;
  for (const choice of start.choices.filter((each) => isSize(each) && each.value > 1)) {
    const smaller = knowledge.sampler.make(withChoices(specimen, [[choice, 1]]));
    if (smaller && onlyAgainst(knowledge, rule, smaller)) specimen = smaller;
  }
  return specimen;
}

/** The choices that move the feature. */
function leversOf({ sampler }: Knowledge, base: Specimen, feature: number): Choice[] {
  const value = sampler.reader.readOne(base.graph, feature);
  return base.choices.filter((choice) => {
    if (!isSize(choice) && !isReal(choice)) return false;
    const other = isSize(choice) && choice.value > 64 ? Math.ceil(choice.value / 2) : 2 * choice.value + 9;
    const moved = sampler.make(withChoices(base, [[choice, other]]));
    return moved && sampler.reader.readOne(moved.graph, feature) !== value;
  });
}

/** Sets one choice so that the feature comes as near to the target as the other rules allow. */
function solve(knowledge: Knowledge, rule: LearnedRule, base: Specimen, choice: Choice, target: number): Specimen[] {
  const { sampler } = knowledge;
  const at = (setting: number): Specimen | undefined => sampler.make(withChoices(base, [[choice, setting]]));
  const featureOf = ({ graph }: Specimen): number => sampler.reader.readOne(graph, rule.check.feature);
  const fit = (setting: number): number => (isSize(choice) ? Math.max(1, Math.round(setting)) : setting);
  let [setting, value] = [choice.value, featureOf(base)];
  let next = fit(value === 0 ? target : (setting * target) / value);
  for (let step = 0; step < SECANT_STEPS && value !== target && next !== setting && Number.isFinite(next); step++) {
    const specimen = at(next);
    const reached = specimen ? featureOf(specimen) : Number.NaN;
    if (Number.isNaN(reached)) return [];
    const slope = (reached - value) / (next - setting);
    [setting, value, next] = [next, reached, fit(next + (target - reached) / slope)];
  }
  // Another rule may want a multiple of something.
  for (const unit of isSize(choice) ? UNITS : [0]) {
    const rounded = unit === 0 ? [setting] : [Math.floor, Math.ceil].map((round) => fit(round(setting / unit) * unit));
    const found = [...new Set(rounded)].flatMap((each) => at(each) ?? []);
    const fair = found.filter((specimen) => onlyAgainst(knowledge, rule, specimen));
    if (fair.length > 0) return fair;
  }
  return [];
}
