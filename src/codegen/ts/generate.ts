/** A pack as one TypeScript module that imports nothing. */
import path from "node:path";
import type { Mappings } from "../../language/mapping.js";
import type { Pack } from "../../language/pack.js";
import { dispatchOf } from "../dispatch.js";
import { block, body, call, comment, type Doc, group, hardline, indent, join, line, render } from "../layout.js";
import { MappingPrinter } from "../mapping.js";
import { printPreparation } from "../preparation.js";
import { type Routine, sources } from "../printer.js";
import { fillTemplate, readSource, TEMPLATES } from "../templates.js";
import { printValidation } from "../validation.js";
import { Library } from "./embed.js";
import { quoted, TsPrinter } from "./printer.js";
import { apiTypes, codeTables, factTypes, optionTypes, table, targetTypes } from "./types.js";

/** The embedded types that the module's functions take and give. */
const EXPORTED = [
  ...["Graph", "Subgraph", "Signature", "Node", "Options", "Tensor", "Quantization", "Data"],
  ...["Judgement", "Violation", "Hazard", "TypedOperand", "ExtensionOperand", "ExtensionId"],
];

export function generateTs(pack: Pack, mappings: Mappings): [name: string, text: string][] {
  const inFolder = (name: string): string => path.join(TEMPLATES, "ts", name);
  const library = new Library(["judge.ts", "lowering.ts"].map(inFolder));
  const declared = [...readSource(inFolder("module.ts.hbs")).matchAll(/(?:function|const) (\w+)/g)].map(
    ([, name = ""]) => name,
  );
  const printer = new TsPrinter(pack, [...library.names, ...declared, "name", "inputs", "outputs", "facts", "aspect"]);
  const validation = printValidation(printer);
  const mapping = new MappingPrinter(printer, mappings);
  const preparation = Object.entries(printPreparation(printer));
  const { target, defaultTarget } = targetTypes(pack);
  const identity = table("const PACK", Object.entries({ id: quoted(pack.id), name: printer.text(pack.name) }));
  const declarations = [identity, ...optionTypes(pack), ...apiTypes(mappings, mapping)];
  if (printer.coded.size > 0) declarations.push(codeTables(printer.coded));
  const code = fillTemplate("ts/module.ts", {
    about: render(comment(`The validator and mapper of ${pack.name}. ${pack.scope}`)),
    target: render(target),
    defaultTarget: render(defaultTarget),
    declarations: declarations.map(render),
    validateModel: validation.model.name,
    entry: mapping.entry,
    validateDispatch: dispatch(printer, validation.ops, "judge"),
    mapDispatch: dispatch(printer, mapping.ops, "out"),
    helpers: sources(printer.helpers.values()),
    validators: sources([...validation.shared, ...validation.ops.values(), validation.model]),
    mappers: sources([...mapping.idRoutines, ...mapping.routines]),
    facts: factTypes().map(render),
    aspects: preparation.map(([name, cases]) => ({ name, cases })),
    preparers: sources(preparation.flatMap(([, cases]) => cases.map(({ routine }) => routine))),
  });
  return [[`${pack.id}.ts`, `${code}\n${library.neededBy(code, EXPORTED)}\n`]];
}

function dispatch(printer: TsPrinter, routines: Map<string, Routine>, last: string): string {
  const { builtins, customs } = dispatchOf(printer.pack, routines);
  const run = ({ name, roots }: Routine): Doc => ["return ", call(name, ...roots, last), ";"];
  const cases = builtins.map(([op, routine]) => group(`case ${quoted(op)}:`, indent([line, run(routine)])));
  const tries = customs.map(({ name, isPrefix, routine }) => {
    const text = printer.text(name);
    const test = isPrefix ? call("node.customName?.startsWith", text) : ["node.customName === ", text];
    return group("if (", test, ")", indent([line, routine ? run(routine) : "break;"]));
  });
  const custom = tries.length ? [['case "CUSTOM":', indent([hardline, join(tries, hardline)])]] : [];
  return body([block("switch (node.op)", [...cases, ...custom])]);
}
