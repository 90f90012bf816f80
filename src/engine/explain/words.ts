import type { NodeRef } from "../report.js";

const MAX_NAME_LENGTH = 120;

/** `a, b and c` */
export const series = (words: readonly string[], last = "and"): string =>
  [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(` ${last} `);

/** A name from a model, without the middle of a long one. */
export const shortName = (name: string): string =>
  name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH / 2)}...${name.slice(-MAX_NAME_LENGTH / 2)}` : name;

/** A node outside the first subgraph is given with its subgraph's number: `1:4`. */
export const nodeNumber = ({ subgraph, node }: NodeRef): string => (subgraph === 0 ? `${node}` : `${subgraph}:${node}`);
