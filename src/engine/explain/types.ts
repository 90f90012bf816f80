/** Which operand keeps a node from the nearest row of a type table, and what to do about it. */
import type { Backend } from "../backend.js";
import type { CompiledTypeRow } from "../compiled.js";
import type { Found, Violation } from "../report.js";
import { series } from "./words.js";

interface Mismatch {
  operand: string;
  found: string;
  wanted: string[];
}

function mismatchesOf({ operands }: CompiledTypeRow, found: Found): Mismatch[] {
  return Object.entries(operands).flatMap(([operand, wanted]) => {
    const types = [found[`${operand}.type`] ?? found[`${operand}[*].type`]].flat();
    const wrong = types.find((type) => typeof type === "string" && /^[A-Z]/.test(type) && !wanted.includes(type));
    return wrong ? { operand, found: wrong as string, wanted } : [];
  });
}

const SUBJECTS: Record<string, string> = { inputs: "An input", outputs: "An output" };

export function explainTypes(
  backend: Backend,
  rows: CompiledTypeRow[],
  found: Found,
): Pick<Violation, "because" | "advice"> {
  const isOnTarget = ({ targetCondition }: CompiledTypeRow): unknown =>
    !targetCondition || backend.run(targetCondition);
  const candidates = rows.filter(isOnTarget).map((row) => mismatchesOf(row, found));
  const fewest = candidates.reduce((least, { length }) => Math.min(least, length), Infinity);
  if (fewest === 0) return { because: "These types are taken only in some cases, which rules explain shows." };
  const nearest = candidates.filter(({ length }) => length === fewest).flat();
  const [first] = nearest;
  if (!first) return {};
  const wanted = [...new Set(nearest.flatMap((each) => (each.operand === first.operand ? each.wanted : [])))];
  const topic = Object.entries(backend.pack.topics).find(([, { types }]) =>
    types?.some(
      (each) =>
        each.found.includes(first.found) &&
        wanted.includes(each.wanted) &&
        (each.operands?.includes(first.operand) ?? true),
    ),
  );
  const subject = SUBJECTS[first.operand] ?? `The ${first.operand}`;
  return { because: `${subject} is ${first.found}, not ${series(wanted, "or")}.`, advice: topic?.[0] };
}
