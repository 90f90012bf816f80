/** Lays the site's sources and data out as an Astro project. */
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { type Browsing, browsingOf } from "../analysis/matrix/browsing.js";
import { matrixCsv } from "../analysis/matrix/csv.js";
import { DIALECTS } from "../model/dialects.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { UsageError } from "../project/errors.js";
import { writeAtomically } from "../project/files.js";
import { globSync } from "../project/glob.js";
import { KERNEL_FILES } from "../project/rewrite/kernels.js";
import type { SiteData } from "./data.js";
import { omitParts, type Part } from "./omit.js";
import type { PackData } from "./pack.js";
import { buildSection, recipeCells, type Section } from "./section.js";

interface Logo {
  name: string;
  bytes: Uint8Array;
}

/** settings.json, which only the site's build reads. */
export interface Settings {
  base: string;
  title: string;
  /** Its path in the site. */
  logo: string;
  omit: Part[];
  examples: string[];
  /** The files of the packages that the pages' scripts import, which need not lie beside Astro. */
  modules: Record<string, string>;
}

/** sections.json has one for each dialect. The first is the site's home, and has an empty `path`. */
export interface PlacedSection extends Section, Pick<Browsing, "title" | "spellings" | "explains"> {
  path: string;
  /** The folder of its matrix.json. */
  data: string;
}

export function readLogo(file: string): Logo {
  const suffix = path.extname(file).toLowerCase();
  if (!/^\.(svg|png|jpe?g|webp)$/.test(suffix))
    throw new UsageError(`--logo takes an SVG, PNG, JPEG or WebP file, not ${file}.`);
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no logo file ${file}.`);
  return { name: `logo${suffix}`, bytes: fs.readFileSync(file) };
}

function placeSections(packs: PackData[]): PlacedSection[] {
  const packsOf = (dialect: string): PackData[] => packs.filter(({ compiled }) => compiled.dialect === dialect);
  return DIALECTS.filter((dialect) => packsOf(dialect).length > 0).map((dialect, i) => {
    const { title, spellings, explains } = browsingOf(dialect);
    const folder = i === 0 ? "" : `${dialect}/`;
    return {
      ...buildSection(dialect, packsOf(dialect)),
      title,
      spellings,
      explains,
      path: folder,
      data: `data/v1/${folder}`,
    };
  });
}

/** What does not depend on the packs. */
export function writeSources(
  work: string,
  { logo, ...chosen }: Pick<Settings, "base" | "title" | "omit"> & { logo?: Logo },
): void {
  const write = (file: string, contents: string | Uint8Array): void => writeAtomically(path.join(work, file), contents);
  const copy = (from: string, pattern: string, to: string): string[] =>
    globSync(pattern, path.join(PACKAGE_ROOT, from)).map((file) => {
      write(path.join(to, file), fs.readFileSync(path.join(PACKAGE_ROOT, from, file)));
      return file;
    });
  const leaveOut = (pages: string): void => fs.rmSync(path.join(work, "src/pages", pages), { recursive: true });

  copy("site", "**", ".");
  copy("dist", "browser.js", ".");
  copy("rules/schema", "{matrix,recipes}.schema.json", "public/data/v1");
  write("package.json", JSON.stringify({ type: "module" }));
  if (logo) write(`public/${logo.name}`, logo.bytes);
  if (chosen.omit.includes("manual")) leaveOut("manual");
  else {
    copy("docs", "**/*.md", "docs");
    copy("docs", "**/*.{png,svg}", "public/manual");
  }
  // The checker runs the conditions.
  let examples: string[] = [];
  if (chosen.omit.includes("conditions")) leaveOut("check");
  else {
    examples = copy("examples/models", "*.tflite", "public/check/examples");
    write("public/check/litert.wasm", fs.readFileSync(KERNEL_FILES.wasm));
    write("public/check/litert.js", `${fs.readFileSync(KERNEL_FILES.script)}\nexport default ModuleFactory;\n`);
  }
  const modules = { minisearch: fileURLToPath(import.meta.resolve("minisearch")) };
  const settings: Settings = { ...chosen, logo: logo?.name ?? "icon.svg", examples, modules };
  write("settings.json", JSON.stringify(settings));
}

/** Writes what the pages are rendered from, and in `files/` what is published beside them. */
export function writeData(work: string, { packs, rewrites }: SiteData, omit: Part[]): void {
  const write = (file: string, data: unknown): void => writeAtomically(path.join(work, file), JSON.stringify(data));
  for (const pack of packs) omitParts(pack, omit);
  const sections = placeSections(packs);
  write("sections.json", sections);
  write("files/data/v1/recipes.json", { format: 1, cells: sections.flatMap(recipeCells) });
  for (const { matrix, data: folder } of sections) {
    write(`files/${folder}matrix.json`, matrix);
    writeAtomically(path.join(work, `files/${folder}matrix.csv`), matrixCsv(matrix));
  }
  if (omit.includes("conditions")) return;
  write(
    "files/check/packs.json",
    packs.map(({ compiled }) => compiled),
  );
  write("files/check/rewrites.json", rewrites);
}
