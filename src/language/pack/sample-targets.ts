/** The targets worth trying to see everything that some conditions can do. */
import { descendants, type Expr } from "../expression/expr.js";
import type { Helper, Parameter, ParameterValue, Target } from "./pack.js";
import { problemWith } from "./target.js";

/** A sample of this size has been cut short. */
export const MAX_TARGETS = 1000;

interface Definitions {
  parameters: Readonly<Record<string, Parameter>>;
  helpers: { get(name: string): Helper | undefined };
}

/** Settings of the parameters that the conditions read: every listed value, or else those around the literals. */
export function targetsFor(conditions: Expr[], { parameters, helpers }: Definitions): Target[] {
  const terms = conditions.flatMap((condition) => descendants(condition));
  const entered = new Set<string>();
  for (const term of terms) {
    if (term.kind !== "helper" || entered.has(term.name)) continue;
    entered.add(term.name);
    descendants((helpers.get(term.name) as Helper).body.expr, terms);
  }
  const literals = terms.flatMap((term) => (term.kind === "literal" ? [term.value] : []));
  const names = terms.flatMap((term) => (term.kind === "parameter" ? [term.name] : []));
  return sampleTargets(names, literals, parameters);
}

export function sampleTargets(
  names: Iterable<string>,
  literals: ParameterValue[],
  parameters: Definitions["parameters"],
): Target[] {
  let targets: Target[] = [{}];
  for (const name of new Set(names)) {
    const values = valuesOf(parameters[name] as Parameter, literals);
    targets = targets.flatMap((target) => values.map((value) => ({ ...target, [name]: value }))).slice(0, MAX_TARGETS);
  }
  return targets;
}

function valuesOf(parameter: Parameter, literals: ParameterValue[]): ParameterValue[] {
  if (parameter.values) return parameter.values;
  const around = (value: ParameterValue): ParameterValue[] =>
    typeof value === "number" ? [value, value - 1, value + 1] : [value, `${value}.0.1`];
  const guesses = [
    parameter.default,
    true,
    false,
    "0",
    parameter.min ?? 0,
    parameter.max ?? 0,
    ...literals.flatMap(around),
  ];
  return [...new Set(guesses)].filter((value) => !problemWith(parameter, value)).slice(0, MAX_TARGETS);
}
