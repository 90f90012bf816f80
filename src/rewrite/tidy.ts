/** Cancels the conversions that neighbouring replacements put between them, and removes what nothing reads. */
import type { Tensor } from "../model/graph.js";
import { OPS } from "../model/tflite/catalogue.js";
import { type Body, callOptions, type Draft, type Operation, reading } from "./draft.js";
import { withoutLostValues } from "./in-place.js";
import { hasShape, isOpen, isStoredAlike } from "./tensors.js";

const HAS_EFFECTS =
  /^(CUSTOM|DELEGATE|STABLEHLO_CUSTOM_CALL|STABLEHLO_RNG_|RANDOM_|MULTINOMIAL|HASHTABLE|VAR_HANDLE|(ASSIGN|READ)_VARIABLE)/;

/** Whether the outputs depend on the inputs alone, and running it does nothing else. */
export function isPure({ node, inputs, isPinned }: Operation): boolean {
  const isStateless = !HAS_EFFECTS.test(node.op) && !inputs.some((tensor) => tensor?.variable);
  return !isPinned && isStateless && OPS.has(node.op) && callOptions(node).length === 0;
}

export function tidy(draft: Draft): Draft {
  return { ...draft, bodies: draft.bodies.map((body) => withoutLostValues(withoutDeadCode(withoutDetours(body)))) };
}

export function withoutDeadCode(body: Body): Body {
  const needed = new Set<Tensor | undefined>(body.outputs);
  const operations = body.operations.toReversed().filter((operation) => {
    if (!operation.outputs.some((output) => needed.has(output)) && isPure(operation)) return false;
    for (const input of operation.inputs) needed.add(input);
    return true;
  });
  return { ...body, operations: operations.reverse() };
}

function withoutDetours(body: Body): Body {
  const aliases = new Map<Tensor, Tensor>();
  const producers = new Map<Tensor | undefined, Operation>();
  /** The conversions that have been kept, by their input. */
  const conversions = new Map<Tensor, Operation[]>();
  const outputs = new Set(body.outputs);
  const operations: Operation[] = [];
  for (const written of body.operations) {
    const read = reading(written, aliases);
    const source = sourceOf(read, producers.get(read.inputs[0]));
    const operation = source ? { ...read, inputs: [source, ...read.inputs.slice(1)], isConversion: true } : read;
    const [input, output] = [operation.inputs[0], operation.outputs[0]];
    if (operation.isConversion && input && output) {
      const siblings = conversions.get(input) ?? [];
      const twins = siblings.filter(({ node }) => node.op === operation.node.op).flatMap((twin) => twin.outputs);
      const same = [input, ...twins].find((each) => hasShape(each, output.shape) && isStoredAlike(each, output));
      if (same && !outputs.has(output)) {
        aliases.set(output, same);
        continue;
      }
      conversions.set(input, [...siblings, operation]);
    }
    operations.push(operation);
    for (const each of operation.outputs) producers.set(each, operation);
  }
  return { ...body, operations };
}

/** The tensor before `producer`, if the operation can read that just as well. */
function sourceOf(operation: Operation, producer: Operation | undefined): Tensor | undefined {
  const { op } = operation.node;
  const [source, output] = [producer?.inputs[0], operation.outputs[0]];
  if (producer?.node.op !== op || operation.isPinned || !source || !output || !isStoredAlike(source, output))
    return undefined;
  if (op === "RESHAPE")
    return (operation.isConversion || producer.isConversion) && !isOpen(output) ? source : undefined;
  // Only a conversion is known to lose nothing.
  return op === "CAST" && operation.isConversion && producer.isConversion ? source : undefined;
}
