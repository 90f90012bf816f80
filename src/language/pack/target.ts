/** What values a parameter takes. The command line and the site use this too, so it imports only types. */
import type { Parameter, ParameterValue, Target } from "./pack.js";

const KINDS = { version: "a version such as 2.19.1", string: "text", int: "a whole number", bool: "true or false" };

/** Why a parameter cannot have a value, as the rest of a sentence about it; `undefined` if it can. */
export function problemWith(
  { type, values, min, max }: Omit<Parameter, "default">,
  value: ParameterValue,
): string | undefined {
  if (values && !values.includes(value)) return `must be one of ${values.join(", ")}`;
  const fits = {
    version: typeof value === "string" && /^\d[\w.+-]*$/.test(value),
    string: typeof value === "string",
    int: Number.isSafeInteger(value),
    bool: typeof value === "boolean",
  };
  if (!fits[type]) return `must be ${KINDS[type]}`;
  if (min !== undefined && Number(value) < min) return `must be at least ${min}`;
  return max !== undefined && Number(value) > max ? `must be at most ${max}` : undefined;
}

/** The value that text stands for, if the parameter is of a type that it can be. */
export function parseValue({ type }: Parameter, text: string): ParameterValue {
  if (type === "int" && /^-?\d+$/.test(text)) return Number(text);
  return type === "bool" && /^(true|false)$/.test(text) ? text === "true" : text;
}

export function defaultTarget(parameters: Readonly<Record<string, Parameter>>): Target {
  return Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, parameter.default]));
}
