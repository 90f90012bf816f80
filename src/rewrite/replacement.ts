/** Builds the operations that take one operation's place. */

import { completeOptions } from "../model/build.js";
import type { Node, Options, Tensor } from "../model/graph.js";
import { converterVersion } from "../model/inspect/versions.js";
import { MAX_VALUES } from "../model/limits.js";
import { OPS } from "../model/tflite/catalogue.js";
import { elementCount } from "../model/values.js";
import type { Operation } from "./draft.js";
import { constantLike, hasShape, isStoredAlike, reshapedConstant, valuesOf } from "./tensors.js";

/** The shape and type in which an operation sees a tensor. */
export interface Form {
  shape?: number[];
  type?: string;
}

/** Where a replacement is made. */
export interface Surroundings {
  operation: Operation;
  producerOf(tensor: Tensor): Operation | undefined;
  /** Whether the tensor is an output of the subgraph. */
  isOutput(tensor: Tensor): boolean;
}

/** Ends a replacement that cannot be made at this operation. It is no `Error`, since a stack trace would cost time. */
export class Declined {}

export function must<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw new Declined();
  return value;
}

/** The version that the converter would give an operation that had its op to itself. */
export const ownVersion = ({ node, inputs, outputs }: Pick<Operation, "node" | "inputs" | "outputs">): number =>
  converterVersion({ op: node.op, options: node.options, inputs, outputs });

export function newNode(op: string, options: Options = {}): Node {
  return {
    op,
    customName: "",
    version: 1,
    inputs: [],
    outputs: [],
    intermediates: [],
    options: completeOptions(op, options),
    // RESHAPE takes its shape as an operand.
    hasOptions: op !== "RESHAPE" && OPS.get(op)?.hasOptions === true,
  };
}

export class Replacement {
  readonly operations: Operation[] = [];
  /** Outputs of the replaced operation whose readers are to read another tensor. */
  readonly aliases = new Map<Tensor, Tensor>();
  /** Those that bring the next operation's outputs back to their own shapes and types. */
  private pending: (() => void)[] = [];
  private names = 0;

  constructor(private readonly at: Surroundings) {}

  /** Appends an operation. With the replaced one's op, it inherits the options that are not given. */
  add(op: string, inputs: (Tensor | undefined)[], outputs: Tensor[], options: Options = {}): void {
    const { operation } = this.at;
    if (op === "RESHAPE") this.reshape(must(inputs[0]), must(outputs[0]));
    else if (op !== operation.node.op) this.push(newNode(op, options), inputs, outputs);
    else {
      const changed = { ...operation.node, options: { ...operation.node.options, ...options } };
      const node = Object.keys(options).length > 0 ? { ...changed, hasOptions: true } : operation.node;
      const version = ownVersion({ node, inputs, outputs });
      // A file may state a lower version than the converter would. It is raised only for what is new.
      const stated = version > ownVersion(operation) ? version : Math.min(version, node.version);
      this.append({ ...operation, node: { ...node, version: stated }, inputs, outputs, isConversion: false });
    }
    for (const convert of this.pending.splice(0)) convert();
  }

  /** Appends an operation with one new output, and gives that. */
  compute(op: string, inputs: Tensor[], like: Tensor, options?: Options): Tensor {
    const output = this.temp(like);
    this.add(op, inputs, [output], options);
    return output;
  }

  append(operation: Omit<Operation, "id">): void {
    this.operations.push({ ...operation, id: `${this.at.operation.id}/${this.operations.length}` });
  }

  temp(like: Tensor, { shape, type = like.type }: Form = {}): Tensor {
    const quantization = type === like.type ? like.quantization : undefined;
    const channels = quantization?.scales.length ?? 1;
    must(
      !shape || channels === 1 || (shape.length === like.shape.length && shape[quantization?.axis ?? 0] === channels),
    );
    const sizes = shape ? { shape } : { shape: like.shape, signature: like.signature };
    return { ...sizes, name: this.newName(), type, quantization, hasRank: true, variable: false };
  }

  constant(values: ArrayLike<number>, like: Tensor | undefined, { shape = [values.length], type }: Form): Tensor {
    const plain: Tensor = { name: "", type: type as string, shape, hasRank: true, variable: false };
    return must(constantLike(this.temp(like ?? plain, { shape, type }), values));
  }

  /** A constant in which every element has this value. */
  filled(value: number, like: Tensor | undefined, form: Form & { shape: number[] }): Tensor {
    const count = elementCount(form.shape);
    must(count >= 0 && count <= MAX_VALUES);
    return this.constant(new Float64Array(count).fill(value), like, form);
  }

  ints(values: number[]): Tensor {
    return this.constant(values, undefined, { type: "INT32" });
  }

  /** A constant that has been made from another, under a name of its own. */
  derived(constant: Tensor | undefined): Tensor {
    return { ...must(constant), name: this.newName() };
  }

  /** The tensor in this form, as an input. */
  read(tensor: Tensor, { shape = tensor.shape, type = tensor.type }: Form): Tensor {
    const typed = type === tensor.type ? tensor : this.retyped(tensor, type);
    if (hasShape(typed, shape)) return typed;
    must(elementCount(shape) === elementCount(typed.shape));
    if (typed.data) return this.derived(reshapedConstant(typed, shape));
    const reshaped = this.temp(typed, { shape });
    const producer = this.at.producerOf(typed);
    const [packed] = producer?.node.op === "DEQUANTIZE" ? producer.inputs : [];
    // Backends know weights that are unpacked by the DEQUANTIZE just before their reader.
    if (producer && packed?.data)
      this.append({
        ...producer,
        inputs: [this.derived(reshapedConstant(packed, shape))],
        outputs: [reshaped],
        isConversion: true,
      });
    else this.push(newNode("RESHAPE"), [typed, this.ints(shape)], [reshaped], true);
    return reshaped;
  }

  /** The tensor in this form, as an output of the next operation that is added. */
  write(tensor: Tensor, { shape = tensor.shape, type = tensor.type }: Form): Tensor {
    const typed = type === tensor.type ? tensor : this.temp(tensor, { type });
    const shaped = hasShape(typed, shape) ? typed : this.temp(typed, { shape });
    if (shaped !== typed) this.pending.push(() => this.reshape(shaped, typed));
    if (typed !== tensor)
      this.pending.push(() => this.push(newNode(tensor.quantization ? "QUANTIZE" : "CAST"), [typed], [tensor], true));
    return shaped;
  }

  /** Gives `output` the elements of `input`, without an operation if that can be done. */
  reshape(input: Tensor, output: Tensor): void {
    must(elementCount(input.shape) === elementCount(output.shape) && isStoredAlike(input, output));
    const canAlias = this.at.operation.outputs.includes(output) && !this.at.isOutput(output);
    if (canAlias && (input.data || hasShape(input, output.shape))) this.aliases.set(output, this.read(input, output));
    else this.push(newNode("RESHAPE"), [input, this.ints(output.shape)], [output], true);
  }

  private retyped(tensor: Tensor, type: string): Tensor {
    const { quantization } = tensor;
    if (tensor.data) {
      must((quantization?.scales.length ?? 1) === 1);
      const [scale, zeroPoint] = [quantization?.scales[0] ?? 1, quantization?.zeroPoints[0] ?? 0];
      const values = Array.from(must(valuesOf(tensor)), (value) => scale * (value - zeroPoint));
      return this.constant(values, undefined, { type, shape: tensor.shape });
    }
    const converted = this.temp(tensor, { type });
    this.push(newNode(quantization ? "DEQUANTIZE" : "CAST"), [tensor], [converted], true);
    return converted;
  }

  private push(node: Node, inputs: (Tensor | undefined)[], outputs: Tensor[], isConversion = false): void {
    const version = ownVersion({ node, inputs, outputs });
    this.append({ node: { ...node, version }, inputs, outputs, intermediates: [], isConversion });
  }

  /** It starts with the replaced output's, from which reports read the layer. */
  private newName(): string {
    const { id, outputs } = this.at.operation;
    return `${outputs[0]?.name.replace(/;fix[\d_]+$/, "") ?? ""};fix${id.replace(/\W/g, "_")}__${this.names++}`;
  }
}
