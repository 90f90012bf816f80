import fs from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../../support/tools.js";
import { rules } from "../../support/verify.js";

const out = scratchFolder();
const indexOf = (id: string) => `rules/backends/${id}/evidence/index.json`;
const measured = fs.readdirSync("rules/backends").filter((id) => fs.existsSync(indexOf(id)));

test.each(measured)("%s agrees with its evidence as well as it did", (id) => {
  const { recordings } = JSON.parse(fs.readFileSync(indexOf(id), "utf8"));
  const { results, stderr } = rules(["verify", "--backend", id, "--replay", "--format", "json", "--out", out]);
  expect(
    results?.map(({ recording }) => recording),
    stderr,
  ).toEqual(Object.keys(recordings));
  for (const { recording, fallen, models, disagreements } of results) {
    expect(models.compared).toBe(recordings[recording].models);
    expect(fallen, `${recording}: ${JSON.stringify(disagreements.slice(0, 5), null, 1)}`).toEqual([]);
  }
});
