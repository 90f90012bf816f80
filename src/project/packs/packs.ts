/** The packs that a run can use: the shipped ones, and a user's in place of or beside them. */

import path from "node:path";
import type { Compilation, Identity } from "../../compile/compiler.js";
import type { CompiledPack } from "../../engine/compiled.js";
import type { PackFile } from "../../language/pack/layers.js";
import type { Diagnostic, Place } from "../../language/pack/pack.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import { UsageError, unknownChoice } from "../errors.js";
import { digest, readCache, writeCache } from "./cache.js";
import { dialectFolder, type Folder, findPacks, readFiles, shippedFolder, shippedIds } from "./files.js";
import { isUnchanged, type PrebuiltIndex, readIndex, readPrebuilt } from "./prebuilt.js";

interface PackEntry extends Identity {
  folder: Folder;
  /** Whether the build's output stands for this folder. */
  prebuilt: boolean;
  files?: PackFile[];
}

export class Packs {
  /** The mistakes in the packs that have been opened so far. */
  readonly diagnostics: Diagnostic[] = [];
  private readonly own = new Map<string, PackEntry>();
  private readonly shipped = new Map<string, PackEntry | undefined>(shippedIds().map((id) => [id, undefined]));
  private readonly opened = new Map<string, CompiledPack | undefined>();
  private readonly unchangedDialects = new Map<string, boolean>();

  private constructor(private readonly index: PrebuiltIndex) {}

  /** `dirs` are the values of `--rules`. */
  static async open(dirs: readonly (string | Folder)[] = [], index: PrebuiltIndex = readIndex()): Promise<Packs> {
    const packs = new Packs(index);
    for (const folder of dirs.flatMap((dir) => (typeof dir === "string" ? findPacks(dir) : dir))) {
      const entry = await packs.identify(folder);
      const other = packs.own.get(entry.id)?.folder;
      if (other && path.resolve(other.dir) !== path.resolve(folder.dir))
        throw new UsageError(
          `${other.shown} and ${folder.shown} both have the id ${entry.id}. Change one, or leave it out.`,
        );
      packs.own.set(entry.id, entry);
    }
    return packs;
  }

  get hasErrors(): boolean {
    return this.diagnostics.some(({ severity }) => severity === "error");
  }

  get ids(): string[] {
    return [...new Set([...this.shipped.keys(), ...this.own.keys()])].sort();
  }

  /** The ids of the user's packs. */
  get ownIds(): string[] {
    return [...this.own.keys()];
  }

  async folderOf(id: string): Promise<Folder> {
    return (await this.entry(id)).folder;
  }

  /** The files of a pack, after those of the packs that it extends. */
  async filesOf(id: string): Promise<PackFile[]> {
    return (await this.chainOf(id))?.flatMap(filesOf) ?? [];
  }

  /** The pack as the engine takes it, by the quickest way. `undefined` if it has mistakes. */
  async compiled(id: string): Promise<CompiledPack | undefined> {
    if (!this.opened.has(id)) this.opened.set(id, await this.fetch(id));
    return this.opened.get(id);
  }

  /** The typed pack too, which always takes parsing. */
  async load(id: string): Promise<Omit<Compilation, "diagnostics">> {
    const chain = await this.chainOf(id);
    if (!chain) return {};
    const { compile } = await import("../../compile/compiler.js");
    const { dialectSource } = await import("./dialects.js");
    const { diagnostics, ...loaded } = compile(chain.map(filesOf), dialectSource(dialectOf(chain)));
    this.report(diagnostics);
    this.opened.set(id, loaded.compiled);
    return loaded;
  }

  /** Adds diagnostics that are new. Packs that extend one pack would each repeat its mistakes. */
  report(diagnostics: Diagnostic[]): void {
    const key = ({ file, line, column, severity }: Diagnostic): string => `${file}:${line}:${column}:${severity}`;
    const known = new Set(this.diagnostics.map(key));
    for (const each of diagnostics) if (!known.has(key(each))) this.diagnostics.push(each);
  }

  /** Says something of the way in which a pack is used. */
  warn({ source }: CompiledPack, message: string): void {
    const [, file = source, line = 1] = /^(.*):(\d+)$/.exec(source) ?? [];
    if (!this.diagnostics.some((each) => each.message === message))
      this.diagnostics.push({ file, line: Number(line), column: 1, severity: "warning", message });
  }

  private async fetch(id: string): Promise<CompiledPack | undefined> {
    const chain = await this.chainOf(id);
    if (!chain) return undefined;
    const dialect = dialectOf(chain);
    const unchanged =
      this.unchangedDialects.get(dialect) ?? isUnchanged(dialectFolder(dialect), this.index.dialects[dialect]);
    this.unchangedDialects.set(dialect, unchanged);
    if (unchanged && chain.every(({ prebuilt }) => prebuilt)) return readPrebuilt(id);
    const inputs = [
      unchanged || readFiles(dialectFolder(dialect)),
      ...chain.map((entry) => (entry.prebuilt ? this.index.packs[entry.id] : filesOf(entry))),
    ];
    return this.cached(["pack", inputs], async () => (await this.load(id)).compiled);
  }

  /** What `make` gives, kept in the user's cache under its inputs. */
  async cached<T>(inputs: unknown, make: () => Promise<T | undefined>): Promise<T | undefined> {
    const key = digest(JSON.stringify([this.index.build, inputs]));
    const known = readCache<T>(key);
    const value = known ?? (await make());
    if (value && !known) writeCache(key, value);
    return value;
  }

  private async identify(folder: Folder): Promise<PackEntry> {
    const files = readFiles(folder);
    const backend = files.filter(({ name }) => name === "backend");
    if (backend.length > 1) throw new UsageError(`Keep only one of ${backend.map(({ file }) => file).join(" and ")}.`);
    const identity = await this.cached(["identity", backend], async () =>
      (await import("../../compile/compiler.js")).identify(backend),
    );
    // Without a readable id the pack goes by its folder's name, and loading it reports what is wrong.
    return { id: path.basename(path.resolve(folder.dir)), ...identity, folder, files, prebuilt: false };
  }

  private async shippedEntry(id: string): Promise<PackEntry | undefined> {
    if (!this.shipped.has(id) || this.shipped.get(id)) return this.shipped.get(id);
    const folder = shippedFolder(id);
    const built = this.index.packs[id];
    const fresh = built && isUnchanged(folder, built.stamp);
    this.shipped.set(
      id,
      fresh
        ? { id, extends: built.extends, dialect: built.dialect, folder, prebuilt: true }
        : await this.identify(folder),
    );
    return this.shipped.get(id);
  }

  private async entry(id: string): Promise<PackEntry> {
    const entry = this.own.get(id) ?? (await this.shippedEntry(id));
    if (!entry) throw await unknownChoice("backend", id, this.ids);
    return entry;
  }

  /** From the base down. A pack that extends its own id builds on the shipped pack that it replaces. */
  private async chainOf(id: string): Promise<PackEntry[] | undefined> {
    let entry = await this.entry(id);
    const chain = [entry];
    while (entry.extends !== undefined) {
      const name: string = entry.extends;
      const base: PackEntry | undefined =
        (name === entry.id ? undefined : this.own.get(name)) ?? (await this.shippedEntry(name));
      if (!base || chain.includes(base))
        return this.refuseBase(entry, chain, name, base !== undefined || name === entry.id);
      chain.unshift(base);
      entry = base;
    }
    return chain;
  }

  private async refuseBase(entry: PackEntry, chain: PackEntry[], name: string, isCycle: boolean): Promise<undefined> {
    const { didYouMean, identify } = await import("../../compile/compiler.js");
    const message = isCycle
      ? `Packs cannot extend each other in a cycle: ${[...chain.map(({ id }) => id).reverse(), name].join(" -> ")}.`
      : `There is no pack ${name} to extend.${didYouMean(name, this.ids)}`;
    const place = identify(filesOf(entry))?.place as Place;
    const excerpt = filesOf(entry)
      .find(({ file }) => file === place.file)
      ?.text.split(/\r?\n/)[place.line - 1];
    this.report([{ ...place, severity: "error", message, excerpt }]);
    return undefined;
  }
}

/** A pack has the dialect of the pack at the root of its chain. */
const dialectOf = (chain: PackEntry[]): string => chain[0]?.dialect ?? DEFAULT_DIALECT;

function filesOf(entry: PackEntry): PackFile[] {
  entry.files ??= readFiles(entry.folder);
  return entry.files;
}
