/** `rules backends` */

import type { Backend } from "../../engine/backend.js";
import { productsOf, settingOf } from "../../engine/releases/table.js";
import type { Parameter } from "../../language/pack/pack.js";
import { openPacks } from "../../project/open.js";
import { openBackends } from "../../project/targets.js";
import { type Cell, PLAIN, plain, type Style, table } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { choice, PACK_FLAGS, parseArguments } from "../arguments/parse.js";
import { outputStyle, print, printError } from "../terminal.js";

export const help = `Usage: rules backends [ID ...] [OPTIONS]

Lists the backends. With an ID, says what its rules cover and which parameters it takes.

Options:
      --rules DIR          adds the packs in DIR, repeatable
      --format text|json

Examples:
  rules backends
  rules backends gpu
`;

const FLAGS = { rules: PACK_FLAGS.rules, format: { type: "string", default: "text" } } as const;

interface Listing extends Pick<Backend["pack"], "id" | "name" | "extends" | "parameters"> {
  scope: string;
  placement: string;
  /** How many it knows on the target. */
  ops: number;
}

function listingOf(backend: Backend): Listing {
  const { id, name, description: scope, parameters, placement, ops } = backend.pack;
  const known = Object.keys(ops).filter((op) => backend.plan(op).granted);
  return { id, name, scope, extends: backend.pack.extends, placement: placement.kind, ops: known.length, parameters };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const format = await choice("format", values.format, ["text", "json"]);
  const packs = await openPacks(values.rules);
  const backends = (await openBackends(packs, positionals)).map(listingOf);
  printError(formatDiagnostics(packs.diagnostics, PLAIN));
  if (format === "json") print(`${JSON.stringify({ format: 1, backends })}\n`);
  else if (positionals.length > 0) print(backends.map((each) => formatOne(each, outputStyle())).join("\n"));
  else print(formatAll(backends, outputStyle()));
  return Number(packs.hasErrors);
}

const headings = (texts: string[], style: Style): Cell[] => texts.map((text) => [text, style.dim]);

function formatAll(backends: Listing[], style: Style): string {
  const rows = backends.map(({ id, name, placement, ops, parameters }) => [
    id,
    name,
    placement,
    String(ops),
    Object.entries(parameters)
      .flatMap(([key, each]) => keysOf(key, each))
      .join(", "),
  ]);
  return `${table([headings(["ID", "Name", "Placement", "Ops", "Parameters"], style), ...rows])}\nRun rules backends ID for a backend's scope and parameters.\n`;
}

/** A parameter with releases is set by their products. */
const keysOf = (name: string, parameter: Parameter): string[] => (parameter.releases ? productsOf(parameter) : [name]);

function defaultOf(name: string, parameter: Parameter): string {
  return parameter.releases ? settingOf(name, parameter, parameter.default).join(" ") : String(parameter.default);
}

function valuesOf({ type, values, releases, min, max }: Parameter): string {
  return (
    releases?.map(({ product, number }) => `${product} ${number}`).join(", ") ??
    values?.join(", ") ??
    [type, min !== undefined && `from ${min}`, max !== undefined && `to ${max}`].filter(Boolean).join(" ")
  );
}

function formatOne({ id, name, scope, parameters }: Listing, style: Style): string {
  const lines = Object.entries(parameters).map(
    ([key, each]) =>
      `  ${style.bold(keysOf(key, each).join(" or "))}: ${plain(`${valuesOf(each)}; by default ${defaultOf(key, each)}`)}\n${each.description ? `      ${plain(each.description)}\n` : ""}`,
  );
  return `${style.bold(plain(`${name} (${id})`))}\n${plain(scope)}\n${lines.length > 0 ? `\nParameters, set as --backend ${id}:key=value:\n${lines.join("")}` : ""}`;
}
