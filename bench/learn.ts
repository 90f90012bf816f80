/** `npm run bench:learn -- SEED...`: learns a made-up backend for each seed, and scores the draft at the true rules' edges. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Report, Result } from "../src/engine/report.js";
import { madeUpBackend } from "../test/support/made-up-backend.js";

/** Each gives, for every true rule, a probe on either side of it and at each of its limits. */
const PROBE_SEEDS = [101, 102, 103, 104, 105, 106];

const rules = (...args: string[]): string =>
  execFileSync(process.execPath, ["bin/rules.cjs", ...args], { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

function resultsOf(probes: string, pack: string, id: string): Result[] {
  const report: Report = JSON.parse(
    rules("check", probes, "--rules", pack, "-b", id, "--format", "json", "--fail-on", "never"),
  );
  return report.results.filter(({ summary }) => summary.nodes === 1);
}

for (const seed of process.argv.slice(2)) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), `learn-${seed}-`));
  const [secret = "", draft = "", probes = ""] = ["secret", "draft", "probes"].map((name) => path.join(folder, name));
  const backend = madeUpBackend(Number(seed));
  fs.mkdirSync(path.join(secret, "ops"), { recursive: true });
  for (const [name, text] of Object.entries(backend.files)) fs.writeFileSync(path.join(secret, name), text);

  const started = performance.now();
  rules(
    "learn",
    "draft",
    "--oracle",
    `node test/fixtures/yes-no-oracle.mjs ${secret}`,
    "--out",
    draft,
    "--no-reference",
  );
  const seconds = (performance.now() - started) / 1000;

  const probing = ["--rules", secret, "-b", "secret", "--no-reference", "--ops", `${backend.ops}`, "--count", "3"];
  for (const each of PROBE_SEEDS) rules("verify", ...probing, "--seed", `${each}`, "--write-probes", probes);
  const learned = resultsOf(probes, draft, "draft");
  const cases = resultsOf(probes, secret, "secret").map((truth, index) => {
    const node = truth.subgraphs[0]?.nodes[0];
    const accepts = truth.verdict === "full";
    const agrees = learned[index]?.verdict === (accepts ? "full" : "none");
    return {
      model: truth.model,
      op: node?.op,
      accepts,
      agrees,
      broken: node?.violations.map(({ rule }) => rule) ?? [],
    };
  });
  // A rule is found if the draft is right wherever it alone refuses, and wherever its op is accepted.
  const missed = backend.rules.filter((rule) =>
    cases.some(
      ({ op, accepts, agrees, broken }) => !agrees && (accepts ? rule.includes(`/${op}/`) : `${broken}` === rule),
    ),
  );
  const wrong = cases.filter(({ agrees }) => !agrees);
  console.log(
    `seed ${seed}: ${cases.length - wrong.length} of ${cases.length} nodes, ` +
      `${backend.rules.length - missed.length} of ${backend.rules.length} rules, ${seconds.toFixed(0)} s, in ${folder}`,
  );
  for (const { model, broken } of wrong) console.log(`  ${model} ${broken}`);
}
