/** A NodeDef and its attributes. The field numbers are those of TensorFlow's .proto files. */
import { damaged } from "../error.js";
import type { OptionValue } from "../graph.js";
import { enforce } from "../limits.js";
import { type Argument, type Attribute, type OpDefinition, TENSORFLOW, TYPE_CODES, typeName } from "./catalogue.js";
import type { Message } from "./protobuf.js";
import type { Dims } from "./shapes/value.js";

export const NODE = { name: 1, op: 2, input: 3, attr: 5 } as const;
/** The fields of an attribute's value, and of its `list`. */
export const ATTR = { list: 1, string: 2, int: 3, float: 4, bool: 5, type: 6, shape: 7, tensor: 8 } as const;
export const SHAPE = { dim: 2, unknownRank: 3, size: 1 } as const;
const FUNCTION = { single: 10, inList: 9, name: 1 } as const;
const MOST_LIST_ITEMS = 1 << 16;

export function readShape(shape: Message | undefined): Dims | undefined {
  if (!shape || shape.int(SHAPE.unknownRank)) return undefined;
  const dims = shape.all(SHAPE.dim);
  enforce("dimensions in a tensor", dims.length);
  return dims.map((dim) => Math.max(-1, dim.int(SHAPE.size)));
}

export class NodeDef {
  name = "";
  op = "";
  /** `node`, `node:1`, or inside a function `node:output:1` or an argument's name. */
  readonly inputs: string[] = [];
  /** The nodes that must run first. */
  readonly controls: string[] = [];

  /** Attributes are read when they are asked for, so that a large graph holds none of them. */
  constructor(private readonly message: Message) {
    message.scan((payload, field) => {
      if (field === NODE.name) this.name = payload.asString();
      else if (field === NODE.op) this.op = payload.asString();
      else if (field === NODE.input) {
        const input = payload.asString();
        if (input.startsWith("^")) this.controls.push(input.slice(1));
        else this.inputs.push(input);
        enforce("tensors", this.inputs.length + this.controls.length);
      }
    });
    if (this.name === "" || this.op === "") throw damaged("a node has no name or no op");
  }

  readAttributes(): Attributes {
    return new Attributes(this.message.map(NODE.attr));
  }
}

export class Attributes {
  constructor(private readonly values: Map<string, Message>) {}

  tensor(name: string): Message | undefined {
    return this.values.get(name)?.child(ATTR.tensor);
  }

  shape(name: string): Dims | undefined {
    return readShape(this.values.get(name)?.child(ATTR.shape));
  }

  shapes(name: string): (Dims | undefined)[] {
    return this.list(name)?.all(ATTR.shape).map(readShape) ?? [];
  }

  int(name: string): number {
    return this.values.get(name)?.int(ATTR.int) ?? 0;
  }

  type(name: string): string | undefined {
    const code = this.values.get(name)?.int(ATTR.type);
    return code ? typeName(code) : undefined;
  }

  /** The names of the one function or of the list of them. */
  functions(name: string): string[] {
    const single = this.values.get(name)?.child(FUNCTION.single);
    return (single ? [single] : (this.list(name)?.all(FUNCTION.inList) ?? [])).map((each) =>
      each.string(FUNCTION.name),
    );
  }

  /** The type of each tensor that an argument of the op stands for. */
  typesOf({ type, typeList, count }: Argument, { defaultTypes }: OpDefinition): (string | undefined)[] {
    if (typeList) return this.list(type)?.numbers(ATTR.type, "int", MOST_LIST_ITEMS).map(typeName) ?? [];
    const length = count === undefined ? 1 : Math.max(0, this.int(count));
    enforce("tensors", length);
    return new Array(length).fill(type in TYPE_CODES ? type : (this.type(type) ?? defaultTypes[type]));
  }

  /** As rules see it. `undefined` if the node has a value of another kind, or lacks one that has no default. */
  option({ name, kind, list, default: initial, enum: enumName = "" }: Attribute): OptionValue {
    const value = this.values.get(name);
    if (!value) return initial;
    const holder = list ? value.child(ATTR.list) : value;
    let items: (string | number | boolean)[] = [];
    if (kind === "int" || kind === "float") items = holder?.numbers(ATTR[kind], kind, MOST_LIST_ITEMS) ?? [];
    else if (kind === "bool") items = holder?.numbers(ATTR.bool, "int", MOST_LIST_ITEMS).map(Boolean) ?? [];
    else items = holder?.all(ATTR.string).map((each) => each.asString()) ?? [];
    if (kind === "enum" && !Object.hasOwn(TENSORFLOW.enums[enumName] ?? {}, String(items[0]))) return undefined;
    return (list ? items : items[0]) as OptionValue;
  }

  private list(name: string): Message | undefined {
    return this.values.get(name)?.child(ATTR.list);
  }
}
