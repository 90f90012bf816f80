/** The smallest probes that show a rule, and the way that a rule file writes them. */
import { describeTensor } from "../../model/build.js";
import { shortestFloat32 } from "../../model/float.js";
import type { Graph, Tensor } from "../../model/graph.js";
import { elementCount } from "../../model/values.js";
import type { Specimen } from "../probes/spec.js";
import { nearestTo } from "./edges.js";
import { probedNode, steeringInputs } from "./features/reader.js";
import { meets } from "./hypothesis.js";
import type { Knowledge, LearnedRule } from "./knowledge.js";
import type { Sample, Sampler } from "./sampler.js";
import { simpler } from "./variations.js";

export type Example = Record<string, unknown>;

const USUAL_TYPES = ["FLOAT32", "INT8", "INT32"];
const SHRINKING_PASSES = 12;
/** The latest are the ones that were shrunk. */
const SAMPLES_COMPARED = 60;

export function exampleOf({ subject, op }: Sampler, graph: Graph): Example {
  const { dialect } = subject.pack;
  const { node, tensors } = probedNode(graph, op);
  const names = dialect.operandNames(op);
  const steering = steeringInputs(subject, op).map((position) => node.inputs[position]);
  const text = (index: number): string | null => {
    const tensor = tensors[index];
    // The values of weights never matter.
    return tensor ? describeTensor(tensor).replace(steering.includes(index) ? /$^/ : / = \[.*\]$/, "") : null;
  };
  const side = (name: "inputs" | "outputs"): [string, unknown][] =>
    node[name].length > names[name].length
      ? [[name, node[name].map(text)]]
      : node[name].flatMap((index, at): [string, unknown][] =>
          index < 0 ? [] : [[`${names[name][at]}`, text(index)]],
        );
  const example = Object.fromEntries([...side("inputs"), ...side("outputs")]);
  if (example.output === (example.input ?? example.lhs)) delete example.output;
  const options = (dialect.catalogue.ops.get(op)?.options ?? []).flatMap(({ name, kind, default: usual }) => {
    const value = node.options[name];
    if (`${value}` === `${usual}` || kind === "bytes") return [];
    return [[name, kind === "float" && typeof value === "number" ? shortestFloat32(value) : value]];
  });
  if (options.length > 0) example.options = Object.fromEntries(options);
  return node.version === 1 ? example : { ...example, version: node.version };
}

/** An example gives a resizable dimension the size 1, so it cannot show a probe that has another. */
export const fitsExample = ({ op }: Sampler, graph: Graph): boolean =>
  probedNode(graph, op).tensors.every(
    ({ shape, signature }) => !signature?.some((size, axis) => size < 0 && shape[axis] !== 1),
  );

/** Lower for a probe that is quicker to read. */
function sizeOf(sampler: Sampler, { graph, spec }: Specimen): number {
  const ofTensor = ({ type, shape, quantization }: Tensor): number => {
    const oddity = (USUAL_TYPES.includes(type) ? 0 : 30) + (shape.length === 0 ? 4 : 0);
    return oddity + 8 * (quantization?.scales.length ?? 0) + Math.log2(1 + elementCount(shape));
  };
  const size = probedNode(graph, sampler.op).tensors.reduce((sum, tensor) => sum + ofTensor(tensor), 0);
  const length = size < 1e4 && fitsExample(sampler, graph) ? JSON.stringify(exampleOf(sampler, graph)).length : 1e6;
  return size + 40 * spec.mutations.length + length;
}

export function smallestOf(sampler: Sampler, samples: Sample[]): Specimen | undefined {
  const sized = [...samples.slice(0, SAMPLES_COMPARED), ...samples.slice(SAMPLES_COMPARED).slice(-SAMPLES_COMPARED)]
    .map((sample) => sampler.specimenOf(sample))
    .map((specimen) => ({ specimen, size: sizeOf(sampler, specimen) }));
  return sized.sort((a, b) => a.size - b.size)[0]?.specimen;
}

/** Simplifies a probe for as long as it `keeps` what matters. The oracle has yet to confirm the result. */
export function shrink(sampler: Sampler, start: Specimen, keeps: (specimen: Specimen) => boolean): Specimen {
  let [best, lowest] = [start, sizeOf(sampler, start)];
  for (let pass = 0; pass < SHRINKING_PASSES; pass++) {
    const smaller = simpler(best, sampler.random)
      .flatMap((spec) => sampler.make(spec) ?? [])
      .map((specimen) => ({ specimen, size: sizeOf(sampler, specimen) }))
      .filter(({ size }) => size < lowest)
      .sort((a, b) => a.size - b.size)
      .find(({ specimen }) => keeps(specimen));
    if (!smaller) break;
    [best, lowest] = [smaller.specimen, smaller.size];
  }
  return best;
}

/** The probes that show the rule from one side. For a bound, those right at it. */
export function samplesOf(knowledge: Knowledge, rule: LearnedRule, side: "passing" | "failing"): Sample[] {
  const { sampler, accepted } = knowledge;
  const { check, guards, witnesses } = rule;
  const featureOf = (sample: Sample): number => sampler.valuesOf(sample)[check.feature] as number;
  const applies = (sample: Sample): boolean =>
    meets(guards, sampler.valuesOf(sample)) && !Number.isNaN(featureOf(sample));
  const samples = side === "failing" ? witnesses : accepted.filter(applies);
  const nearest = hasBound(rule) && nearestTo(knowledge, check, samples);
  return nearest ? samples.filter((sample) => featureOf(sample) === featureOf(nearest)) : samples;
}

const hasBound = ({ check }: LearnedRule): boolean => check.form === "atMost" || check.form === "atLeast";

/** A shrunk probe for each side of the rule. */
export function shrunkProbes(knowledge: Knowledge, rule: LearnedRule): Specimen[] {
  const { sampler } = knowledge;
  const featureOf = (specimen: Specimen): number => sampler.valuesOf(specimen)[rule.check.feature] as number;
  return (["passing", "failing"] as const).flatMap((side) => {
    const start = smallestOf(sampler, samplesOf(knowledge, rule, side));
    if (!start) return [];
    return shrink(sampler, start, (specimen) => {
      const reasons = knowledge.reasonsAgainst(specimen);
      const sameSide = side === "passing" ? reasons.length === 0 : reasons.length === 1 && reasons[0] === rule;
      const value = featureOf(specimen);
      const atEdge = hasBound(rule) ? value === featureOf(start) : !Number.isNaN(value);
      return sameSide && atEdge && meets(rule.guards, sampler.valuesOf(specimen));
    });
  });
}
