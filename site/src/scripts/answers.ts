/** A backend's answers in full, which pages load when they need more than a cell. */
import type { Answer, PlacedSection } from "#oprules";
import type { RowKind } from "../lib/data.js";
import { loadJson } from "./dom.js";

type BackendAnswers = PlacedSection["answers"][string];

/** The recipe and the target are given by their places in the menus. */
export async function loadAnswers(
  backend: string,
  kind: RowKind,
): Promise<(row: string, target: number, recipe: number) => Answer> {
  const { list, rows } = (await loadJson<BackendAnswers>(`answers/${backend}.json`))[kind];
  return (row, target, recipe) => list[rows[row]?.[target]?.[recipe] as number] as Answer;
}
