/** What the templates need to make a pack a LiteRT compiler plugin. */
import type { OptionInfo } from "../../model/catalogue.js";
import { body, packed, render } from "../common/layout.js";
import { pascalCase } from "../common/names.js";
import { hiddenFromPlugin } from "./exposure.js";
import { GETTERS } from "./litert-getters.js";
import type { CppPrinter } from "./printer.js";

export function pluginValues(printer: CppPrinter): object {
  const { id, parameters, plugin = { manufacturer: pascalCase(id) } } = printer.pack;
  const { manufacturer, soc, sdk } = plugin;
  const socs = (soc === undefined ? undefined : parameters[soc]?.values) ?? ["generic"];
  const field = sdk === undefined ? undefined : `target.${printer.field(sdk)}`;
  const isText = ["string", "version"].includes(parameters[sdk ?? ""]?.type ?? "");
  const obstacles = new Set(hiddenFromPlugin(printer.pack).map(({ message }) => message));
  return {
    manufacturer: render(printer.text(manufacturer)),
    socs: body([
      [
        packed("static inline const std::vector<const char*> kSocModels = {", socs.map(String).map(printer.text), "}"),
        ";",
      ],
    ]),
    soc: soc && render(printer.text(soc)),
    sdk: field === undefined ? '""' : isText ? field : `std::to_string(${field})`,
    // These name only the catalogue's ops and options, so they need no escaping.
    obstacles: [...obstacles],
  };
}

/** For each op that has getters, the calls that read its options. */
export function optionReaders(printer: CppPrinter): { op: string; reads: string[] }[] {
  const { catalogue, enums } = printer.pack.dialect;
  const readOf = (field: OptionInfo, getter: string): string => {
    const start = `"${field.name}", context.${getter}`;
    if (field.list || field.kind === "string" || field.kind === "bytes") return start;
    return `${start}, ${field.enum ? enums.get(field.enum)?.[String(field.default)] : Number(field.default)}`;
  };
  return Array.from(GETTERS, ([op, getters]) => ({
    op: render(printer.member("Op", op)),
    reads: (catalogue.ops.get(op)?.options ?? []).flatMap((field) => {
      const getter = getters.get(field.name);
      return getter ? readOf(field, getter) : [];
    }),
  }));
}
