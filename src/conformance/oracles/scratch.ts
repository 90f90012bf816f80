/** Gives an oracle models that exist only in memory. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Probe } from "../probes/probes.js";
import { type Answers, askOracle, type Oracle } from "./oracle.js";

export function writeProbes(folder: string, probes: Probe[]): string[] {
  return probes.map(({ name, bytes }) => {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, bytes);
    return file;
  });
}

/** The answers are by the probes' names. */
export async function askAbout(
  oracle: Oracle,
  probes: Probe[],
  onAnswer: (done: number, total: number) => void,
): Promise<Answers> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "probes-"));
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);
  try {
    const distinct = [...new Map(probes.map((probe) => [probe.name, probe])).values()];
    const names = new Map(writeProbes(folder, distinct).map((file, index) => [file, distinct[index]?.name ?? ""]));
    const byName = <T>(byFile: Map<string, T>) =>
      new Map([...byFile].map(([file, value]) => [names.get(file) ?? "", value]));
    let done = 0;
    const { observations, failures, ignored } = await askOracle(oracle, [...names.keys()], () =>
      onAnswer(++done, names.size),
    );
    return { observations: byName(observations), failures: byName(failures), ignored };
  } finally {
    process.off("exit", remove);
    remove();
  }
}
