/** `npm run bench`: times whole processes as ratios to `node -e 0`. docs/performance.md gives the method. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { writeModel } from "../src/model/tflite/write.js";
import {
  writeAttention,
  writeChain,
  writeCopies,
  writeInlineWeights,
  writeLayers,
  writeOffsetWeights,
  writeVendorPack,
} from "./inputs.js";
import { SHAPES } from "./shapes.js";

const { values } = parseArgs({
  options: {
    model: { type: "string", default: "examples/models/classifier.tflite" },
    models: { type: "string", default: "examples/models" },
    runs: { type: "string", default: "15" },
    analyzer: { type: "string" },
    vela: { type: "string" },
    "edge-lint": { type: "string" },
    "edge-matrix": { type: "string" },
  },
});

interface Case {
  name: string;
  command: string[];
  /** Set for what takes seconds, which a few runs measure well enough. */
  slow?: boolean;
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "oprules-bench-"));
const at = (name: string): string => path.join(scratch, name);
// Reading extra certificates would slow bare Node severalfold, and so flatter every ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, OPRULES_CACHE: at("cache") };
const check = (...args: string[]): string[] => [
  process.execPath,
  "bin/rules.cjs",
  "check",
  "--fail-on",
  "never",
  ...args,
];
const fix = (model: string, ...args: string[]): string[] => [
  process.execPath,
  ...["bin/rules.cjs", "fix", model, "--backend", "ml-drift", "--out", at("fixed.tflite"), ...args],
];
const ONE = ["--backend", "neuron"];

/** Each shape at two sizes, on all backends. */
function shapeCases(): Case[] {
  return Object.entries(SHAPES).flatMap(([what, make], i) =>
    [1000, 10_000].map((count): Case => {
      const file = at(`shape-${i}-${count}.tflite`);
      fs.writeFileSync(file, writeModel(make(count)));
      return { name: `${count.toLocaleString("en")} ${what}, all backends`, command: check(file), slow: true };
    }),
  );
}

function makeCases(): Case[] {
  writeChain(at("10k.tflite"), 10_000);
  writeChain(at("100k.tflite"), 100_000);
  writeInlineWeights(at("inline.tflite"));
  writeOffsetWeights(at("offset.tflite"));
  writeAttention(at("attention.tflite"), 2000);
  writeLayers(at("layers.tflite"));
  writeVendorPack(at("vendor"));
  writeCopies(at("1k"), "examples/models/classifier.tflite", 1000);
  writeCopies(at("10k"), "examples/models/classifier.tflite", 10_000);
  const { model, models, analyzer, vela, "edge-lint": edgeLint, "edge-matrix": matrix } = values;
  const analyze =
    "import sys, tensorflow as tf; tf.lite.experimental.Analyzer.analyze(sys.argv[1], gpu_compatibility=True)";
  const peer = (name: string, program: string | undefined, ...args: string[]): Case[] =>
    program ? [{ name, command: [program, ...args], slow: true }] : [];
  return [
    { name: "node -e 0", command: [process.execPath, "-e", "0"] },
    { name: "one model, one backend", command: check(model, ...ONE) },
    { name: "one model, all backends", command: check(model) },
    {
      name: "one model, a vendor's unchanged 200-op pack",
      command: check(model, "--rules", at("vendor"), "--backend", "vendor"),
    },
    { name: "a folder of models, all backends", command: check(models) },
    { name: "1 GiB inside the FlatBuffer", command: check(at("inline.tflite"), ...ONE) },
    { name: "5 GiB by offset", command: check(at("offset.tflite"), ...ONE) },
    { name: "10,000 nodes", command: check(at("10k.tflite"), ...ONE) },
    { name: "100,000 nodes", command: check(at("100k.tflite"), ...ONE) },
    { name: "1,000 models", command: check(at("1k"), ...ONE), slow: true },
    { name: "10,000 models", command: check(at("10k"), ...ONE), slow: true },
    { name: "10,000 models, as JSON", command: check(at("10k"), ...ONE, "--output", at("all.json")), slow: true },
    { name: "fix: 2,000 nodes", command: fix(at("attention.tflite")), slow: true },
    { name: "fix: 1 GiB, not compared", command: fix(at("layers.tflite"), "--no-compare"), slow: true },
    ...shapeCases(),
    ...peer("Analyzer: one model", analyzer, "-c", analyze, model),
    ...peer("Analyzer: 1 GiB", analyzer, "-c", analyze, at("inline.tflite")),
    ...peer("Analyzer: 100,000 nodes", analyzer, "-c", analyze, at("100k.tflite")),
    ...peer("edge-lint: one model", matrix && edgeLint, model, "--matrix", `${matrix}`),
    ...peer("Vela: one model, compiled", vela, model, "--output-dir", at("vela")),
  ];
}

function spawn([program = "", ...args]: string[]): void {
  const { status, stderr, error } = spawnSync(program, args, {
    env,
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 1 << 29,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error?.message ?? stderr}`);
}

/** This also warms the caches. It needs GNU time. */
function peakMebibytes(command: string[]): number {
  spawn(command);
  spawn(["time", "--format=%M", `--output=${at("memory")}`, ...command]);
  return Number(fs.readFileSync(at("memory"), "utf8")) / 1024;
}

function milliseconds(command: string[]): number {
  const start = performance.now();
  spawn(command);
  return performance.now() - start;
}

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] as number;

try {
  const cases = makeCases().map((each) => ({ ...each, memory: peakMebibytes(each.command), times: [] as number[] }));
  // The cases take turns, so that a busy moment slows them all alike.
  for (let run = 0; run < Number(values.runs); run++)
    for (const { command, slow, times } of cases) if (!slow || run < 3) times.push(milliseconds(command));
  const bare = median(cases[0]?.times ?? []);
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}\n`);
  console.log("| Work | Times bare Node | ms | Peak MiB |\n| --- | --- | --- | --- |");
  for (const { name, times, memory } of cases)
    console.log(
      `| ${name} | ${(median(times) / bare).toFixed(1)} | ${median(times).toFixed(0)} | ${memory.toFixed(0)} |`,
    );
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
