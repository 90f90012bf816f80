// `npm install --global git+URL`, which is also how pre-commit installs a hook, runs `prepare` in a clone without
// installing its dependencies, because npm hands --global down to that step. Install them, so that the build can run.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

if (!fs.existsSync("node_modules/esbuild")) {
  const flags = [
    "--global=false",
    "--location=project",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
  ];
  execFileSync(process.execPath, [process.env.npm_execpath, "ci", ...flags], { stdio: "inherit" });
}
