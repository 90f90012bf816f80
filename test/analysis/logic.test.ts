import fc from "fast-check";
import { expect, test } from "vitest";
import { Logic } from "../../src/analysis/logic.js";
import { Simplifier } from "../../src/analysis/simplify.js";
import { BOOL } from "../../src/language/expression/expr.js";
import { parseCondition } from "../../src/language/expression/parse.js";
import { typeAs } from "../../src/language/expression/typecheck.js";
import { DIALECT } from "../support/mapping.js";

const parameters = { a: { type: "int" }, b: { type: "int" } };
const scope = {
  dialect: DIALECT,
  parameters,
  helpers: { get: () => undefined },
  reach: "target",
  lets: [],
  locals: new Map(),
};
const name = fc.constantFrom("target.a", "target.b");
const atom = fc.oneof(
  fc.tuple(name, fc.constantFrom("<", "<=", ">", ">=", "==", "!="), fc.nat(3)).map((parts) => parts.join(" ")),
  fc.tuple(fc.nat(3), fc.constantFrom("<", ">="), name).map((parts) => parts.join(" ")),
  fc.tuple(name, fc.nat(3), fc.nat(3)).map(([x, a, b]) => `${x} in [${a}, ${b}]`),
);
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    atom,
    tie("condition").map((a) => `!(${a})`),
    fc
      .tuple(tie("condition"), fc.constantFrom("&&", "||"), tie("condition"))
      .map(([a, op, b]) => `(${a}) ${op} (${b})`),
  ),
}));
const VALUES = [-1, 0, 1, 2, 3, 4];
const TARGETS = VALUES.flatMap((a) => VALUES.map((b) => ({ a, b })));

test("whatever is proved to follow does follow, at every value", () => {
  let proved = 0;
  fc.assert(
    fc.property(condition, condition, (...texts) => {
      const logic = new Logic();
      const formulas = texts.map((text) => ({ expr: typeAs(parseCondition(text), scope, BOOL) }));
      const on = (target) =>
        formulas.map((formula) => new Simplifier(logic, { helpers: new Map() }, target).of(formula));
      if (!logic.implies(...on({}))) return;
      proved++;
      expect(TARGETS.filter((target) => on(target)[0].value && !on(target)[1].value)).toEqual([]);
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(proved).toBeGreaterThan(200);
});
