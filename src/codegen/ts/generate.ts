/** A pack as one TypeScript module that imports nothing. */
import path from "node:path";
import type { Mappings } from "../../language/mapping/mapping.js";
import type { Pack } from "../../language/pack/pack.js";
import { ANY_COMPOSITE, isNamedOp } from "../../model/op-pattern.js";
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
  indent,
  join,
  line,
  render,
} from "../common/layout.js";
import { MappingPrinter } from "../common/mapping.js";
import { printPreparation } from "../common/preparation.js";
import { type Routine, sources } from "../common/printer.js";
import { fillTemplate, readSource, TEMPLATES } from "../common/templates.js";
import { printValidation } from "../common/validation.js";
import { PRELUDE } from "./prelude.generated.js";
import { quoted, TsPrinter } from "./printer.js";
import { apiTypes, codeTables, factTypes, optionTypes, parameterLimits, table, targetTypes } from "./types.js";

export function generateTs(pack: Pack, mappings: Mappings): [name: string, text: string][] {
  const declared = [...readSource(path.join(TEMPLATES, "ts/module.ts.hbs")).matchAll(/(?:function|const) (\w+)/g)].map(
    ([, name = ""]) => name,
  );
  const printer = new TsPrinter(pack, [
    ...PRELUDE.names,
    ...declared,
    "name",
    "inputs",
    "outputs",
    "facts",
    "aspect",
    "mappings",
  ]);
  const validation = printValidation(printer);
  const mapping = new MappingPrinter(printer, mappings);
  const preparation = Object.entries(printPreparation(printer));
  const { target, defaultTarget } = targetTypes(pack);
  const declarations = [
    identityOf(printer),
    parameterLimits(pack),
    ...optionTypes(pack),
    ...apiTypes(mappings, mapping),
  ];
  if (printer.coded.size > 0) declarations.push(codeTables(printer.coded, pack.dialect));
  const code = fillTemplate("ts/module.ts", {
    about: render(comment(`The validator and mapper of ${pack.name}. ${pack.description}`)),
    target: render(target),
    defaultTarget: render(defaultTarget),
    declarations: declarations.map(render),
    validateModel: validation.model.name,
    entry: mapping.entry,
    claims: mappings.ops.size > 0,
    fusions: mapping.fusions,
    validateDispatch: dispatch(printer, validation.ops, "judge"),
    mapDispatch: dispatch(printer, mapping.ops, "out"),
    helpers: sources(printer.helpers.values()),
    validators: sources([...validation.shared, ...validation.ops.values(), validation.model]),
    mappers: sources([...mapping.idRoutines, ...mapping.routines]),
    facts: factTypes(pack.dialect).map(render),
    aspects: preparation.map(([name, cases]) => ({ name, cases })),
    preparers: sources(preparation.flatMap(([, cases]) => cases.map(({ routine }) => routine))),
  });
  return [[`${pack.id}.ts`, `${code}\n${PRELUDE.code}\n`]];
}

function identityOf({ pack, text }: TsPrinter): Doc {
  const { kind, grouping = "dependencies" } = pack.placement;
  const named = [...pack.ops.keys()].filter(isNamedOp).map((op) => `${quoted(op)}: true`);
  return table("const PACK", [
    ["id", quoted(pack.id)],
    ["name", text(pack.name)],
    ["grouping", kind === "partition" ? quoted(grouping) : "undefined"],
    ["named", bracketed("{", named, "}")],
  ]);
}

function dispatch(printer: TsPrinter, routines: Map<string, Routine>, last: string): string {
  const { builtins, customs, composites } = dispatchOf(printer.pack, routines);
  const run = ({ name, roots }: Routine): Doc => ["return ", call(name, ...roots, last), ";"];
  const cases = builtins.map(([op, routine]) => group(`case ${quoted(op)}:`, indent([line, run(routine)])));
  const byName = (op: string, read: string, named: NamedCase[]): Doc[] => {
    const tries = named.map(({ name, isPrefix, routine }) => {
      const text = printer.text(name);
      const test = isPrefix ? call(`${read}?.startsWith`, text) : [read, " === ", text];
      return group("if (", test, ")", indent([line, routine ? run(routine) : "break;"]));
    });
    return tries.length ? [[`case "${op}":`, indent([hardline, join([...tries, "break;"], hardline)])]] : [];
  };
  const named = [
    ...byName(ANY_COMPOSITE, 'option<string>(node, "name")', composites),
    ...byName("CUSTOM", "node.customName", customs),
  ];
  return body([block("switch (node.op)", [...cases, ...named])]);
}
