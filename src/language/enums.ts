/** The enums and option fields that conditions can name. */
import { ENUMS, OPS, type OptionField } from "../model/catalogue.js";
import { enumOf, listOf, type Type } from "./expr.js";
import { QUANTIZATIONS } from "./facts.js";

type Codes = Readonly<Record<string, number>>;

/** Member to code, by enum. A member of several enums means the first one's unless its context says otherwise. */
export const ALL_ENUMS: ReadonlyMap<string, Codes> = new Map([
  ["Op", Object.fromEntries([...OPS].map(([name, { code }]) => [name, code]))],
  ["Quantization", Object.fromEntries(QUANTIZATIONS.map((name, code) => [name, code]))],
  ...Object.entries(ENUMS),
]);

export const membersOf = (name: string): string[] => Object.keys(ALL_ENUMS.get(name) ?? {});

export function enumWithMember(member: string, preferred?: string): string | undefined {
  const has = (name: string): boolean => Object.hasOwn(ALL_ENUMS.get(name) ?? {}, member);
  return preferred !== undefined && has(preferred) ? preferred : [...ALL_ENUMS.keys()].find(has);
}

export function optionType(field: OptionField): Type {
  const item: Type = field.kind === "enum" ? enumOf(field.enum as string) : { kind: field.kind };
  return field.list ? listOf(item) : item;
}

/** The option fields of every op by name, for a node whose op is not known. Of two with one name, the first counts. */
export const ANY_OPTIONS: ReadonlyMap<string, OptionField> = new Map(
  [...OPS.values()]
    .flatMap(({ options }) => options)
    .reverse()
    .map((field) => [field.name, field]),
);
