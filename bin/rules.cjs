#!/usr/bin/env node
// Runs the start-up bundle from V8's code cache, which saves compiling it.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");
const nodeBuild = require("./node-build.cjs");

const dist = join(__dirname, "../dist");
const [filename, cache] = [join(dist, "cli.js"), join(dist, `cli-${nodeBuild}.cache`)];
if (!existsSync(filename)) {
  console.error(`rules: oprules is not built. Run npm install in ${join(__dirname, "..")}.`);
  process.exit(2);
}
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
// The build makes the cache from this export.
module.exports = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
module.exports.runInThisContext()(require, dist, (name) => import(`../dist/${name}`));
