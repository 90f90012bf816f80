import { expect, test } from "vitest";
import { readGraph } from "../../src/model/read.js";
import { bytesSource } from "../../src/model/source.js";
import { writeModel } from "../../src/model/write.js";
import { plain } from "../support/plain-graph.js";
import { probes } from "../support/probes.js";

test("every probe is read, and reads the same once it is written again", () => {
  let count = 0;
  for (const { name, bytes } of probes()) {
    const graph = readGraph(bytesSource(bytes));
    expect(plain(readGraph(bytesSource(writeModel(graph)))), name).toBe(plain(graph));
    count++;
  }
  expect(count).toBe(3438);
});
