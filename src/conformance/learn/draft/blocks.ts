/** Gathers statements into the blocks of a rule file. */
import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import type { Specimen } from "../../probes/spec.js";
import { type Example, exampleOf, fitsExample } from "../examples.js";
import type { Statement } from "./statements.js";

/** One rule, as it holds for each of several ops. */
export interface SharedRule {
  name: string;
  ops: string[];
  statements: [Statement, ...Statement[]];
}

export interface Block {
  ops: string[];
  types?: unknown;
  maxVersion?: number;
  require?: Record<string, unknown>;
  examples?: Example[];
}

export const opOf = ({ knowledge }: Statement): string => knowledge.sampler.op;

/** `taken` gives the names of an op's inherited rules, which a new rule of the same name would replace. */
export function shareRules(statements: Statement[], taken: (op: string) => string[]): SharedRule[] {
  const groups = new Map<string, SharedRule["statements"]>();
  for (const statement of statements) {
    const key = JSON.stringify(statement.body);
    if (!groups.get(key)?.push(statement)) groups.set(key, [statement]);
  }
  const names = new Map(statements.map(opOf).map((op) => [op, new Set(taken(op))]));
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .map((group) => {
      const ops = [...new Set(group.map(opOf))];
      let name = group[0].name;
      for (let count = 2; ops.some((op) => names.get(op)?.has(name)); count++) name = `${group[0].name}-${count}`;
      for (const op of ops) names.get(op)?.add(name);
      return { name, ops, statements: group };
    });
}

/** One block for each set of ops. */
export function blocksOf(rules: SharedRule[]): Block[] {
  const groups = new Map<string, SharedRule[]>();
  for (const rule of rules) if (!groups.get(`${rule.ops}`)?.push(rule)) groups.set(`${rule.ops}`, [rule]);
  return [...groups.values()].map((group) => {
    const ops = group[0]?.ops ?? [];
    const [block, require]: [Block, Record<string, unknown>] = [{ ops }, {}];
    for (const { name, statements } of group) {
      const { body } = statements[0];
      if ("check" in body) require[name] = body;
      else if (name === statements[0].name) Object.assign(block, body);
      else require[name] = longhand(body);
    }
    const examples = new Map(group.flatMap(examplesOf).map((example) => [JSON.stringify(example), example]));
    return {
      ...block,
      ...(Object.keys(require).length > 0 ? { require } : {}),
      ...(examples.size > 0 ? { examples: [...examples.values()] } : {}),
    };
  });
}

/** A shorthand has a fixed name, which an inherited rule may have. */
function longhand(body: Exclude<Statement["body"], { check: string }>): object {
  if ("types" in body) return body;
  const { maxVersion } = body;
  const fix = "Export the model without the types and options that need a later version.";
  return { check: `node.version <= ${maxVersion}`, says: `The op's version is at most ${maxVersion}.`, fix };
}

/** Those of the op whose examples are shortest. */
function examplesOf({ name, ops, statements }: SharedRule): Example[] {
  const options = statements.map((statement) => {
    const { knowledge, passing, failing, failsAs } = statement;
    const op = opOf(statement) === ops[0] ? {} : { op: opOf(statement) };
    const example = (specimen: Specimen | undefined, outcome: Example): Example[] =>
      specimen && fitsExample(knowledge.sampler, specimen.graph)
        ? [{ ...op, ...exampleOf(knowledge.sampler, specimen.graph), ...outcome }]
        : [];
    return [...example(passing, { expect: "supported" }), ...example(failing, { expect: failsAs, rule: name })];
  });
  return options.sort((a, b) => b.length - a.length || JSON.stringify(a).length - JSON.stringify(b).length)[0] ?? [];
}

const LINE_WIDTH = 120;

/** Lists of names, rows of types and short examples each take one line, as in the shipped packs. */
export function toYaml(value: unknown, comment?: string): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Seq: (_, node) => {
      node.flow = node.items.every(isScalar);
    },
    Map: (_, node, ancestors) => {
      const isRule = node.has("check") || node.has("ops") || node.has("types");
      node.flow = ancestors.length > 1 && !isRule && JSON.stringify(node).length < LINE_WIDTH - 20;
      if (node.items.some((item) => isMap(item.value) && item.value.has("check"))) node.flow = false;
    },
    Scalar: (_, node) => {
      if (typeof node.value === "string" && /^(const |var )?[A-Z\d]+\[/.test(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  if (isSeq(document.contents))
    for (const block of document.contents.items.slice(1)) if (isMap(block)) block.spaceBefore = true;
  document.commentBefore = comment?.replace(/^/gm, " ") ?? null;
  return document.toString({ lineWidth: 0 }).replace(/(?<=\[) | (?=\])/g, "");
}
