/** What the site shows of one dialect besides the rules: the answers for its ops and layers. */
import { type Case, describeOperand, type Layer } from "../analysis/matrix/answers/cases.js";
import { innerGraph } from "../analysis/matrix/answers/layers.js";
import type { Recipe } from "../analysis/matrix/answers/recipes.js";
import type { Matrix } from "../language/schema/matrix.generated.js";
import type { RecipeCell } from "../language/schema/recipes.generated.js";
import { opName } from "../model/op-pattern.js";
import { conversionsOf } from "./layers.js";
import type { PackData } from "./pack.js";

export interface LayerRow extends Pick<Layer, "name" | "framework" | "family" | "code"> {
  /** By recipe: each op with its number of nodes, or `null` where the converter failed. */
  became: ({ converter: string; ops: [op: string, nodes: number][] } | null)[];
}

export interface Section {
  dialect: string;
  matrix: Matrix;
  recipes: Recipe[];
  /** By op and recipe, in the order that an answer's `failed` counts them. */
  cases: Record<string, { inRecipe: boolean; nodes: { layer: string; text: string }[] }[]>;
  layers: LayerRow[];
  /** By backend. */
  answers: Record<string, PackData["answers"]>;
  changes: Record<string, PackData["changes"]>;
}

const describeCase = ({ layer, inputs, outputs, version }: Case): { layer: string; text: string } => ({
  layer: layer.name,
  text: `${inputs.map(describeOperand).join(", ")} → ${outputs.map(describeOperand).join(", ")}, version ${version}`,
});

function describeLayer({ name, framework, family, code, conversions }: Layer, recipes: Recipe[]): LayerRow {
  const became = recipes.map((recipe) => {
    const conversion = conversions[recipe];
    if (!conversion) return null;
    const counts = new Map<string, number>();
    for (const { nodes } of innerGraph(conversion.graph).subgraphs)
      for (const op of nodes.map(opName)) counts.set(op, (counts.get(op) ?? 0) + 1);
    return { converter: conversion.converter, ops: [...counts] };
  });
  return { name, framework, family, code, became };
}

/** The packs are all of one dialect. */
export function buildSection(dialect: string, packs: PackData[]): Section {
  const { layers, recipes, cases: byRecipe } = conversionsOf(dialect);
  const matrix = { ...(packs[0] as PackData).rows, backends: packs.map(({ column }) => column) };
  const cases = matrix.ops.map(({ name }) => [
    name,
    byRecipe.map((byOp) => {
      const { inRecipe = false, cases = [] } = byOp.get(name) ?? {};
      return { inRecipe, nodes: cases.map(describeCase) };
    }),
  ]);
  return {
    dialect,
    matrix,
    recipes,
    cases: Object.fromEntries(cases),
    layers: layers.map((layer) => describeLayer(layer, recipes)),
    answers: Object.fromEntries(packs.map(({ column, answers }) => [column.id, answers])),
    changes: Object.fromEntries(packs.map(({ column, changes }) => [column.id, changes])),
  };
}

export function recipeCells({ matrix, recipes, answers }: Section): RecipeCell[] {
  return matrix.ops.flatMap(({ name: op }) =>
    matrix.backends.flatMap(({ id: backend, defaultTarget }) => {
      const { list, rows } = (answers[backend] as Section["answers"][string]).ops;
      return (rows[op]?.[defaultTarget] ?? []).map((index, i): RecipeCell => {
        const { status, limit, hazard, kernel } = list[index] as (typeof list)[number];
        const details = { rule: limit?.rule, limit: limit?.says, hazard: hazard?.effect, kernel };
        return { op, recipe: recipes[i] as Recipe, backend, status, ...details };
      });
    }),
  );
}
