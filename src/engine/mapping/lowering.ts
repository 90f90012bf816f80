/** What printed mappings call to build the operations of one node. `language/mapping/mapping.ts` says what each step means. */
import type { OperandType } from "../../language/mapping/mapping.js";
import type { TensorFacts, OperandFacts as TensorOperand } from "../conditions/facts.js";
import { all, type Maybe } from "../conditions/runtime.js";
import type { MappedOperand, MappedOperation } from "../report.js";

/** Ends the mapping of a node. */
export class Unmappable extends Error {}

export interface OperandForm {
  type: string;
  shape?: ArrayLike<number>;
  scale?: number;
  zeroPoint?: number;
}

type ScalarValue = boolean | number;
type ExtensionRef = NonNullable<MappedOperation["extension"]>;

/** JSON has no infinities and no NaN. */
const writable = (value: ScalarValue): ScalarValue | string =>
  typeof value === "number" && !Number.isFinite(value) ? String(value) : value;

/** A small file can declare huge tensors, and a mapping may make constants to match. This bounds one model's report. */
export class OutputBudget {
  private left = 10_000_000;

  /** An operation or operand counts as 20 of a constant's elements. */
  take(elements = 20): void {
    this.left -= elements;
    if (this.left < 0) throw new Unmappable("The model's mappings are too large to report.");
  }
}

export class Lowering {
  readonly operations: MappedOperation[] = [];
  private operands: MappedOperand[] = [];
  private readonly slots: MappedOperand[] = [];
  private temps = 0;

  constructor(
    private readonly budget: OutputBudget,
    private readonly types: Readonly<Record<string, OperandType["kind"]>>,
    /** Runs one of the pack's conversions. */
    readonly convert: (name: string, tensor: TensorOperand) => OperandForm,
  ) {}

  fail(message: string): never {
    throw new Unmappable(message);
  }

  /** `text` is the expression that gave the value. */
  need<T>(value: Maybe<T>, text: string): T {
    return value === undefined ? this.fail(`The value of ${text} is not known.`) : value;
  }

  each<T>(items: ArrayLike<T>, body: (item: T) => void): void {
    const finished = all(items, (item) => {
      body(item);
      return true;
    });
    if (!finished) this.fail("The mapping takes too many steps.");
  }

  operation(head: Omit<MappedOperation, "inputs" | "outputs">, addInputs: () => void, addOutputs: () => void): void {
    this.budget.take();
    const outer = this.operands;
    const collect = (add: () => void): MappedOperand[] => {
      const operands: MappedOperand[] = [];
      this.operands = operands;
      add();
      return operands;
    };
    const [inputs, outputs] = [collect(addInputs), collect(addOutputs)];
    this.operands = outer;
    this.operations.push({ ...head, inputs, outputs });
  }

  tensor(tensor: TensorFacts, form?: OperandForm, state?: TensorOperand): void {
    this.add({ tensor: tensor.index, ...(form && this.declared(form)), ...this.stateOf(state) });
  }

  temp(slot: number, form: OperandForm, state?: TensorOperand): void {
    const operand = { temp: this.temps++, ...this.declared(form) };
    this.slots[slot] = operand;
    this.add({ ...operand, ...this.stateOf(state) });
  }

  result(slot: number, name: string): void {
    this.add(this.slots[slot] ?? this.fail(`No operation has written the temporary ${name}.`));
  }

  constant(form: OperandForm, value: ScalarValue | ArrayLike<ScalarValue>, shaped: boolean): void {
    if (typeof value !== "object") {
      this.add({ type: form.type, value: writable(value) });
      return;
    }
    this.budget.take(value.length);
    this.add({
      ...this.declared(shaped ? form : { ...form, shape: [value.length] }),
      value: Array.from(value, writable),
    });
  }

  hook(hook: string, form: OperandForm, args: unknown[]): void {
    this.add({ hook, args: args.map(plain), ...this.declared(form) });
  }

  omitted(type?: string): void {
    this.add(type === undefined ? { omitted: true } : { omitted: true, type });
  }

  extension(extension: ExtensionRef, data: (string | ArrayLike<number>)[], string?: string): void {
    const bytes = data.reduce(
      (total, part) => total + (typeof part === "string" ? new TextEncoder().encode(part) : part).length,
      0,
    );
    this.add(string === undefined ? { extension, bytes } : { extension, bytes, string });
  }

  private add(operand: MappedOperand): void {
    this.budget.take();
    this.operands.push(operand);
  }

  private declared({ type, shape = [], scale = 0, zeroPoint = 0 }: OperandForm): MappedOperand {
    if (this.types[type] === "scalar") return { type };
    const sized = { type, shape: Array.from(shape) };
    return scale === 0 && zeroPoint === 0 ? sized : { ...sized, scale, zeroPoint };
  }

  private stateOf(state: TensorOperand | undefined): MappedOperand {
    if (!state) return {};
    return { state: state.present ? state.index : this.fail("The tensor that holds the state is absent.") };
  }
}

/** A hook's argument as JSON: a tensor by its index, which is -1 for an absent one. */
function plain(value: unknown): unknown {
  if (typeof value !== "object") return typeof value === "number" ? writable(value) : value;
  if ("length" in (value as object)) return Array.from(value as ArrayLike<unknown>, plain);
  return (value as { index?: number }).index ?? -1;
}
