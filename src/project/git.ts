import { spawnSync } from "node:child_process";

/** What git prints, or `undefined` if it fails or is not installed. */
export function git(args: string[], input?: string): Buffer | undefined {
  const { status, stdout } = spawnSync("git", args, { input, maxBuffer: 1 << 28 });
  return status === 0 ? stdout : undefined;
}

export const hasGit = (): boolean => git(["--version"]) !== undefined;
