/** The manual's tables of facts and functions come from their declarations. `npm run docs` rewrites them. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { PRIMITIVES } from "../src/language/expression/functions.js";
import { FACTS } from "../src/model/facts.js";

const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");

const TABLES = {
  facts: Object.entries(FACTS)
    .map(([entity, facts]) =>
      table(
        [`Of a \`${entity}\``, "Type", "Meaning"],
        Object.entries(facts).map(([name, { type, doc, dialect }]) => [
          `\`${name}\``,
          `\`${type}\``,
          dialect ? `${doc} Only in \`${dialect}\`.` : doc,
        ]),
      ),
    )
    .join("\n"),
  functions: table(
    ["Call", "Gives"],
    Object.values(PRIMITIVES).flatMap(({ usage, doc, internal }) => (internal ? [] : [[`\`${usage}\``, doc]])),
  ),
};

test("docs/conditions.md lists what is declared", async () => {
  const page = fs.readFileSync("docs/conditions.md", "utf8");
  const marked = /(<!-- generated: (\w+) -->\n).*?(?=<!-- end -->)/gs;
  expect([...page.matchAll(marked)].map(([, , name]) => name)).toEqual(Object.keys(TABLES));
  await expect(page.replace(marked, (_, start, name) => `${start}\n${TABLES[name]}\n`)).toMatchFileSnapshot(
    "../docs/conditions.md",
  );
});
