/** Reduces a mapping's steps to what a picture of it shows. */
import type { Form, Mappings, Operand, Slot, Step } from "../../language/mapping/mapping.js";
import type { Formula } from "../../language/pack/pack.js";
import type { MappedOperand, MappingChoice, MappingItem, Support } from "../../language/schema/matrix.generated.js";
import { letsOf } from "./rules.js";

export function pictureOf(mappings: Mappings | undefined, op: string): Support["mapping"] {
  const steps = mappings?.ops.get(op)?.steps;
  if (!mappings || !steps) return undefined;
  const painter = new Painter(mappings, steps);
  const items = painter.items(steps);
  const extensions = extensionsOf(mappings).flatMap(({ extension, kind, name }, i) =>
    painter.extensions.has(`${extension} ${kind} ${name}`) ? [i] : [],
  );
  return { items, extensions, lets: [...painter.lets].map(([name, text]) => ({ name, text })) };
}

export function extensionsOf(mappings: Mappings | undefined) {
  return [...(mappings?.extensions ?? [])].flatMap(([extension, { operands, operations }]) => [
    ...[...operations].map(([name, cases]) => ({ extension, kind: "operation" as const, name, cases })),
    ...[...operands].map(([name, cases]) => ({ extension, kind: "operand" as const, name, cases })),
  ]);
}

const operandTypeOf = (form: Form | undefined): string | undefined =>
  form && "type" in form.from ? form.from.type : undefined;

class Painter {
  readonly lets = new Map<string, string>();
  /** The extensions' operations and operands that it met. */
  readonly extensions = new Set<string>();
  /** Locals that merely rename something, as a template's parameters do. */
  private readonly aliases = new Map<string, string>();
  private readonly temporaries = new Map<number, string>();

  constructor(
    private readonly mappings: Mappings,
    steps: Step[],
  ) {
    this.nameTemporaries(steps);
  }

  items(steps: Step[]): MappingItem[] {
    return steps.flatMap((step) => this.item(step));
  }

  private nameTemporaries(steps: Step[]): void {
    for (const step of steps) {
      if (step.kind === "operand" && step.operand.kind === "result")
        this.temporaries.set(step.operand.slot, step.operand.name);
      if ("body" in step) this.nameTemporaries(step.body);
      if (step.kind === "if") this.nameTemporaries([...step.yes, ...step.no]);
      if (step.kind === "operation") this.nameTemporaries(step.inputs);
    }
  }

  /** The steps give each local a name of its own, such as `w_2`, but the text has the one that was written. */
  private text(formula: Formula): string {
    for (const { name, text } of letsOf([formula])) this.lets.set(name, text);
    return formula.text.replace(/(?<![\w."])[A-Za-z]\w*/g, (word) => this.aliases.get(word) ?? word);
  }

  private item(step: Step): MappingItem[] {
    switch (step.kind) {
      case "fail":
        return [{ kind: "failure", text: step.message }];
      case "operand":
        return [{ kind: "operand", ...this.operand(step.operand) }];
      case "parameter":
        return nameSlots(this.items(step.body), [{ name: step.name, types: [], count: "one" }]);
      case "let":
        return this.bound(step);
      case "for": {
        const [only] = step.body;
        const isEach = only?.kind === "operand" && only.operand.kind === "tensor" && step.body.length === 1;
        if (isEach && /^each(_\d+)?$/.test(step.name))
          return [{ kind: "operand", role: "each", text: this.text(step.list) }];
        return [
          { kind: "loop", over: `${written(step.name)} in ${this.text(step.list)}`, items: this.items(step.body) },
        ];
      }
      case "if": {
        const first = { when: this.text(step.test), items: this.items(step.yes) };
        return [{ kind: "choice", cases: [first, ...otherCases(this.items(step.no))] }];
      }
      case "operation": {
        const { name, extension } = step.target;
        if (extension) this.extensions.add(`${extension} operation ${name}`);
        const known = extension === undefined ? this.mappings.operations.get(name) : undefined;
        const [inputs, outputs] = (["inputs", "outputs"] as const).map((side) =>
          nameSlots(this.items(step[side]), known?.signature?.[side] ?? []),
        ) as [MappingItem[], MappingItem[]];
        return [
          { kind: "operation", name: extension ? `${extension}: ${name}` : name, code: known?.code, inputs, outputs },
        ];
      }
    }
  }

  private bound({ name: unique, value, body }: Step & { kind: "let" }): MappingItem[] {
    const [name, text] = [written(unique), this.text(value)];
    const outer = this.aliases.get(name) ?? name;
    const isAlias = /^[\w.[\]]+$/.test(text);
    const shown = isAlias ? text : (this.lets.get(name) ?? text) === text ? name : unique;
    if (!isAlias) this.lets.set(shown, text);
    this.aliases.set(name, shown);
    const items = this.items(body);
    this.aliases.set(name, outer);
    return items;
  }

  private operand(operand: Operand): Omit<MappedOperand, "kind"> {
    switch (operand.kind) {
      case "tensor":
        return { role: "tensor", text: this.text(operand.tensor), type: operandTypeOf(operand.form) };
      case "temp": {
        const text = operand.state ? `next ${this.text(operand.state)}` : this.temporaries.get(operand.slot);
        return { role: "temporary", text: text ?? "unused", type: operandTypeOf(operand.form) };
      }
      case "result":
        return { role: "temporary", text: operand.name };
      case "constant":
        return { role: "constant", text: this.text(operand.value), type: operandTypeOf(operand.form) };
      case "table":
        return { role: "constant", text: `table of ${this.text(operand.reals)}`, type: operandTypeOf(operand.form) };
      case "hook": {
        const text = `${operand.name}(${operand.args.map((arg) => this.text(arg)).join(", ")})`;
        return { role: "hook", text, type: operandTypeOf(operand.form) };
      }
      case "omitted":
        return { role: "omitted", text: "omitted", type: operand.type };
      case "extension": {
        this.extensions.add(`${operand.extension} operand ${operand.name}`);
        const data = [...operand.data, ...(operand.string && operand.data.length === 0 ? [operand.string] : [])];
        return { role: "extension", text: data.map((each) => this.text(each)).join(" + "), type: operand.name };
      }
    }
  }
}

const written = (unique: string): string => unique.replace(/_\d+$/, "");

function otherCases(items: MappingItem[]): MappingChoice["cases"] {
  const [first] = items;
  if (!first) return [];
  return first.kind === "choice" && items.length === 1 ? first.cases : [{ items }];
}

/** Names operands after the signature, for as long as their places are certain. */
function nameSlots(items: MappingItem[], slots: Slot[]): MappingItem[] {
  let at: number | undefined = 0;
  for (const item of items) if (at !== undefined) at = nameFrom(item, slots, at);
  return items;
}

/** Gives the place after the item, if that is the same for every node. */
function nameFrom(item: MappingItem, slots: Slot[], at: number): number | undefined {
  if (item.kind === "operation") return at;
  if (item.kind === "choice") {
    const passable = item.cases.filter(({ items }) => items[0]?.kind !== "failure");
    const ends = passable.map(({ items }) =>
      items.reduce<number | undefined>((next, each) => (next === undefined ? next : nameFrom(each, slots, next)), at),
    );
    if (item.cases.at(-1)?.when !== undefined) ends.push(at);
    return new Set(ends).size === 1 ? ends[0] : undefined;
  }
  const slot = slots[at];
  if (item.kind !== "operand" || item.role === "each" || slot?.count === "any") return undefined;
  item.slot ??= slot?.name;
  return at + 1;
}
