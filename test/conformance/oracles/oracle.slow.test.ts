import { expect, test } from "vitest";
import { askOracle } from "../../../src/conformance/oracles/oracle.js";
import { parseLine } from "../../../src/conformance/oracles/recording.js";

/** An oracle whose models are words that say how to treat them. */
const script = (flushes: boolean) => `(async () => {
  let held = "";
  const say = (text) => ${flushes} ? require("fs").writeSync(1, text + "\\n") : (held += text + "\\n");
  for (const model of process.argv.slice(1)) {
    if (model === "crash") process.kill(process.pid, "SIGKILL");
    if (model.startsWith("exit")) { console.error("no device"); process.exit(3); }
    if (model === "hang") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    while (model.startsWith("flood")) await new Promise((done) => process.stdout.write("x".repeat(1 << 20), done));
    if (model === "rubbish") for (const line of ["INFO: hello", "{", '{"model":"other"}', '{"model":"rubbish","verdicts":7}']) say(line);
    else if (model !== "silent") say(JSON.stringify({ model, verdicts: ["1"], extra: true }));
  }
  process.stdout.write(held);
})()`;
const ask = (models: string[], timeout = 60, flushes = true) =>
  askOracle({ command: [process.execPath, "-e", script(flushes)], timeout }, models);

test.each([true, false])("a crash costs only its own model (flushing: %s)", async (flushes) => {
  const { observations, failures } = await ask(["a", "crash", "b", "exit", "c"], 60, flushes);
  expect([...observations]).toEqual(["a", "b", "c"].map((model) => [model, { verdicts: ["1"] }]));
  expect(Object.fromEntries(failures)).toEqual({ crash: "crashed with SIGKILL", exit: "exited with status 3" });
});

test("so does a hang", async () => {
  const { observations, failures } = await ask(["a", "hang", "b"], 4);
  expect([...observations.keys()]).toEqual(["a", "b"]);
  expect([...failures]).toEqual([["hang", "gave no answer for 4 s"]]);
});

test("an oracle that must be stopped on model after model is given up", async () => {
  const floods = Array.from({ length: 50 }, (_, index) => `flood${index}`);
  await expect(ask(["a", ...floods])).rejects.toThrow(/without end, and was stopped 5 times. .* 1 of 51 models/);
});

test("rubbish is counted and a model without a line is no failure", async () => {
  const { observations, failures, ignored } = await ask(["rubbish", "silent", "a"]);
  expect([[...observations.keys()], failures.size, ignored]).toEqual([["a"], 0, 4]);
});

test("an oracle that never answers is an error that shows its log", async () => {
  await expect(ask(["exit1", "exit2", "exit3", "a"])).rejects.toThrow(
    /status 3, and answered for no model.\nno device/,
  );
  await expect(ask(["rubbish"])).rejects.toThrow(/printed no JSON line/);
  await expect(askOracle({ command: ["/no/such/oracle"], timeout: 60 }, ["a"])).rejects.toThrow(/Cannot start/);
});

test("one that has answered before may fail on all of a later batch", async () => {
  const oracle = { command: [process.execPath, "-e", script(true)], timeout: 60 };
  await askOracle(oracle, ["a"]);
  expect([...(await askOracle(oracle, ["crash"])).failures.keys()]).toEqual(["crash"]);
});

test("more models than one command line holds are all asked about", async () => {
  const models = Array.from({ length: 300 }, (_, index) => `${index}`.padEnd(1000, "x"));
  expect([...(await ask(models)).observations.keys()]).toEqual(models);
});

test.each([
  ["[]", "model"],
  ['{"model":"a","verdicts":["12"]}', "verdicts"],
  ['{"model":"a","numbers":true}', "numbers"],
  ['{"model":"a","partitions":[1]}', "partitions"],
  ['{"model":"a","messages":{"model":1}}', "messages"],
])("%s is refused for its %s", (line, key) => {
  expect(parseLine(line)).toContain(`\`${key}\``);
});
