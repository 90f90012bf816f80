/** A pack as C++ sources, with the support code that they need. */
import { readdirSync } from "node:fs";
import path from "node:path";
import type { Mappings } from "../../language/mapping/mapping.js";
import type { Pack, Parameter } from "../../language/pack/pack.js";
import { bySpecificity, isNamedOp } from "../../model/op-pattern.js";
import { dispatchOf, type NamedCase } from "../common/dispatch.js";
import {
  block,
  body,
  bracketed,
  call,
  comment,
  type Doc,
  group,
  hardline,
  hugging,
  indent,
  join,
  line,
  packed,
  render,
} from "../common/layout.js";
import { MappingPrinter } from "../common/mapping.js";
import { Names, snakeCase } from "../common/names.js";
import { limitsOf } from "../common/parameters.js";
import { type Routine, sources } from "../common/printer.js";
import { Frame, LexicalScope } from "../common/scope.js";
import { fillTemplate, readSource, TEMPLATES } from "../common/templates.js";
import { printValidation } from "../common/validation.js";
import { buildFiles, namingOf } from "./build-files.js";
import { dialectFiles } from "./dialect.js";
import { kernelSetFiles } from "./linking.js";
import { pluginValues } from "./plugin.js";
import { CppPrinter } from "./printer.js";
import { constantName, variableName } from "./words.js";

const SUPPORT = path.join(TEMPLATES, "cpp", "support");
const FIELD_TYPES: Record<Parameter["type"], string> = {
  version: "std::string",
  string: "std::string",
  int: "int64_t",
  bool: "bool",
};

export function generateCpp(pack: Pack, mappings: Mappings): [name: string, text: string][] {
  const support = readdirSync(SUPPORT)
    .sort()
    .map((name): [string, string] => [name, readSource(path.join(SUPPORT, name))]);
  const reserved = reservedNames(
    support.map(([, text]) => text),
    pack,
  );
  support.push(...dialectFiles(pack, reserved));

  const printer = new CppPrinter(pack, reserved);
  const validation = printValidation(printer);
  const mapping = new MappingPrinter(printer, mappings);
  const naming = namingOf(pack);
  const { stem } = naming;
  const values = {
    ...naming,
    namespace: variableName(pack.id),
    about: render(comment(`The validator and mapper of ${pack.name}. ${pack.description}`)),
    parameters: Object.entries(pack.parameters).map(([name, parameter]) => parameterOf(printer, name, parameter)),
    ...apiOf(printer, mappings, mapping.emitted),
    extensions: Array.from(mapping.ids, ([name, { operands, operations }]) => ({
      constant: render([`inline constexpr char ${printer.memberName("", name)}[] = `, printer.text(name), ";"]),
      ids: [...operands.values(), ...operations.values()].map((routine) => routine.name),
    })),
    validators: sources([...validation.shared, ...validation.ops.values(), validation.model]),
    validateDispatch: dispatch(printer, validation.ops, "judge"),
    validateModel: validation.model.name,
    placement: placementOf(printer),
    ids: sources(mapping.idRoutines),
    mappers: sources(mapping.routines),
    mapDispatch: dispatch(printer, mapping.ops, "out"),
    entry: mapping.entry,
    plugin: pluginValues(printer),
    claims: mappings.ops.size > 0,
    fusions: mapping.fusions,
    mappingTable: mappingTableOf(printer, mappings),
    customOps: dispatchOf(pack, validation.ops)
      .customs.filter(({ op, isPrefix }) => !isPrefix && !op.includes("\0") && pack.ops.get(op)?.grants.length)
      .map(({ name }) => body([[call("AddPlaceholder", "resolver", printer.text(name)), ";"]])),
    // Last, since printing the rest is what finds them.
    helpers: sources(printer.helpers.values()),
  };
  const own = ["rules.h", "helpers.h", "validate.cc", "map.cc", "custom_ops.h", "plugin.h"].map(
    (name): [string, string] => [`${stem}_${name}`, fillTemplate(`cpp/${name}`, values)],
  );
  const namesOf = (files: [string, string][]): string[] => files.map(([name]) => name);
  return [...own, ...buildFiles(pack, naming, namesOf(own), namesOf(support)), ...kernelSetFiles(pack), ...support];
}

/** Each capitalised word of the code around the generated functions, so that no generated name can hide one. */
function reservedNames(support: string[], { dialect }: Pack): string[] {
  const templates = readdirSync(path.dirname(SUPPORT)).filter((name) => name.endsWith(".hbs"));
  const code = [...support, ...templates.map((name) => readSource(path.join(SUPPORT, "..", name)))].join("\n");
  return [...(code.replace(/\/\/.*|".*?"/g, "").match(/\b[A-Z]\w*/g) ?? []), ...dialect.enums.keys()];
}

function parameterOf(printer: CppPrinter, name: string, parameter: Parameter): { declaration: string; setter: string } {
  const { type, values, description = "" } = parameter;
  const field = printer.field(name);
  const about = `${description} ${values ? `The rules know ${values.join(", ")}.` : ""}`.trim();
  const value = printer.literal({ type: { kind: type }, value: parameter.default });
  const initial = FIELD_TYPES[type] === "std::string" ? ["{", value, "}"] : [" = ", value];
  return {
    declaration: body([...(about ? [comment(about)] : []), [`${FIELD_TYPES[type]} ${field}`, initial, ";"]]),
    setter: body(settersOf(printer, name, parameter)),
  };
}

/** A release may also be set by its product's name and number. */
function settersOf(printer: CppPrinter, name: string, parameter: Parameter): Doc[] {
  const { type, values, min, max } = limitsOf(parameter);
  const field = `this->${printer.field(name)}`;
  const isNamed = (key: string): Doc => ["name == ", printer.text(key)];
  const ofReleases = (parameter.releases ?? []).map(({ product, number, value }) =>
    ifReturn(
      [isNamed(product), " && value == ", printer.text(number)],
      call("ParseParameter", printer.text(value), field),
    ),
  );
  const bounds = type === "int" && (min ?? max) !== undefined ? [`${min ?? "-kMaxInt"}`, `${max ?? "kMaxInt"}`] : [];
  const parse = call(type === "version" ? "ParseVersion" : "ParseParameter", "value", field, ...bounds);
  const listed = values?.map((value) => printer.text(String(value)));
  const check = listed ? [hugging("IsOneOf", ["value"], packed("{", listed, "}")), " && "] : [];
  return [...ofReleases, ifReturn(isNamed(name), [check, parse])];
}

function mappingTableOf(printer: CppPrinter, { fusions }: Mappings): string {
  const named = [...printer.pack.ops.keys()].filter(isNamedOp).sort(bySpecificity);
  const lists = [named, fusions.map(({ id }) => id)].map((texts) => printer.array(texts.map(printer.text)));
  return body([[hugging("ApplyMappings", [], printer.array([...lists, "members", "map"])), ";"]]);
}

const ifReturn = (test: Doc, value: Doc): Doc => group("if (", test, ")", indent([line, "return ", value, ";"]));

function apiOf(printer: CppPrinter, { types, operations, hooks }: Mappings, emitted: Set<string>): object {
  const constant = (type: string, name: string, fields: Doc[]): string =>
    render([bracketed(`inline constexpr ${type} ${name} = {`, fields, "}"), ";"]);
  return {
    types: Array.from(types, ([name, { code = -1, kind, storage }]) =>
      constant("OperandType", printer.memberName("types", name), [
        printer.text(name),
        String(code),
        String(kind === "tensor"),
        `Storage::${constantName(storage)}`,
      ]),
    ),
    operations: Array.from(new Set([...operations.keys(), ...emitted]), (name) =>
      constant("OperationType", printer.memberName("operations", name), [
        printer.text(name),
        String(operations.get(name)?.code ?? -1),
      ]),
    ),
    hooks: Array.from(hooks, ([name, { parameters, says }]) => {
      const names = new Names(["data"]);
      const declared = parameters.map((each) => `${printer.type(each.type)} ${names.fresh(variableName(each.name))}`);
      const method = call(`virtual bool ${printer.hookName(name)}`, ...declared, "std::vector<uint8_t>& data");
      return body([comment(says), [method, " = 0;"]]);
    }),
  };
}

function dispatch(printer: CppPrinter, routines: Map<string, Routine>, last: string): string {
  const { builtins, customs, composites } = dispatchOf(printer.pack, routines);
  const run = ({ name, roots }: Routine): Doc => ["return ", call(name, ...roots, last), ";"];
  const cases = builtins.map(([op, routine]) =>
    group("case ", printer.member("Op", op), ":", indent([line, run(routine)])),
  );
  const byName = (op: string, read: string, named: NamedCase[]): Doc[] => {
    const tries = named.map(({ name, isPrefix, routine }) => {
      const text = printer.text(name);
      const test = isPrefix ? call("HasPrefix", read, text) : [read, " == ", text];
      return group("if (", test, ")", indent([line, routine ? run(routine) : "break;"]));
    });
    return tries.length ? [[`case Op::${op}:`, indent([hardline, join([...tries, "break;"], hardline)])]] : [];
  };
  const named = [
    ...byName("kStablehloComposite", "CompositeName(node)", composites),
    ...byName("kCustom", "node.view().custom_name", customs),
  ];
  return body([block("switch (node.view().op)", [...cases, ...named, "default: break;"])]);
}

function placementOf(printer: CppPrinter): string {
  const { id, name, placement } = printer.pack;
  const { maxPartitions, minNodes, staticOnly, allOrNothing } = placement;
  const scope = new LexicalScope(new Frame(), (each) => ["target", "placement", "scratch"].includes(each));
  const limits = Object.entries({ maxPartitions, minNodes, staticOnly, allOrNothing }).flatMap(([field, formula]) =>
    formula ? [[snakeCase(field), printer.value(formula.expr, scope)]] : [],
  );
  const fields = [
    ["id", printer.text(id)],
    ["name", printer.text(name)],
    ["partitions", String(placement.kind === "partition")],
    ["consecutive", String(placement.grouping === "consecutive")],
  ];
  return body([...fields, ...limits].map(([field = "", value = ""]) => ["placement.", field, " = ", value, ";"]));
}
