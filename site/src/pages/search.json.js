import { backendPath, opPath, rulePath } from "#oprules";
import { defaultCell, groupBy, matrix, settings } from "../lib/data";
import { manual } from "../lib/manual";
import { runs } from "../lib/status";

/** The `SearchIndex` of scripts/search.ts. */
export function GET() {
  const ops = matrix.ops.map(({ name, code, family }) => {
    const takers = matrix.backends.filter((backend) => runs(defaultCell(backend, name))).map(({ id }) => id);
    return {
      name,
      code,
      path: opPath(name),
      text: `${family}. ${takers.length > 0 ? `May run on ${takers.join(", ")}.` : "No backend is known to take it."}`,
    };
  });
  const rules = matrix.backends.flatMap(({ rules, modelRules }) =>
    groupBy(
      [...modelRules, ...rules].filter(({ kind }) => kind !== "fold"),
      ({ id }) => id,
    ).map(([{ id, says }]) => ({ name: id, path: rulePath(id), text: says })),
  );
  const backends = matrix.backends.map(({ id, name, scope }) => ({
    name: `${name} (${id})`,
    path: backendPath(id),
    text: scope,
  }));
  const pages = manual.flatMap(({ path, title, headings }) =>
    headings.map(({ slug, text }) => ({ name: text, path: `${path}#${slug}`, text: title })),
  );
  return Response.json({ ops, rules, backends, pages, spellings: settings.spellings });
}
