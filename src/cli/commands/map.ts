/** `rules map` */
import { mapGraph } from "../../engine/mapping/map.js";
import { UsageError } from "../../project/errors.js";
import { openMappers } from "../../project/mappers.js";
import { findFiles, forModelsInFile } from "../../project/models/find.js";
import { openPacks } from "../../project/open.js";
import { chunksOf, type Piece } from "../../report/formats/format.js";
import { JsonReport } from "../../report/formats/json.js";
import { MappingReport } from "../../report/text/mapping.js";
import { choice, PACK_FLAGS, parseArguments } from "../arguments/parse.js";
import { outputClosed, outputStyle, print } from "../terminal.js";

export const help = `Usage: rules map MODEL|DIR|GLOB ... --backend ID[:key=value,...] [OPTIONS]

Shows the operations that a backend makes of each node, operand by operand.

Options:
  -b, --backend ID[:key=value,...]  the backend and its parameters; may be repeated
      --rules DIR                   add the packs in DIR; may be repeated
      --format text|json            json is the report of rules check, with a mapping on each supported node
      --node N                      in text, show only the node with this index

Examples:
  rules map model.tflite --backend acme:runtime=7
  rules map model.tflite --backend acme --rules my-packs --node 12

Exit status: 2 if the call is wrong or a model cannot be read, 1 if a rule file is wrong, and else 0.
`;

const FLAGS = { ...PACK_FLAGS, format: { type: "string", default: "text" }, node: { type: "string" } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const format = await choice("format", values.format, ["text", "json"]);
  if (positionals.length === 0 || !values.backend)
    throw new UsageError("Name a model and a backend: rules map MODEL --backend ID.");
  if (values.node !== undefined && (format === "json" || !/^\d+$/.test(values.node)))
    throw new UsageError("--node takes a node's index, and goes with the text format.");
  const packs = await openPacks(values.rules);
  const mappers = await openMappers(packs, values.backend);
  const { files, errors } = await findFiles(
    positionals,
    mappers.map(({ backend }) => backend.pack.dialect),
  );
  const operations = new Map(mappers.map((each) => [each.backend.pack.id, each.operations]));
  const only = values.node === undefined ? undefined : Number(values.node);
  const report = format === "json" ? new JsonReport() : new MappingReport(outputStyle(), operations, only);
  const add = (piece: Piece): void => {
    for (const chunk of chunksOf(report.add(piece))) print(chunk);
  };
  print(report.begin(packs.diagnostics));
  add({ results: [], errors });
  let unreadable = errors.length > 0;
  for (const file of files) {
    if (outputClosed()) break;
    const outcome = forModelsInFile(file, (graph, model) =>
      mappers.map(({ backend }) => mapGraph(backend, graph, model)),
    );
    unreadable ||= outcome.errors.length > 0;
    add(outcome);
  }
  print(report.end());
  return unreadable ? 2 : Number(packs.hasErrors);
}
