/** Programs and folders that some tests need from the machine. */
import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";

/** For `skipIf`. In CI nothing is skipped, so that a missing tool fails its test. */
export const lacking = (...found: unknown[]): boolean => !process.env.CI && !found.every(Boolean);

export const CXX = process.env.CXX ?? "g++";
export const hasCompiler = spawnSync(CXX, ["--version"]).status === 0;

/** A folder that is removed after the tests of the calling file. */
export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "oprules-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives a program's output, or throws with the start of all that it printed. */
export async function runTool(program: string, args: string[], cwd: string): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, maxBuffer: 1 << 29 })).stdout;
  } catch (error) {
    const { stdout = "", stderr = "", code } = error as { stdout?: string; stderr?: string; code?: unknown };
    throw new Error(`${program} failed with ${code}:\n${stderr.slice(0, 5000)}${stdout.slice(0, 5000)}`);
  }
}
