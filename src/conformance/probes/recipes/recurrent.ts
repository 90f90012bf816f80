import { type Draw, times } from "../draw.js";
import * as o from "../operands.js";

/** The sizes and types that the operands of one recurrent op share. */
class RecurrentCell {
  readonly batches: number;
  readonly depth: number;
  readonly units: number;
  readonly type: string;
  readonly weightType: string;
  readonly outer: number[];
  readonly options: Record<string, boolean | string>;

  constructor(
    private readonly d: Draw,
    op: string,
  ) {
    [this.batches, this.depth, this.units] = [d.size(2), d.size(), d.size()];
    this.type = o.anyType(d, /^(UNI.*LSTM|LSTM|SVDF)$/.test(op) ? ["FLOAT32", "FLOAT32", "INT8"] : ["FLOAT32"]);
    this.weightType = this.type === "FLOAT32" ? d.mostly(["FLOAT32", "FLOAT32", "INT8"], ["UINT8"]) : "INT8";
    this.options = {
      fused_activation_function: d.mostly(["TANH", "TANH", "RELU"], ["NONE", "RELU6", "RELU_N1_TO_1", "SIGN_BIT"]),
      asymmetric_quantize_inputs: this.type !== this.weightType && d.chance(0.5),
    };
    this.outer = [this.batches];
    if (op.includes("SEQUENCE")) {
      this.options.time_major = d.chance(0.5);
      this.outer.splice(this.options.time_major ? 0 : 1, 0, d.size(3));
    }
  }

  get integer(): boolean {
    return !this.type.includes("FLOAT");
  }

  private typed(type: string, shape: number[], scale = 1 / 128): o.OperandSpec {
    return type.includes("FLOAT") ? { type, shape } : { type, shape, quantization: o.affine([scale]) };
  }

  flow = (size: number): o.OperandSpec => o.tensor(this.d, this.type, [...this.outer, size]);
  weights = (...shape: number[]): o.OperandSpec => ({ ...this.typed(this.weightType, shape), constant: true });
  /** A constant that is float unless the whole op is integer. */
  wide = (type: string, ...shape: number[]): o.OperandSpec => ({
    ...this.typed(this.integer ? type : this.type, shape),
    constant: true,
  });
  state = (size: number, type = this.type): o.OperandSpec => ({
    ...this.typed(this.integer ? type : this.type, [this.batches, size], 1 / 2048),
    variable: true,
  });

  /** The 17 weights and biases of an LSTM, and the size of its output. */
  gates(): { operands: o.Sketch["inputs"]; size: number; four(make: () => o.OperandSpec): o.Sketch["inputs"] } {
    const { d, units } = this;
    const [coupled, peephole, projects] = [d.chance(0.25), d.chance(0.25), d.chance(0.25)];
    const size = projects ? d.size() : units;
    const four = (make: () => o.OperandSpec) => times(4, (gate) => (gate === 0 && coupled ? undefined : make()));
    const peep = () => (this.integer ? this.wide("INT16", units) : this.weights(units));
    const operands = [
      ...four(() => this.weights(units, this.depth)),
      ...four(() => this.weights(units, size)),
      ...four(peep)
        .slice(0, 3)
        .map((operand) => (peephole ? operand : undefined)),
      ...four(() => this.wide("INT32", units)),
      projects ? this.weights(size, units) : undefined,
      projects && d.chance(0.5) ? this.wide("INT32", size) : undefined,
    ];
    return { operands, size, four };
  }
}

function basicLstm(d: Draw): o.Sketch {
  const [batches, depth, units, quantized] = [d.size(2), d.size(), d.size(), d.chance(0.5)];
  const make = (type: string, scale: number, ...shape: number[]): o.OperandSpec =>
    quantized
      ? { type, shape, quantization: o.affine([scale], type === "UINT8" ? 128 : 0) }
      : { type: "FLOAT32", shape };
  const flow = (size: number) => make("UINT8", 1 / 128, batches, size);
  const state = (size: number) => make("INT16", 1 / 2048, batches, size);
  const constants = [make("UINT8", 1 / 128, 4 * units, depth + units), make("INT32", 2 ** -14, 4 * units)];
  return {
    inputs: [flow(depth), flow(units), ...constants.map((operand) => o.stored(d, operand)), state(units)],
    outputs: [flow(units), state(units), flow(depth + units), state(4 * units)],
    options: { kernel_type: "BASIC", fused_activation_function: d.mostly(["TANH"], ["RELU"]), ...clips(d) },
  };
}

const clips = (d: Draw) => ({ cell_clip: d.mostly([0], [10]), proj_clip: d.mostly([0], [1]) });

const lstm: o.Recipe = (d, op) => {
  if (op === "LSTM" && d.chance(0.2)) return basicLstm(d);
  const cell = new RecurrentCell(d, op);
  const { operands, size, four } = cell.gates();
  const norms = d.chance(0.25)
    ? four(() => cell.wide("INT16", cell.units))
    : times(d.chance(0.7) ? 4 : 0, () => undefined);
  return {
    inputs: [cell.flow(cell.depth), ...operands, cell.state(size), cell.state(cell.units, "INT16"), ...norms],
    outputs: [cell.flow(size)],
    intermediates: times(cell.integer ? 5 : 0, (i) => ({
      type: i < 4 ? "INT16" : "INT8",
      shape: [0],
      // The last is the hidden state, which a converter quantizes as the output state.
      quantization: o.affine([i < 4 ? 1 / 4096 : 1 / 2048]),
    })),
    options: { ...cell.options, ...clips(d) },
  };
};

const rnnOperands = ({ weights, wide, state, units, depth }: RecurrentCell): o.OperandSpec[] => [
  weights(units, depth),
  weights(units, units),
  wide("INT32", units),
  state(units),
];

const bidirectional: o.Recipe = (d, op) => {
  const cell = new RecurrentCell(d, op);
  const merge_outputs = d.chance(0.5);
  let [operands, size]: [o.Sketch["inputs"], number] = [[...rnnOperands(cell), ...rnnOperands(cell)], cell.units];
  if (op.endsWith("LSTM")) {
    const gates = cell.gates();
    size = gates.size;
    const states = times(4, (i) => cell.state(i % 2 ? cell.units : size));
    operands = [...gates.operands, ...gates.operands.map((operand) => operand && { ...operand }), ...states];
  }
  return {
    inputs: [cell.flow(cell.depth), ...operands, ...times(op.endsWith("LSTM") ? 9 : 3, () => undefined)],
    outputs: merge_outputs ? [cell.flow(2 * size)] : [cell.flow(size), cell.flow(size)],
    options: { ...cell.options, merge_outputs },
  };
};

export const recurrent: o.Recipes = [
  ["LSTM UNIDIRECTIONAL_SEQUENCE_LSTM", lstm],
  ["BIDIRECTIONAL_SEQUENCE_RNN BIDIRECTIONAL_SEQUENCE_LSTM", bidirectional],
  [
    "RNN UNIDIRECTIONAL_SEQUENCE_RNN",
    (d, op) => {
      const cell = new RecurrentCell(d, op);
      return {
        inputs: [cell.flow(cell.depth), ...rnnOperands(cell)],
        outputs: [cell.flow(cell.units)],
        options: cell.options,
      };
    },
  ],
  [
    "SVDF",
    (d, op) => {
      const cell = new RecurrentCell(d, op);
      const [rank, memory] = [d.size(2), d.size()];
      const filters = rank * cell.units;
      const time = cell.integer ? cell.wide("INT16", filters, memory) : cell.weights(filters, memory);
      const bias = d.chance(0.8) ? cell.wide("INT32", cell.units) : undefined;
      return {
        inputs: [
          cell.flow(cell.depth),
          cell.weights(filters, cell.depth),
          time,
          bias,
          cell.state(memory * filters, "INT16"),
        ],
        outputs: [cell.flow(cell.units)],
        options: { ...cell.options, rank, ...(cell.integer ? { fused_activation_function: "RELU" } : {}) },
      };
    },
  ],
];
