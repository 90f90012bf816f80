/** What a pack's generated mappings call to build the operations of one node. */
import { all, begin, type Maybe } from "../../src/engine/conditions/runtime.js";

export interface OperandTypeInfo {
  name: string;
  code?: number;
  kind: "scalar" | "tensor";
  storage: string;
}

export interface ExtensionId {
  name: string;
  id: number;
}

/** An operand of a tensor type has `shape`, and `scale` and `zeroPoint` unless both are 0. */
export interface Declared<Type> {
  type: Type;
  shape?: number[];
  scale?: number;
  zeroPoint?: number;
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

/** An operand's type, shape and quantization. Without a type, no conversion applied. */
export class Form {
  constructor(
    readonly type: Maybe<OperandTypeInfo>,
    readonly fields: { shape: Maybe<ArrayLike<number>>; scale: Maybe<number>; zeroPoint: Maybe<number> },
    readonly decided: boolean,
  ) {}

  withShape(shape: Maybe<ArrayLike<number>>): Form {
    return new Form(this.type, { ...this.fields, shape }, this.decided && shape !== undefined);
  }
  withScale(scale: Maybe<number>): Form {
    return new Form(this.type, { ...this.fields, scale }, this.decided && scale !== undefined);
  }
  withZeroPoint(zeroPoint: Maybe<number>): Form {
    return new Form(this.type, { ...this.fields, zeroPoint }, this.decided && zeroPoint !== undefined);
  }
}

export function formOf(type?: OperandTypeInfo): Form {
  return new Form(type, { shape: [], scale: 0, zeroPoint: 0 }, true);
}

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
  private readonly slots: AnyOperand[] = [];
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
    const outer = this.operands;
    const [inputs, outputs] = [addInputs, addOutputs].map((add) => {
      this.operands = [];
      add();
      return this.operands;
    });
    this.operands = outer;
    this.operations.push({ ...head, inputs, outputs });
  }

  addTensor(tensor: MaybeTensor, form?: Form): this {
    const { index } = this.need(tensor);
    if (index === undefined) return this.add({ kind: "omitted" });
    return this.add({ kind: "tensor", tensor: index, ...(form && this.declared(form)) });
  }

  addTemp(slot: number, form: Form): this {
    const operand: AnyOperand = { kind: "temp", temp: this.temps++, ...this.declared(form) };
    this.slots[slot] = operand;
    return this.add({ ...operand });
  }

  withState(tensor: MaybeTensor): void {
    const operand = this.last<AnyOperand>();
    if (operand.kind !== "tensor" && operand.kind !== "temp") return;
    operand.state = this.need(tensor).index ?? this.fail("The tensor that holds the state is absent.");
  }

  addResult(slot: number, name: string): void {
    this.add(this.slots[slot] ?? this.fail(`No operation has written the temporary ${name}.`));
  }

  addOmitted({ name }: OperandTypeInfo): void {
    this.add({ kind: "omitted", type: name });
  }

  addConstant(form: Form, value: Maybe<boolean | number | ArrayLike<boolean | number>>): void {
    if (typeof value === "object") this.addShapedConstant(form.withShape([value.length]), value);
    else this.add({ kind: "constant", ...this.declared(form), value: this.need(value) });
  }

  addShapedConstant(form: Form, values: Maybe<ArrayLike<boolean | number>>): void {
    this.add({ kind: "constant", ...this.declared(form), value: Array.from(this.need(values)) });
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
    return value ?? this.fail("The mapping needs a value that is not known.");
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

  private declared({ type, fields, decided }: Form): Declared<string> {
    if (!type) return this.fail("The backend has no operand type for one of the tensors.");
    const { shape = [], scale, zeroPoint } = this.need(decided ? fields : undefined);
    if (type.kind === "scalar") return { type: type.name };
    const sized = { type: type.name, shape: Array.from(shape) };
    return scale === 0 && zeroPoint === 0 ? sized : { ...sized, scale, zeroPoint };
  }
}
