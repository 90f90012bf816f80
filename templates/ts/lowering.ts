/** What a pack's generated mappings call to build the operations of one node. */
import { all, begin, type Maybe } from "../../src/engine/conditions/runtime.js";
import { type Declared, type Form, type OperandTypeInfo, UNKNOWN_VALUE } from "../../src/engine/mapping/form.js";

export interface ExtensionId {
  name: string;
  id: number;
}

/** `state` is the tensor to which the operand is copied after each run. A hook's `args` give a tensor by its index. */
export type TypedOperand<Type> =
  | ({ kind: "tensor"; tensor: number; state?: number } & Partial<Declared<Type>>)
  | ({ kind: "temp"; temp: number; state?: number } & Declared<Type>)
  | ({ kind: "constant"; value: boolean | number | (boolean | number)[] } & Declared<Type>)
  | ({ kind: "hook"; hook: string; args: unknown[] } & Declared<Type>)
  | { kind: "omitted"; type?: Type };

export interface ExtensionOperand {
  kind: "extension";
  extension: ExtensionId;
  data: Uint8Array;
  string?: string;
}

type AnyOperand = TypedOperand<string> | ExtensionOperand;
type MaybeTensor = Maybe<{ index?: number }>;

export function inExtension(name: string, id: number): ExtensionId {
  return { name, id };
}

/** An ordered choice. Once a case is undecided, no later one can be taken. */
export class Cases {
  private stuck = false;

  take(when: Maybe<boolean>): boolean {
    if (when === undefined) this.stuck = true;
    return !this.stuck && when === true;
  }

  otherwise(): boolean {
    return !this.stuck;
  }
}

/** Thrown by the first step that fails, and caught by `run`. */
class Unmapped {
  constructor(readonly message: string) {}
}

export class Lowering {
  private readonly operations: object[] = [];
  private operands: AnyOperand[] = [];
  private parameters: [string, AnyOperand][] = [];
  private readonly slots: [AnyOperand, Form][] = [];
  private temps = 0;

  static run<T>(steps: (out: Lowering) => void): { ok: true; operations: T[] } | { ok: false; error: string } {
    const out = new Lowering();
    try {
      begin();
      steps(out);
      return { ok: true, operations: out.operations as T[] };
    } catch (error) {
      if (error instanceof Unmapped) return { ok: false, error: error.message };
      throw error;
    }
  }

  fail(message: string): never {
    throw new Unmapped(message);
  }

  test(condition: Maybe<boolean>): boolean {
    return this.need(condition);
  }

  forEach<T>(items: Maybe<ArrayLike<T>>, body: (item: T) => void): void {
    const visit = (item: T): true => {
      body(item);
      return true;
    };
    if (!all(this.need(items), visit)) this.fail("The mapping takes too many steps.");
  }

  /** An operation that is emitted among the operands of another comes before it. */
  emit(type: { op: string; code?: number } | ExtensionId, addInputs: () => void, addOutputs: () => void): void {
    const head = "op" in type ? type : { op: "EXTENSION", code: type.id, extension: this.known(type) };
    const outer = this.parameters;
    this.parameters = [];
    const [inputs, outputs] = [this.collect(addInputs), this.collect(addOutputs)];
    const named = this.parameters.length > 0 && { parameters: Object.fromEntries(this.parameters) };
    this.operations.push({ ...head, inputs, outputs, ...named });
    this.parameters = outer;
  }

  /** Gives the operation that is being emitted the operand that `add` adds, if it adds one. */
  addParameter(name: string, add: () => void): void {
    const [operand, second] = this.collect(add);
    if (second) this.fail(`The parameter ${name} has more than one operand.`);
    if (operand) this.parameters.push([name, operand]);
  }

  addTensor(tensor: MaybeTensor, form?: Form): this {
    const { index } = this.need(tensor);
    if (index === undefined) return this.add({ kind: "omitted" });
    return this.add({ kind: "tensor", tensor: index, ...(form && this.declared(form)) });
  }

  addTemp(slot: number, form: Form): this {
    const operand: AnyOperand = { kind: "temp", temp: this.temps++, ...this.declared(form) };
    this.slots[slot] = [operand, form];
    return this.add({ ...operand });
  }

  withState(tensor: MaybeTensor): void {
    const operand = this.last<AnyOperand>();
    if (operand.kind !== "tensor" && operand.kind !== "temp") return;
    operand.state = this.need(tensor).index ?? this.fail("The tensor that holds the state is absent.");
  }

  addResult(slot: number, name: string): void {
    this.add(this.written(slot, name)[0]);
  }

  formOfTemp(slot: number, name: string): Form {
    return this.written(slot, name)[1];
  }

  addOmitted({ name }: OperandTypeInfo): void {
    this.add({ kind: "omitted", type: name });
  }

  addConstant(form: Form, value: Maybe<boolean | number | ArrayLike<boolean | number>>): void {
    if (typeof value === "object") this.addShapedConstant(form.withShape([value.length]), value);
    else
      this.add({
        kind: "constant",
        ...this.declared(form),
        value: this.fitting(form, [this.need(value)])[0] as number,
      });
  }

  addShapedConstant(form: Form, values: Maybe<ArrayLike<boolean | number>>): void {
    this.add({ kind: "constant", ...this.declared(form), value: this.fitting(form, this.need(values)) });
  }

  addTable(form: Form, reals: Maybe<ArrayLike<number>>): void {
    this.addConstant(form, form.quantize(reals));
  }

  addHook(hook: string, form: Form, ...args: unknown[]): void {
    const plain = (value: unknown): unknown => {
      if (typeof value !== "object" || value === null) return this.need(value);
      return "length" in value ? Array.from(value as ArrayLike<unknown>, plain) : ((value as MaybeTensor)?.index ?? -1);
    };
    this.add({ kind: "hook", hook, ...this.declared(form), args: args.map(plain) });
  }

  addExtension(extension: ExtensionId): this {
    return this.add({ kind: "extension", extension: this.known(extension), data: new Uint8Array() });
  }

  append(part: Maybe<string | ArrayLike<number>>): this {
    const operand = this.last<ExtensionOperand>();
    const bytes = typeof part === "string" ? new TextEncoder().encode(part) : this.need(part);
    const data = new Uint8Array(operand.data.length + bytes.length);
    data.set(operand.data);
    data.set(bytes, operand.data.length);
    operand.data = data;
    return this;
  }

  withString(text: Maybe<string>): void {
    this.last<ExtensionOperand>().string = this.need(text);
  }

  private need<T>(value: Maybe<T>): T {
    return value ?? this.fail(UNKNOWN_VALUE);
  }

  private collect(add: () => void): AnyOperand[] {
    const [outer, operands] = [this.operands, [] as AnyOperand[]];
    this.operands = operands;
    add();
    this.operands = outer;
    return operands;
  }

  private written(slot: number, name: string): [AnyOperand, Form] {
    return this.slots[slot] ?? this.fail(`No operation has written the temporary ${name}.`);
  }

  private fitting(form: Form, values: ArrayLike<boolean | number>): (boolean | number)[] {
    const misfit = form.misfit(values);
    return misfit === undefined ? Array.from(values) : this.fail(misfit);
  }

  private known(extension: ExtensionId): ExtensionId {
    return extension.id < 0 ? this.fail("The extension has no ID on this target.") : extension;
  }

  private add(operand: AnyOperand): this {
    this.operands.push(operand);
    return this;
  }

  private last<T extends AnyOperand>(): T {
    return this.operands[this.operands.length - 1] as T;
  }

  private declared(form: Form): Declared<string> {
    const flaw = form.flaw();
    return flaw === undefined ? form.declared() : this.fail(flaw);
  }
}
