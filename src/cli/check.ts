/** `rules check` */
import { checkGraph } from "../engine/check.js";
import { formatDiagnostics } from "../report/diagnostics.js";
import { tripsGate } from "../report/gate.js";
import { JsonReport } from "../report/json.js";
import { TextReport } from "../report/text.js";
import { choice, PACK_FLAGS, parseArguments } from "./arguments.js";
import { findFiles, forModelsInFile } from "./models.js";
import { Packs } from "./packs.js";
import { idOf, openBackends } from "./targets.js";
import { outputClosed, outputStyle, Progress, print } from "./terminal.js";

export const help = `Usage: rules check [MODEL|DIR|GLOB ...] [OPTIONS]
`;

const FLAGS = { ...PACK_FLAGS, format: { type: "string", default: "text" }, "fail-on": { type: "string" } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const specs = values.backend ?? [];
  const format = await choice("format", values.format, ["text", "json"]);
  const failOn = await choice("gate", values["fail-on"] ?? (specs.length > 0 ? "unsupported" : "never"), [
    "unsupported",
    "never",
  ]);
  const packs = await Packs.open(values.rules);
  if (positionals.length === 0) {
    const { checkRules } = await import("./check-rules.js");
    const named = [...new Set([...specs.map(idOf), ...packs.ownIds])];
    const tallies = await checkRules(packs, named.length > 0 ? named : packs.ids);
    print(
      format === "json"
        ? `${JSON.stringify({ format: 1, diagnostics: packs.diagnostics, errors: [], results: [] })}\n`
        : `${formatDiagnostics(packs.diagnostics, outputStyle())}${JSON.stringify(tallies)}\n`,
    );
    return packs.diagnostics.length > 0 ? 1 : 0;
  }
  const backends = await openBackends(packs, specs);
  const { files, errors } = await findFiles(positionals);
  const report =
    format === "json"
      ? new JsonReport()
      : new TextReport({ style: outputStyle(), overview: specs.length === 0, packs: backends.map(({ pack }) => pack) });
  print(report.begin(packs.diagnostics) + report.add({ results: [], errors }));
  let [unreadable, failed] = [errors.length > 0, packs.diagnostics.length > 0];
  const progress = new Progress(files.length, "models");
  for (const [done, file] of files.entries()) {
    if (outputClosed()) break;
    progress.show(done);
    const outcome = forModelsInFile(file, (graph, model) =>
      backends.map((backend) => checkGraph(backend, graph, model)),
    );
    unreadable ||= outcome.errors.length > 0;
    failed ||= failOn === "unsupported" && outcome.results.some(tripsGate);
    progress.clear();
    print(report.add(outcome));
  }
  print(report.end());
  return unreadable ? 2 : Number(failed);
}
