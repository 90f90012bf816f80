import { opPath } from "#oprules";
import { matrix } from "../../lib/data";

export const getStaticPaths = () => matrix.backends.map((backend) => ({ params: { id: backend.id }, props: backend }));

/** The `Side` of scripts/compare.ts, which is far smaller than the whole matrix. */
export function GET({ props: { id, targets, rules, ops } }) {
  return Response.json({
    specs: targets.map(({ spec }) => spec),
    rules: rules.map(({ says, types, kind }) => ({ says, types, kind })),
    ops: matrix.ops.map(({ name }) => ({ name, path: `${opPath(name)}#on-${id}`, cells: ops[name].cells })),
  });
}
