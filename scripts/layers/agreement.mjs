// Measures a site's cells against the engine's verdicts on whole models, whose names end in their recipes.
// Usage: node scripts/layers/agreement.mjs SITE/data/v1/recipes.json MODEL...
import fs from "node:fs";
import { check } from "../../dist/index.js";

const RECIPES = { fp32: "float32", fp16: "float16", dynint8: "dynamic", int8: "int8", "16x8": "int16x8", int4: "int4" };

const [file, ...models] = process.argv.slice(2);
const { cells } = JSON.parse(fs.readFileSync(file, "utf8"));
const statuses = new Map(cells.map(({ op, recipe, backend, status }) => [`${backend} ${op} ${recipe}`, status]));
const tallies = Object.fromEntries(["yes", "limits", "no", "unknown"].map((each) => [each, { nodes: 0, accepted: 0 }]));
const misses = new Map();

for (const model of models) {
  const recipe = RECIPES[/_(fp32|fp16|dynint8|int8|16x8|int4)(b\d+)?\.tflite$/.exec(model)?.[1]];
  for (const { backend, subgraphs } of recipe ? (await check(model)).results : [])
    for (const { op, verdict, violations } of subgraphs.flatMap(({ nodes }) => nodes.filter((node) => !node.covered))) {
      const cell = `${backend} ${op} ${recipe}`;
      const [status, isAccepted] = [statuses.get(cell) ?? "unknown", verdict === "supported"];
      tallies[status].nodes++;
      tallies[status].accepted += Number(isAccepted);
      const miss = `${cell} is ${status} ${violations[0]?.rule ?? ""}`;
      if (status === (isAccepted ? "no" : "yes")) misses.set(miss, (misses.get(miss) ?? 0) + 1);
    }
}

for (const [miss, nodes] of [...misses].sort((a, b) => b[1] - a[1]).slice(0, 50)) console.log(nodes, miss);
for (const [status, { nodes, accepted }] of Object.entries(tallies))
  console.log(`${status}: ${nodes} nodes, ${((100 * accepted) / nodes).toFixed(1)}% accepted`);
