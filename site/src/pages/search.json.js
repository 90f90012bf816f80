import { backendPath, opPath, rulePath } from "#oprules";
import { answersOf, backends, groupBy, layerPath, sectionOf, sections } from "../lib/data";
import { manual } from "../lib/manual";
import { runs } from "../lib/status";

function opsOf(section) {
  return section.matrix.ops.map(({ name, code, family }) => {
    const takers = section.matrix.backends.filter((backend) => answersOf(backend, "ops", name).some(runs));
    const where =
      takers.length > 0 ? `Runs on ${takers.map(({ id }) => id).join(", ")}.` : "No backend is known to run it.";
    const known = section.spellings.codeAfter.length > 0 ? code : undefined;
    const terms = section.spellings.aliases[name]?.join(" ");
    return { kind: "op", name, code: known, path: opPath(name), note: `${section.title}: ${family}. ${where}`, terms };
  });
}

const layersOf = ({ layers }) =>
  layers.map(({ name, framework, became }) => {
    const ops = became[0].ops.map(([op]) => op);
    const terms = framework === "PyTorch" ? "torch nn functional" : "tf keras";
    return { kind: "layer", name, path: layerPath(name), note: `${framework}. Becomes ${ops.join(", ")}.`, ops, terms };
  });

/** The built-in rule for a missing op stands for every op. */
function rulesOf(backend) {
  const { id, name, rules, modelRules, builtInRules, explains } = backend;
  const all = [
    ...[...modelRules, ...rules].filter(({ kind }) => kind !== "fold"),
    ...builtInRules,
    ...(explains.op ? [{ id: `${id}/*/op`, says: `The op is one that ${name} has.` }] : []),
  ];
  return groupBy(all, (rule) => rule.id).map((twins) => {
    const [rule] = twins;
    const last = rule.id.split("/").at(-1);
    const byName = [explains, sectionOf(backend).explains].flatMap((table) =>
      Object.hasOwn(table, last) ? table[last] : [],
    );
    const patterns = [...twins.flatMap((each) => each.explains ?? []), ...byName];
    const path = rule.id === `${id}/*/op` ? backendPath(id) : rulePath(rule.id);
    return { kind: "rule", name: rule.id, path, text: rule.says, explains: patterns.length > 0 ? patterns : undefined };
  });
}

/** A page's text by heading, without Markdown's marks. */
function partsOf({ path, title, headings, rawContent }) {
  const text = rawContent().replace(/^```.*?^```/gms, (block) => block.replaceAll("\n", " "));
  return text
    .split(/^#+ .*$/m)
    .slice(1)
    .map((part, i) => ({
      kind: "page",
      name: i === 0 ? title : `${title}: ${headings[i].text}`,
      path: `${path}#${headings[i].slug}`,
      text: part
        .replace(/\]\([^)]*\)|```\w*|<!--.*?-->|\| ---|\*\*|[`[]/g, "")
        .replace(/[\s|]+/g, " ")
        .trim(),
    }));
}

/** The `SearchData` of lib/search.ts. */
export function GET() {
  const entries = [
    ...sections.flatMap(opsOf),
    ...groupBy(sections.flatMap(layersOf), ({ name }) => name).map(([first]) => first),
    ...backends.map(({ id, name, scope }) => ({
      kind: "backend",
      name: `${name} (${id})`,
      path: backendPath(id),
      text: scope,
    })),
    ...backends.flatMap(rulesOf),
    ...manual.flatMap(partsOf),
  ];
  return Response.json({ entries, spellings: sections[0].spellings });
}
