/** GitHub finds an annotation's file from the top of the repository, whichever folder the command ran in. */
import fs from "node:fs";
import path from "node:path";

const isWithin = (folder: string, file: string): boolean => {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
};

function repositoryRoot(): string | undefined {
  const folders = [process.cwd()];
  for (const folder of folders) if (path.dirname(folder) !== folder) folders.push(path.dirname(folder));
  const checkouts = folders.filter((folder) => fs.existsSync(path.join(folder, ".git")));
  const named = process.env.GITHUB_WORKSPACE;
  const workspace = named && fs.existsSync(named) ? fs.realpathSync(named) : undefined;
  if (!workspace || !folders.includes(workspace)) return checkouts[0];
  // In a workflow, any checkout within the outermost is a submodule.
  return checkouts.findLast((folder) => isWithin(workspace, folder)) ?? workspace;
}

/** Gives the function that spells a file from the top of the repository. A file outside it keeps its name. */
export function repositoryPaths(): (file: string) => string {
  const root = repositoryRoot();
  return (file) => (root && file !== "" && isWithin(root, file) ? path.relative(root, file) : file);
}
