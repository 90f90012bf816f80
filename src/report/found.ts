/** The values that a failed check read. */
import type { Found } from "../engine/report.js";

function showValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(showValue).join(", ")}]`;
  return value === null ? "(not in the file)" : value === "" ? '""' : String(value);
}

/** By the expressions that give them, for one who reads the rule. */
export function showFound(found: Found): string {
  return Object.entries(found)
    .map(([label, value]) => `${label} = ${showValue(value)}`)
    .join(", ");
}

/** `inputs[*].zeroPoint` becomes `inputs' zero point`. */
function inWords(label: string): string {
  return label
    .replace(/^size\((.*)\)$/, "number of $1")
    .replace(/^\w+\(.*, (\w+)\)$/, "option $1")
    .replace(/\b(node|target|options)\./g, "")
    .replace(/\[\*\]\./g, "' ")
    .replace(/\[\*\]/g, "")
    .replace(/s?\[(\d+)\]/g, " $1")
    .replaceAll(".", " ")
    .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Such a value says only that an operand is not special in that way. */
const isBlank = (label: string, value: unknown): boolean =>
  /\.(precomputed|sparse|variable|isInput|scales|zeroPoints)$/.test(label) &&
  [value].flat(2).every((item) => item === false);

/** In words, for a model's author. */
export function describeFound(found: Found): string {
  const entries = Object.entries(found);
  const telling = entries.filter(([label, value]) => !isBlank(label, value));
  return (telling.length > 0 ? telling : entries)
    .map(([label, value]) => `${inWords(label)} = ${showValue(value)}`)
    .join(", ");
}
