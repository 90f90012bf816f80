/**
 * Keeps a draft clear of a fault in LiteRT's memory planner (`IdentifyInPlaceTensors` in tflite/arena_planner.cc).
 * An op may write its result over an input. The planner asks whether that input, and the tensor that first owned its
 * buffer, have other readers, but not whether a tensor between the two has. That one's values are then lost.
 */
import type { Tensor } from "../model/graph.js";
import type { Body, Operation } from "./draft.js";
import { byteSize } from "./tensors.js";

/** Their output shares the input's buffer, and leaves it as it is. */
const VIEWS = /^(RESHAPE|SQUEEZE|EXPAND_DIMS|BITCAST)$/;
/** How many of the first inputs an op may overwrite. */
const OVERWRITES: Record<string, number> = { ADD: 2, SUB: 2, MUL: 2, DIV: 2, SOFTMAX: 1, DYNAMIC_UPDATE_SLICE: 1 };

/** A tensor that is lost, and the view of it through which that happens. */
interface Loss {
  tensor: Tensor;
  view: Operation;
}

function lossesIn({ inputs: given, outputs: results, operations }: Body): Loss[] {
  const readers = new Map<Tensor | undefined, number>();
  const lastRead = new Map<Tensor | undefined, number>();
  for (const [at, inputs] of [...operations.map((each) => each.inputs), [...given, ...results]].entries())
    for (const input of inputs) {
      readers.set(input, (readers.get(input) ?? 0) + 1);
      lastRead.set(input, at);
    }
  const owners = new Map<Tensor, Tensor>();
  const views = new Map<Tensor | undefined, Operation>();
  /** Until when a buffer's present values are needed, by its owner. */
  const needed = new Map<Tensor, number>();
  const losses: Loss[] = [];
  for (const [at, operation] of operations.entries()) {
    const { node, inputs, outputs } = operation;
    const isView = VIEWS.test(node.op);
    const output = outputs[0] as Tensor;
    const canTake = (input: Tensor | undefined): boolean =>
      input !== undefined && !input.data && readers.get(input) === 1 && byteSize(input) === byteSize(output);
    const shared = isView ? inputs[0] : inputs.slice(0, OVERWRITES[node.op] ?? 0).find(canTake);
    const owner = shared && (owners.get(shared) ?? shared);
    if (!owner || owner.data || (!isView && readers.get(owner) !== 1)) continue;
    const until = needed.get(owner) ?? 0;
    owners.set(output, owner);
    needed.set(owner, Math.max(isView ? until : 0, lastRead.get(output) ?? 0));
    if (isView) views.set(output, operation);
    if (isView || until <= at) continue;
    let view = views.get(shared);
    while (view && readers.get(view.inputs[0]) === 1) view = views.get(view.inputs[0]);
    if (view) losses.push({ tensor: view.inputs[0] as Tensor, view });
  }
  return losses;
}

/** The view gets a copy of the tensor, from a second run of the op that made it. That op then shares no buffer. */
export function withoutLostValues(body: Body): Body {
  const losses = lossesIn(body);
  if (losses.length === 0) return body;
  const sources = new Map(losses.map(({ tensor, view }) => [view, tensor]));
  const producers = new Map(body.operations.map((operation) => [operation.outputs[0], operation]));
  const operations = body.operations.flatMap((operation) => {
    const tensor = sources.get(operation);
    if (!tensor) return [operation];
    const copy = { ...tensor, name: `${operation.outputs[0]?.name};copy` };
    const twin = {
      ...(producers.get(tensor) as Operation),
      id: `${operation.id}/copy`,
      outputs: [copy],
      isPinned: false,
    };
    return [
      { ...twin, node: { ...twin.node } },
      { ...operation, inputs: operation.inputs.with(0, copy) },
    ];
  });
  // A copied view moves the fault one step towards the buffer's owner, where it ends.
  return withoutLostValues({ ...body, operations });
}
