/** The JSON Lines that an oracle prints, one line for each model. */
import { Ajv } from "ajv";
import schema from "../../../rules/schema/recording.schema.json";
import type { Observation } from "../../language/schema/recording.generated.js";

export type { Observation };

export interface Line extends Observation {
  model: string;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isObservation = new Ajv({ validateSchema: false }).compile<Observation>(schema);

/** The observation without the keys that nothing compares, or what is wrong with it. */
export function parseObservation(value: unknown): Observation | string {
  if (!isObject(value)) return "An observation is an object.";
  const present = Object.keys(schema.properties).filter((key) => value[key] !== undefined && value[key] !== null);
  const observation = Object.fromEntries(present.map((key) => [key, value[key]]));
  if (isObservation(observation)) return observation;
  const key = isObservation.errors?.[0]?.instancePath.split("/")[1] as keyof typeof schema.properties;
  // Each key's `$comment` says in words what it takes.
  return `\`${key}\` is not ${schema.properties[key].$comment}.`;
}

/** The line, or what is wrong with it. */
export function parseLine(text: string): Line | string {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return "The line is not JSON.";
  }
  if (!isObject(value) || typeof value.model !== "string") return "The line is not an object with a `model`.";
  const observation = parseObservation(value);
  return typeof observation === "string" ? observation : { ...observation, model: value.model };
}
