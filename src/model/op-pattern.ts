/** How rule files and reports name ops: `CONV_2D`, `custom:NAME`, `composite:NAME`, or a prefix such as `custom:Flex*`. */
import type { Node } from "./graph.js";

const CUSTOM = "custom:";
const COMPOSITE = "composite:";

/** The builtin, which as a pattern matches every composite. */
export const ANY_COMPOSITE = "STABLEHLO_COMPOSITE";

const MAX_NAMES_KEPT = 4096;
/** A file states a custom op's name once, however long it is. Joining it anew would copy it for each node. */
const customOps = new Map<string, string>();

export function opName({ op, customName }: Pick<Node, "op" | "customName">): string {
  if (op !== "CUSTOM") return op;
  if (customOps.size > MAX_NAMES_KEPT) customOps.clear();
  if (!customOps.has(customName)) customOps.set(customName, CUSTOM + customName);
  return customOps.get(customName) as string;
}

/** As `opName`, but a composite goes by its own name. */
export function fullOpName(node: Pick<Node, "op" | "customName" | "options">): string {
  return node.op === ANY_COMPOSITE ? COMPOSITE + String(node.options.name ?? "") : opName(node);
}

/** The reverse of `opName`. Of a prefix, `customName` keeps the star. */
export function parseOpName(name: string): Pick<Node, "op" | "customName"> {
  if (isCompositeOp(name)) return { op: ANY_COMPOSITE, customName: "" };
  return isCustomOp(name) ? { op: "CUSTOM", customName: name.slice(CUSTOM.length) } : { op: name, customName: "" };
}

export const ANY_CUSTOM_OP = `${CUSTOM}*`;
export const isCustomOp = (pattern: string): boolean => pattern.startsWith(CUSTOM);
export const isCompositeOp = (pattern: string): boolean => pattern.startsWith(COMPOSITE);
/** Whether the pattern names ops that no catalogue lists. */
export const isNamedOp = (pattern: string): boolean => isCustomOp(pattern) || isCompositeOp(pattern);
/** What follows `custom:` or `composite:`. Empty for a builtin. */
export const ownName = (pattern: string): string => (isNamedOp(pattern) ? pattern.slice(pattern.indexOf(":") + 1) : "");
export const isPrefix = (pattern: string): boolean => pattern.endsWith("*");

/** The name of one op that the pattern matches, with `ending` in place of a prefix's star. */
export const sampleOp = (pattern: string, ending: string): string =>
  isPrefix(pattern) ? pattern.slice(0, -1) + ending : pattern;

/** `op` may be a prefix itself, and then stands for the ops that nothing names more exactly. */
export const matchesOp = (pattern: string, op: string): boolean =>
  isPrefix(pattern)
    ? op.startsWith(pattern.slice(0, -1))
    : pattern === op || (pattern === ANY_COMPOSITE && isCompositeOp(op));

/** Orders patterns so that the first to match an op is the closest: whole names, then prefixes from the longest. */
export const bySpecificity = (a: string, b: string): number =>
  isPrefix(a) && isPrefix(b) ? b.length - a.length : breadth(a) - breadth(b);

const breadth = (pattern: string): number => (pattern === ANY_COMPOSITE ? 2 : Number(isPrefix(pattern)));

/** The key of a table that matches an op most closely. */
export function closestPattern(op: string, byPattern: object): string | undefined {
  if (Object.hasOwn(byPattern, op)) return op;
  return Object.keys(byPattern)
    .filter((pattern) => matchesOp(pattern, op))
    .sort(bySpecificity)[0];
}
