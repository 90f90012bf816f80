/**
 * Checks an operation's operands against its signature. Conditions may depend on each other in ways that cannot be seen
 * here, so every branch and every number of turns of a loop is taken as possible, and only what fits on none is wrong.
 */
import { RuleError } from "../diagnostics.js";
import type { Place } from "../pack/pack.js";
import { suggestOrList } from "../suggest.js";
import { placeOfKey } from "../yaml/places.js";
import type { Operand, Signature, Slot, Step } from "./mapping.js";
import type { ItemSpec } from "./operand.js";

/** The slots at which the next operand may stand. One past the last means that the list is full. */
type Positions = ReadonlySet<number>;

export interface Fit {
  operation: string;
  side: keyof Signature;
  slots: Slot[];
  typesOf(operand: Operand): string[];
  /** The types that a signature calls `tensor`. */
  tensorTypes: string[];
}

type OperandStep = Step & { kind: "operand" };

export function checkFit(steps: Step[], fit: Fit, place: Place): void {
  const { slots } = fit;
  /** Where each operand might have stood, until it is found to fit somewhere. */
  const homeless = new Map<OperandStep, Positions | undefined>();

  const advanceOne = (from: Positions, step: Step): Positions => {
    if (from.size === 0 || step.kind === "operation" || step.kind === "parameter") return from;
    if (step.kind === "fail") return new Set();
    if (step.kind === "let") return advance(step.body, from);
    if (step.kind === "if") return new Set([...advance(step.yes, from), ...advance(step.no, from)]);
    if (step.kind === "for") {
      const reached = new Set([...from, ...advance(step.body, from)]);
      return reached.size > from.size ? advanceOne(reached, step) : from;
    }
    const types = fit.typesOf(step.operand);
    const fitting = [...from].filter((at) => slots[at]?.types.some((type) => types.includes(type)));
    if (fitting.length > 0) homeless.set(step, undefined);
    else if (!homeless.has(step)) homeless.set(step, from);
    const next = fitting.map((at) => (slots[at]?.count === "any" ? at : at + 1));
    return widen(next, slots);
  };
  const advance = (body: Step[], from: Positions): Positions => body.reduce(advanceOne, from);

  const ends = [...advance(steps, widen([0], slots))];
  for (const [step, from] of homeless) if (from) throw misfit(step, from, fit);
  if (ends.length === 0 || ends.some((at) => at === slots.length || slots[at]?.count === "optional")) return;
  const missing = slots[Math.max(...ends)] as Slot;
  throw new RuleError(place, `The ${fit.side} of ${fit.operation} end before ${describe(missing, fit)}.`);
}

/** The parameters that an operation is given, each with its slot. It must be given all that its signature demands. */
export function parametersOf(item: ItemSpec, signature: Signature | undefined, operation: string, place: Place) {
  const given = item.parameters ?? {};
  const slots = signature?.parameters ?? [];
  const parameters = Object.keys(given).map((name) => {
    const slot = slots.find((each) => each.name === name);
    if (slot || !signature) return { name, slot, given };
    const advice = suggestOrList(
      name,
      slots.map((each) => each.name),
    );
    throw new RuleError(placeOfKey(given, name), `${operation} has no parameter ${name}.${advice}`);
  });
  const missing = slots.find(({ name, count }) => count === "one" && !Object.hasOwn(given, name));
  if (missing) throw new RuleError(place, `${operation} needs the parameter ${missing.name}.`);
  return parameters;
}

/** Adds the positions reached by passing over slots that may stay empty. */
function widen(positions: number[], slots: Slot[]): Positions {
  const all = new Set(positions);
  for (const at of all) if (slots[at]?.count === "any") all.add(at + 1);
  return all;
}

function misfit({ operand, place }: OperandStep, from: Positions, fit: Fit): RuleError {
  const { slots, operation, side } = fit;
  const wanted = slots.filter((_, at) => from.has(at)).map((slot) => describe(slot, fit));
  const names = slots.map(({ name }) => name).join(", ") || "none";
  if (wanted.length === 0) return new RuleError(place, `${operation} has no more ${side}. It takes ${names}.`);
  const types = fit.typesOf(operand);
  const found = types.length === 1 ? types[0] : operand.kind === "extension" ? "an extension's" : "a tensor";
  return new RuleError(
    place,
    `${operation} takes ${wanted.slice(-3).join(" or ")} here, but this operand is ${found}.`,
  );
}

function describe({ name, types }: Slot, { tensorTypes }: Fit): string {
  return `${name} (${types.join() === tensorTypes.join() ? "a tensor" : types.join(" or ")})`;
}
