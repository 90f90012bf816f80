/** Finds what LiteRT refuses of a file and a graph does not show. Other runtimes may read such a file all the same. */
import type { Graph, Opcode, Subgraph } from "../graph.js";
import {
  BLOCKWISE,
  DETAILS_TAG,
  DIMENSION,
  MODEL,
  OPCODE,
  QUANTIZATION,
  SIGNATURE,
  SPARSITY,
  SUBGRAPH,
} from "./slots.js";
import type { Table } from "./table.js";

const DENSE = 0;
const SPARSE_CSR = 1;

export function modelFlaw(model: Table, opcodes: Opcode[]): Graph["flaw"] {
  const lacks = (list: number, field: number, applies = (_: number): boolean => true): boolean =>
    model.tables(list, (table, index) => applies(index) && !table.has(field)).includes(true);
  if (!model.has(MODEL.buffers)) return "it has no list of buffers";
  if (lacks(MODEL.subgraphs, SUBGRAPH.tensors)) return "a subgraph has no list of tensors";
  if (lacks(MODEL.signatures, SIGNATURE.key)) return "a signature has no key";
  const unnamed = lacks(MODEL.opcodes, OPCODE.customName, (index) => opcodes[index]?.op === "CUSTOM");
  if (unnamed) return "a custom op has no name";
  return model.file.irregular ? "it is not a well-formed FlatBuffer" : undefined;
}

export function unusedOpcodes(opcodes: Opcode[], subgraphs: Subgraph[]): Graph["unusedOpcodes"] {
  const unused = new Map<string, Set<number>>();
  for (const { op, version } of opcodes) unused.set(op, (unused.get(op) ?? new Set<number>()).add(version));
  for (const { nodes } of subgraphs) for (const { op, version } of nodes) unused.get(op)?.delete(version);
  const list = [...unused].flatMap(([op, versions]) => Array.from(versions, (version) => ({ op, version })));
  return list.length > 0 ? list : undefined;
}

export function sparsityFlaw(sparsity: Table): string | undefined {
  const isWhole = (dimension: Table): boolean => {
    const format = dimension.byte(DIMENSION.format);
    const indexed = dimension.has(DIMENSION.segmentsTag + 1) && dimension.has(DIMENSION.indicesTag + 1);
    return format === DENSE || (format === SPARSE_CSR && indexed);
  };
  const listed = sparsity.has(SPARSITY.traversalOrder) && sparsity.has(SPARSITY.dimensions);
  if (listed && !sparsity.tables(SPARSITY.dimensions, isWhole).includes(false)) return undefined;
  return "a sparse tensor does not say how each of its dimensions is stored";
}

export function quantizationFlaw(quantization: Table, rank: number, tensorCount: number): string | undefined {
  const tag = quantization.byte(QUANTIZATION.detailsTag);
  if (tag !== DETAILS_TAG.blockwise && tag !== DETAILS_TAG.multiAxis) return undefined;
  const details = quantization.table(QUANTIZATION.details);
  const list = details?.ints(BLOCKWISE.blockShape) ?? [];
  if (tag === DETAILS_TAG.blockwise) {
    const fits = list.length === 0 || (list.length === rank && list.every((size) => size > 0));
    return fits ? undefined : "a tensor's block_shape does not give a positive size for each of its dimensions";
  }
  if (!details || list.length === 0 || list.some((axis) => axis < 0 || (rank > 0 && axis >= rank)))
    return "a tensor is quantized along dimensions that it does not have";
  const [scales, zeroPoints] = [details.int32(BLOCKWISE.scales), details.int32(BLOCKWISE.zeroPoints)];
  const exist = scales >= 0 && zeroPoints >= -1 && Math.max(scales, zeroPoints) < tensorCount;
  return exist && details.int32(BLOCKWISE.blockSize) >= 0
    ? undefined
    : "a tensor's multi-axis quantization is out of range";
}
