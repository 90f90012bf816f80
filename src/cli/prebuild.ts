/** The build's last step: compiles the shipped packs, so that checking a model parses no YAML. */
import { formatDiagnostics } from "../report/diagnostics.js";
import { PLAIN } from "../report/style.js";
import { writeAtomically } from "./files.js";
import { DIALECT, shippedFolder } from "./pack-files.js";
import { Packs } from "./packs.js";
import { INDEX_FILE, type PrebuiltIndex, packFile, packText, stampOf } from "./prebuilt.js";
import { printError } from "./terminal.js";

/** A pack with mistakes is left out, so that the command still builds and can report them. */
export async function prebuild(build: string): Promise<void> {
  const index: PrebuiltIndex = { build, dialect: stampOf(DIALECT), packs: {} };
  const packs = await Packs.open([], { ...index, packs: {} });
  for (const id of packs.ids) {
    const stamp = stampOf(shippedFolder(id));
    const compiled = await packs.compiled(id);
    if (!compiled) continue;
    writeAtomically(packFile(id), packText(compiled));
    index.packs[id] = { extends: compiled.extends, stamp };
  }
  writeAtomically(INDEX_FILE, JSON.stringify(index));
  printError(formatDiagnostics(packs.diagnostics, PLAIN));
}
