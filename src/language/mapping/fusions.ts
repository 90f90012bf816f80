/** Reads the `fusions` of blocks. */
import { ANY_COMPOSITE, isCompositeOp, isNamedOp, isPrefix, ownName, sampleOp } from "../../model/op-pattern.js";
import { type Diagnostics, RuleError } from "../diagnostics.js";
import { call, fact, joined, literal, local, string, THIS_NODE } from "../expression/build.js";
import { BOOL, type Expr, listOf, NODE, STRING, TENSOR } from "../expression/expr.js";
import { close, readOpenFormula, withLets } from "../expression/formula.js";
import { BUILT_IN_NAMES } from "../expression/typecheck.js";
import type { Application } from "../pack/blocks.js";
import type { Block } from "../schema/ops.generated.js";
import { suggestOrList } from "../suggest.js";
import { entriesOf, namesIn, placeOf, placeOfKey } from "../yaml/places.js";
import type { Fusion } from "./mapping.js";
import type { Vocabulary } from "./operand.js";
import { StepReader } from "./steps.js";

type FusionSpec = NonNullable<Block["fusions"]>[string];

/** An extending pack's come first, and replace those of the same op and name. `ops` are those that the pack knows. */
export function readFusions(
  applications: Application[],
  ops: string[],
  vocabulary: Vocabulary,
  diagnostics: Diagnostics,
): Fusion[] {
  const fusions = new Map<string, Fusion>();
  for (const layer of [...new Set(applications.map((each) => each.layer))].reverse()) {
    const own = new Set<string>();
    for (const application of applications.filter((each) => each.layer === layer)) {
      diagnostics.attemptEach(entriesOf(application.block.fusions), ([name, spec, map]) => {
        const id = `${application.context.prefix}/${name}`;
        const place = placeOfKey(map, name);
        if (application.block.ops === "all")
          throw new RuleError(place, "A fusion goes in a block that names the op of its last node.");
        if (own.has(id)) throw new RuleError(place, `${application.op} already has a fusion ${name}.`);
        own.add(id);
        if (!fusions.has(id)) fusions.set(id, readFusion(id, spec, application, ops, vocabulary, diagnostics));
      });
    }
  }
  return [...fusions.values()];
}

function readFusion(
  id: string,
  spec: FusionSpec,
  { op, context }: Application,
  known: string[],
  vocabulary: Vocabulary,
  diagnostics: Diagnostics,
): Fusion {
  let { scope } = context;
  const { targetCondition } = context;
  const ops = [[op]];
  const tests = targetCondition ? [targetCondition.expr] : [];
  const members = entriesOf(spec.nodes).map(([name, member, map]) => {
    if (BUILT_IN_NAMES.has(name) || scope.op?.operands.has(name) || scope.lets.some((each) => each.name === name))
      throw new RuleError(placeOfKey(map, name), `${name} already means something here. Give the node another name.`);
    const allowed = namesIn(member, "ops").map(({ name: each, place }) => {
      if (known.includes(each)) return each;
      throw new RuleError(place, `No block names ${each}, so it has no rules to pass.${suggestOrList(each, known)}`);
    });
    const written = readOpenFormula(member, "writes", scope, TENSOR);
    const binding = { name, value: fact(written.expr, "producer"), text: `${written.text}.producer` };
    scope = { ...scope, lets: [...scope.lets, binding] };
    const node = local(name, NODE);
    ops.push(allowed);
    tests.push(
      joined(
        "or",
        allowed.map((each) => isOp(node, each)),
      ),
    );
    return node;
  });
  scope = withLets(spec.let, scope, diagnostics);
  if (spec.when !== undefined) tests.push(readOpenFormula(spec, "when", scope, BOOL).expr);
  const type = listOf(NODE);
  const onlyIf = (test: Expr, yes: Expr): Expr => ({ kind: "if", test, yes, no: { kind: "undecided", type }, type });
  const matched = close(onlyIf(joined("and", tests), { kind: "list", items: members, type }), scope);
  const reader = new StepReader(op, vocabulary, diagnostics);
  return {
    id,
    says: spec.says,
    ops,
    members: { expr: onlyIf(isOp(THIS_NODE, op), matched), text: id, place: placeOf(spec, "nodes") },
    mapping: reader.mapping(reader.alternatives(spec, scope, undefined), scope, placeOfKey(spec, "map")),
  };
}

function isOp(node: Expr, pattern: string): Expr {
  const op = fact(node, "op");
  const is = (name: string): Expr => call("eq", BOOL, op, literal(name, op.type));
  if (!isNamedOp(pattern)) return is(pattern);
  const isComposite = isCompositeOp(pattern);
  const name: Expr = isComposite ? { kind: "option", of: node, name: "name", type: STRING } : fact(node, "customName");
  const isNamed = call(isPrefix(pattern) ? "startsWith" : "eq", BOOL, name, string(ownName(sampleOp(pattern, ""))));
  return joined("and", [is(isComposite ? ANY_COMPOSITE : "CUSTOM"), isNamed]);
}
