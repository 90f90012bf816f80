import { readFileSync } from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import { PACKAGE_ROOT } from "../../package-root.js";

export const TEMPLATES: string = path.join(PACKAGE_ROOT, "templates");

/** Output is the same whichever line ends a checkout has. */
export const readSource = (file: string): string => readFileSync(file, "utf8").replaceAll("\r\n", "\n");

/** Nothing is escaped here: each value is code, in which a printer has already made literals of a pack's text. */
export function fillTemplate(name: string, values: object): string {
  return Handlebars.compile(readSource(path.join(TEMPLATES, `${name}.hbs`)), { noEscape: true })(values);
}
