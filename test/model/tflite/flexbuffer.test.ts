import fc from "fast-check";
import { expect, test } from "vitest";
import { flexLookup } from "../../../src/model/tflite/flexbuffer.js";
import { writeFlexMap } from "../../../src/model/tflite/write.js";
import { FLEX_MAP as MAP } from "../../support/flex-map.js";

test.each(
  Object.entries({
    neg: -300,
    big: 2 ** 40,
    half: 0.5,
    yes: true,
    text: "héllo",
    far: -7,
    pi: 3.25,
    nothing: null,
    ne: null,
    negative: null,
    list: undefined,
  }),
)("%s is %s", (key, value) => {
  expect(flexLookup(MAP, key)).toBe(value);
});

test("no bytes hold no key, and bytes that are no map are malformed", () => {
  expect(flexLookup(new Uint8Array(), "a")).toBeNull();
  expect(flexLookup(Uint8Array.of(1, 4, 1), "a")).toBeUndefined();
  expect(flexLookup(MAP.subarray(100), "neg")).toBeUndefined();
});

test("what is written is found", () => {
  const value = fc.oneof(
    fc.boolean(),
    fc.integer(),
    fc.string({ maxLength: 400, size: "max" }),
    fc.double({ min: 0.1, max: 9 }),
  );
  const property = fc.property(fc.dictionary(fc.stringMatching(/^[a-z_]{1,6}$/), value), (record) => {
    const bytes = writeFlexMap(record);
    for (const key of Object.keys(record)) expect(flexLookup(bytes, key)).toBe(record[key]);
    expect(flexLookup(bytes, "Absent")).toBeNull();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(flexLookup(writeFlexMap({ scale: { float: 10 } }), "scale")).toBe(10);
});
