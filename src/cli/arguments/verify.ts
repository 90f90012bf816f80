/** The arguments of `rules verify`. */
import { randomInt } from "node:crypto";
import { UsageError } from "../../project/errors.js";
import { choice, PACK_FLAGS, parseArguments, wholeNumber } from "./parse.js";

export const help = `Usage: rules verify --backend ID[:key=value,...] [MODEL|DIR|GLOB ...] [OPTIONS]

Tests a pack against the real backend, on probe models made from the pack or on the given models.

Probes:
  --seed N              a new one by default
  --count N             random probes for each op (10), besides those aimed at checks
  --ops OP,...          only these ops; GRAPH stands for the graphs of several nodes
  --no-reference        do not screen probes with the reference interpreter, which needs Python
  --no-explore          do not look for limits that no rule mentions
  --write-probes DIR    write them out, for recording on a device, and stop

The backend:
  --set-up              install the pack's oracle and the reference in the cache folder, and stop
  --python PROGRAM      the Python that --set-up starts from (python3)
  --oracle COMMAND      a shell command that takes models and prints JSON Lines, or a shipped oracle's name
  --timeout SECONDS     the longest wait for one answer (120)
  --recorded FILE       JSON Lines that an oracle printed earlier
  --replay              the pack's own evidence

Output:
  --format text|json
  --out DIR             where the models of disagreements go (a temporary folder)
  --save-evidence NAME  keep this run in the pack's evidence folder
  --label TEXT          the backend and its version, as labels name it
  --method TEXT         how the recording was made
  --rules DIR           add the packs in DIR

Exit status: 0 if all agrees, 1 on a disagreement (with --replay, on a fall), 2 if something could not be run or read.
`;

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;

const FLAGS = {
  ...PACK_FLAGS,
  seed: text,
  count: text,
  ops: { type: "string", multiple: true },
  "no-reference": flag,
  "no-explore": flag,
  "write-probes": text,
  "set-up": flag,
  python: { type: "string", default: "python3" },
  oracle: text,
  timeout: text,
  recorded: text,
  replay: flag,
  format: { type: "string", default: "text" },
  out: text,
  "save-evidence": text,
  label: text,
  method: text,
} as const;

type Name = keyof typeof FLAGS | "MODEL";

const GENERATING: Name[] = ["seed", "count", "ops", "write-probes"];
const CONFLICTS: [Name, Name[]][] = [
  ["replay", [...GENERATING, "MODEL", "oracle", "recorded", "set-up"]],
  ["recorded", [...GENERATING, "oracle", "set-up"]],
  ["MODEL", GENERATING],
  ["write-probes", ["oracle", "save-evidence"]],
];
const MAX_TEXT = 2000;

export type VerifyOptions = Awaited<ReturnType<typeof readOptions>>;

export async function readOptions(args: string[]) {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const [backend, ...more] = values.backend ?? [];
  if (backend === undefined || more.length > 0) throw new UsageError("Name one backend, with --backend ID.");
  const isGiven = (name: Name): boolean => (name === "MODEL" ? positionals.length > 0 : values[name] !== undefined);
  for (const [name, others] of CONFLICTS) {
    const other = others.find(isGiven);
    if (isGiven(name) && other)
      throw new UsageError(
        `${[name, other].map((each) => (each === "MODEL" ? "A model" : `--${each}`)).join(" and ")} do not go together.`,
      );
  }
  for (const [name, value] of Object.entries(values)) {
    if (value === "") throw new UsageError(`--${name} cannot be empty.`);
  }
  if ([values.label, values.method].some((each = "") => each.length > MAX_TEXT))
    throw new UsageError(`--label and --method take at most ${MAX_TEXT} characters.`);
  if (!/^[a-z0-9]+(-[a-z0-9]+)*$/.test(values["save-evidence"] ?? "none"))
    throw new UsageError("A recording's name is lower-case words and numbers joined by hyphens, such as sdk-2-1.");
  return {
    ...values,
    backend,
    // An oracle would take a name that starts with a dash for an option.
    models: positionals.map((model) => (model.startsWith("-") ? `./${model}` : model)),
    format: await choice("format", values.format, ["text", "json"]),
    seed: wholeNumber("seed", values.seed, randomInt(1e6), 0, Number.MAX_SAFE_INTEGER),
    count: wholeNumber("count", values.count, 10, 0, 500),
    timeout: wholeNumber("timeout", values.timeout, 120, 1, 86_400),
    ops: (values.ops ?? []).flatMap((list) => list.split(",")),
  };
}
