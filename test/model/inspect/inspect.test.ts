import { expect, test } from "vitest";
import { callGraphOf } from "../../../src/model/inspect/calls.js";
import { layerReader } from "../../../src/model/inspect/layers.js";
import { nodeWork } from "../../../src/model/inspect/work.js";
import { graphOf, subgraphOf } from "../../support/small-graph.js";

const oneNode = (op, specs, options = {}) =>
  subgraphOf(specs, [op, [...specs.keys()].slice(0, -1), [specs.length - 1], options]);

test.each([
  ["CONV_2D", ["INT8[1,8,8,3]", "const INT8[4,3,3,3]", "INT8[1,8,8,4]"], {}, 256 * 27 + 192 + 108 + 256],
  ["DEPTHWISE_CONV_2D", ["INT8[1,8,8,4]", "const INT8[1,3,3,4]", "INT8[1,8,8,4]"], {}, 256 * 9 + 256 + 36 + 256],
  ["TRANSPOSE_CONV", ["INT32[4]", "INT8[2,3,3,4]", "INT8[1,4,4,4]", "INT8[1,8,8,2]"], {}, 64 * 18 + 16 + 72 + 64 + 128],
  ["FULLY_CONNECTED", ["FLOAT32[2,8]", "const INT4[4,8]", "FLOAT32[2,4]"], {}, 8 * 8 + 64 + 16 + 32],
  ["BATCH_MATMUL", ["INT8[5,2]", "INT8[5,3]", "INT8[2,3]"], { adj_x: true }, 6 * 5 + 10 + 15 + 6],
  ["ADD", ["FLOAT32[-1,4]", "FLOAT32[4]", "FLOAT32[-1,4]"], {}, 4 + 48],
  ["GATHER", ["const FLOAT32[30000,8]", "INT32[2]", "FLOAT32[2,8]"], {}, 128],
  ["RESHAPE", ["FLOAT32[100,100]", "FLOAT32[10000]"], {}, 1],
  ["DEQUANTIZE", ["const FLOAT16[100,100]", "FLOAT32[100,100]"], {}, 1],
])("the work of %s", (op, specs, options, work) => {
  const subgraph = oneNode(op, specs, options);
  expect(nodeWork(subgraph, subgraph.nodes[0])).toBe(work);
});

const NET = "timm.models.Net/torch.nn.modules.container.Sequential_blocks";

test.each([
  ["ADD", `${NET}/timm.models.Block_1/timm.layers.Attention_self_attn;18`, "blocks.1.self_attn", "Attention"],
  ["ADD", "__main__.Net/hf.Encoder_encoder/hf.BertLayer_3;", "encoder.BertLayer[3]", "BertLayer"],
  ["ADD", "__main__.Net/hf.Qwen2_5_VLAttention_attn;2", "attn", "Qwen2_5_VLAttention"],
  ["ADD", "__main__.Yolo;12", "Yolo", "Yolo"],
  ["ADD", `${NET}/m.Block_1/torch.nn.ReLU_act;;${NET}/m.Block_1;`, "blocks.1", "Block"],
  ["CONV_2D", `${NET}/torch.nn.BatchNorm2d_1;;${NET}/torch.nn.Conv2d_0;2`, "blocks.0", "Conv2d"],
  ["CONV_2D", "model/activation_1/Relu;model/conv2d_4/Conv2D;model/conv2d_1/Conv2D", "conv2d_1", ""],
  ["RESHAPE", "functional_1/attention_1/query_1/Reshape_1", "attention_1/query_1", ""],
  ["SOFTMAX", "StatefulPartitionedCall:0", "", ""],
  ["DEQUANTIZE", "tfl.dequantize4", "", ""],
])("the layer of %s named %s", (op, name, path, className) => {
  const subgraph = oneNode(op, ["FLOAT32[1]", "FLOAT32[1]"]);
  subgraph.tensors[1].name = name;
  expect(layerReader(subgraph)(subgraph.nodes[0])).toEqual({ path, className });
});

test("the last layer, whose output is renamed, is known by its weights", () => {
  const subgraph = oneNode("FULLY_CONNECTED", ["FLOAT32[1,1]", "const FLOAT32[1,1]", "FLOAT32[1,1]"]);
  subgraph.tensors[1].name = "sequential/head/MatMul";
  subgraph.tensors[2].name = "StatefulPartitionedCall:0";
  expect(layerReader(subgraph)(subgraph.nodes[0]).path).toBe("head");
});

test("calls that form a cycle or lead nowhere are left out", () => {
  const calling = (callee) => oneNode("CALL_ONCE", ["FLOAT32[1]"], { init_subgraph_index: callee });
  expect(callGraphOf(graphOf(calling(1), calling(0), calling(9)))).toEqual({
    calls: [[{ node: 0, callee: 1 }], [], []],
    calleesFirst: [1, 0, 2],
    entries: [0, 2],
  });
});
