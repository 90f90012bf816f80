import { ModelError } from "../error.js";
import { enforce } from "../limits.js";
import { type ByteSource, sliceSource, viewOf } from "../source.js";
import { FlatBuffer } from "../tflite/flatbuffer.js";
import type { Table } from "../tflite/table.js";

// The layout is that of schema/core/litertlm_header_schema.fbs in google-ai-edge/LiteRT-LM at 2f4884ba.
const PREAMBLE = { size: 32, majorVersion: 8 };
const HEADER = { sections: 1 };
const SECTION = { items: 0, begin: 1, end: 2, type: 3 };
const ITEM = { key: 0, valueTag: 1, value: 2 };
const STRING_VALUE = 9;
const TFLITE_MODEL = 3;

/** The TFLite models of a .litertlm file, each named by its `model_type` or else by its section's number. */
export function litertlmModels(bundle: ByteSource): { name: string; source: ByteSource }[] {
  const header = sliceSource(bundle, PREAMBLE.size, Math.max(0, bundle.size - PREAMBLE.size));
  const version = viewOf(bundle.read(PREAMBLE.majorVersion, 4)).getUint32(0, true);
  if (version !== 1) throw new ModelError(`This LiteRT-LM bundle has version ${version}; only version 1 can be read.`);
  const list = new FlatBuffer(header).root().table(HEADER.sections);
  if (!list) return [];
  enforce("files in a bundle", list.length(0));
  const models = list.tables(0, (section, index) => {
    if (section.byte(SECTION.type) !== TFLITE_MODEL) return [];
    const begin = section.scalar(SECTION.begin, "int64");
    const source = sliceSource(bundle, begin, section.scalar(SECTION.end, "int64") - begin);
    return [{ name: modelType(section) ?? `section-${index}`, source }];
  });
  return models.flat();
}

function modelType(section: Table): string | undefined {
  const values = section.tables(SECTION.items, (item) =>
    item.string(ITEM.key) === "model_type" && item.byte(ITEM.valueTag) === STRING_VALUE
      ? item.table(ITEM.value)?.string(0)
      : undefined,
  );
  return values.find(Boolean);
}
