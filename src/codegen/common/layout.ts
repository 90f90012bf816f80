/** Lays code out within a line width. A group goes on one line if it fits there, and else breaks at its own lines. */
export type Doc =
  | string
  | Doc[]
  | { kind: "line"; flat: string | undefined }
  | { kind: "indent"; by: number; body: Doc }
  | { kind: "group"; body: Doc };

export const WIDTH = 120;

/** A space, or a line break if the group does not fit. */
export const line: Doc = { kind: "line", flat: " " };
/** Nothing, or a line break if the group does not fit. */
export const softline: Doc = { kind: "line", flat: "" };
export const hardline: Doc = { kind: "line", flat: undefined };

export const indent = (body: Doc, by = 2): Doc => ({ kind: "indent", by, body });
export const group = (...body: Doc[]): Doc => ({ kind: "group", body });
export const join = (parts: Doc[], separator: Doc): Doc => parts.map((part, i) => (i ? [separator, part] : part));

/** Items between brackets: all on one line, or one to a line. */
export function bracketed(open: Doc, items: Doc[], close: string): Doc {
  if (items.length === 0) return [open, close];
  return [open, group(indent([softline, join(items, [",", line])]), softline), close];
}

export const call = (callee: Doc, ...args: Doc[]): Doc => bracketed([callee, "("], args, ")");

/** Statements in braces after `head`. */
export function block(head: Doc, statements: Doc[]): Doc {
  const open = head === "" ? "{" : " {";
  if (statements.length === 0) return [head, open, "}"];
  return [head, open, indent([hardline, join(statements, hardline)]), hardline, "}"];
}

/** Pieces that fill each line before they start the next. */
export const fill = (pieces: Doc[]): Doc => pieces.map((piece, i) => (i ? group(line, piece) : piece));

/** Short items between brackets, as many to a line as fit. */
export function packed(open: string, items: Doc[], close: string): Doc {
  const separated = items.map((item, i) => (i < items.length - 1 ? [item, ","] : item));
  return group(open, indent([softline, fill(separated)]), softline, close);
}

/** A `//` comment of any text. Nothing in it can end the comment, splice a line or instruct a compiler. */
export function comment(text: string): Doc {
  const inert = text.replace(/[\\\p{C}\p{Z}]+/gu, " ").replace(/\?(?=\?)|@(?=ts-)/g, "$& ");
  const lines = inert.trim().match(/\S.{0,99}(?= |$)|\S{1,100}/gu) ?? [];
  return join(
    lines.map((words) => `// ${words.trimEnd()}`),
    hardline,
  );
}

interface Pending {
  doc: Doc;
  margin: number;
  flat: boolean;
}

/** Whether `doc` on one line, and what follows it up to the next chance to break, takes at most `room` columns. */
function fits(doc: Doc, rest: Pending[], room: number): boolean {
  const pending: Omit<Pending, "margin">[] = [{ doc, flat: true }];
  for (let left = room, next = rest.length; left >= 0; ) {
    const top = pending.pop() ?? rest[--next];
    if (!top) return true;
    const { doc, flat } = top;
    if (typeof doc === "string") left -= doc.length;
    else if (Array.isArray(doc)) for (const part of doc.toReversed()) pending.push({ doc: part, flat });
    else if (doc.kind !== "line") pending.push({ doc: doc.body, flat });
    else if (!flat) return true;
    else if (doc.flat === undefined) return false;
    else left -= doc.flat.length;
  }
  return false;
}

export function render(root: Doc): string {
  const pending: Pending[] = [{ doc: root, margin: 0, flat: false }];
  const lines: string[] = [];
  let current = "";
  for (let top = pending.pop(); top; top = pending.pop()) {
    const { doc, margin, flat } = top;
    if (typeof doc === "string") current += doc;
    else if (Array.isArray(doc)) for (const part of doc.toReversed()) pending.push({ doc: part, margin, flat });
    else if (doc.kind === "indent") pending.push({ doc: doc.body, margin: margin + doc.by, flat });
    else if (doc.kind === "group")
      pending.push({ doc: doc.body, margin, flat: flat || fits(doc.body, pending, WIDTH - current.length) });
    else if (flat) current += doc.flat;
    else {
      lines.push(current.trimEnd());
      current = " ".repeat(margin);
    }
  }
  return [...lines, current].join("\n");
}

/** A call whose last argument is a function: that one opens on the call's line, if the others leave it room. */
export function hugging(callee: Doc, leading: Doc[], last: Doc): Doc {
  if (!fits([callee, leading], [], WIDTH / 2)) return call(callee, ...leading, last);
  return [callee, "(", join([...leading, last], ", "), ")"];
}

/** Text in pieces short enough to be literals on lines of their own. */
export function pieces(text: string): string[] {
  return text.match(/[\s\S]{1,90}$|[\s\S]{1,89} |[\s\S]{1,90}/gu) ?? [""];
}

/** Statements as the body of a function in a template. */
export const body = (statements: Doc[]): string => render(indent(["  ", join(statements, hardline)]));
