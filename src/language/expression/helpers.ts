/** Types a pack's `define`s. */

import { type Diagnostics, RuleError } from "../diagnostics.js";
import type { Dialect } from "../dialect.js";
import { LIMITS } from "../limits.js";
import type { Helper, Place } from "../pack/pack.js";
import type { Define } from "../schema/backend.generated.js";
import { didYouMean } from "../suggest.js";
import { entriesOf, placeOfKey } from "../yaml/places.js";
import { local } from "./build.js";
import { descendants, SIMPLE_TYPES, type Type, typeNamed } from "./expr.js";
import { countTerms, readOpenFormula, reads } from "./formula.js";
import type { HelperTable, Scope } from "./scope.js";
import { BUILT_IN_NAMES } from "./typecheck.js";

/** Reads a type as `typeName` prints it. */
export function readType(text: string, place: Place, { enums }: Dialect): Type {
  const type = typeNamed(text);
  let item = type;
  while (item.kind === "list") item = item.of;
  if (item.kind !== "enum" || enums.has(item.name)) return type;
  throw new RuleError(place, `Unknown type ${item.name}.${didYouMean(item.name, [...SIMPLE_TYPES, ...enums.keys()])}`);
}

interface Definition {
  map: Define;
  key: string;
  /** What stands between the signature's brackets. */
  parameters: string;
}

export class HelperReader implements HelperTable {
  /** In the order of completion, so that each comes after those that it calls. */
  readonly typed = new Map<string, Helper>();
  private readonly definitions = new Map<string, Definition>();
  private readonly depths = new Map<string, number>();
  private readonly failed = new Set<string>();
  private readonly underWay: string[] = [];

  /** `layers` has the `define` maps of each pack from the base down. A pack may replace a helper of its base or of the prelude. */
  constructor(
    layers: Define[][],
    private readonly outer: Pick<Scope, "dialect" | "parameters">,
    private readonly diagnostics: Diagnostics,
  ) {
    for (const maps of [outer.dialect.prelude, ...layers]) {
      const own = new Map<string, Place>();
      diagnostics.attemptEach(maps.flatMap(entriesOf), ([key, , map]) => this.declare(map, key, own));
    }
    diagnostics.attemptEach(this.names(), (name) => this.get(name));
  }

  names(): string[] {
    return [...this.definitions.keys()];
  }

  get(name: string): Helper | undefined {
    const definition = this.definitions.get(name);
    if (!definition || this.typed.has(name)) return this.typed.get(name);
    if (this.failed.has(name)) throw new RuleError();
    const place = placeOfKey(definition.map, definition.key);
    if (this.underWay.includes(name)) {
      const cycle = [...this.underWay.slice(this.underWay.indexOf(name)), name].join(" -> ");
      throw new RuleError(place, `A helper cannot be recursive: ${cycle}.`);
    }
    this.underWay.push(name);
    const helper = this.diagnostics.attempt(() => this.read(name, definition, place));
    this.underWay.pop();
    if (helper) return this.typed.set(name, helper).get(name);
    this.failed.add(name);
    throw new RuleError();
  }

  private declare(map: Define, key: string, own: Map<string, Place>): void {
    const place = placeOfKey(map, key);
    const [, name, parameters = ""] = /^([A-Za-z]\w*)\s*(?:\((.*)\))?$/.exec(key) ?? [];
    if (!name)
      throw new RuleError(place, 'Name a helper as `quant8` or, in quotes, as "hybrid(x: Tensor, w: Tensor)".');
    if (BUILT_IN_NAMES.has(name)) throw new RuleError(place, `${name} is built in. Give the helper another name.`);
    const other = own.get(name);
    if (other) throw new RuleError(place, `The helper ${name} is also defined at ${other.file}:${other.line}.`);
    own.set(name, place);
    this.definitions.set(name, { map, key, parameters });
  }

  private read(name: string, definition: Definition, place: Place): Helper {
    const tooDeep = (): RuleError =>
      new RuleError(place, `Helpers call each other more than ${LIMITS.helperDepth} levels deep.`);
    if (this.underWay.length > LIMITS.helperDepth) throw tooDeep();
    const written = definition.parameters.trim() === "" ? [] : definition.parameters.split(",");
    const parameters = written.map((text) => {
      const [, parameter, type] = /^([A-Za-z]\w*)\s*:\s*(\S+)$/.exec(text.trim()) ?? [];
      if (!parameter || !type)
        throw new RuleError(place, `Write the parameter ${text.trim()} with its type, as x: Tensor.`);
      return { name: parameter, type: readType(type, place, this.outer.dialect) };
    });
    const locals = new Map(parameters.map((each) => [each.name, local(each.name, each.type)]));
    if (locals.size < parameters.length) throw new RuleError(place, `Two parameters of ${name} have the same name.`);
    const scope: Scope = { ...this.outer, helpers: this, reach: "node", lets: [], locals };
    const body = readOpenFormula(definition.map, definition.key, scope);
    const called = descendants(body.expr).map((each) =>
      each.kind === "helper" ? (this.depths.get(each.name) ?? 0) : 0,
    );
    const depth = 1 + Math.max(...called);
    if (depth > LIMITS.helperDepth) throw tooDeep();
    this.depths.set(name, depth);
    const terms = countTerms(body.expr, scope);
    return {
      name,
      parameters,
      body,
      readsNode: reads(body.expr, "node", this),
      readsModel: reads(body.expr, "model", this),
      terms,
    };
  }
}
