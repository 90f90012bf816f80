/** Computes ahead of time what does not depend on the model's inputs. */
import type { NodeFacts } from "../../engine/conditions/facts.js";
import { ModelError } from "../../model/error.js";
import type { Data, Tensor } from "../../model/graph.js";
import { bytesData } from "../../model/source.js";
import type { Body, Operation } from "../draft.js";
import { must } from "../replacement.js";
import { hasFixedShapes, type Rewrite, type Site } from "../rewrite.js";
import { byteSize, constantLike, isOpen } from "../tensors.js";
import { isPure } from "../tidy.js";

/** Gives the bytes of an operation's outputs, or `undefined` if it cannot be run. All its inputs are stored. */
export type Compute = (operation: Operation) => Uint8Array[] | undefined;

/** A larger result is folded only if nothing else helps, and is computed again when it is written. */
const SMALL_BYTES = 1 << 20;
const RECENT_BYTES = 1 << 26;
const MOST_BYTES = 1 << 28;

export class Folder {
  private readonly values = new WeakMap<Tensor, Tensor | undefined>();
  private readonly foldable = new WeakMap<Body, Set<Tensor>>();
  /** The large results that were read last, which spares a chain of them from being computed again and again. */
  private readonly recent = new Map<Tensor, Uint8Array>();

  constructor(private readonly compute: Compute) {}

  /** Whether a tensor is computed, but from constants and fixed shapes alone. */
  canFold({ body, facts }: Site, tensor: Tensor | undefined): boolean {
    const found = this.foldable.get(body) ?? new Set<Tensor>();
    if (!this.foldable.has(body)) {
      this.foldable.set(body, found);
      for (const [i, operation] of body.operations.entries()) {
        const { inputs, outputs } = operation;
        const isKnown = readsOnlyShape(operation)
          ? hasFixedShapes(facts.subgraph.nodes[i] as NodeFacts)
          : inputs.every((input) => !input || found.has(input) || input.data);
        const fits = (output: Tensor): boolean =>
          !isOpen(output) && byteSize(output) > 0 && byteSize(output) <= MOST_BYTES;
        if (isKnown && isPure(operation) && outputs.every(fits)) for (const output of outputs) found.add(output);
      }
    }
    return found.has(tensor as Tensor);
  }

  /** The constant that a tensor which `canFold` comes to. `undefined` if the kernels fail. */
  valueOf({ producerOf }: Site, tensor: Tensor): Tensor | undefined {
    const isKnown = (each: Tensor | undefined): boolean => !each || each.data !== undefined || this.values.has(each);
    // An explicit stack, since a chain may be longer than JavaScript's.
    for (const stack = [tensor]; stack.length > 0; ) {
      const wanted = stack.at(-1) as Tensor;
      const operation = producerOf(wanted) as Operation;
      const missing = readsOnlyShape(operation) ? undefined : operation.inputs.find((input) => !isKnown(input));
      if (missing) stack.push(missing);
      else if (!isKnown(stack.pop()))
        for (const [i, value] of this.evaluate(operation).entries())
          this.values.set(operation.outputs[i] as Tensor, value);
    }
    return this.values.get(tensor);
  }

  /** The outputs as constants, given inputs that are stored or have been folded. */
  evaluate(operation: Operation): (Tensor | undefined)[] {
    const { node, outputs } = operation;
    if (readsOnlyShape(operation)) {
      const [{ shape }, output] = [operation.inputs[0] as Tensor, outputs[0] as Tensor];
      return [constantLike(output, node.op === "SHAPE" ? shape : [shape.length])];
    }
    const inputs = operation.inputs.map((input) => (input?.data ? input : input && this.values.get(input)));
    const isReady = inputs.every((input, i) => input || !operation.inputs[i]);
    const run = (): Uint8Array[] | undefined => this.compute({ ...operation, inputs });
    const results = isReady && outputs.every(isSmall) ? run() : undefined;
    const later = (output: Tensor, i: number): Data => ({
      size: byteSize(output),
      read: () => {
        const bytes = this.recent.get(output) ?? run()?.[i];
        if (!bytes)
          throw new ModelError(`LiteRT's kernels cannot compute the constant ${JSON.stringify(output.name)}.`);
        this.remember(output, bytes);
        return bytes;
      },
    });
    return outputs.map((output, i) => {
      const data = results?.[i] ? bytesData(results[i]) : isReady && !outputs.every(isSmall) && later(output, i);
      return data ? { ...output, data } : undefined;
    });
  }

  private remember(tensor: Tensor, bytes: Uint8Array): void {
    this.recent.delete(tensor);
    this.recent.set(tensor, bytes);
    for (const oldest of this.recent.keys())
      if (bytesOf([...this.recent.keys()]) > RECENT_BYTES) this.recent.delete(oldest);
  }
}

const readsOnlyShape = ({ node, inputs }: Operation): boolean =>
  (node.op === "SHAPE" || node.op === "RANK") && inputs[0] !== undefined;
const bytesOf = (tensors: (Tensor | undefined)[]): number =>
  tensors.reduce((total, tensor) => total + (tensor ? byteSize(tensor) : 0), 0);
const isSmall = (tensor: Tensor): boolean => byteSize(tensor) <= SMALL_BYTES;

/** Whether an operation only unpacks weights, which folding would make larger in the file. */
export const unpacksWeights = ({ node, inputs }: Operation): boolean =>
  (node.op === "DEQUANTIZE" || node.op === "DENSIFY") && inputs[0]?.data !== undefined;

export function foldingRewrites(folder: Folder): Record<"small" | "operands" | "large", Rewrite> {
  const isFoldable = (site: Site): boolean =>
    site.operation.outputs.length > 0 &&
    site.operation.outputs.every((output) => folder.canFold(site, output) && !site.isOutput(output));
  const foldNode: Pick<Rewrite, "accuracy" | "anyShape" | "build"> = {
    accuracy: "identical",
    anyShape: true,
    build: (site, { aliases }) => {
      for (const output of site.operation.outputs) aliases.set(output, must(folder.valueOf(site, output)));
    },
  };
  return {
    small: {
      ...foldNode,
      id: "fold-constants",
      says: "What does not depend on the inputs is computed now and stored.",
      spreadsTo: () => true,
      matches: (site) => isFoldable(site) && site.operation.outputs.every(isSmall) && !unpacksWeights(site.operation),
    },
    large: {
      ...foldNode,
      id: "fold-large-constants",
      says: "Packed weights and large constants are computed now and stored, which makes the file larger.",
      spreadsTo: ({ operation: { inputs, outputs } }) => bytesOf(outputs) <= bytesOf(inputs),
      matches: (site) => isFoldable(site) && (unpacksWeights(site.operation) || !site.operation.outputs.every(isSmall)),
    },
    operands: {
      id: "fold-operands",
      says: "An operand that does not depend on the inputs is computed now and stored.",
      accuracy: "identical",
      anyShape: true,
      matches: (site) => !isFoldable(site) && site.operation.inputs.some((input) => folder.canFold(site, input)),
      build: (site, replacement) => {
        const { node, inputs, outputs } = site.operation;
        const stored = inputs.map((input) =>
          input && folder.canFold(site, input) ? replacement.derived(folder.valueOf(site, input)) : input,
        );
        replacement.add(node.op, stored, outputs);
      },
    },
  };
}
