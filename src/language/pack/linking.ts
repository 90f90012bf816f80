/** Reads how a pack's kernels get into an application: its resolver, each op's registration, and its kernel sets. */

import { isCustomOp, isPrefix } from "../../model/op-pattern.js";
import { type Diagnostics, RuleError } from "../diagnostics.js";
import type { BackendFile } from "../schema/backend.generated.js";
import { suggestOrList } from "../suggest.js";
import { entriesOf, placeOf, placeOfKey, wasWritten } from "../yaml/places.js";
import type { Application } from "./blocks.js";
import type { KernelSet, Linking, Registration } from "./pack.js";

export function readLinking(backends: BackendFile[], applications: Application[], diagnostics: Diagnostics): Linking {
  const resolver = backends.findLast((backend) => backend.resolver)?.resolver;
  const registrations = new Map<string, Registration>();
  for (const block of new Set(applications.map(({ block }) => block))) {
    if (block.register && !backends.some((backend) => wasWritten(backend, "resolver")))
      diagnostics.error(placeOfKey(block, "register"), "register needs a resolver in backend.yaml.");
    const named = [block.ops].flat();
    for (const [op, spec, map] of entriesOf(block.register)) {
      const registration = typeof spec === "string" ? { method: spec } : spec;
      if (!named.includes(op))
        diagnostics.error(placeOfKey(map, op), `${op} is not among this block's ops.${suggestOrList(op, named)}`);
      else if (isPrefix(op))
        diagnostics.error(placeOfKey(map, op), "A prefix cannot be registered. Name each custom op in full.");
      else if (registration.passName && !isCustomOp(op))
        diagnostics.error(placeOf(map, op), "passName goes with a custom op.");
      else registrations.set(op, registration);
    }
  }
  // A later layer may have dropped the op.
  const known = new Set(applications.map(({ op }) => op));
  return {
    resolver,
    registrations: new Map([...registrations].filter(([op]) => known.has(op))),
    kernelSets: readKernelSets(backends, diagnostics),
  };
}

function readKernelSets(backends: BackendFile[], diagnostics: Diagnostics): KernelSet[] {
  const specs = backends.findLast((backend) => backend.kernelSets)?.kernelSets;
  const selectors = new Map<string, string>();
  return diagnostics.attemptEach(entriesOf(specs), ([name, spec, map]) => {
    if (["platform", "constraints", "setting"].filter((key) => wasWritten(spec, key)).length !== 1)
      throw new RuleError(placeOfKey(map, name), "A kernel set has exactly one of platform, constraints and setting.");
    const selector = spec.platform ?? spec.constraints?.toSorted().join(" ") ?? spec.setting ?? name;
    const rival = selectors.get(selector);
    if (rival) throw new RuleError(placeOfKey(map, name), `The same builds select the kernel set ${rival}.`);
    selectors.set(selector, name);
    return { name, deps: [], defines: [], srcs: [], ...spec };
  });
}
