/** What `rules map` prints for people. */
import type { MappedOperand, MappedOperation, NodeResult, Report, Result } from "../../engine/report.js";
import type { Mappings, Slot } from "../../language/mapping/mapping.js";
import type { Format, Piece } from "../formats/format.js";
import { type Cell, plain, type Style, table } from "../style.js";
import { formatDiagnostics } from "./diagnostics.js";

const SHOWN_VALUES = 8;
const SHOWN_SCALES = 3;

export class MappingReport implements Format {
  /** `operations` are those of each backend's `api.yaml`, by its id. They give the operands their names. */
  constructor(
    private readonly style: Style,
    private readonly operations: ReadonlyMap<string, Mappings["operations"]>,
    private readonly only?: number,
  ) {}

  begin(diagnostics: Report["diagnostics"]): string {
    return formatDiagnostics(diagnostics, this.style);
  }

  add({ results, errors }: Piece): string {
    const { bold, bad } = this.style;
    const problems = errors.map(
      ({ model, message }) => `${bold(`${plain(model)}:`)} ${bad("error:")} ${plain(message)}\n`,
    );
    return [...problems, ...results.map((result) => this.result(result))].join("");
  }

  end(): string {
    return "";
  }

  private result({ model, backend, parameters, violations, entry, subgraphs }: Result): string {
    const { bold, bad } = this.style;
    const [first] = Object.entries(parameters);
    const lines = [`${bold(plain(`${model} on ${backend}${first ? `:${first.join("=")}` : ""}`))}\n`];
    for (const { rule, message } of violations)
      lines.push(`${bad("The model is refused:")} ${plain(`${message} (${rule})`)}\n`);
    if (entry) {
      const list = (names: string[] | null): string =>
        names?.map((name) => JSON.stringify(name)).join(", ") ?? "unknown";
      lines.push(
        `${plain(`Exports ${entry.function ?? "unknown"}(${list(entry.arguments)}) -> (${list(entry.results)})`)}\n`,
      );
    }
    for (const [i, { nodes }] of subgraphs.entries()) {
      for (const node of nodes.filter(({ index }) => this.only === undefined || index === this.only))
        lines.push(
          `\n${bold(plain(`node ${subgraphs.length > 1 ? `${i}:` : ""}${node.index} ${node.op}`))}\n`,
          this.node(node, backend),
        );
    }
    return `${lines.join("")}\n`;
  }

  private node(node: NodeResult, backend: string): string {
    const { verdict, violations, hazards, mapping, mappingError, fusion, absorbed } = node;
    const { bad, warn, dim } = this.style;
    const line = (label: string, text: string): string => `  ${label} ${plain(text)}\n`;
    return [
      ...violations.map(({ rule, message }) => line(bad(`${verdict}:`), `${message} (${rule})`)),
      ...hazards.map(({ rule, effect, message }) => line(warn(`${effect} unless:`), `${message} (${rule})`)),
      mappingError === undefined ? "" : line(bad("not mapped:"), mappingError),
      fusion === undefined ? "" : line(dim(absorbed ? "fused into a later node by" : "ends the fusion"), fusion),
      mapping?.length === 0 && !absorbed ? `  ${dim("no operation")}\n` : "",
      ...(mapping ?? []).map((operation) => this.operation(operation, backend)),
    ].join("");
  }

  private operation(
    { op, code, extension, inputs, outputs, parameters = {} }: MappedOperation,
    backend: string,
  ): string {
    const { good, dim } = this.style;
    const signature = extension ? undefined : this.operations.get(backend)?.get(op)?.signature;
    const rows = (side: string, operands: MappedOperand[], slots: Slot[] = []): Cell[][] => {
      // Beyond a slot that repeats, an operand's place no longer tells its name.
      const repeats = slots.findIndex(({ count }) => count === "any");
      const named = repeats < 0 ? slots : slots.slice(0, repeats);
      return operands.map((operand, i) => [
        [side, dim],
        named[i]?.name ?? "",
        valueText(operand),
        [typeText(operand), dim],
      ]);
    };
    const title = extension ? `${extension.name} ${hex(extension.id)}` : code === undefined ? op : `${op} (${code})`;
    const byName = Object.entries(parameters).flatMap(([name, operand]) =>
      rows("param", [operand], [{ name, types: [], count: "one" }]),
    );
    const all = [...rows("in", inputs, signature?.inputs), ...byName, ...rows("out", outputs, signature?.outputs)];
    return `  ${good(plain(title))}\n${table(all, "    ")}`;
  }
}

const hex = (id: number): string => `0x${id.toString(16).padStart(4, "0")}`;

/** A float32 without the digits that widening it added. */
const short = (value: unknown): string =>
  typeof value === "number" && !Number.isInteger(value) ? String(Number(value.toPrecision(7))) : String(value);

function valueText({ tensor, temp, state, value, hook, args, bytes, string }: MappedOperand): string {
  const kept = state === undefined ? "" : `, kept in tensor ${state}`;
  if (tensor !== undefined) return `tensor ${tensor}${kept}`;
  if (temp !== undefined) return `temp ${temp}${kept}`;
  if (hook !== undefined) return `${hook}(${args?.join(", ")})`;
  if (bytes !== undefined) return string === undefined ? `${bytes} bytes` : JSON.stringify(string);
  if (!Array.isArray(value)) return value === undefined ? "omitted" : short(value);
  return listText(value, SHOWN_VALUES);
}

const listText = (values: unknown[], most: number): string =>
  `[${values.slice(0, most).map(short).join(", ")}${values.length > most ? ", ..." : ""}]`;

function quantizationText({ scale, zeroPoint, scales, zeroPoints = [], axis, blockSize, blockScales }: MappedOperand) {
  if (scales) return ` q(${listText(scales, SHOWN_SCALES)}, ${listText(zeroPoints, SHOWN_SCALES)}, axis ${axis})`;
  if (blockSize !== undefined) return ` q(tensor ${blockScales}, blocks of ${blockSize}, axis ${axis})`;
  return scale === undefined ? "" : ` q(${short(scale)}, ${zeroPoint})`;
}

function typeText(operand: MappedOperand): string {
  const { type = "", shape, extension } = operand;
  if (extension) return `${extension.name} ${hex(extension.id)}`;
  return `${type}${shape ? `[${shape}]` : ""}${quantizationText(operand)}`;
}
