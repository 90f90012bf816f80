/** The JSON Lines that an oracle prints, one line for each model. */

/** What a backend did with one model. */
export interface Observation {
  /** A string for each subgraph and a character for each node: `1` accepted, `0` refused, `?` not observed. */
  verdicts?: string[];
  /** The delegated node sets of the first subgraph. */
  partitions?: number[][];
  /** `ok`, or how the backend aborted after it had claimed nodes. */
  setup?: string;
  /** Whether a whole-model backend took the model. */
  whole?: boolean;
  /** The backend's words, by `subgraph:node` or `model`. */
  messages?: Record<string, string>;
  load_error?: string;
}

export interface Line extends Observation {
  model: string;
}

type Test = (value: unknown) => boolean;
const isString: Test = (value) => typeof value === "string";
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);

const FIELDS: Record<keyof Observation, [test: Test, wanted: string]> = {
  verdicts: [listOf((value) => typeof value === "string" && /^[01?]*$/.test(value)), "a list of strings of 0, 1 and ?"],
  partitions: [listOf(listOf(Number.isInteger)), "a list of lists of node numbers"],
  setup: [isString, "a string"],
  whole: [(value) => typeof value === "boolean", "true or false"],
  messages: [(value) => isObject(value) && Object.values(value).every(isString), "an object of strings"],
  load_error: [isString, "a string"],
};

/** The observation without the keys that nothing compares, or what is wrong with it. */
export function parseObservation(value: unknown): Observation | string {
  if (!isObject(value)) return "An observation is an object.";
  const present = Object.entries(FIELDS).filter(([key]) => value[key] !== undefined && value[key] !== null);
  for (const [key, [test, wanted]] of present) if (!test(value[key])) return `\`${key}\` is not ${wanted}.`;
  return Object.fromEntries(present.map(([key]) => [key, value[key]]));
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
