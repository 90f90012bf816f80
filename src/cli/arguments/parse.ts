import { type ParseArgsConfig, parseArgs } from "node:util";
import { UsageError, unknownChoice } from "../../project/errors.js";

type Flags = NonNullable<ParseArgsConfig["options"]>;
type Parsed<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true; args: string[] }>>;

/** What `main.ts` needs of a command's module. */
export interface Command {
  help: string;
  /** Gives the exit status. */
  run(args: string[]): Promise<number>;
}

export const PACK_FLAGS = {
  backend: { type: "string", short: "b", multiple: true },
  rules: { type: "string", multiple: true },
} as const;

export async function parseArguments<const F extends Flags>(args: string[], options: F): Promise<Parsed<F>> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ERR_PARSE_ARGS_UNKNOWN_OPTION")
      throw new UsageError(`${message.split("\n")[0]?.replace(/\.$/, "")}.`);
    throw await unknownChoice(
      "option",
      /'(.*?)'/.exec(message)?.[1] ?? "",
      Object.keys(options).map((name) => `--${name}`),
    );
  }
}

/** The value of a flag that takes one of a few words. */
export async function choice<T extends string>(flag: string, value: string, choices: readonly T[]): Promise<T> {
  if (choices.includes(value as T)) return value as T;
  throw await unknownChoice(flag, value, choices);
}

export function wholeNumber(
  flag: string,
  given: string | undefined,
  usual: number,
  least: number,
  most: number,
): number {
  if (given === undefined) return usual;
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  throw new UsageError(`--${flag} takes a whole number from ${least} to ${most}, not ${given}.`);
}

/** The id of a new pack, which is a command's only positional argument. */
export function packId([id = "", ...more]: string[], example: string): string {
  if (more.length === 0 && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(id) && id.length <= 80) return id;
  throw new UsageError(`Name the pack in lower-case words joined by hyphens: ${example}.`);
}
