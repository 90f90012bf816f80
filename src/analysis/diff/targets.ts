/** The targets on which to compare two forms of one op. */
import type { Parameter, ParameterValue, Target } from "../../language/pack/pack.js";
import { MAX_TARGETS, sampleTargets } from "../../language/pack/sample-targets.js";
import type { Term } from "../logic.js";

const PARAMETER = "parameter:";
const COMPARISONS = ["in", "lt", "le", "gt", "ge", "compareVersions"];

export interface Sample {
  targets: Target[];
  /** Whether every other target behaves as one of these does. */
  exhaustive: boolean;
}

export function targetsToTry(forms: Term[], open: Record<string, Parameter>): Sample {
  const terms = new Set(forms);
  for (const term of terms) for (const arg of term.args) terms.add(arg);
  const parameters = [...terms].filter(({ op }) => op.startsWith(PARAMETER));
  const usesOf = (parameter: Term): Term[] => [...terms].filter(({ args }) => args.includes(parameter));
  const literalsIn = (uses: Term[]): ParameterValue[] =>
    uses.flatMap(({ args }) => args.flatMap(({ op, value }) => (op === "value" ? (value as ParameterValue) : [])));
  const nameOf = ({ op }: Term): string => op.slice(PARAMETER.length);

  /** The values around its literals stand for all, if it is only ever compared with those. */
  const isCovered = (parameter: Term): boolean => {
    const { type, values } = open[nameOf(parameter)] as Parameter;
    if (values || type === "bool") return true;
    const uses = usesOf(parameter);
    const isPlain = ({ op, args }: Term): boolean => COMPARISONS.includes(op) && args.some(({ op }) => op === "value");
    if (!uses.every(isPlain)) return false;
    // The value that is tried after "2" is "2.0.1", so none would be tried between those two.
    const lengths = literalsIn(uses).map((literal) => String(literal).split(".").length);
    return type !== "version" || Math.max(...lengths) - Math.min(...lengths) < 2;
  };
  const targets = sampleTargets(parameters.map(nameOf), literalsIn(parameters.flatMap(usesOf)), open);
  return { targets, exhaustive: targets.length < MAX_TARGETS && parameters.every(isCovered) };
}

export function describeTargets(some: Target[], all: Target[]): string {
  const valuesIn = (targets: Target[], name: string): unknown[] => [...new Set(targets.map((target) => target[name]))];
  const narrowed = Object.keys(all[0] ?? {}).filter((name) => valuesIn(some, name).length < valuesIn(all, name).length);
  if (narrowed.length === 0 && some.length < all.length) return "some parameter values";
  return narrowed.map((name) => `${name}=${valuesIn(some, name).join("|")}`).join(",");
}
