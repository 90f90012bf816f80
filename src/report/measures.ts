/** How measured agreement is worded, in a terminal and on the site. */

export const MEASURE_TITLES = {
  nodes: "Nodes",
  wholeModels: "Whole models",
  partitions: "Partitionings",
  abortsForeseen: "Aborts foreseen",
  cleanSetups: "Clean set-ups",
  wrongResultsForeseen: "Wrong results foreseen",
  rightResults: "Right results, no alarm",
};

/** Rounded down, so that only all of them is 100%. */
export const share = (part: number, total: number): string[] => [
  `${part} of ${total}`,
  `${(Math.floor((1e4 * part) / total) / 100).toFixed(2)}%`,
];
