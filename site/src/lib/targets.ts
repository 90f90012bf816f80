/** Names for sets of targets. */
import type { Data } from "#oprules";
import { groupBy } from "./data.js";

const MAX_NAMED = 8;

/** Such as `runtime 6, 7`. Of a long list, the few that it lacks are named instead. */
export function targetNames({ targets }: Data.Backend, chosen: number[]): string {
  const list = (some: number[]): string => {
    const stem = (name: string): string => name.slice(0, name.lastIndexOf(" ") + 1);
    const names = some.map((i) => targets[i]?.name ?? "");
    return groupBy(names, stem)
      .map(([first, ...rest]) => [first, ...rest.map((name) => name.slice(stem(name).length))].join(", "))
      .join("; ");
  };
  const others = [...targets.keys()].filter((i) => !chosen.includes(i));
  if (others.length === 0) return "every target";
  return chosen.length > MAX_NAMED && others.length < chosen.length ? `all but ${list(others)}` : list(chosen);
}
