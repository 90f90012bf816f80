/** Gathers, for each op, what the blocks of all layers say of it. */

import { isNamedOp } from "../../model/op-pattern.js";
import { type Diagnostics, RuleError } from "../diagnostics.js";
import type { Dialect } from "../dialect.js";
import { coerce } from "../expression/coerce.js";
import { listOf, STRING, typeName } from "../expression/expr.js";
import { readCondition, readFormula, withLets } from "../expression/formula.js";
import type { Scope } from "../expression/scope.js";
import { versionLists } from "../releases/loader.js";
import type { Block } from "../schema/ops.generated.js";
import { suggestOrList } from "../suggest.js";
import { entriesOf, placeOf, placeOfKey } from "../yaml/places.js";
import { readExample } from "./examples.js";
import type { Layer } from "./layers.js";
import type { Demand, KernelCase, OpRules, Pack } from "./pack.js";
import {
  checkNeeds,
  overlay,
  type RuleContext,
  readCitations,
  readExplained,
  readRules,
  readTypesRule,
  readVersionRule,
} from "./rules.js";
import { readSelection, type Selection, selects } from "./selection.js";
import type { PackSize } from "./size.js";

/** What reading blocks needs of the pack as a whole. */
export interface PackContext extends Pick<Pack, "id" | "requirements"> {
  hasLoader: boolean;
  dialect: Dialect;
  /** Reaches only the target. */
  scope: Scope;
  size: PackSize;
  sources: RuleContext["sources"];
  diagnostics: Diagnostics;
}

/** One block as it applies to one op. */
export interface Application {
  op: string;
  block: Block;
  layer: Layer;
  context: RuleContext;
}

interface Selected {
  block: Block;
  selection: Selection;
}

const empty = (op: string): OpRules => ({
  op,
  grants: [],
  rules: [],
  kernels: [],
  folds: [],
  demands: [],
  examples: [],
});

/** A composite's attributes are a FlexBuffer map, as most custom options are. */
const declaredIn = (block?: Block): Block["customOptions"] =>
  block?.customOptions ?? (block?.attributes && { encoding: "flexbuffer", fields: block.attributes });

export class OpsReader {
  readonly ops = new Map<string, OpRules>();
  /** From the base layer down, for the stages that read other keys of a block. */
  readonly applications: Application[] = [];
  private readonly selected: Map<Layer, Selected[]>;
  /** By op, the names of the rules so far. */
  private readonly ruleNames = new Map<string, Set<string>>();

  constructor(
    layers: Layer[],
    private readonly pack: PackContext,
  ) {
    const select = (block: Block): Selected => ({
      block,
      selection: readSelection(block, pack.dialect, pack.diagnostics),
    });
    this.selected = new Map(layers.map((layer) => [layer, layer.blocks.map(select)]));
    for (const { selection } of [...this.selected.values()].flat()) {
      // A custom op or composite that is only excepted needs its own entry, or its prefix would cover it.
      const excepted = selection.except.filter((op) => isNamedOp(op));
      for (const op of [...selection.ops, ...excepted]) this.ops.set(op, empty(op));
    }
    const ops = [...this.ops.keys()];
    for (const { block, selection } of [...this.selected.values()].flat()) pack.size.addBlock(block, selection, ops);
  }

  add(layer: Layer): void {
    const blocks = this.selected.get(layer) ?? [];
    for (const each of blocks) this.checkOpKeys(each);
    for (const inherited of this.ops.values()) {
      const { op } = inherited;
      const own = empty(op);
      for (const each of blocks.filter(({ selection }) => selects(selection, op)))
        this.pack.diagnostics.attempt(() => this.apply(each, layer, own));
      const replaced = new Set(own.kernels.map(({ id }) => id));
      const changes = own.rules.length + own.kernels.length + own.folds.length > 0;
      this.ops.set(op, {
        op,
        grants: [...inherited.grants, ...own.grants],
        rules: overlay(inherited.rules, own.rules, this.pack.diagnostics),
        kernels: [...own.kernels, ...inherited.kernels.filter(({ id }) => !replaced.has(id))],
        folds: [...own.folds, ...inherited.folds],
        demands: [...inherited.demands, ...own.demands],
        // An inherited example tests the inherited rules.
        examples: changes ? own.examples : [...inherited.examples, ...own.examples],
      });
    }
  }

  /** Removes an op, or a rule given as `<op>/<name>`. Tells whether there was one. */
  drop(path: string): boolean {
    let dropped = false;
    for (const [op, entry] of this.ops) {
      const rules = entry.rules.filter(({ id, name }) => id !== `${this.pack.id}/${path}` && `${op}/${name}` !== path);
      if (op === path && entry.grants.length > 0) {
        this.ops.set(op, { ...empty(op), rules: rules.filter(({ id }) => id.startsWith(`${this.pack.id}/all/`)) });
        this.applications.splice(0, Infinity, ...this.applications.filter((each) => each.op !== op));
      } else if (rules.length < entry.rules.length) this.ops.set(op, { ...entry, rules, examples: [] });
      else continue;
      dropped = true;
    }
    return dropped;
  }

  /** Reports ops that a block's keys name although the block does not. */
  private checkOpKeys({ block, selection }: Selected): void {
    const byOp = [block.maxVersion, ...Object.values(block.let ?? {})].flatMap((value) =>
      typeof value === "object" ? entriesOf<unknown>(value) : [],
    );
    const named = [
      ...byOp.map(([op, , map]) => ({ op, place: placeOfKey(map, op) })),
      ...(block.examples ?? []).map((spec) => ({ op: spec.op ?? selection.ops[0], place: placeOf(spec, "op") })),
    ];
    for (const { op, place } of named) {
      if (op === undefined && selection.shared)
        this.pack.diagnostics.error(place, "An example of shared rules needs an op.");
      if (op === undefined || (this.ops.has(op) && selects(selection, op))) continue;
      this.pack.diagnostics.error(place, `${op} is not among this block's ops.${suggestOrList(op, selection.ops)}`);
    }
  }

  /** Whether a pack on top of this layer declares one of these parameters anew, perhaps with other values. */
  private redeclares(layer: Layer, parameters: string[]): boolean {
    const layers = [...this.selected.keys()];
    const above = layers.slice(layers.indexOf(layer) + 1);
    return above.some(({ backend }) => parameters.some((name) => Object.hasOwn(backend.parameters ?? {}, name)));
  }

  private customOptionsOf(op: string, block: Block): Block["customOptions"] {
    if (!isNamedOp(op)) return undefined;
    const declares = (each: Selected): unknown => declaredIn(each.block) && selects(each.selection, op);
    return declaredIn(block) ?? declaredIn([...this.selected.values()].flat().findLast(declares)?.block);
  }

  private apply({ block, selection }: Selected, layer: Layer, into: OpRules): void {
    const { id, dialect, diagnostics, sources } = this.pack;
    const { op } = into;
    this.pack.size.reading = placeOf(block);
    const declared = this.customOptionsOf(op, block);
    const scope = withLets(
      block.let,
      {
        ...this.pack.scope,
        reach: "node",
        op: dialect.scopeOf(op, declared),
        locals: versionLists(this.pack.hasLoader ? dialect.loader() : undefined, op),
      },
      diagnostics,
    );
    const targetCondition = diagnostics.attempt(() => readCondition(block, "when", this.pack.scope));
    const citations = readCitations(block, this.pack);
    const context: RuleContext = {
      prefix: `${id}/${selection.shared ? "all" : op}`,
      scope,
      targetCondition,
      sources,
      citations,
      diagnostics,
    };
    this.applications.push({ op, block, layer, context });

    if (block.grants ?? !selection.shared) into.grants.push({ targetCondition, citations, place: placeOf(block) });
    const shorthands = diagnostics.attemptEach(
      [() => readVersionRule(block, op, context), () => readTypesRule(block, context)],
      (read) => read(),
    );
    into.rules.push(...shorthands, ...readRules(block.require, context));
    const names = this.ruleNames.get(op) ?? new Set();
    for (const { name } of shorthands) names.add(name);
    checkNeeds(block.require, names, diagnostics);
    this.ruleNames.set(op, names);

    into.kernels.push(...readKernels(block, context));
    into.demands.push(...readDemands(block, this.pack.requirements, context));
    const examples = (block.examples ?? []).filter(
      (spec) => (spec.op ?? selection.ops[0]) === op && !this.redeclares(layer, Object.keys(spec.target ?? {})),
    );
    into.examples.push(
      ...diagnostics.attemptEach(examples, (spec) => readExample(spec, op, declared, dialect, context)),
    );
    if (block.fold)
      into.folds.push({
        ...block.fold,
        when: readCondition(block.fold, "when", scope),
        targetCondition,
        place: placeOfKey(block, "fold"),
      });
  }
}

function readKernels(block: Block, { prefix, scope, targetCondition, diagnostics }: RuleContext): KernelCase[] {
  return diagnostics.attemptEach(entriesOf(block.kernels), ([name, spec, map]): KernelCase => {
    const when = readExplained(spec, "when", withLets(spec.let, scope, diagnostics));
    const { use, says, fix } = spec;
    return {
      id: `${prefix}/${name}`,
      when: when?.formula,
      found: when?.found ?? [],
      use,
      says,
      fix,
      targetCondition,
      place: placeOfKey(map, name),
    };
  });
}

function readDemands(
  block: Block,
  requirements: Pack["requirements"],
  { scope, targetCondition, diagnostics }: RuleContext,
): Demand[] {
  const strings = listOf(STRING);
  return diagnostics.attemptEach(entriesOf(block.demands), ([requirement, , map]): Demand => {
    const place = placeOfKey(map, requirement);
    if (!Object.hasOwn(requirements, requirement))
      throw new RuleError(
        place,
        `backend.yaml has no requirement ${requirement}.${suggestOrList(requirement, Object.keys(requirements))}`,
      );
    const value = readFormula(map, requirement, scope);
    const single = ["string", "version"].includes(value.expr.type.kind);
    const expr = single ? { kind: "list" as const, items: [value.expr], type: strings } : coerce(value.expr, strings);
    if (!expr)
      throw new RuleError(
        value.place,
        `A demand is a string or a list of strings, but this is ${typeName(value.expr.type)}.`,
      );
    return { requirement, value: { ...value, expr }, targetCondition, place };
  });
}
