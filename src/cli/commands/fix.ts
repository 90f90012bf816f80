/** `rules fix` */
import { UsageError } from "../../project/errors.js";
import { openFile } from "../../project/models/file-source.js";
import { openPacks } from "../../project/open.js";
import { refuseOverwriting, writeOutput } from "../../project/output-file.js";
import { fixSource, naming, sampleFileOf } from "../../project/rewrite/fix.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { formatFix } from "../../report/text/fix.js";
import { choice, PACK_FLAGS, parseArguments } from "../arguments/parse.js";
import { outputStyle, print, printError, showStage } from "../terminal.js";

export const help = `Usage: rules fix MODEL --backend ID[:key=value,...] --out FILE [OPTIONS]

Rewrites a .tflite file so that the backends run more of it, and compares the results of both on LiteRT's CPU kernels.

Options:
  -b, --backend ID[:key=value,...]  the backend and its parameters; may be repeated, and none gets worse
  -o, --out FILE                    the new model; an unchanged copy if nothing helps
      --input-shape NAME=DIMS       fix an input's open dimensions, as image=1,224,224,3; may be repeated
      --samples [NAME=]FILE         real inputs, as .npz or .npy, to compare and measure on; may be repeated
      --approximate                 also allow rewrites that change the results a little
      --no-compare                  run neither model: quicker, and nothing is proven
      --rules DIR                   add the packs in DIR; may be repeated
      --format text|json            the form of the report

Examples:
  rules fix model.tflite --backend gpu --out model-gpu.tflite
  rules fix model.tflite --backend gpu --out model-gpu.tflite --input-shape tokens=1,128 --samples inputs.npz

Exit status: 0 if FILE was written, 1 if a rule file is wrong, and 2 if the call is wrong or the model cannot be read.
`;

const FLAGS = {
  ...PACK_FLAGS,
  out: { type: "string", short: "o" },
  "input-shape": { type: "string", multiple: true },
  samples: { type: "string", multiple: true },
  approximate: { type: "boolean" },
  "no-compare": { type: "boolean" },
  format: { type: "string", default: "text" },
} as const;

function parseShapes(specs: string[] = []): Record<string, number[]> {
  const shapes = new Map<string, number[]>();
  for (const spec of specs) {
    const [, name, sizes] = /^(.+)=\[?([1-9]\d{0,8}(?: *[,x] *[1-9]\d{0,8})*)\]?$/.exec(spec) ?? [];
    if (!name || !sizes)
      throw new UsageError(`Write --input-shape as NAME=1,224,224,3, with sizes from 1, not as ${spec}.`);
    if (shapes.has(name)) throw new UsageError(`--input-shape sets ${name} twice.`);
    shapes.set(name, sizes.split(/[,x]/).map(Number));
  }
  return Object.fromEntries(shapes);
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const format = await choice("format", values.format, ["text", "json"]);
  const { backend: backends, out, samples = [], approximate } = values;
  const [model] = positionals;
  if (!model || positionals.length > 1 || !backends || !out)
    throw new UsageError("Name one model, a backend and the new file: rules fix MODEL --backend ID --out FILE.");
  const inputShapes = parseShapes(values["input-shape"]);
  refuseOverwriting("--out", [out], [model, ...samples.map((spec) => sampleFileOf(spec).file)]);
  const packs = await openPacks(values.rules);
  const source = await naming(model, () => openFile(model));
  try {
    const request = {
      backends,
      samples,
      approximate,
      inputShapes,
      compare: !values["no-compare"],
      onProgress: showStage,
    };
    const fixed = await fixSource(packs, source, model, request);
    showStage(fixed && `Writing ${out}`);
    if (fixed) await naming(model, () => writeOutput(out, fixed.chunks()));
    showStage(undefined);
    printError(formatDiagnostics(packs.diagnostics, outputStyle()));
    if (!fixed) return 1;
    print(
      format === "json" ? `${JSON.stringify({ ...fixed.report, out })}\n` : formatFix(fixed.report, out, outputStyle()),
    );
    return 0;
  } finally {
    showStage(undefined);
    source.close();
  }
}
