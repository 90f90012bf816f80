import { expect, test } from "vitest";
import { bytesData } from "../../src/model/source.js";
import { liftFlexOps } from "../../src/model/tensorflow/flex.js";
import { encodeMessage } from "../../src/model/tensorflow/write.js";
import { writeModel } from "../../src/model/tflite/write.js";
import { projects } from "../support/project.js";
import { checkOn, graphOf, subgraphOf } from "../support/small-graph.js";
import { op } from "../support/tensorflow.js";

const project = projects();
const IMAGE = "FLOAT32[1,4,4,4]";
const POOL = { ksize: [1, 1, 1, 1], strides: [1, 1, 1, 1], padding: "SAME" };

/** As the converter writes them while all is under 256 bytes: two strings, a vector of their offsets, and the root. */
function flexOptions(name: string, attributes = {}) {
  const [first, second] = [Buffer.from(name), encodeMessage(op(name, name, [], attributes))];
  const strings = [first, second].flatMap((bytes) => [bytes.length, ...bytes, 0]);
  return Uint8Array.of(...strings, 2, strings.length, second.length + 3, 20, 20, 4, 40, 1);
}

function flexModel(name: string, options: Uint8Array, tensor = IMAGE) {
  const subgraph = subgraphOf([tensor, tensor], ["CUSTOM", [0], [1]]);
  Object.assign(subgraph.nodes[0], { customName: `Flex${name}`, customOptions: bytesData(options) });
  return graphOf(subgraph);
}

const pool = (more = {}) => flexModel("MaxPool", flexOptions("MaxPool", { ...POOL, ...more }));

test.each([
  ["its attributes pass", pool(), "supported", []],
  ["an attribute fails", pool({ data_format: "NCHW" }), "unsupported", ["tosa-tf/MaxPool/channels-last"]],
  [
    "its NodeDef is unreadable",
    flexModel("MaxPool", Uint8Array.of(1, 2)),
    "unknown",
    ["tosa-tf/MaxPool/channels-last"],
  ],
  ["its type fails", flexModel("Sin", flexOptions("Sin"), "FLOAT16[4]"), "unsupported", ["tosa-tf/Sin/types"]],
  ["it has no lowering", flexModel("Tan", flexOptions("Tan")), "unsupported", ["tosa-tf/Tan/op"]],
])("a lifted Flex op is judged by the TensorFlow rules when %s", async (_, graph, verdict, rules) => {
  const [node] = (await checkOn("tosa:liftFlex=true", graph)).subgraphs[0].nodes;
  expect([node.verdict, node.violations.map(({ rule }) => rule)]).toEqual([verdict, rules]);
});

test("a cut in a Flex op's options leaves its attributes undecided", () => {
  const whole = flexOptions("MaxPool", POOL);
  const paddingIn = (bytes) => liftFlexOps(flexModel("MaxPool", bytes)).subgraphs[0].nodes[0].options.padding;
  expect(paddingIn(whole)).toBe("SAME");
  for (let length = 0; length < whole.length; length++) expect(paddingIn(whole.slice(0, length))).toBeUndefined();
});

test("rules map gives the other pack's mapping, and a user's pack takes that pack's place", () => {
  const { json } = project({
    "pool.tflite": writeModel(pool()),
    "own/backend.yaml": "format: 1\nid: tosa-tf\nextends: tosa-tf\ndrop: [MaxPool]\n",
  });
  const [node] = json("map pool.tflite -b tosa:liftFlex=true").results[0].subgraphs[0].nodes;
  expect(node.mapping.map(({ op }) => op)).toEqual(["tosa.max_pool2d"]);
  expect(json("check pool.tflite -b tosa:liftFlex=true --rules own").results[0].verdict).toBe("none");
}, 60_000);

test.each([
  ['"custom:Flex*"', "flexPack: absent, and no pack of the tensorflow dialect"],
  ["ADD", "flexPack goes with a rule of Flex ops"],
])(
  "a wrong flexPack for %s is named",
  (ops, message) => {
    const { run } = project({
      "pool.tflite": writeModel(pool()),
      "acme/backend.yaml": "format: 1\nid: acme\n",
      "acme/ops/all.yaml": `- ops: [${ops}]\n  require:\n    lifted: { flexPack: absent, check: undecided, says: It lowers. }\n`,
    });
    const { stdout, stderr, status } = run("check pool.tflite -b acme --rules acme");
    expect(stdout + stderr).toContain(message);
    expect(status).not.toBe(0);
  },
  60_000,
);
