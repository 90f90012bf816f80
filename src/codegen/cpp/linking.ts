/** What an application needs to link a backend's kernels. The schema allows only plain names, paths and labels. */

import type { KernelSet, Pack, Registration } from "../../language/pack/pack.js";
import { parseOpName } from "../../model/op-pattern.js";
import { call, type Doc, indent, render } from "../common/layout.js";
import { fillTemplate } from "../common/templates.js";
import { list, namingOf, quote } from "./build-files.js";
import { stringLiteral } from "./words.js";

/** The Bazel selects between a pack's kernel sets and the reference kernels, if it has any sets. */
export function kernelSetFiles(pack: Pack): [string, string][] {
  const { stem } = namingOf(pack);
  const sets = pack.linking.kernelSets.map((set) => {
    const own = `${stem}_kernels_${set.name}`;
    return {
      name: quote(own),
      matches: matchesOf(set),
      setting: quote(set.setting ?? `:${own}`),
      deps: set.deps.map(quote),
      copts: list(set.defines.map((macro) => `-D${macro}`)),
      srcs: set.srcs.length > 0 && list(set.srcs),
    };
  });
  const values = { stem, prefix: stem.toUpperCase(), sets, declared: sets.filter(({ matches }) => matches) };
  return sets.length > 0 ? [[`${stem}_kernels.bzl`, fillTemplate("cpp/kernels.bzl", values)]] : [];
}

function matchesOf({ platform, constraints }: KernelSet): string | undefined {
  if (platform) return `values = {"platforms": ${quote(platform)}}`;
  return constraints && `constraint_values = ${list(constraints)}`;
}

/** A header that registers `ops`, each of which the pack has a registration for, and no others. */
export function resolverFile(pack: Pack, ops: ReadonlySet<string>): [string, string] {
  const { resolver, registrations } = pack.linking;
  const { stem, guard } = namingOf(pack);
  const used = [...ops].sort().map((op) => ({ op, ...(registrations.get(op) as Registration) }));
  const calls = used.map(({ op, method, passName, kernel }) => {
    const args: Doc[] = [
      ...(passName ? [stringLiteral(parseOpName(op).customName)] : []),
      ...(kernel ? [`${kernel}()`] : []),
    ];
    return render(indent(["  status = ", call(`resolver.${method}`, ...args), ";"]));
  });
  const text = fillTemplate("cpp/resolver.h", {
    ...resolver,
    guard,
    namespace: `${stem}_resolver`,
    headers: [...new Set([resolver?.header, ...used.flatMap(({ header }) => header ?? [])])].sort(),
    // C++ has no arrays of no elements.
    capacity: Math.max(calls.length, 1),
    calls,
  });
  return [`${stem}_resolver.h`, text];
}
