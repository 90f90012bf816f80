/** Turns the `map`s of one op into steps, writing templates out. */

import { ownName } from "../../model/op-pattern.js";
import { type Diagnostics, RuleError } from "../diagnostics.js";
import { fact, joined, local, THIS_NODE } from "../expression/build.js";
import { type Expr, listOf, type Side, TENSOR, type Type, typeName } from "../expression/expr.js";
import { readCondition, readFormula } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import { LIMITS } from "../limits.js";
import type { Formula, Place } from "../pack/pack.js";
import { checkOpName } from "../pack/selection.js";
import type { Item } from "../schema/mapping.generated.js";
import { suggestOrList } from "../suggest.js";
import { entriesOf, placeOf, placeOfKey } from "../yaml/places.js";
import { type Alternative, firstOf, reportUnreachable } from "./alternatives.js";
import { readTypedNames } from "./api.js";
import { checkFit, parametersOf } from "./fit.js";
import { asValue, typesOf } from "./form.js";
import { kindOf } from "./keys.js";
import type { Operand, OperationRef, OpMapping, Signature, Slot, Step } from "./mapping.js";
import {
  constantOperand,
  extensionOperand,
  hookOperand,
  type ItemSpec,
  lookUp,
  readArguments,
  tableOperand,
  tempOperand,
  tensorOperand,
  type Vocabulary,
} from "./operand.js";
import { TempScope } from "./temporaries.js";

/** Where an item stands. */
interface Context {
  scope: Scope;
  side?: Side;
  /** The slots of the temporaries made so far. A template has its own. */
  temps: Map<string, number>;
  tempScope: TempScope;
  templates: string[];
  /** The `when` of the block, for the items that are its alternatives. */
  targetCondition?: Formula;
}

type Parameters = NonNullable<ItemSpec["parameters"]>;
type Wrap = (body: Step[]) => Step[];

export class StepReader {
  /** The types that each slot's temporary may have. */
  readonly slots: string[][] = [];
  private readonly names = new Set<string>();
  private readonly values = new Map<string, Expr>();
  private readonly tempScope = new TempScope(this.slots);
  private items = 0;
  private mistakes = 0;

  constructor(
    private readonly op: string,
    private readonly vocabulary: Vocabulary,
    private readonly diagnostics: Diagnostics,
  ) {}

  /** The alternatives of a block's `map`. `targetCondition` is the block's own `when`. */
  alternatives(block: { map?: unknown }, scope: Scope, targetCondition: Formula | undefined): Alternative[] {
    for (const { name } of scope.lets) this.names.add(name);
    const context: Context = { scope, temps: new Map(), tempScope: this.tempScope, templates: [], targetCondition };
    return Array.isArray(block.map) ? this.cases(block.map, context) : [this.attempt(block, "map", context)];
  }

  /** The whole mapping that takes the first of `cases` that applies. */
  mapping(cases: Alternative[], scope: Scope, place: Place): OpMapping {
    const steps = [...this.around("before", scope), ...firstOf(cases), ...this.around("after", scope)];
    return { steps, slots: this.slots.length, place };
  }

  /** The steps that the pack puts on one side of every mapping. Like a template, they see no block's names. */
  private around(side: "before" | "after", scope: Scope): Step[] {
    const bare = { ...scope, lets: [], locals: new Map() };
    const context = { scope: bare, temps: new Map(), tempScope: new TempScope(this.slots), templates: [side] };
    return this.list(this.vocabulary.api.around(side), context);
  }

  private list(items: Item[], context: Context): Step[] {
    return items.flatMap((_, i) => this.attempt(items, i, context).steps([]));
  }

  private cases(items: Item[], context: Context): Alternative[] {
    const before = new Map(context.temps);
    const cases = items.map((_, i) => {
      // A case cannot read what another made, but later items can. They share the slot of a name.
      const temps = new Map(before);
      const found = this.attempt(items, i, { ...context, temps });
      for (const [name, slot] of temps) context.temps.set(name, slot);
      return found;
    });
    reportUnreachable(cases, this.diagnostics);
    return cases;
  }

  private attempt(container: object, key: string | number, context: Context): Alternative {
    const found = this.diagnostics.attempt(() => this.item(container, key, context));
    if (found) return found;
    this.mistakes++;
    const place = placeOf(container, key);
    // A `when` of its own keeps the broken item from making later ones look unreachable.
    return { place, when: JSON.stringify(place), steps: (otherwise) => otherwise };
  }

  private item(container: object, key: string | number, { targetCondition, ...outer }: Context): Alternative {
    const item = (container as Record<string, Item>)[key] as Item;
    const place = placeOf(container, key);
    this.count(place);
    const choose = (test: Formula | undefined, yes: Step[], no: Step[]): Step[] =>
      test ? [{ kind: "if", test, yes, no }] : yes;
    if (typeof item === "string") {
      const step = outer.side ? this.named(container, key, outer) : this.operation(container, key, {}, outer);
      return { place, when: targetCondition?.text, steps: (no) => choose(targetCondition, [step], no) };
    }
    const kind = kindOf(item, outer.side, this.vocabulary.api);
    const [looped, loop] = this.loop(item, outer);
    const [context, lets] = this.lets(item.let, looped);
    const own = readCondition(item, "when", context.scope);
    const yes = this.body(item, kind, context);
    // The `when` of a loop picks among its turns, so the loop as a whole always applies.
    if (item.for !== undefined)
      return {
        place,
        when: targetCondition?.text,
        steps: (no) => choose(targetCondition, loop(lets(choose(own, yes, []))), no),
      };
    const test =
      targetCondition && own
        ? {
            ...own,
            expr: joined("and", [targetCondition.expr, own.expr]),
            text: `(${targetCondition.text}) && (${own.text})`,
          }
        : (own ?? targetCondition);
    const when = own && item.let ? `${test?.text} ${JSON.stringify(item.let)}` : test?.text;
    return { place, when, steps: (no) => lets(choose(test, yes, no)) };
  }

  private count(place: Place): void {
    if (++this.items <= LIMITS.mappingItems) return;
    if (this.items > LIMITS.mappingItems + 1) throw new RuleError();
    throw new RuleError(place, `With its templates written out, this mapping has over ${LIMITS.mappingItems} items.`);
  }

  /** Binds a name. In the steps it gets one that no other binding has, so that nothing is ever shadowed. */
  private bind(name: string, type: Type, context: Context): [Context, string] {
    let unique = name;
    for (let n = 2; this.names.has(unique); n++) unique = `${name}_${n}`;
    this.names.add(unique);
    const locals = new Map(context.scope.locals).set(name, local(unique, type));
    return [{ ...context, scope: { ...context.scope, locals } }, unique];
  }

  private loop(item: ItemSpec, outer: Context): [Context, Wrap] {
    if (item.for === undefined) return [outer, (body) => body];
    const list = readFormula(item, "in", outer.scope);
    const { type } = list.expr;
    if (type.kind !== "list") throw new RuleError(list.place, `for needs a list, not ${typeName(type)}.`);
    const [context, name] = this.bind(item.for, type.of, outer);
    return [context, (body) => [{ kind: "for", name, list, body }]];
  }

  private lets(lets: ItemSpec["let"], outer: Context): [Context, Wrap] {
    const read = entriesOf(lets).map(
      ([name, , map]) => [name, (scope: Scope) => readFormula(map, name, scope)] as const,
    );
    return this.bindAll(read, outer);
  }

  private bindAll(values: (readonly [string, (scope: Scope) => Formula])[], outer: Context): [Context, Wrap] {
    let context = outer;
    const bound = values.map(([written, read]) => {
      const value = read(context.scope);
      this.count(value.place);
      const [inner, name] = this.bind(written, value.expr.type, context);
      this.values.set(name, value.expr);
      context = inner;
      return { name, value };
    });
    return [context, (steps) => bound.reduceRight((body, each) => [{ kind: "let", ...each, body }], steps)];
  }

  private body(item: ItemSpec, kind: string, context: Context): Step[] {
    const place = placeOf(item);
    if (kind === "op") return [this.operation(item, "op", item, context)];
    if (kind === "emit" || kind === "cases") return this.group(item, context);
    if (kind === "use") return this.template(item, context);
    if (kind === "fail") return [{ kind: "fail", message: item.fail as string, place }];
    if (kind === "each") return [this.each(readFormula(item, "each", context.scope, listOf(TENSOR)), item, context)];
    return [{ kind: "operand", operand: this.operand(item, kind, context), place }];
  }

  private group({ emit, cases }: { emit?: Item[]; cases?: Item[] }, context: Context): Step[] {
    return cases ? firstOf(this.cases(cases, context)) : this.list(emit ?? [], context);
  }

  private template(item: ItemSpec, caller: Context): Step[] {
    const template = lookUp(this.vocabulary.api.templates, item, "use", "template");
    const templates = [...caller.templates, item.use as string];
    if (caller.templates.includes(item.use as string) || templates.length > LIMITS.templateDepth)
      throw new RuleError(placeOf(item, "use"), `Templates use each other without end: ${templates.join(" -> ")}.`);
    if (!template.emit === !template.cases)
      throw new RuleError(placeOf(template), "A template has either emit or cases.");
    const declared = readTypedNames(template.parameters, caller.scope.dialect);
    const temps = new Map<string, number>();
    for (const { name, type } of declared) {
      const slot = caller.temps.get(String(item.with?.[name]));
      if (type.kind === "Tensor" && slot !== undefined) temps.set(name, slot);
    }
    const parameters = declared.filter(({ name }) => !temps.has(name));
    const args = readArguments(item, parameters, caller.scope, [...temps.keys()]);
    const scope = { ...caller.scope, lets: [], locals: new Map(), temporaries: [...temps.keys()] };
    const passed = parameters.map(({ name }, i) => [name, () => args[i] as Formula] as const);
    const tempScope = caller.tempScope.enter(item, template, caller.temps);
    const [called, pass] = this.bindAll(passed, { scope, side: caller.side, temps, tempScope, templates });
    const [context, lets] = this.lets(template.let, called);
    const before = this.mistakes;
    const steps = pass(lets(this.group(template, context)));
    const { returns } = template;
    if (returns !== undefined && temps.get(returns) !== tempScope.slotOf(returns) && this.mistakes === before)
      throw new RuleError(placeOf(template, "returns"), `This template makes no temporary ${returns}.`);
    if (item.result !== undefined) caller.temps.set(item.result, caller.tempScope.slotOf(item.result));
    return steps;
  }

  private operation(container: object, key: string | number, item: ItemSpec, context: Context): Step {
    const place = placeOf(container, key);
    const target = this.target(container, key);
    const { api } = this.vocabulary;
    const signature = target.extension === undefined ? api.operations.get(target.name)?.signature : undefined;
    const hasOperands = signature || target.extension !== undefined || item.inputs || item.outputs || item.parameters;
    const checked = (side: keyof Signature, slots: Slot[] | undefined, at: Place, read: () => Step[]): Step[] => {
      const before = this.mistakes;
      const steps = read();
      if (!slots || this.mistakes > before) return steps;
      const fit = { operation: target.name, side, slots, tensorTypes: api.tensorTypes() };
      this.diagnostics.attempt(() => checkFit(steps, { ...fit, typesOf: (operand) => this.typesOf(operand) }, at));
      return steps;
    };
    const read = (side: Side): Step[] => {
      const within = { ...context, side };
      const written = item[side];
      const all = { expr: fact(THIS_NODE, side), text: side, place };
      return checked(side, signature?.[side], written ? placeOfKey(item, side) : place, () =>
        written ? this.list(written, within) : hasOperands ? [this.each(all, undefined, within)] : [],
      );
    };
    const inputs = read("inputs");
    const parameters = parametersOf(item, signature, target.name, place).map(({ name, slot, given }): Step => {
      const body = checked("parameters", slot && [slot], placeOfKey(given, name), () =>
        this.parameter(given, name, slot, { ...context, side: "inputs" }),
      );
      return { kind: "parameter", name, body };
    });
    return { kind: "operation", target, inputs: [...inputs, ...parameters], outputs: read("outputs"), place };
  }

  /** Where the signature gives one type, a bare value is a constant of it, unless it names a tensor or a temporary. */
  private parameter(given: Parameters, name: string, slot: Slot | undefined, context: Context): Step[] {
    const written = given[name];
    const [type, other] = slot?.types ?? [];
    const isBare = typeof written !== "object" && !context.temps.has(String(written));
    const value = isBare ? readFormula(given, name, context.scope) : undefined;
    if (!value || value.expr.type.kind === "Tensor") return this.attempt(given, name, context).steps([]);
    if (type === undefined || other !== undefined)
      throw new RuleError(value.place, "Say which type this constant has, as in { INT32: 1 }.");
    const form = { from: { type }, changes: [] };
    const operand: Operand = {
      kind: "constant",
      form,
      value: asValue(value, form, this.vocabulary.api),
      shaped: false,
    };
    return [{ kind: "operand", operand, place: value.place }];
  }

  private target(container: object, key: string | number): OperationRef {
    const { api, extensions } = this.vocabulary;
    const written = (container as Record<string, NonNullable<ItemSpec["op"]>>)[key] as NonNullable<ItemSpec["op"]>;
    if (typeof written === "object" && ("extension" in written || "operation" in written)) {
      lookUp(lookUp(extensions, written, "extension", "extension").operations, written, "operation", "operation");
      return { name: written.operation as string, extension: written.extension };
    }
    if (typeof written === "object")
      for (const op of Object.keys(written))
        checkOpName({ name: op, place: placeOfKey(written, op) }, api.dialect.catalogue);
    const renamed = typeof written === "string" ? written : written[this.op];
    const name = renamed === undefined || renamed === "same" ? ownName(this.op) || this.op : renamed;
    if (!api.lists("operations") || api.operations.has(name)) return { name };
    const place = typeof written === "object" ? placeOf(written, this.op) : placeOf(container, key);
    throw new RuleError(place, `api.yaml has no operation ${name}.${suggestOrList(name, api.operations.keys())}`);
  }

  /** A string among operands: a temporary's name, or else a tensor. */
  private named(container: object, key: string | number, { scope, temps, tempScope, side }: Context): Step {
    const name = String((container as Record<string, unknown>)[key]);
    const place = placeOf(container, key);
    const slot = temps.get(name);
    if (slot !== undefined && side === "outputs")
      throw new RuleError(place, `The temporary ${name} has been written already.`);
    if (slot !== undefined) return { kind: "operand", operand: { kind: "result", slot, name }, place };
    if (tempScope.hidden.includes(name) && !scope.locals.has(name) && !scope.op?.operands.has(name))
      throw new RuleError(
        place,
        `${name} is a temporary of the mapping that uses this template. Give the template parameters: { ${name}: Tensor }, and use it with: { ${name}: ${name} }.`,
      );
    const operand = tensorOperand(readFormula(container, key, scope, TENSOR), undefined, scope, this.vocabulary.api);
    return { kind: "operand", operand, place };
  }

  private each(list: Formula, item: ItemSpec | undefined, context: Context): Step {
    const { place } = list;
    const [, name] = this.bind("each", TENSOR, context);
    const operand = tensorOperand(
      { expr: local(name, TENSOR), text: name, place },
      item,
      context.scope,
      this.vocabulary.api,
    );
    return { kind: "for", name, list, body: [{ kind: "operand", operand, place }] };
  }

  private operand(item: ItemSpec, kind: string, { scope, temps, tempScope }: Context): Operand {
    const { api, extensions } = this.vocabulary;
    const site = { scope, api, temps, values: this.values };
    if (kind === "tensor") return tensorOperand(readFormula(item, "tensor", scope, TENSOR), item, scope, api);
    if (kind === "hook") return hookOperand(item, site);
    if (kind === "table") return tableOperand(item, site);
    if (kind === "extension") return extensionOperand(item, scope, extensions);
    if (kind === "omitted") {
      lookUp(api.types, item, "omitted", "operand type");
      return { kind: "omitted", type: item.omitted as string };
    }
    if (kind !== "temp" && kind !== "state") return constantOperand(item, kind, site);
    const slot = tempScope.slotOf(item.temp ?? "");
    try {
      const operand = tempOperand(item, slot, site);
      this.slots[slot]?.push(...new Set(typesOf(operand.form, api, this.slots)));
      return operand;
    } finally {
      // Even one with a mistake has been made, so that those that read it are not reported too.
      if (item.temp !== undefined) temps.set(item.temp, slot);
    }
  }

  private typesOf(operand: Operand): string[] {
    const { api } = this.vocabulary;
    if (operand.kind === "extension") return [];
    if (operand.kind === "omitted") return [operand.type];
    const types =
      operand.kind === "result" ? this.slots[operand.slot] : operand.form && typesOf(operand.form, api, this.slots);
    return types?.length ? [...new Set(types)] : api.tensorTypes();
  }
}
