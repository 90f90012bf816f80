import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Packs } from "../../src/project/packs/packs.js";
import { gatherSite, type SiteData } from "../../src/site-build/data.js";
import { writeData, writeSources } from "../../src/site-build/inputs.js";
import { PARTS, type Part } from "../../src/site-build/omit.js";
import { scratchFolder } from "../support/tools.js";

const SECRETS: Record<Part, RegExp> = {
  mappings: /compiled_network|0x0200|shrinkMask/,
  conditions: /input\.rank <= 4|target\.runtime/,
  manual: /YAML traps/,
};

const scratch = scratchFolder();
let data: SiteData;
beforeAll(async () => {
  data = await gatherSite(await Packs.open(), ["neuron"]);
});

/** The manual is apart, since it tells of the shipped packs. */
function partsIn(omit: Part[]): Part[] {
  const work = path.join(scratch, `without-${omit}`);
  writeSources(work, { base: "/", title: "", omit });
  writeData(work, structuredClone(data), omit);
  const files = fs.readdirSync(work, { recursive: true, encoding: "utf8" });
  const texts = (suffix: RegExp) =>
    files.filter((file) => suffix.test(file)).map((file) => fs.readFileSync(path.join(work, file), "utf8"));
  return PARTS.filter((part) =>
    texts(part === "manual" ? /\.md$/ : /\.(json|csv)$/).some((text) => SECRETS[part].test(text)),
  );
}

test.each([[[]], [["mappings"]], [["manual"]], [["conditions", "mappings"]]])(
  "nothing that the pages are built from has %o",
  (omit: Part[]) => {
    expect(partsIn(omit)).toEqual(PARTS.filter((part) => !omit.includes(part)));
  },
);
