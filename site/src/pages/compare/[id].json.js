import { opPath } from "#oprules";
import { backends, PLACEMENTS, sectionOf } from "../../lib/data";

export const getStaticPaths = () => backends.map((backend) => ({ params: { id: backend.id }, props: backend }));

const ACTIVATIONS = { int8: "INT8", int16x8: "INT16" };

/** The `Side` of scripts/compare.ts, which is far smaller than the whole matrix. */
export function GET({ props }) {
  const { id, name, scope, caveat, placement, targets, rules, ops } = props;
  const { title, recipes } = sectionOf(props);
  const applying = (cell) => recipes.map((recipe) => (cell.byType[ACTIVATIONS[recipe] ?? "FLOAT32"] ?? cell).rules);
  return Response.json({
    name,
    about: [scope, PLACEMENTS[placement]],
    caveat,
    reads: title,
    recipes,
    specs: targets.map(({ spec }) => spec),
    rules: rules.map(({ says, types, kind }) => ({ says, types, kind })),
    ops: Object.entries(ops).map(([name, { cells }]) => ({
      name,
      path: `${opPath(name)}#on-${id}`,
      rules: cells.map(applying),
    })),
  });
}
