/** Lists the files that match a pattern. Glob libraries pass over what they cannot list, which a gate must not. */
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/** Is told of each folder, or link that may lead to one, that could hold matches and cannot be listed. */
export type Unlisted = (name: string, error: unknown) => void;

/** Loaded when first needed, and without the loader of ES modules, which takes as long again to start. */
const picomatch = (): typeof import("picomatch") => createRequire(`${import.meta.dirname}/`)("picomatch");

/** A name may hold a newline. */
const matcher = (pattern: string): ((name: string) => boolean) => picomatch()(pattern, { flags: "s", posix: true });

/** Whether a folder, given by the names that lead to it, may hold a match. */
function mayHoldMatches(pattern: string): (names: string[]) => boolean {
  const { parts = [] } = picomatch().scan(pattern, { parts: true });
  const open = parts.findIndex((part) => part.includes("**") || part.includes("/"));
  const fixed = parts.slice(0, open < 0 ? -1 : open).map(matcher);
  const spelled = (name: string): boolean =>
    name === "node_modules" ? pattern.includes(name) : !name.startsWith(".") || /(^|[/{,])\.[^/]*\//.test(pattern);
  return (names) => {
    const name = names.at(-1) as string;
    return spelled(name) && (fixed[names.length - 1]?.(name) ?? open >= 0);
  };
}

/** Files under `cwd` that match, relative to it and in sorted order. Links are followed. */
export function globSync(pattern: string, cwd: string, unlisted?: Unlisted): string[] {
  const [matches, mayEnter] = [matcher(pattern), mayHoldMatches(pattern)];
  const found: string[] = [];
  const walk = (within: string[], ancestors: string[]): void => {
    const folder = path.join(cwd, ...within);
    let entries: fs.Dirent[];
    let real: string;
    try {
      [entries, real] = [fs.readdirSync(folder, { withFileTypes: true }), fs.realpathSync.native(folder)];
    } catch (error) {
      unlisted?.(folder, error);
      return;
    }
    if (ancestors.includes(real)) return;
    for (const entry of entries) {
      const names = [...within, entry.name];
      const kind = entry.isSymbolicLink() ? linkKind(path.join(folder, entry.name)) : entry.isDirectory() && "folder";
      if (kind !== "folder" && matches(names.join("/"))) found.push(names.join("/"));
      else if (kind && mayEnter(names)) walk(names, [...ancestors, real]);
    }
  };
  walk([], []);
  return found.sort();
}

/** A link that leads nowhere may have led to a folder, unless it is named like a file. */
function linkKind(link: string): "folder" | "broken" | false {
  try {
    return fs.statSync(link, { bigint: true }).isDirectory() && "folder";
  } catch {
    return !/\.[a-z]+$/i.test(link) && "broken";
  }
}

/** Expands a user's pattern, which may be a Windows path. Its leading folders that exist are names, even `a[1]`. */
export function expand(pattern: string, unlisted?: Unlisted): string[] {
  const parts = pattern.replaceAll(path.sep, "/").split("/");
  const folder = (length: number): string => `${parts.slice(0, length).join("/")}/`;
  let literal = parts.length - 1;
  while (literal > 0 && !fs.existsSync(folder(literal))) literal--;
  const base = literal > 0 ? folder(literal) : ".";
  const rest = path.posix.normalize(parts.slice(literal).join("/"));
  return globSync(rest, base, unlisted).map((file) => path.join(base, file));
}
