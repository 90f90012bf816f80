/** Says where a rule file is in its repository, and where on the web it can be edited. */

import path from "node:path";
import type { Locate } from "../analysis/matrix/rules.js";
import { git } from "../project/git.js";
import type { Folder } from "../project/packs/files.js";

const gitIn = (dir: string, ...args: string[]): string | undefined =>
  git(["-C", dir, ...args])
    ?.toString()
    .trim();

/** A remote's page on the web, without any user name or token. A remote on disk has none. */
export function webAddress(remote: string): string | undefined {
  const [, host, repository] =
    /^https?:\/\/(?:[^/]*@)?([^/@]+)\/(.+)$/.exec(remote) ??
    /^(?:ssh|git):\/\/(?:[^/]*@)?([^/:@]+)(?::\d+)?\/(.+)$/.exec(remote) ??
    /^[^/@]+@([^/:]+):(.+)$/.exec(remote) ??
    [];
  return repository && `https://${host}/${repository.replace(/(\.git)?\/?$/, "")}`;
}

function remoteEditUrl(dir: string): string | undefined {
  const address = webAddress(gitIn(dir, "remote", "get-url", "origin") ?? "");
  return address && `${address}/edit/${encodePath(gitIn(dir, "branch", "--show-current") || "main")}/`;
}

const encodePath = (file: string): string => file.split("/").map(encodeURIComponent).join("/");

/** Where a folder is published: never by a path of the machine that builds the site. */
function homeOf({ dir, shown }: Folder, editUrl: string | undefined): { within: string; url?: string } {
  if (gitIn(dir, "ls-files", "--", "backend.*"))
    return { within: gitIn(dir, "rev-parse", "--show-prefix") ?? "", url: editUrl ?? remoteEditUrl(dir) };
  const isNearby = !path.isAbsolute(shown) && !shown.startsWith("..");
  const isInstalled = path.resolve(shown) !== path.resolve(dir);
  return isNearby
    ? { within: `${shown}/`, url: isInstalled ? undefined : editUrl }
    : { within: `${path.basename(dir)}/` };
}

export function locator(folders: Folder[], editUrl: string | undefined): Locate {
  const homes = folders
    .map((folder) => ({ prefix: path.posix.join(folder.shown, "/").replace(/^\.\/$/, ""), ...homeOf(folder, editUrl) }))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  return ({ file: shown, line }) => {
    const home = homes.find(({ prefix }) => shown.startsWith(prefix));
    const file = home ? path.posix.join(home.within, shown.slice(home.prefix.length)) : shown;
    return { file, line, url: home?.url && `${home.url.replace(/\/?$/, "/")}${encodePath(file)}#L${line}` };
  };
}
