/** Valid models that grow in one respect each. Ten times as much may cost at most 12 times the time. */
import { parseTensor } from "../src/model/build.js";
import { defaultOptions } from "../src/model/catalogue.js";
import type { Graph, Node, Options, Subgraph, Tensor } from "../src/model/graph.js";
import { OPS } from "../src/model/tflite/catalogue.js";

const CHANNELS = 2048;
const VALUE = "FLOAT32[1,8]";

const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

class SubgraphBuilder implements Subgraph {
  tensors: Tensor[] = [];
  nodes: Node[] = [];
  inputs: number[] = [];
  outputs: number[] = [];

  constructor(readonly name: string) {}

  tensor(spec: string): number {
    return this.tensors.push({ ...parseTensor(spec), name: `${this.name}_${this.tensors.length}` }) - 1;
  }

  input(spec = VALUE): number {
    this.inputs.push(this.tensor(spec));
    return this.tensors.length - 1;
  }

  /** Gives its output, if `output` describes one. */
  node(op: string, inputs: number[], output?: string, given: Options = {}): number {
    const outputs = output ? [this.tensor(output)] : [];
    const options = { ...defaultOptions(OPS.get(op)), ...given };
    const hasOptions = OPS.get(op)?.hasOptions === true;
    this.nodes.push({ op, customName: "", version: 1, inputs, outputs, intermediates: [], options, hasOptions });
    return outputs[0] ?? -1;
  }

  handle(variable: number): number {
    return this.node("VAR_HANDLE", [], "RESOURCE[]", { shared_name: `v${variable}` });
  }
}

function built(name: string, fill: (subgraph: SubgraphBuilder) => number[]): Subgraph {
  const subgraph = new SubgraphBuilder(name);
  subgraph.outputs = fill(subgraph);
  return subgraph;
}

const graphOf = (...subgraphs: Subgraph[]): Graph => ({ subgraphs, signatures: [], metadata: [] });

const chain = (name: string, nodes: number, op = "RELU", options?: Options): Subgraph =>
  built(name, (each) => [times(nodes, () => op).reduce((x) => each.node(op, [x], VALUE, options), each.input())]);

/** Each variable is set up in a second subgraph, and then written and read `uses` times. */
function withVariables(variables: number, uses: number): Graph {
  const main = built("main", (each) => {
    each.node("CALL_ONCE", [], undefined, { init_subgraph_index: 1 });
    let value = each.input();
    for (const handle of times(variables, (i) => each.handle(i)))
      for (let use = 0; use < uses; use++) {
        each.node("ASSIGN_VARIABLE", [handle, value]);
        value = each.node("READ_VARIABLE", [handle], VALUE);
      }
    return [value];
  });
  const setUp = built("set_up", (each) => {
    times(variables, (i) => each.node("ASSIGN_VARIABLE", [each.handle(i), each.tensor(`const ${VALUE}`)]));
    return [];
  });
  return graphOf(main, setUp);
}

function withSignatures(count: number): Graph {
  const end = (name: string, tensor: number): { name: string; tensor: number }[] => [{ name, tensor }];
  return {
    subgraphs: times(count, (i) => chain(`entry_${i}`, 1)),
    signatures: times(count, (i) => ({ key: `entry_${i}`, subgraph: i, inputs: end("x", 0), outputs: end("y", 1) })),
    metadata: [],
  };
}

function withSharedWeight(readers: number): Graph {
  const perChannel = (scale: number): string =>
    `q([${times(CHANNELS, () => scale)}], [${times(CHANNELS, () => 0)}], 0)`;
  return graphOf(
    built("main", (each) => {
      const weights = each.tensor(`const INT8[${CHANNELS},8] ${perChannel(0.5)}`);
      const operands = [
        each.input("INT8[1,8] q(0.5, 0)"),
        weights,
        each.tensor(`const INT32[${CHANNELS}] ${perChannel(0.25)}`),
      ];
      return times(readers, () => each.node("FULLY_CONNECTED", operands, `INT8[1,${CHANNELS}] q(1.0, 0)`));
    }),
  );
}

function withSharedHalfWeight(readers: number): Graph {
  return graphOf(
    built("main", (each) => {
      const weights = each.node("DEQUANTIZE", [each.tensor("const FLOAT16[8,8]")], "FLOAT32[8,8]");
      return [
        times(readers, () => 0).reduce((x) => each.node("FULLY_CONNECTED", [x, weights, -1], VALUE), each.input()),
      ];
    }),
  );
}

function withSharedLoopBody(loops: number): Graph {
  const condition = built("condition", (each) => [
    each.node("LESS", [each.input(), each.tensor(`const ${VALUE}`)], "BOOL[1]"),
  ]);
  const main = chain("main", loops, "WHILE", { cond_subgraph_index: 1, body_subgraph_index: 2 });
  return graphOf(main, condition, chain("body", loops));
}

/** No backend knows these composites, so one that inlines them must do so for each. */
function withComposites(count: number): Graph {
  const main = built("main", (each) => [
    times(count, (i) => ({ name: "bench.block", decomposition_subgraph_index: i + 1 })).reduce(
      (x, options) => each.node("STABLEHLO_COMPOSITE", [x], VALUE, options),
      each.input(),
    ),
  ]);
  return graphOf(main, ...times(count, (i) => chain(`body_${i}`, 1)));
}

export const SHAPES: Record<string, (count: number) => Graph> = {
  "nodes in a chain": (count) => graphOf(chain("main", count)),
  variables: (count) => withVariables(count, 1),
  "uses of one variable": (count) => withVariables(1, count),
  signatures: withSignatures,
  "readers of one per-channel weight": withSharedWeight,
  "readers of one float16 weight": withSharedHalfWeight,
  "loops with one body": withSharedLoopBody,
  composites: withComposites,
};
