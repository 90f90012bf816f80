// Builds dist/, unless nothing that goes into it has changed: `npm start` and `npm test` ask for a build each time.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import nodeBuild from "../bin/node-build.cjs";

const root = path.dirname(import.meta.dirname);
const stampFile = path.join(root, "dist/inputs.sha256");

// Times count, since the built packs are known by those of their files.
const inputs = globSync(["{bin,rules,scripts,src,templates}/**", "tsconfig*.json", "!**/*.generated.*"], { cwd: root })
  .sort()
  .map((name) => {
    const { size, mtimeMs } = fs.statSync(path.join(root, name));
    return [name, size, mtimeMs];
  });
const dependencies = fs.readFileSync(path.join(root, "package-lock.json"), "utf8");
const stamp = createHash("sha256")
  .update(JSON.stringify([nodeBuild, dependencies, inputs]))
  .digest("hex");

if (!fs.existsSync(stampFile) || fs.readFileSync(stampFile, "utf8") !== stamp) {
  await import("./bundle.mjs");
  fs.writeFileSync(stampFile, stamp);
}
