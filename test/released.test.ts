/** What users stored with release 0.1.0 still opens. That release wrote the files in the fixture's folder. */
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { projects } from "./support/project.js";

const STORED = "test/fixtures/released-0.1.0";
const project = projects();
const stored = (name: string) => fs.readFileSync(path.join(STORED, name));

function open() {
  const opened = project({ "model.tflite": fs.readFileSync("examples/models/classifier.tflite") });
  fs.cpSync(STORED, opened.dir, { recursive: true });
  return opened;
}

test("its config, pack and baseline pass the gate", () => {
  const { status, stdout } = open().run("check --backend acme");
  expect(stdout).toContain("acme: no errors");
  expect(stdout).toContain("Run with --update-baseline to watch its delegated share");
  expect(status).toBe(0);
});

test("its evidence replays, and still labels the op that it measured", () => {
  const opened = open();
  const [replayed] = opened.json("verify --backend acme --replay --out found").results;
  expect([replayed.models.compared, replayed.fallen]).toEqual([10, []]);
  expect(opened.json("explain ADD --backend acme").backends[0].evidence.probes).toBe(10);
});

test("a report has every field that it had", () => {
  const { results } = JSON.parse(stored("report.json").toString());
  const [{ summary, subgraphs, causes, verdict, evidence }] = results;
  const [result] = open().json("check --backend acme").results;
  expect(Object.keys(result)).toEqual(expect.arrayContaining(Object.keys(results[0])));
  expect(result).toMatchObject({ summary, subgraphs, verdict, evidence });
  expect(result.causes.map(({ rules }) => rules).sort()).toEqual(causes.map(({ rules }) => rules).sort());
});

test("its site data fits today's schema", () => {
  const ajv = new Ajv({ strict: false });
  const schema = JSON.parse(fs.readFileSync("rules/schema/matrix.schema.json", "utf8"));
  ajv.validate(schema, JSON.parse(gunzipSync(stored("matrix.json.gz")).toString()));
  expect(ajv.errors).toBeNull();
});
