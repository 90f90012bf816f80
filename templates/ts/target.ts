/** Refuses the targets that the command does. */

export interface ParameterLimits {
  /** Not a union, which `tsc` would not infer for a parameter with a name such as `toString`. */
  type: string;
  values?: (string | number | boolean)[];
  min?: number;
  max?: number;
}

function fitsParameter({ type, values, min, max }: ParameterLimits, value: unknown): boolean {
  if (values) return values.some((each) => each === value);
  if (type === "bool") return typeof value === "boolean";
  if (type !== "int") return typeof value === "string" && (type === "string" || /^\d[\w.+-]*$/.test(value));
  return Number.isSafeInteger(value) && !(Number(value) < Number(min)) && !(Number(value) > Number(max));
}

/** The defaults with the given values. Throws a `RangeError` for an unknown parameter or a wrong value. */
export function checkedTarget<T>(limits: Record<string, ParameterLimits>, defaults: T, given: Partial<T> = {}): T {
  const settings = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of settings) {
    const own = Object.hasOwn(limits, name) ? limits[name] : undefined;
    if (!own) throw new RangeError(`The pack has no parameter ${name}.`);
    const choices = own.values ? ` It is one of ${own.values.join(", ")}.` : "";
    if (!fitsParameter(own, value)) throw new RangeError(`The parameter ${name} cannot be ${value}.${choices}`);
  }
  return { ...defaults, ...Object.fromEntries(settings) };
}
