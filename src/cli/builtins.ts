import { createRequire } from "node:module";

interface Builtins {
  "node:crypto": typeof import("node:crypto");
  "node:os": typeof import("node:os");
  "node:zlib": typeof import("node:zlib");
}

/** Loads one of Node's larger modules when it is first needed, since most runs need none of them. */
export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  return createRequire(`${import.meta.dirname}/`)(name);
}
