/** Ops that need other nodes or subgraphs around them, and the runtime's own custom op. */
import { writeFlexMap } from "../../../model/tflite/write.js";
import { type Draw, times } from "../draw.js";
import { sparse } from "../mutations.js";
import * as o from "../operands.js";

/** A subgraph of one cheap node from a tensor like `from` to another. */
function body(d: Draw, from: o.OperandSpec): o.Body {
  const input = o.like(from);
  const op = from.type === "FLOAT32" ? d.pick(["ADD", "MUL", "FLOOR_MOD"]) : "MAXIMUM";
  return { steps: [{ op, inputs: [input, input], outputs: [o.like(from)] }] };
}

export function handle(): [o.OperandSpec, o.RecipeStep] {
  const resource = { type: "RESOURCE", shape: [] };
  return [resource, { op: "VAR_HANDLE", inputs: [], outputs: [resource], options: { shared_name: "state" } }];
}

function assignment(value: o.OperandSpec): [o.OperandSpec, o.RecipeStep, o.RecipeStep] {
  const [resource, open] = handle();
  return [resource, open, { op: "ASSIGN_VARIABLE", inputs: [resource, value], outputs: [] }];
}

const variables: o.Recipe = (d, op) => {
  const value = o.data(d, o.MOVABLE);
  const [, ...first] = assignment({ ...value, constant: true });
  const start = {
    op: "CALL_ONCE",
    inputs: [],
    outputs: [],
    options: { init_subgraph_index: 1 },
    bodies: [{ steps: first }],
  };
  const [resource, open, write] = assignment(value);
  const read = { op: "READ_VARIABLE", inputs: [resource], outputs: [o.like(value)] };
  const before = [...(op === "CALL_ONCE" || d.chance(0.5) ? [start] : []), open];
  if (op === "ASSIGN_VARIABLE") return { ...write, before: [...before, read] };
  return { ...read, before: [...before, write] };
};

const table: o.Recipe = (d, op) => {
  const [key_dtype, value_dtype] = d.chance(0.5) ? ["INT64", "STRING"] : ["STRING", "INT64"];
  const [resource, shape] = [{ type: "RESOURCE", shape: [1] }, d.shape(1)];
  const open = { op: "HASHTABLE", inputs: [], outputs: [resource], options: { table_id: 1, key_dtype, value_dtype } };
  const [keys, values, before] = [{ type: key_dtype, shape }, { type: value_dtype, shape }, [open]];
  if (op === "HASHTABLE_IMPORT") return { inputs: [resource, keys, values], outputs: [], before };
  if (op === "HASHTABLE_FIND") return { inputs: [resource, keys, o.like(values, [1])], outputs: [values], before };
  return op === "HASHTABLE" ? open : { inputs: [resource], outputs: [{ type: "INT64", shape: [1] }], before };
};

const detection: o.Recipe = (d) => {
  const [boxes, classes, most, type] = [d.size(), d.size(), d.size(), o.anyType(d, ["FLOAT32", "FLOAT32", "UINT8"])];
  const scales = Object.fromEntries([..."xyhw"].map((axis) => [`${axis}_scale`, { float: 10 }]));
  const customOptions = writeFlexMap({
    max_detections: most,
    max_classes_per_detection: 1,
    num_classes: classes,
    use_regular_nms: d.chance(0.5),
    nms_score_threshold: 0.25,
    nms_iou_threshold: 0.5,
    ...scales,
  });
  return {
    inputs: [
      o.tensor(d, type, [1, boxes, 4]),
      o.tensor(d, type, [1, boxes, classes + 1]),
      o.stored(d, o.tensor(d, type, [boxes, 4])),
    ],
    outputs: [[1, most, 4], [1, most], [1, most], [1]].map((shape) => ({ type: "FLOAT32", shape })),
    customOptions,
  };
};

/** Gives a composite a body that fits its operands, as the runtime demands. */
export function withDecomposition(
  inputs: o.Sketch["inputs"],
  outputs: o.OperandSpec[],
  options: o.Sketch["options"],
): Partial<o.Sketch> {
  const steps = outputs.map((output) => ({
    op: "ZEROS_LIKE",
    inputs: [{ ...output, constant: true }],
    outputs: [o.like(output)],
  }));
  const parameters = inputs.flatMap((input) => (input ? [o.like(input)] : []));
  return { options: { ...options, decomposition_subgraph_index: 1 }, bodies: [{ steps, inputs: parameters }] };
}

/** For a custom op of which nothing is known. */
export const opaque: o.Recipe = (d) => {
  const input = o.data(d, o.NUMERIC);
  const copies = () => times(d.int(1, 2), () => o.like(input));
  return { inputs: copies(), outputs: copies(), customOptions: writeFlexMap({ probe: 1 }) };
};

export const structures: o.Recipes = [
  ["VAR_HANDLE READ_VARIABLE ASSIGN_VARIABLE CALL_ONCE", variables],
  ["HASHTABLE HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE", table],
  ["custom:TFLite_Detection_PostProcess", detection],
  ["custom:Unregistered", opaque],
  [
    "DENSIFY",
    (d) => {
      const output = o.data(d, ["FLOAT32", "FLOAT32", "FLOAT16", "INT8"], d.shape(d.pick([2, 4])));
      return { inputs: [sparse(output)], outputs: [output] };
    },
  ],
  [
    "IF",
    (d) => {
      const input = o.data(d, o.NUMERIC);
      const options = { then_subgraph_index: 1, else_subgraph_index: 2 };
      return {
        inputs: [{ type: "BOOL", shape: [] }, input],
        outputs: [o.like(input)],
        options,
        bodies: times(2, () => body(d, input)),
      };
    },
  ],
  [
    "WHILE",
    (d) => {
      const input = o.data(d, ["INT32", "FLOAT32"], []);
      const counter = o.like(input);
      // Nothing is less than itself, so an oracle that runs the loop leaves it.
      const test = { op: "LESS", inputs: [counter, counter], outputs: [{ type: "BOOL", shape: [] }] };
      const options = { cond_subgraph_index: 1, body_subgraph_index: 2 };
      return { inputs: [input], outputs: [o.like(input)], options, bodies: [{ steps: [test] }, body(d, input)] };
    },
  ],
  [
    "STABLEHLO_COMPOSITE",
    (d) => {
      // The operands suit attention, which is the composite that most backends know.
      const input = o.data(d, ["FLOAT32"], d.shape(d.pick([4, 4, 3])));
      const operands = (): o.OperandSpec[] => times(3, () => o.like(input));
      const options = {
        name: d.pick(["probe.composite", "odml.scaled_dot_product_attention"]),
        decomposition_subgraph_index: 1,
        composite_attributes: writeFlexMap({}),
      };
      const sum = { op: "ADD_N", inputs: operands(), outputs: [o.like(input)] };
      return { inputs: operands(), outputs: [o.like(input)], options, bodies: [{ steps: [sum] }] };
    },
  ],
];
