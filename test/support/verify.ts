import { spawnSync } from "node:child_process";

export function rules(args: string[], env = {}) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28, env: { ...process.env, ...env } } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["bin/rules.cjs", ...args], options);
  return { status, stdout, stderr, results: stdout.startsWith("{") ? JSON.parse(stdout).results : undefined };
}
