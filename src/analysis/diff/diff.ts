/** Compares two packs, or one pack on two targets. */
import type { Pack, Parameter, ParameterValue, Target } from "../../language/pack/pack.js";
import { sampleTargets } from "../../language/pack/sample-targets.js";
import { defaultTarget, problemWith } from "../../language/pack/target.js";
import { Logic, type Term } from "../logic.js";
import { type Difference, differences } from "./changes.js";
import { outline, termsOf, WHOLE_MODEL } from "./outline.js";

export interface PackVersion {
  pack: Pack;
  /** A parameter that neither side sets is compared at each of its values. */
  target: Target;
}

export interface Change extends Difference {
  /** Empty for a change to the backend as a whole. */
  ops: string[];
  /** The values of the parameters for which it holds, as `runtime=7|8`; empty for all. */
  where: string;
}

export function diff(before: PackVersion, after: PackVersion): Change[] {
  const logic = new Logic();
  const open = openParameters(before, after);
  const settled = ({ pack, target }: PackVersion): Target =>
    Object.fromEntries(
      Object.entries({ ...defaultTarget(pack.parameters), ...target }).filter(([name]) => !Object.hasOwn(open, name)),
    );
  const changes = new Map<string, Change>();
  const note = (subject: string, difference: Difference, where = ""): void => {
    const key = JSON.stringify([difference, where]);
    const change = changes.get(key) ?? { ...difference, ops: [], where };
    if (subject !== WHOLE_MODEL) change.ops.push(subject);
    changes.set(key, change);
  };
  if (before.pack.id === after.pack.id)
    for (const each of parameterChanges(before.pack, after.pack)) note(WHOLE_MODEL, each);

  for (const subject of [WHOLE_MODEL, ...[...new Set([...before.pack.ops.keys(), ...after.pack.ops.keys()])].sort()]) {
    const on = (side: PackVersion, varied: Target): ReturnType<typeof outline> =>
      outline(logic, side.pack, subject, { ...settled(side), ...varied });
    // Most ops are the same with the parameters left open, and need no look at each target.
    const forms = [before, after].map((side) => termsOf(on(side, {}), logic));
    if (forms[0] === forms[1]) continue;
    const targets = targetsToTry(forms, open);
    const found = new Map<string, { difference: Difference; targets: Target[] }>();
    for (const varied of targets) {
      for (const difference of differences(logic, on(before, varied), on(after, varied))) {
        const key = JSON.stringify(difference);
        found.set(key, { difference, targets: [...(found.get(key)?.targets ?? []), varied] });
      }
    }
    for (const each of found.values()) note(subject, each.difference, describeTargets(each.targets, targets));
  }
  return [...changes.values()];
}

/** Those that both packs have and neither side sets, with the values that both allow. */
function openParameters(before: PackVersion, after: PackVersion): Record<string, Parameter> {
  const shared = Object.entries(after.pack.parameters).flatMap(([name, parameter]): [string, Parameter][] => {
    const old = before.pack.parameters[name];
    if (old?.type !== parameter.type || name in before.target || name in after.target) return [];
    return [
      [name, { ...parameter, values: (parameter.values ?? old.values)?.filter((value) => !problemWith(old, value)) }],
    ];
  });
  return Object.fromEntries(shared.filter(([, { values }]) => values?.length !== 0));
}

function targetsToTry(forms: Term[], open: Record<string, Parameter>): Target[] {
  const terms = new Set(forms);
  for (const term of terms) for (const arg of term.args) terms.add(arg);
  const isParameter = ({ op }: Term): boolean => op.startsWith("parameter:");
  const beside = [...terms].filter(({ args }) => args.some(isParameter)).flatMap(({ args }) => args);
  const literals = beside.flatMap(({ op, value }) => (op === "value" ? ([value].flat() as ParameterValue[]) : []));
  return sampleTargets(
    [...terms].filter(isParameter).map(({ op }) => op.slice("parameter:".length)),
    literals,
    open,
  );
}

function describeTargets(some: Target[], all: Target[]): string {
  const valuesIn = (targets: Target[], name: string): unknown[] => [...new Set(targets.map((target) => target[name]))];
  const narrowed = Object.keys(all[0] ?? {}).filter((name) => valuesIn(some, name).length < valuesIn(all, name).length);
  if (narrowed.length === 0 && some.length < all.length) return "some parameter values";
  return narrowed.map((name) => `${name}=${valuesIn(some, name).join("|")}`).join(",");
}

function parameterChanges(before: Pack, after: Pack): Difference[] {
  const added = Object.keys(after.parameters).filter((name) => !Object.hasOwn(before.parameters, name));
  return [
    ...added.map((name): Difference => ({ kind: "other", text: `The parameter ${name} is new.` })),
    ...Object.entries(before.parameters).flatMap(([name, old]): Difference[] => {
      const now = after.parameters[name];
      if (!now) return [{ kind: "lost", text: `The parameter ${name} is gone.` }];
      const only = (own: Parameter, other: Parameter): ParameterValue[] =>
        own.values?.filter((value) => problemWith(other, value)) ?? [];
      return [
        ...only(old, now).map(
          (value): Difference => ({ kind: "lost", text: `${name}=${value} is no longer a target.` }),
        ),
        ...only(now, old).map((value): Difference => ({ kind: "gained", text: `${name}=${value} is a new target.` })),
        ...(old.default === now.default
          ? []
          : [
              { kind: "other" as const, text: `The default of ${name} changed from ${old.default} to ${now.default}.` },
            ]),
      ];
    }),
  ];
}
