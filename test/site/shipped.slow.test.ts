// One build of the shipped packs serves all the tests in shipped/.
import fs from "node:fs";
import path from "node:path";
import { describe } from "vitest";
import { lacking } from "../support/tools.js";
import { CHROMIUM, rules, Site } from "./harness.js";
import { checkerTests } from "./shipped/checker.js";
import { fileTests } from "./shipped/files.js";
import { matrixTests } from "./shipped/matrix.js";
import { pageTests } from "./shipped/pages.js";

const { KEPT_SITE } = process.env;

describe.skipIf(lacking(CHROMIUM))("the site of the shipped packs", () => {
  const site = new Site("/some/where/", async (out) =>
    KEPT_SITE
      ? fs.symlinkSync(path.resolve(KEPT_SITE), out, "junction")
      : rules("site", "--out", out, "--base", "some/where"),
  );
  describe("files", () => fileTests(site));
  describe("matrix", () => matrixTests(site));
  describe("pages", () => pageTests(site));
  describe("checker", () => checkerTests(site));
});
