import { expect, test } from "vitest";
import browsing from "../../rules/dialects/tflite/browsing.json";
import { findOps } from "../../site/src/lib/op-finder.js";
import { OPS } from "../../src/model/tflite/catalogue.js";

const ops = [
  ...[...OPS].filter(([name]) => name !== "CUSTOM").map(([name, { code }]) => ({ name, code })),
  ...[
    "custom:*",
    "custom:Flex*",
    "custom:cros-mtk-pre-compile",
    "custom:odml.attention",
    "composite:odml.rms_norm",
  ].map((name) => ({ name })),
];

test.each([
  ["conv_2d", "CONV_2D"],
  ["while", "WHILE"],
  ["Didn't find op for builtin opcode 'CONV_2D' version '5'", "CONV_2D"],
  ["Node number 3 (CONV_2D) failed to prepare while allocating, if the shape is wrong.", "CONV_2D"],
  ["Cannot convert Conv2D or DepthwiseConv2dNative", "CONV_2D DEPTHWISE_CONV_2D"],
  ["error: failed to legalize operation 'tfl.conv_2d'", "CONV_2D"],
  ["error: 'tf.Softmax' op is neither a custom op nor a flex op", "SOFTMAX"],
  ["unsupported kTfLiteBuiltinConv2d, BuiltinOperator_ARG_MAX", "CONV_2D ARG_MAX"],
  ["Select TensorFlow op(s) not supported. Node number 1 (FlexErf) failed to prepare.", "custom:Flex*"],
  ["Select TensorFlow op(s), included in the given model, is(are) not supported", "custom:Flex*"],
  ["Encountered unresolved custom op: cros-mtk-pre-compile.", "custom:cros-mtk-pre-compile"],
  ["Encountered unresolved custom op: odml.attention.", "custom:odml.attention", "composite:odml.rms_norm"],
  ["Encountered unresolved custom op: MyOwn.", "custom:*"],
  ["Op builtin_code out of range: 150. Are you using an old binary?", "GELU"],
  ["node 7 has builtin code 3, version 2", "CONV_2D"],
  ["25", "SOFTMAX"],
  ["Softmax is not supported", "SOFTMAX"],
  ["2 nodes are too Flexible", ""],
])("%s", (text, names) => {
  expect(
    findOps(text, ops, browsing.spellings)
      .map(({ name }) => name)
      .join(" "),
  ).toBe(names);
});

test("every name and pattern in the table stands for an op", () => {
  const { families, typedBy, spellings } = browsing;
  const patterns = [
    ...Object.values(families).flat(),
    ...typedBy.flatMap(({ ops }) => ops),
    ...Object.keys(spellings.aliases),
  ];
  const covers = (pattern: string) =>
    ops.some(({ name }) => (pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern));
  expect(patterns.filter((pattern) => !covers(pattern))).toEqual([]);
});
