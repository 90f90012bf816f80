/** Turns YAML or JSON text into plain data whose places are known, and refuses YAML's silent traps. */
import {
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  type Pair,
  Parser,
  visit,
  type YAMLError,
} from "yaml";
import { type Diagnostics, RuleError } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import type { Place } from "../pack/pack.js";
import { type Origin, type Span, setOrigin } from "./places.js";

export interface SourceFile {
  /** The path as diagnostics and reports show it. */
  file: string;
  text: string;
}

const TOO_DEEP = `The file nests deeper than ${LIMITS.fileDepth} levels.`;

/** The file's top-level value under the key `root`, or `undefined` if its syntax is wrong. */
export function readDocument(
  { file, text: saved }: SourceFile,
  diagnostics: Diagnostics,
): { root?: unknown } | undefined {
  if (saved.includes("\0")) {
    diagnostics.error({ file, line: 1, column: 1 }, "This file is not UTF-8 text. Save it as UTF-8.");
    return undefined;
  }
  // YAML counts a lone carriage return as a line break, but its parser does not.
  const text = saved.replace(/\r\n?/g, "\n");
  diagnostics.addFile(file, text);
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(line, 1), column: Math.max(col, 1) };
  };
  // Duplicates are found while converting: the parser's own search for them takes quadratic time.
  const composer = new Composer({ uniqueKeys: false, schema: "core" });
  const [document, second] =
    diagnostics.attempt(() => {
      const [first, next] = composer.compose(tokensOf(text, lineCounter, placeAt), true, text.length);
      return [first, next];
    }) ?? [];
  if (!document) return undefined;
  if (second) diagnostics.error(placeAt(second.range[0]), "A rule file holds one YAML document. Remove this ---.");
  const seenLines = new Set<number>();
  for (const error of document.errors) {
    const place = placeAt(error.pos[0]);
    // One slip derails the parser for the rest of its line and often the next.
    if (!seenLines.has(place.line)) diagnostics.error(place, explain(error, lineAt(text, error.pos[0])));
    seenLines.add(place.line).add(place.line + 1);
  }
  if (document.errors.length > 0 || second) return undefined;
  return diagnostics.attempt(() => new Converter(text, placeAt, diagnostics).document(document.contents));
}

/** Parses piece by piece, so as to stop where the nesting is far too deep: a file of brackets would take seconds. */
function* tokensOf(text: string, lines: LineCounter, placeAt: (offset: number) => Place): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > 2 * LIMITS.fileDepth) throw new RuleError(placeAt(parser.offset), TOO_DEEP);
  }
  yield* parser.end();
}

function lineAt(text: string, offset: number): string {
  const end = text.indexOf("\n", offset);
  return text.slice(text.lastIndexOf("\n", offset - 1) + 1, end < 0 ? undefined : end).trimEnd();
}

const quoted = (value: string): string => `'${value.replaceAll("'", "''")}'`;

function tagTrap(value: string): string {
  return `YAML reads a value that starts with ! as a tag, and drops it. Quote the condition: ${quoted(value)}`;
}

function explain(error: YAMLError, line: string): string {
  if (error.code === "TAB_AS_INDENT" || /^ *\t/.test(line))
    return "YAML does not allow tabs for indentation. Use spaces.";
  const value = /^[\s-]*[\w-]+: +([^{].*)$/.exec(line)?.[1] ?? "";
  if (value.startsWith("!")) return tagTrap(value);
  if (/^[^"'[].*: |^(\[.*\]|".*"|'.*') *[^\s,#]|^[`@%]/.test(value))
    return `YAML does not read this value as one piece of text. Quote it: ${quoted(value)}`;
  return `${error.message.replace(/\.$/, "")}.`;
}

class Converter {
  private readonly aliases = new Map<Node, Node | undefined>();
  private values = 0;
  private characters = 0;

  constructor(
    private readonly text: string,
    private readonly placeAt: (offset: number) => Place,
    private readonly diagnostics: Diagnostics,
  ) {}

  document(contents: Node | null): { root?: unknown } {
    // An alias stands for the last node before it with that anchor.
    const anchors = new Map<string, Node>();
    visit(contents, {
      Node: (_, node, path) => {
        // The path holds a pair and a map for each level.
        if (path.length > 2 * LIMITS.fileDepth) throw this.tooDeep(node);
        if (isAlias(node)) this.aliases.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
    const holder = { root: this.convert(contents, 0) };
    this.track(holder, 0).set("root", this.span(contents, contents));
    return holder;
  }

  private convert(written: unknown, depth: number): unknown {
    const node = this.resolve(written);
    if (!node) return null;
    const start = node.range?.[0] ?? 0;
    if (++this.values > LIMITS.fileValues)
      throw new RuleError(
        this.placeAt(start),
        `With its aliases written out, the file has over ${LIMITS.fileValues} values.`,
      );
    if (isScalar(node)) this.characters += node.source?.length ?? 0;
    if (this.characters > LIMITS.fileText)
      throw new RuleError(
        this.placeAt(start),
        `With its aliases written out, the file has over ${LIMITS.fileText} characters.`,
      );
    if (depth > LIMITS.fileDepth) throw this.tooDeep(node);
    if (node.tag) this.refuseTag(node.tag, start);
    // A tagged condition has been reported, and what YAML left of it would only add a second complaint.
    if (isScalar(node)) return node.tag ? "undecided" : node.value;
    if (isMap(node)) return this.mapping(node.items, start, depth);
    const items = isSeq(node) ? (node.items as Node[]) : [];
    const list = items.map((item) => this.convert(item, depth + 1));
    const members = this.track(list, start);
    for (const [i, item] of items.entries()) members.set(String(i), this.span(item, this.resolve(item)));
    return list;
  }

  private mapping(pairs: Pair[], start: number, depth: number): object {
    const map: Record<string, unknown> = {};
    const members = this.track(map, start);
    for (const [name, { key, value }] of this.merged(pairs, depth)) {
      map[name] = this.convert(value, depth + 1);
      members.set(name, this.span(key as Node, this.resolve(value)));
    }
    return map;
  }

  /** The pairs of a map by key, with those that its `<<` brings in. */
  private merged(pairs: Pair[], depth: number): Map<string, Pair> {
    const byKey = new Map<string, Pair>();
    const own = new Map<string, Place>();
    for (const pair of pairs) {
      const key = this.resolve(pair.key);
      const place = this.placeAt(key?.range?.[0] ?? 0);
      const name = isScalar(key) ? String(key.source ?? key.value) : undefined;
      if (name === undefined || name === "__proto__") {
        this.diagnostics.error(place, "This cannot be a key. If it is part of a value, quote the whole value.");
      } else if (own.has(name)) {
        const advice = "Rename one of them, or join their contents.";
        this.diagnostics.error(place, `Duplicate key ${name}: it is also on line ${own.get(name)?.line}. ${advice}`);
      } else if (name === "<<") {
        for (const [inherited, from] of this.bases(pair.value, place, depth))
          if (!byKey.has(inherited)) byKey.set(inherited, from);
      } else {
        byKey.set(name, pair);
        own.set(name, place);
      }
    }
    return byKey;
  }

  private bases(written: unknown, place: Place, depth: number): [string, Pair][] {
    const value = this.resolve(written);
    return (isSeq(value) ? value.items : [value]).flatMap((item) => {
      const base = this.resolve(item);
      if (!isMap(base)) throw new RuleError(place, "The merge key << takes a map or a list of maps.");
      this.values += base.items.length + 1;
      if (depth > LIMITS.fileDepth || this.values > LIMITS.fileValues)
        throw new RuleError(place, "These merge keys include each other, or too many others.");
      return [...this.merged(base.items, depth + 1)];
    });
  }

  private resolve(written: unknown): Node | undefined {
    const node = (written ?? undefined) as Node | undefined;
    if (!isAlias(node)) return node;
    const target = this.aliases.get(node);
    if (target) return target;
    throw new RuleError(this.placeAt(node.range?.[0] ?? 0), `No anchor &${node.source} comes before this alias.`);
  }

  private tooDeep(node: Node): RuleError {
    return new RuleError(this.placeAt(node.range?.[0] ?? 0), TOO_DEEP);
  }

  private refuseTag(tag: string, valueStart: number): void {
    const start = this.text.lastIndexOf(tag.startsWith("!") ? tag : "!!", valueStart);
    const line = lineAt(this.text, start);
    const column = this.placeAt(start).column - 1;
    const value = line.slice(column);
    // In a flow map the value ends at the next key or at the brace.
    const inFlow = line.slice(0, column).includes("{");
    this.diagnostics.error(this.placeAt(start), tagTrap(inFlow ? value.replace(/, *\w+: .*$| *\}.*$/, "") : value));
  }

  private span(key: Node | null, value: Node | null | undefined): Span {
    const keyStart = key?.range?.[0] ?? 0;
    return { key: keyStart, start: value?.range?.[0] ?? keyStart, end: value?.range?.[1] ?? keyStart };
  }

  private track(container: object, start: number): Origin["members"] {
    const members: Origin["members"] = new Map();
    setOrigin(container, { text: this.text, placeAt: this.placeAt, start, members });
    return members;
  }
}
