// Rewrites the op catalogue from a TFLite schema: node scripts/refresh-catalogue.mjs SCHEMA.fbs [OUT.json]
import { readFileSync, writeFileSync } from "node:fs";

/** The schema does not link ops to options tables. These are the tables that are not named after their ops. */
const OPS_OF_TABLE = {
  Conv3DOptions: ["CONV_3D_TRANSPOSE"],
  L2NormOptions: ["L2_NORMALIZATION"],
  MaximumMinimumOptions: ["MAXIMUM", "MINIMUM"],
  Pool2DOptions: ["AVERAGE_POOL_2D", "L2_POOL_2D", "MAX_POOL_2D"],
  RandomOptions: ["MULTINOMIAL", "RANDOM_STANDARD_NORMAL", "RANDOM_UNIFORM"],
  ReducerOptions: ["MEAN", "SUM", "REDUCE_ALL", "REDUCE_ANY", "REDUCE_MAX", "REDUCE_MIN", "REDUCE_PROD"],
  SequenceRNNOptions: ["UNIDIRECTIONAL_SEQUENCE_RNN"],
};

const STORAGE = {
  bool: "bool",
  byte: "int8",
  ubyte: "uint8",
  short: "int16",
  ushort: "uint16",
  int: "int32",
  int32: "int32",
  uint: "uint32",
  long: "int64",
  float: "float32",
  string: "string",
};

function declarations(schema, keyword) {
  const pattern = new RegExp(`\\b${keyword}\\s+(\\w+)\\s*(?::\\s*(\\w+))?[^{]*\\{([^}]*)\\}`, "g");
  return new Map(
    [...schema.matchAll(pattern)].map(([, name, base, body]) => {
      const items = body.split(keyword === "table" ? ";" : ",").map((item) => item.trim());
      return [name, { base, items: items.filter(Boolean) }];
    }),
  );
}

/** The members of an enum or union, each following the one before unless it states its code. */
function members({ items }, first = 0) {
  let next = first;
  return Object.fromEntries(
    items.map((item) => {
      const [, name, code] = item.match(/^(\w+)\s*(?:=\s*(-?\d+))?/);
      if (code) next = Number(code);
      return [name, next++];
    }),
  );
}

function fields({ items }, enums) {
  return items.flatMap((item, slot) => {
    if (item.includes("deprecated")) return [];
    const [, name, list, type, given] = item.match(/^(\w+)\s*:\s*(\[?)\s*(\w+)\s*\]?\s*(?:=\s*([^\s(]+))?/);
    const enumeration = enums.get(type);
    const storage = STORAGE[enumeration?.base ?? type];
    if (!storage) throw new Error(`the option ${name} has the type ${type}, which the reader cannot decode`);
    const named = enumeration ? members(enumeration) : { true: 1, false: 0 };
    const initial = named[given] ?? Number(given ?? 0);
    return [[name, slot, storage, list !== "", initial, ...(enumeration ? [type] : [])]];
  });
}

function catalogue(schema) {
  const [enums, unions, allTables] = ["enum", "union", "table"].map((keyword) => declarations(schema, keyword));
  if (!enums.has("BuiltinOperator")) throw new Error("it declares no BuiltinOperator, so it is not TFLite's schema");
  const tables = {};
  for (const [index, union] of ["BuiltinOptions", "BuiltinOptions2"].entries()) {
    for (const [name, tag] of Object.entries(members(unions.get(union) ?? { items: [] }, 1))) {
      tables[name] = [index + 1, tag, fields(allTables.get(name), enums)];
    }
  }
  const ops = {};
  const unused = new Set(Object.keys(tables));
  for (const [op, code] of Object.entries(members(enums.get("BuiltinOperator")))) {
    const expected = `${op.replaceAll("_", "")}OPTIONS`;
    const table = Object.keys(tables).find((t) => t.toUpperCase() === expected || OPS_OF_TABLE[t]?.includes(op));
    ops[op] = table ? [code, table] : [code];
    unused.delete(table);
  }
  if (unused.size > 0) throw new Error(`no op is named after ${[...unused].join(", ")}; extend OPS_OF_TABLE`);
  const used = ["TensorType", "DimensionType", ...Object.values(tables).flatMap((t) => t[2].map((f) => f[5]))];
  const kept = [...enums].filter(([name]) => used.includes(name)).map(([name, e]) => [name, members(e)]);
  return { ops, tables, enums: Object.fromEntries(kept) };
}

function print(sections) {
  const blocks = Object.entries(sections).map(([section, rows]) => {
    const lines = Object.entries(rows).map(([name, row]) => `    "${name}": ${JSON.stringify(row)}`);
    return `  "${section}": {\n${lines.join(",\n")}\n  }`;
  });
  return `{\n  "format": 1,\n${blocks.join(",\n")}\n}\n`;
}

/** The names that editors offer in rule files. */
function completions({ ops, enums }) {
  const definitions = {
    OpName: { enum: Object.keys(ops).filter((op) => op !== "CUSTOM") },
    TypeName: { enum: Object.keys(enums.TensorType) },
  };
  const head = { $schema: "http://json-schema.org/draft-07/schema#", $id: "tflite.schema.json", title: "Names" };
  return `${JSON.stringify({ ...head, description: "The catalogue's names, for completion.", definitions })}\n`;
}

const [path, out] = process.argv.slice(2);
if (!path) {
  console.error("usage: node scripts/refresh-catalogue.mjs SCHEMA.fbs [OUT.json]");
  process.exit(2);
}
try {
  const facts = catalogue(readFileSync(path, "utf8").replace(/\/\/.*/g, ""));
  writeFileSync(out ?? new URL("../rules/dialects/tflite/catalogue.json", import.meta.url), print(facts));
  if (!out) writeFileSync(new URL("../rules/schema/tflite.schema.json", import.meta.url), completions(facts));
} catch (error) {
  console.error(`${path}: ${error.message}`);
  process.exit(1);
}
