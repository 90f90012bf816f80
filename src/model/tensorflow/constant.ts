/** The value of a Const node, from its TensorProto. */
import { encodeValues } from "../encode.js";
import { damaged } from "../error.js";
import type { Data } from "../graph.js";
import { BITS, decode, elementCount } from "../values.js";
import { typeName } from "./catalogue.js";
import { readShape } from "./node-def.js";
import type { Message } from "./protobuf.js";
import { isStatic, MAX_ITEMS, type Value } from "./shapes/value.js";

export const TENSOR = { type: 1, shape: 2, content: 4 } as const;

/** Where a tensor without `content` lists its elements, and the type whose encoding they have if not their own. */
const LISTS: Record<string, [field: number, kind: "int" | "float" | "double", encoding?: string]> = {
  FLOAT32: [5, "float"],
  FLOAT64: [6, "double"],
  INT8: [7, "int"],
  UINT8: [7, "int"],
  INT16: [7, "int"],
  UINT16: [7, "int"],
  INT32: [7, "int"],
  INT64: [10, "int"],
  BOOL: [11, "int"],
  FLOAT16: [13, "int", "UINT16"],
  BFLOAT16: [13, "int", "UINT16"],
  UINT32: [16, "int"],
};

export function readConstant(name: string, tensor: Message | undefined): Value {
  const shape = tensor?.child(TENSOR.shape);
  const dims = shape ? readShape(shape) : [];
  if (!tensor || !isStatic(dims)) throw damaged(`the constant ${JSON.stringify(name)} has no value or no fixed shape`);
  const type = typeName(tensor.int(TENSOR.type));
  const count = elementCount(dims);
  const data = dataOf(name, tensor, type, count);
  const bytes = count <= MAX_ITEMS ? data?.read() : undefined;
  const numbers = bytes && (type === "FLOAT64" ? new Float64Array(new Uint8Array(bytes).buffer) : decode(type, bytes));
  return { name, type, dims, constant: true, data, items: numbers && Array.from(numbers) };
}

function dataOf(name: string, tensor: Message, type: string, count: number): Data | undefined {
  const list = LISTS[type];
  if (!list) return undefined;
  const size = (count * (BITS[type] as number)) / 8;
  const content = tensor.child(TENSOR.content);
  if (content?.size) {
    if (content.size !== size) throw damaged(`the bytes of the constant ${JSON.stringify(name)} do not fit its shape`);
    return { size, read: () => content.asBytes() };
  }
  const [field, kind, encoding = type] = list;
  const read = (): Uint8Array => {
    // A short list is filled up with its last element.
    const given = tensor.numbers(field, kind, count);
    const elements = new Float64Array(count).fill(given.at(-1) ?? 0);
    elements.set(given);
    return encodeValues(encoding, elements);
  };
  return { size, read };
}
