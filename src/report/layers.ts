/** Says which layers some nodes lie in, with repeats as one: `all 12 Attention layers (blocks.*.attn)`. */
import { series, shortName } from "../engine/explain/words.js";
import type { NodeRef, NodeResult, Result } from "../engine/report.js";
import { count } from "./style.js";

const MAX_KINDS_NAMED = 3;
/** The place in a list of modules, or the number that Keras gives to layers of one name. */
const INDEX = /(?<=^|[.[_])\d+(?:_\d+)*(?=$|[.\]/])/g;

const patternOf = (path: string): string => path.replace(INDEX, "*");

const known = new WeakMap<Result, Map<string, number>>();

/** How many layers of the model have each pattern. The modules around a node's own count too. */
function countPatterns({ subgraphs }: Result): Map<string, number> {
  const paths = new Set<string>();
  for (const { nodes } of subgraphs) {
    for (const { layer } of nodes) {
      for (let path = layer; path !== "" && !paths.has(path); ) {
        paths.add(path);
        path = path.slice(0, Math.max(0, path.lastIndexOf("."), path.lastIndexOf("/")));
      }
    }
  }
  const counts = new Map<string, number>();
  for (const pattern of [...paths].map(patternOf)) counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  return counts;
}

/** Empty if the file names none of them. */
export function nameLayers(result: Result, nodes: readonly NodeRef[]): string {
  const classes = new Map<string, string>();
  for (const { subgraph, node } of nodes) {
    const { layer, layerClass = "" } = result.subgraphs[subgraph]?.nodes[node] ?? ({} as NodeResult);
    if (layer) classes.set(layer, layerClass);
  }
  const kinds = new Map<string, string[]>();
  for (const [path, className] of classes) {
    const key = `${className} ${patternOf(path)}`;
    if (!kinds.get(key)?.push(path)) kinds.set(key, [path]);
  }
  const describe = (paths: string[]): string => {
    const first = paths[0] as string;
    const className = shortName(classes.get(first) ?? "");
    if (paths.length === 1)
      return shortName(first) + (className && !first.includes(className) ? ` (${className})` : "");
    const totals = known.get(result) ?? countPatterns(result);
    known.set(result, totals);
    const total = totals.get(patternOf(first)) ?? paths.length;
    const layers = `${className && `${className} `}layers`;
    const pattern = shortName(patternOf(first));
    if (paths.length >= total) return `${total === 2 ? "both" : `all ${total}`} ${layers} (${pattern})`;
    return `${paths.length} of ${total} ${layers} (${pattern}, first ${shortName(first)})`;
  };
  const sorted = [...kinds.values()].sort((a, b) => b.length - a.length);
  const rest = sorted.slice(MAX_KINDS_NAMED).flat().length;
  return series([...sorted.slice(0, MAX_KINDS_NAMED).map(describe), ...(rest > 0 ? [count(rest, "other layer")] : [])]);
}
