/** Where a model's nodes run: a strip for each signature, and the partitions that a limit dropped. */
import { nodeNumber, series, shortName } from "../../engine/explain/words.js";
import type { Result, SignatureResult } from "../../engine/report.js";
import { describeGain } from "../gains.js";
import { describeShare } from "../headline.js";
import { count, plain, type Style } from "../style.js";
import { drawStrips } from "./strip.js";

const MAX_SIGNATURES = 8;
const MAX_PARTITIONS_NAMED = 5;

/** A labelled line under a group's heading, if there is a text. */
export const field = (name: string, text: string | undefined, style: Style): string[] =>
  text ? [`      ${style.dim(`${name}:`.padEnd(7))}${plain(text)}`] : [];

export function placementLines({ signatures, subgraphs, placement, verdict }: Result, style: Style): string[] {
  const shown = signatures.slice(0, MAX_SIGNATURES);
  const indices = shown.length > 0 ? shown.map(({ subgraph }) => subgraph) : [0];
  const { strips = [], legend } =
    drawStrips(
      indices.map((i) => subgraphs[i]?.nodes ?? []),
      style,
    ) ?? {};
  if (signatures.length < 2) return legend ? [`${strips[0]}  ${legend}`] : [];
  const figures = (each: SignatureResult): string =>
    placement === "partition" ? describeShare(each) : `${each.supported} of ${count(each.nodes, "node")} supported.`;
  const rest = signatures.length - shown.length;
  if (verdict === "full" && placement !== "partition" && !legend) return [];
  return [
    ...shown.flatMap((each, i) => [
      `  ${style.bold(plain(shortName(each.key)))}: ${figures(each)}`,
      ...(legend ? [`    ${strips[i]}`] : []),
    ]),
    ...(legend ? [`    ${legend}`] : []),
    ...(rest > 0 ? [`  and ${count(rest, "more signature")}; --format json lists them all`] : []),
  ];
}

export function droppedLines({ dropped, summary }: Result, style: Style): string[] {
  if (!dropped) return [];
  const { partitions, after, fix } = dropped;
  const largest = partitions.toSorted((a, b) => b.nodes.length - a.nodes.length).slice(0, MAX_PARTITIONS_NAMED);
  const names = largest.map(
    ({ subgraph, nodes }) =>
      `${count(nodes.length, "node")} from node ${nodeNumber({ subgraph, node: nodes[0] ?? 0 })}`,
  );
  if (partitions.length > names.length) names.push(`${partitions.length - names.length} more`);
  const gain = describeGain(summary, after);
  return [
    ...field("Lost", `${count(partitions.length, "dropped partition")}: ${series(names)}.`, style),
    ...field("Fix", [fix, gain && `Without the limit, ${gain}.`].filter(Boolean).join(" "), style),
  ];
}
