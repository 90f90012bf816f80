/** Validates parsed files against their JSON Schemas, and words Ajv's findings for the author of the file. */
import type { ErrorObject } from "ajv";
import type { Diagnostics } from "../diagnostics.js";
import type { Place } from "../pack/pack.js";
import validators from "../schema/validators.generated.js";
import { suggestOrList } from "../suggest.js";
import { readDocument, type SourceFile } from "./document.js";
import { placeOf, placeOfKey, spellingOf } from "./places.js";

type Container = Record<string, unknown>;
type Member = [container: Container, key: string];

/** Each has a schema of its name in rules/schema. */
export type FileKind = keyof typeof validators;

const MAY_BE_EMPTY: readonly FileKind[] = ["api", "extensions", "helpers", "ops", "rewrites"];

/**
 * Reads a file and reports all that breaks its schema. Those parts are cut out and the rest is returned, so that the
 * same run can go on to find the mistakes in it.
 */
export function readValid<T>(source: SourceFile, kind: FileKind, diagnostics: Diagnostics): T | undefined {
  const holder = readDocument(source, diagnostics);
  if (!holder) return undefined;
  // A file of comments alone is an empty list or map.
  if (holder.root === null && MAY_BE_EMPTY.includes(kind)) return undefined;
  const validate = validators[kind];
  for (let first = true; "root" in holder && !validate(holder.root); first = false) {
    const errors = (validate.errors ?? []).filter(({ keyword }) => !["propertyNames", "if"].includes(keyword));
    const faults = errors.map((error) => ({ error, member: culprit(holder, error) }));
    if (first) for (const { error, member } of faults) diagnostics.error(...describe(error, member));
    remove(faults.map(({ member }) => member));
  }
  return holder.root as T | undefined;
}

function culprit(holder: object, error: ErrorObject): Member {
  const steps = error.instancePath.split("/").slice(1);
  const extra = error.propertyName ?? (error.params.additionalProperty as string | undefined);
  let member: Member = [holder as Container, "root"];
  for (const step of steps) member = [valueAt(member) as Container, step.replaceAll("~1", "/").replaceAll("~0", "~")];
  return extra === undefined ? member : [valueAt(member) as Container, extra];
}

const valueAt = ([container, key]: Member): unknown => container[key];

function remove(members: Member[]): void {
  for (const [container, key] of members) delete container[key];
  for (const list of new Set(members.map(([container]) => container))) {
    if (!Array.isArray(list)) continue;
    const kept = list.filter(() => true);
    list.length = kept.length;
    Object.assign(list, kept);
  }
}

const KINDS: Record<string, string> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  null: "nothing",
};

/** The advice for a number that was meant as text, such as the version 2.20. */
export function quoteNumber(container: object, key: string | number): string {
  const spelling = spellingOf(container, key);
  return `Without quotes, ${spelling} is read as the number ${(container as Container)[key]}. Write "${spelling}".`;
}

function describe(error: ErrorObject, member: Member): [Place, string] {
  const [container, key] = member;
  const value = valueAt(member);
  const subject = key === "root" ? "The file" : Array.isArray(container) ? "This item" : key;
  const at = (message: string): [Place, string] => [placeOf(container, key), message];
  const atKey = (message: string): [Place, string] => [placeOfKey(container, key), message];
  switch (error.keyword) {
    case "additionalProperties": {
      const known = Object.keys(error.parentSchema?.properties ?? {}).filter((name) => name !== "$schema");
      const comma = value === null ? " Inside { }, text that contains a comma needs quotes." : "";
      return atKey(`Unknown key ${key}.${comma || suggestOrList(key, known)}`);
    }
    case "required":
      return atKey(`Missing key ${error.params.missingProperty}${subject === key ? ` in ${key}` : ""}.`);
    case "type": {
      const wanted = [error.params.type].flat() as string[];
      if (typeof value === "number" && wanted.includes("string")) return at(quoteNumber(container, key));
      const found = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
      return at(`${subject} must be ${wanted.map((kind) => KINDS[kind]).join(" or ")}, but is ${KINDS[found]}.`);
    }
    case "enum":
      return at(
        `${subject} cannot be ${spellingOf(container, key)}.${suggestOrList(String(value), error.schema as string[])}`,
      );
    case "const":
      if (key === "format" && Number(value) > Number(error.schema))
        return at(`Format ${value} is newer than this release, which reads format ${error.schema}. Upgrade oprules.`);
      return at(`${subject} must be ${error.schema}.`);
    case "pattern":
      return (error.propertyName ? atKey : at)(`${error.data} must be ${error.parentSchema?.description}.`);
    case "minItems":
    case "minLength":
    case "minProperties":
      return at(error.params.limit === 1 ? `${subject} cannot be empty.` : `${subject} ${error.message}.`);
    default:
      return at(`${subject} ${error.message}.`);
  }
}
