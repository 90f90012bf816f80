/** A remark plugin that makes the links between the files of docs/ into links between the manual's pages. */
import fs from "node:fs";
import path from "node:path";

interface Node {
  type: string;
  url?: string;
  value?: string;
  children?: Node[];
}

export function manualLinks({ base }: { base: string }): (tree: Node, file: { path: string }) => void {
  const rewrite = (node: Node, folder: string): Node[] => {
    node.children &&= node.children.flatMap((child) => rewrite(child, folder));
    if (node.type === "html") return node.value?.startsWith("<!--") ? [] : [{ ...node, type: "text" }];
    if (node.url === undefined || /^(https?:|#)/.test(node.url)) return [node];
    const [file = "", anchor] = node.url.split("#");
    const within = path.relative("docs", path.resolve(folder, file)).replaceAll(path.sep, "/");
    if (node.type === "image") return [{ ...node, url: `${base}manual/${within}` }];
    // The rest of the repository is not on the site, so a link to it is left as its text.
    if (!within.endsWith(".md") || !fs.existsSync(path.join("docs", within))) return node.children ?? [];
    return [{ ...node, url: `${base}manual/${within.slice(0, -".md".length)}/${anchor ? `#${anchor}` : ""}` }];
  };
  return (tree, file) => void rewrite(tree, path.dirname(file.path));
}
