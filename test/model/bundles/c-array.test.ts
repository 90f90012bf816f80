import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findModels } from "../../../src/model/bundles/find.js";
import { bytesSource } from "../../../src/model/source.js";

const model = readFileSync("examples/models/classifier.tflite");
const hex = (byte) => byte.toString(16).padStart(2, "0");
const rows = (write, separator) => {
  const lines = [];
  for (let i = 0; i < model.length; i += 12) lines.push([...model.subarray(i, i + 12)].map(write).join(separator));
  return lines;
};
const list = (write = (byte) => `0x${hex(byte)}`) => `  ${rows(write, ", ").join(",\n  ")}\n`;
const xxd = `unsigned char model_tflite[] = {\n${list()}};\nunsigned int model_tflite_len = ${model.length};\n`;
const open = (text, encoding = "utf8") => findModels(bytesSource(Buffer.from(text, encoding as BufferEncoding)));

test.each([
  ["xxd -i", xxd],
  ["xxd -i from a pipe", list()],
  ["a BOM and CRLF", `\ufeff${xxd.replaceAll("\n", "\r\n")}`],
  ["UTF-16", `\ufeff${xxd}`, "utf16le"],
  [
    "comments, attributes and other arrays",
    `/* { 0x1c, 0, 0, 0, 0x54, 0x46, 0x4c, 0x33 } */\n#include "model.h"\nconst char* labels[] = {"a", "b"};\nconst int sizes[] = {1, 300};\n` +
      `alignas(16) const unsigned char g_model[] DATA_ALIGN_ATTRIBUTE = { // bytes\n${list().replace("\n", " /* row */\n")},};`,
  ],
  ["signed decimals", `static const int8_t model[${model.length}] PROGMEM = {${list((byte) => (byte << 24) >> 24)}};`],
  ["string literals", `const char model[] =\n"${rows((byte) => `\\x${hex(byte)}`, "").join('"\n"')}";`],
])("a C array with %s gives the model's bytes", (_, text, encoding = "utf8") => {
  const [{ entry, source }, ...rest] = open(text, encoding);
  expect([entry, rest]).toEqual(["", []]);
  expect(model.equals(source.read(0, source.size))).toBe(true);
});

test("several arrays go by their names", () => {
  expect(open(xxd + xxd.replaceAll("model_tflite", "other")).map(({ entry }) => entry)).toEqual([
    "model_tflite",
    "other",
  ]);
});

test.each([
  [xxd.slice(0, xxd.indexOf("\n", 500)), "The C array is cut off"],
  [xxd.replace(/(.*\n.*\n)/, "$1 0x1ff,"), 'Line 3 has "0x1ff" where'],
  [xxd.replace(/(.*\n.*\n)/, "$1#if A\n"), 'Line 3 has "#if" where'],
  ["#pragma once\nextern const unsigned char g_model[];\n", "check the file that defines it"],
  ['#include "incbin.h"\nINCBIN(net, "tflite-model/net.tflite");\n', "Check tflite-model/net.tflite itself"],
])("a C source without a whole model says why (%#)", (text, message) => {
  expect(() => open(text)).toThrow(message);
});
