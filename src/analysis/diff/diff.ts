/**
 * Compares two packs, or one pack on two targets. It is sound: where no change is a loss, whatever the first accepts,
 * the second does too.
 */

import { releasesFor } from "../../engine/releases/table.js";
import type { Pack, Parameter, Target } from "../../language/pack/pack.js";
import { defaultTarget } from "../../language/pack/target.js";
import { withMappingRules } from "../mapping-gaps.js";
import { type Difference, differences, isLoss } from "./changes.js";
import { type Outline, Outlines, termsOf, WHOLE_MODEL } from "./outline.js";
import { inCommon, parameterChanges, rowsOnlyIn } from "./parameters.js";
import { describeTargets, targetsToTry } from "./targets.js";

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

type Note = (subject: string, difference: Difference, where?: string) => void;

/** Users may pin any of the parameters whose defaults moved, and each choice takes a comparison of its own. */
const MAX_MOVED_DEFAULTS = 3;

/** Comparisons of one pack's targets that are given the same `outlines` share their work. */
export function diff(old: PackVersion, now: PackVersion, outlines = new Outlines()): Change[] {
  const [before, after] = [old, now].map((each) => ({ ...each, pack: withMappingRules(each.pack) })) as [
    PackVersion,
    PackVersion,
  ];
  const changes = new Map<string, Change>();
  const note: Note = (subject, difference, where = "") => {
    const key = JSON.stringify([difference, where]);
    const change = changes.get(key) ?? { ...difference, ops: [], where };
    if (subject !== WHOLE_MODEL) change.ops.push(subject);
    changes.set(key, change);
  };
  const arePacks = [before, after].every(({ target }) => Object.keys(target).length === 0);
  if (arePacks || before.pack.id === after.pack.id)
    for (const each of parameterChanges(before.pack, after.pack)) note(WHOLE_MODEL, each);
  const [was, is] = [before, after].map(({ pack }) => pack.dialect.catalogue.dialect);
  if (was !== is) note(WHOLE_MODEL, { kind: "lost", text: `Models of the dialect ${was} are no longer taken.` });
  compare(before, after, note, outlines);
  compareDefaults(before, after, note);
  compareNewReleases(before, after, note);
  return [...changes.values()];
}

function compare(before: PackVersion, after: PackVersion, note: Note, outlines = new Outlines()): void {
  const { logic } = outlines;
  const open = openParameters(before, after);
  const settled = ({ pack, target }: PackVersion): Target =>
    Object.fromEntries(
      Object.entries({ ...defaultTarget(pack.parameters), ...target }).filter(([name]) => !Object.hasOwn(open, name)),
    );
  for (const subject of [WHOLE_MODEL, ...[...new Set([...before.pack.ops.keys(), ...after.pack.ops.keys()])].sort()]) {
    const on = (side: PackVersion, varied: Target): Outline =>
      outlines.of(side.pack, subject, { ...settled(side), ...varied });
    // Most ops are the same with the parameters left open, and need no look at each target.
    const [old, now] = [on(before, {}), on(after, {})];
    const forms = [termsOf(old, logic), termsOf(now, logic)];
    if (forms[0] === forms[1]) continue;
    const { targets, exhaustive } = targetsToTry(forms, open);
    const found = new Map<string, { difference: Difference; targets: Target[] }>();
    for (const varied of targets) {
      for (const difference of differences(logic, on(before, varied), on(after, varied))) {
        const key = JSON.stringify(difference);
        found.set(key, { difference, targets: [...(found.get(key)?.targets ?? []), varied] });
      }
    }
    for (const each of found.values()) note(subject, each.difference, describeTargets(each.targets, targets));
    if (exhaustive || [...found.values()].some(({ difference }) => isLoss(difference))) continue;
    // A sample proves nothing of the other targets, so the proof must hold with the parameters left open.
    for (const each of differences(logic, old, now).filter(isLoss)) note(subject, each, "some parameter values");
  }
}

/** What those lose who leave a parameter at its default, where that has moved. */
function compareDefaults(before: PackVersion, after: PackVersion, note: Note): void {
  const moved = Object.keys(after.pack.parameters).filter((name) => {
    const [old, now] = [before, after].map(({ pack }) => pack.parameters[name]?.default);
    return old !== undefined && old !== now && !(name in before.target || name in after.target);
  });
  if (moved.length > MAX_MOVED_DEFAULTS) {
    note(WHOLE_MODEL, { kind: "reworked", text: "Too many defaults changed to prove that nothing is lost." });
    return;
  }
  for (let choice = 1; choice < 2 ** moved.length; choice++) {
    const names = moved.filter((_, i) => choice & (1 << i));
    const atDefaults = (side: PackVersion): PackVersion => {
      const defaults = Object.entries(defaultTarget(side.pack.parameters));
      return setting(side, Object.fromEntries(defaults.filter(([name]) => names.includes(name))));
    };
    for (const [subject, difference, where] of lossesBetween(atDefaults(before), atDefaults(after)))
      note(subject, difference, `the default ${names.join(" and ")}${where && ` with ${where}`}`);
  }
}

/** A release that was judged by its neighbours, and now has a row, must keep what at least one of them had. */
function compareNewReleases(before: PackVersion, after: PackVersion, note: Note): void {
  for (const [name, parameter] of Object.entries(after.pack.parameters)) {
    const old = before.pack.parameters[name];
    if (!old?.releases || name in before.target || name in after.target) continue;
    for (const { product, number, value } of rowsOnlyIn(parameter, old)) {
      const losses = releasesFor(old.releases, product, number).map((neighbour) =>
        lossesBetween(setting(before, { [name]: neighbour.value }), setting(after, { [name]: value })),
      );
      const [fewest = []] = losses.sort((a, b) => a.length - b.length);
      for (const [subject, difference, where] of fewest)
        note(subject, difference, `${product}=${number}${where && `,${where}`}`);
    }
  }
}

const setting = ({ pack, target }: PackVersion, more: Target): PackVersion => ({
  pack,
  target: { ...target, ...more },
});

function lossesBetween(before: PackVersion, after: PackVersion): Parameters<Note>[] {
  const notes: Parameters<Note>[] = [];
  compare(before, after, (...noted) => void notes.push(noted));
  return notes.filter(([, difference]) => isLoss(difference));
}

/** Those that both packs have and neither side sets. */
function openParameters(before: PackVersion, after: PackVersion): Record<string, Parameter> {
  const shared = Object.entries(after.pack.parameters).flatMap(([name, parameter]): [string, Parameter][] => {
    const common = inCommon(before.pack.parameters[name], parameter);
    return common && !(name in before.target || name in after.target) ? [[name, common]] : [];
  });
  return Object.fromEntries(shared);
}
