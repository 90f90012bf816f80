import { defaultOptions } from "../catalogue.js";
import { damaged } from "../error.js";
import type { Node, Options, OptionValue } from "../graph.js";
import { type Builtin, decodeOption, OPS, type OptionField, opWithCode } from "./catalogue.js";
import { storedBytes } from "./read-tensor.js";
import { NODE, OPCODE, optionsTagSlot } from "./slots.js";
import type { Table } from "./table.js";

export interface Opcode {
  op: string;
  customName: string;
  version: number;
  info: Builtin | undefined;
  defaults: Options;
  /** The options that hold indices of subgraphs. */
  calls: OptionField[];
}

export function readOpcode(table: Table): Opcode {
  // Old files have only the one-byte field, and new ones hold 127 there for any larger code.
  const op = opWithCode(Math.max(table.scalar(OPCODE.oldCode, "int8"), table.int32(OPCODE.code)));
  const info = OPS.get(op);
  const defaults = defaultOptions(info);
  return {
    op,
    customName: op === "CUSTOM" ? table.string(OPCODE.customName) : "",
    version: table.scalar(OPCODE.version, "int32", 1),
    info,
    defaults,
    calls: info?.options.filter(({ name }) => name.includes("subgraph") || name === "called_computations") ?? [],
  };
}

/** Adds the subgraphs that the node calls to `called`. */
export function readNode(table: Table, opcodes: Opcode[], subgraphCount: number, called: number[]): Node {
  const index = table.int32(NODE.opcode) >>> 0;
  const opcode = opcodes[index];
  if (!opcode) throw damaged(`a node has operator code ${index}, and the model has ${opcodes.length}`);
  const stored = optionsTable(table, opcode.info);
  const options = stored ? readOptions(stored, opcode) : opcode.defaults;
  if (opcode.calls.length > 0) readCalls(opcode, options, subgraphCount, called);
  return {
    op: opcode.op,
    customName: opcode.customName,
    version: opcode.version,
    inputs: table.ints(NODE.inputs),
    outputs: table.ints(NODE.outputs),
    intermediates: table.ints(NODE.intermediates),
    options,
    hasOptions: stored !== undefined,
    customOptions: storedBytes(table, NODE.customOptions, NODE.largeOffset, NODE.largeSize),
  };
}

/** Like the runtime, ignores a table that belongs to another op. */
function optionsTable(node: Table, info: Builtin | undefined): Table | undefined {
  if (!info?.union) return undefined;
  const slot = optionsTagSlot(info.union);
  return node.byte(slot) === info.tag ? node.table(slot + 1) : undefined;
}

function readOptions(table: Table, { info, defaults }: Opcode): Options {
  const options = { ...defaults };
  for (const field of info?.options ?? []) if (table.has(field.slot)) options[field.name] = readOption(table, field);
  return options;
}

function readOption(table: Table, field: OptionField): OptionValue {
  const { slot, storage } = field;
  if (storage === "string") return table.string(slot);
  if (field.kind === "bytes") {
    table.file.charge(table.length(slot));
    table.file.checkStructure();
    return table.data(slot)?.read();
  }
  if (!field.list) return decodeOption(field, table.scalar(slot, storage));
  const items = table.numbers(slot, storage).map((item) => decodeOption(field, item));
  return items.includes(undefined) ? undefined : (items as OptionValue);
}

function readCalls({ op, calls }: Opcode, options: Options, subgraphCount: number, called: number[]): void {
  for (const index of calls.flatMap(({ name }) => options[name] as number | number[])) {
    if (index < 0 || index >= subgraphCount) {
      throw damaged(`a ${op} node calls subgraph ${index}, and the model has ${subgraphCount}`);
    }
    called.push(index);
  }
}
