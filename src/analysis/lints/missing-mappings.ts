/** A node that may pass the rules and have no mapping, in a pack that has mappings; and a fusion that is not declared. */
import { descendants } from "../../language/expression/expr.js";
import type { Step } from "../../language/mapping/mapping.js";
import type { Diagnostic } from "../../language/pack/pack.js";
import { partsOf } from "../formulas.js";
import { Logic } from "../logic.js";
import { gapsOf } from "../mapping-gaps.js";
import { byPlace, type Lint, warning } from "./lint.js";

export const missingMappings: Lint = ({ pack }) => {
  const logic = new Logic();
  const gaps = [...pack.ops.values()].flatMap((entry) =>
    gapsOf(pack, entry, logic).flatMap(({ place, says }) => (place ? { op: entry.op, place, says } : [])),
  );
  return byPlace(gaps, ({ place }) => place).map(([{ op, place, says }]) =>
    warning(
      place,
      pack.mappings?.ops.has(op)
        ? `${op} may pass the rules and have no mapping, and is then refused. ${says} Map the case, or refuse it in a rule.`
        : `${op} is accepted but has no mapping, so it is always refused. Give its block a map.`,
    ),
  );
};

const isOperation = (value: object): value is Step & { kind: "operation" } =>
  "kind" in value && value.kind === "operation";
const isOperand = (value: object): value is Step & { kind: "operand" } => "kind" in value && value.kind === "operand";

export const undeclaredFusions: Lint = ({ pack }) => {
  const outputs = partsOf(pack.mappings?.ops, isOperation).map((operation) => operation.outputs);
  const foreign = partsOf(outputs, isOperand).filter(
    ({ operand }) =>
      operand.kind === "tensor" &&
      descendants(operand.tensor.expr).some((each) => each.kind === "fact" && each.name === "consumers"),
  );
  return byPlace(foreign, ({ place }) => place).map(
    ([{ place }]): Diagnostic =>
      warning(
        place,
        "This writes the output of another node, which may be refused or in another partition. Declare a fusion under fusions.",
      ),
  );
};
