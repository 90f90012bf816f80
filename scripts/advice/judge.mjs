// node scripts/advice/judge.mjs OUT: whether each piece of advice worked on the models that its neighbours wrote to OUT.
// It did if the report gives it for the first model, and the backend takes all of the second without a hazard.
import fs from "node:fs";
import path from "node:path";
import { check } from "../../dist/index.js";

const [dir] = process.argv.slice(2);
const nodesOf = ({ subgraphs }) => subgraphs.flatMap(({ nodes }) => nodes);
const troublesOf = (result) =>
  [result, ...nodesOf(result)]
    .flatMap(({ violations, hazards }) => [...violations, ...hazards])
    .filter(({ effect }) => effect !== "driver-decides");

for (const file of fs.readdirSync(dir).filter((name) => name.endsWith(".after.tflite"))) {
  const [topic, backend, framework] = file.split(".");
  const models = [file.replace(".after.", ".before."), file].map((name) => path.join(dir, name));
  const [before, after] = (await check(models, { backends: [backend] })).results;
  const left = [...new Set(troublesOf(after).map(({ rule }) => rule))];
  const wasGiven = troublesOf(before).some(({ advice }) => advice === topic);
  const worked = wasGiven && after.verdict === "full" && left.length === 0;
  const outcome = worked ? "worked" : wasGiven ? `FAILED: ${after.verdict} ${left.join(" ")}` : "NOT GIVEN";
  console.log(`${topic} on ${backend}, from ${framework}: ${outcome}`);
  if (!worked) process.exitCode = 1;
}
