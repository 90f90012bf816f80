/** The C++ files that come from the catalogue and the dialect, and so are the same for every pack. */
import type { Pack } from "../../language/pack/pack.js";
import { render } from "../common/layout.js";
import { printPreparation } from "../common/preparation.js";
import { fillTemplate } from "../common/templates.js";
import { optionReaders } from "./plugin.js";
import { CppPrinter } from "./printer.js";

export function dialectFiles(pack: Pack, reserved: string[]): [string, string][] {
  const printer = new CppPrinter(pack, reserved);
  const enums = [...pack.dialect.enums].map(([name, codes]) => ({
    name,
    members: Object.entries(codes).map(([member, code]) => ({
      member,
      code,
      constant: printer.memberName(name, member),
    })),
  }));
  const { dynamic, precomputed, stateful } = printPreparation(printer);
  const aspects = Object.entries({ MakesDynamic: dynamic, Precomputes: precomputed, IsStateful: stateful }).map(
    ([name, cases]) => ({
      name,
      cases: cases.map(({ ops, routine }) => ({ name: routine.name, ops: ops.map((op) => printer.member("Op", op)) })),
    }),
  );
  const functions = [...dynamic, ...precomputed, ...stateful].map(({ routine }) => render(routine.doc));
  return ["oprules_dialect.h", "oprules_dialect.cc", "oprules_litert_options.h"].map((name) => [
    name,
    fillTemplate(`cpp/${name}`, { enums, aspects, functions, readers: optionReaders(printer) }),
  ]);
}
