/** Turns a block's examples into models of one node. */

import { parseTensorOf, singleNodeGraph } from "../../model/build.js";
import { ModelError } from "../../model/error.js";
import type { Graph, Tensor } from "../../model/graph.js";
import { isCompositeOp, isCustomOp, ownName, parseOpName, sampleOp } from "../../model/op-pattern.js";
import { writeFlexMap } from "../../model/tflite/write.js";
import { RuleError } from "../diagnostics.js";
import type { Dialect } from "../dialect.js";
import type { Block, ExampleSpec } from "../schema/ops.generated.js";
import { suggestOrList } from "../suggest.js";
import { placeOf, placeOfKey } from "../yaml/places.js";
import type { Example, Place } from "./pack.js";
import { readTarget } from "./parameters.js";
import type { RuleContext } from "./rules.js";

const KEYS = ["expect", "rule", "op", "version", "options", "target", "inputs", "outputs"];

function placed<T>(place: Place, build: () => T): T {
  try {
    return build();
  } catch (error) {
    throw error instanceof ModelError ? new RuleError(place, error.message) : error;
  }
}

export function readExample(
  spec: ExampleSpec,
  op: string,
  declared: Block["customOptions"],
  dialect: Dialect,
  context: RuleContext,
): Example {
  const { expect, rule, target, op: _, ...written } = spec;
  const graph = exampleGraph(spec, op, declared, dialect);
  return {
    graph,
    written,
    expect,
    rule,
    target: readTarget(target, context.scope.parameters),
    targetCondition: context.targetCondition,
    place: placeOf(spec),
  };
}

function tensorAt(container: object, key: string | number, { catalogue }: Dialect): Tensor | null {
  const text = (container as Record<string, string | null>)[key];
  return typeof text === "string" ? placed(placeOf(container, key), () => parseTensorOf(catalogue, text)) : null;
}

export function exampleGraph(spec: ExampleSpec, op: string, declared: Block["customOptions"], dialect: Dialect): Graph {
  const { operands } = dialect.scopeOf(op);
  const listed = (side: "inputs" | "outputs"): (Tensor | null)[] | undefined =>
    spec[side]?.map((_, i, list) => tensorAt(list, i, dialect));
  const sides = {
    inputs: listed("inputs") ?? dialect.operandNames(op).inputs.map(() => null),
    outputs: listed("outputs") ?? [],
  };
  for (const name of Object.keys(spec).filter((key) => !KEYS.includes(key))) {
    const operand = operands.get(name);
    if (operand?.kind !== "operand")
      throw new RuleError(
        placeOfKey(spec, name),
        `${op} has no operand ${name}.${suggestOrList(name, [...operands.keys(), ...KEYS])}`,
      );
    sides[operand.side][operand.index] = tensorAt(spec, name, dialect);
  }
  const inputs = Array.from(sides.inputs, (tensor) => tensor ?? null);
  const main = operands.get("input");
  const like = main?.kind === "operand" ? inputs[main.index] : null;
  const count = spec.outputs
    ? sides.outputs.length
    : Math.max(sides.outputs.length, dialect.operandNames(op).outputs.length);
  const outputs = Array.from(
    { length: count },
    (_, i) => sides.outputs[i] ?? (like && { ...like, data: undefined, variable: false }),
  );
  const isCustom = isCustomOp(op);
  return placed(placeOf(spec, "options"), () =>
    singleNodeGraph(
      {
        ...parseOpName(sampleOp(op, "Example")),
        version: spec.version,
        inputs,
        outputs: outputs.filter((tensor) => tensor !== null && tensor !== undefined),
        options: isCustom ? undefined : builtinOptions(op, spec.options),
        customOptions: isCustom && spec.options ? encode(spec.options, declared) : undefined,
      },
      dialect.catalogue,
    ),
  );
}

/** The options of a named composite's example are its attributes. */
function builtinOptions(op: string, options: ExampleSpec["options"] = {}): Record<string, unknown> {
  if (isCompositeOp(op)) return { name: ownName(sampleOp(op, "Example")), composite_attributes: encode(options) };
  const { composite_attributes: attributes } = options;
  const isMap = typeof attributes === "object" && !Array.isArray(attributes);
  return isMap ? { ...options, composite_attributes: encode(attributes) } : options;
}

function encode(options: NonNullable<ExampleSpec["options"]>, declared?: Block["customOptions"]): Uint8Array {
  if (Object.values(options).some((value) => typeof value === "object"))
    throw new ModelError("A custom op's options and a composite's attributes are single values, not lists or maps.");
  if (declared?.encoding !== "struct") return writeFlexMap(options as Record<string, string | number | boolean>);
  const fields = Object.entries(declared.fields);
  const view = new DataView(new ArrayBuffer(4 * fields.length));
  for (const [i, [name, kind]] of fields.entries())
    view[kind === "float" ? "setFloat32" : "setInt32"](4 * i, Number(options[name] ?? 0), true);
  return new Uint8Array(view.buffer);
}
