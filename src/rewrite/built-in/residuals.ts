/**
 * Scales a residual stream down by a power of two, so that its sums fit float16. A norm gives the same result for a
 * scaled input, so nothing needs scaling back. To prove that, each tensor gets a degree: it is scaled by `factor ** degree`.
 */
import type { Tensor } from "../../model/graph.js";
import type { Body, Operation } from "../draft.js";
import { newNode } from "../replacement.js";
import type { Described } from "../rewrite.js";
import type { FileRewrite } from "../search/plan.js";
import { constantLike, valuesOf } from "../tensors.js";
import { scalarOf } from "./norms.js";

export const SCALED_RESIDUALS: Described = {
  id: "scale-residuals",
  says: "A residual stream is scaled down by a power of two, which its norms cancel, so that its sums fit float16.",
  accuracy: "rounding",
};

/** Their two operands must have one degree. */
const SUMS = /^(ADD|SUB|SQUARED_DIFFERENCE)$/;
/** Their result has the degree of their first input. */
const LINEAR = /^(RESHAPE|TRANSPOSE|(STRIDED_)?SLICE|MEAN|SUM|NEG|ABS)$/;
const POWERS: Record<string, number> = { SQUARE: 2, SQUARED_DIFFERENCE: 2, SQRT: 0.5, RSQRT: -0.5, ADD: 1, SUB: 1 };

const isPlain = ({ node, outputs, isPinned }: Operation): boolean =>
  !isPinned &&
  outputs[0]?.type === "FLOAT32" &&
  /^(NONE|RELU)$/.test(`${node.options.fused_activation_function ?? "NONE"}`);

/** The degree of an operation's result, given those of its first two inputs. NaN if it has none. */
function degreeOf(operation: Operation, first: number, second: number): number {
  const { node, inputs } = operation;
  if (first === 0 && second === 0) return 0;
  if (!isPlain(operation)) return Number.NaN;
  if (LINEAR.test(node.op)) return first;
  if (node.op === "MUL") return first + second;
  if (node.op === "DIV") return first - second;
  if (SUMS.test(node.op) && first !== second) return Number.NaN;
  const power = node.op === "POW" ? scalarOf(inputs[1]) : POWERS[node.op];
  return first * (power ?? Number.NaN);
}

class Scaler {
  /** In order. An operation that changes is replaced by one or more, in its place. */
  private readonly slots: Operation[][] = [];
  private readonly producers = new Map<Tensor, Operation[]>();
  private readonly readers = new Map<Tensor | undefined, number>();
  private readonly degrees = new Map<Tensor | undefined, number>();

  constructor(
    private readonly body: Body,
    private readonly factor: number,
  ) {
    for (const tensor of [...body.outputs, ...body.operations.flatMap(({ inputs }) => inputs)])
      this.readers.set(tensor, (this.readers.get(tensor) ?? 0) + 1);
  }

  /** The body with these sums scaled, or as it was if something else would change. */
  scale(sums: ReadonlySet<string>): Body {
    for (const operation of this.body.operations) {
      const slot = [operation];
      const [first = 0, second = 0, ...rest] = operation.inputs.map((input) => this.degrees.get(input) ?? 0);
      const isSum = SUMS.test(operation.node.op) && isPlain(operation);
      const common = isSum ? first || second || Number(sums.has(operation.id)) : 0;
      for (const [at, own] of [first, second].entries())
        if (common !== 0 && own === 0) this.scaleInput(slot, at, this.factor ** common);
      const degree = degreeOf(operation, first || common, second || common);
      if (Number.isNaN(degree) || rest.some((each) => each !== 0)) return this.body;
      this.slots.push(slot);
      for (const output of operation.outputs) {
        this.degrees.set(output, degree);
        this.producers.set(output, slot);
      }
    }
    const isCancelled = this.body.outputs.every((output) => !this.degrees.get(output));
    return isCancelled ? { ...this.body, operations: this.slots.flat() } : this.body;
  }

  /** Multiplies an input of the slot's last operation. A dense layer's own result may overflow, so its input is scaled. */
  private scaleInput(slot: Operation[], at: number, by: number): void {
    const reader = slot.at(-1) as Operation;
    const input = reader.inputs[at] as Tensor;
    const source = this.readers.get(input) === 1 ? this.producers.get(input) : undefined;
    if (source && passesScaleOn(source.at(-1) as Operation)) {
      this.scaleInput(source, 0, by);
      return;
    }
    const floats: Tensor = { ...input, name: "", data: undefined };
    const values = valuesOf(input);
    const scaled =
      (values &&
        constantLike(
          floats,
          Array.from(values, (value) => value * by),
        )) ??
      floats;
    slot.splice(-1, 1, { ...reader, inputs: reader.inputs.with(at, scaled) });
    if (scaled.data) return;
    const factor = constantLike({ ...floats, shape: [], signature: undefined }, [by]) as Tensor;
    const id = `${reader.id}/scaled-${at}`;
    slot.unshift({ id, node: newNode("MUL"), inputs: [input, factor], outputs: [scaled], intermediates: [] });
  }
}

function passesScaleOn(operation: Operation): boolean {
  const { node, inputs } = operation;
  const isLinear = node.op === "RESHAPE" || (node.op === "FULLY_CONNECTED" && !inputs[2]);
  return isLinear && isPlain(operation) && inputs[0]?.type === "FLOAT32";
}

/** `sums` are the ids of the ADDs and SUBs whose results are too large. `undefined` unless their scale cancels. */
export function scaledResiduals(bodies: Body[], sums: ReadonlySet<string>, factor: number): FileRewrite | undefined {
  const scale = (body: Body): Body =>
    body.operations.some(({ id }) => sums.has(id)) ? new Scaler(body, factor).scale(sums) : body;
  if (bodies.every((body) => scale(body) === body)) return undefined;
  return { ...SCALED_RESIDUALS, apply: (draft) => ({ ...draft, bodies: draft.bodies.map(scale) }) };
}
