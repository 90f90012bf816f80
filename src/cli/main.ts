/** The `rules` command: picks a subcommand, and turns what it throws into a message and an exit status. */
import { version } from "../../package.json";
import type { Report } from "../engine/report.js";
import { describeError, unknownChoice } from "../project/errors.js";
import { jsonText, plain } from "../report/style.js";
import type { Command } from "./arguments/parse.js";
import * as check from "./commands/check.js";
import { hasPrinted, print, printError } from "./terminal.js";

/** Only `check` is part of the start-up bundle. */
const COMMANDS: Record<string, [summary: string, load: () => Promise<Command>]> = {
  check: ["Say which nodes of a model each backend takes, or check rule files", async () => check],
  fix: ["Rewrite a model so that a backend runs it, and compare the results", () => import("./commands/fix.js")],
  map: ["Show the operations that a backend makes of each node", () => import("./commands/map.js")],
  codegen: ["Write a pack's validator and mapper as TypeScript or C++", () => import("./commands/codegen.js")],
  verify: ["Test a pack against the real backend, on probe models", () => import("./commands/verify.js")],
  learn: ["Write a draft pack from a backend that only says yes or no", () => import("./commands/learn.js")],
  diff: ["Say what changed between two revisions, folders or targets", () => import("./commands/diff.js")],
  explain: ["Show the rules of an op, one rule, or every check of one node", () => import("./commands/explain.js")],
  backends: ["List the backends and their parameters", () => import("./commands/backends.js")],
  init: ["Start a pack of your own", () => import("./commands/init.js")],
  site: ["Build the support matrix as a static site", () => import("./commands/site.js")],
};

const HELP = `Usage: rules COMMAND [OPTIONS]

Says which ops of a LiteRT (TFLite) or TensorFlow model run on each backend, why the rest do not, and what to change.

Commands:
${Object.entries(COMMANDS)
  .map(([name, [summary]]) => `  ${name.padEnd(10)}${summary}`)
  .join("\n")}

Examples:
  rules check model.tflite                  every backend, in one table
  rules check model.tflite --backend gpu    one backend, with causes and fixes

Run rules COMMAND --help for its options, and rules --version for this release's number.
`;

const isHelp = (arg: string): boolean => arg === "--help" || arg === "-h";

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    printError(HELP);
    return 2;
  }
  if (name === "help" && args[0]) return dispatch([args[0], "--help"]);
  if (name === "help" || isHelp(name)) print(HELP);
  else if (name === "--version" || name === "-v") print(`${version}\n`);
  else {
    const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
    if (!entry) throw await unknownChoice("command", name, Object.keys(COMMANDS));
    const command = await entry[1]();
    if (!args.some(isHelp)) return command.run(args);
    print(command.help);
  }
  return 0;
}

/** Whether the call asks for the JSON report. Its arguments may be too wrong to parse. */
function wantsReport([name, ...args]: string[]): boolean {
  const isJson = (arg: string, i: number): boolean =>
    arg === "--format=json" || (arg === "--format" && args[i + 1] === "json");
  return (name === "check" || name === "map") && args.some(isJson);
}

const argv = process.argv.slice(2);

dispatch(argv).then(
  (status) => {
    process.exitCode = status;
  },
  (error: unknown) => {
    const message = describeError(error);
    printError(`rules: ${message.split("\n").map(plain).join("\n")}\n`);
    process.exitCode = 2;
    if (!wantsReport(argv) || hasPrinted()) return;
    const report: Report = { format: 1, diagnostics: [], results: [], errors: [{ model: "", message }] };
    try {
      print(`${jsonText(report)}\n`);
    } catch {
      // Standard error has the first failure, which is the one that matters.
    }
  },
);
