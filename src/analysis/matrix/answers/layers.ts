/** Whether a backend takes all that a framework's layer becomes. */
import type { Backend } from "../../../engine/backend.js";
import { checkGraph } from "../../../engine/check.js";
import type * as Data from "../../../language/schema/matrix.generated.js";
import type { Graph, Node, Subgraph } from "../../../model/graph.js";
import { type Answer, Answers, answerOf, untried } from "./answer.js";
import { type Layer, nodesOf } from "./cases.js";
import { answerOfTarget } from "./cells.js";
import type { Recipe } from "./recipes.js";

const STATUSES = { full: "yes", partial: "limits", none: "no", unknown: "unknown" } as const;
const NOT_CONVERTED = untried("unknown", { says: "The converter fails on this layer in this recipe." });

const inner = new WeakMap<Graph, Graph>();

/** The layer as it lies inside a quantized network: without the nodes that take it from float and back. */
export function innerGraph(graph: Graph): Graph {
  const known = inner.get(graph);
  if (known) return known;
  const [main, ...rest] = graph.subgraphs as [Subgraph];
  const entering = main.nodes.filter(
    ({ op, inputs }) => op === "QUANTIZE" && main.inputs.includes(inputs[0] as number),
  );
  const leaving = main.nodes.filter(
    ({ op, outputs }) => op === "DEQUANTIZE" && main.outputs.includes(outputs[0] as number),
  );
  const past = (nodes: Node[], from: "inputs" | "outputs", to: "inputs" | "outputs"): number[] =>
    main[from].map((tensor) => nodes.find((node) => node[from][0] === tensor)?.[to][0] ?? tensor);
  const nodes = main.nodes.filter((node) => !entering.includes(node) && !leaving.includes(node));
  const cut = {
    ...main,
    nodes,
    inputs: past(entering, "inputs", "outputs"),
    outputs: past(leaving, "outputs", "inputs"),
  };
  inner.set(graph, { ...graph, signatures: [], subgraphs: [cut, ...rest] });
  return inner.get(graph) as Graph;
}

/** What `rules fix` makes of a layer's graph, or `undefined` if it leaves that as it is. */
export type FixLayer = (graph: Graph, layer: Layer, recipe: Recipe) => Graph | undefined;

/** `backend` is on the default target. */
export function answerLayers(
  backend: Backend,
  column: Data.Backend,
  layers: Layer[],
  recipes: Recipe[],
  fix: FixLayer,
): Answers {
  const ofTarget = answerOfTarget(backend, column, column.defaultTarget);
  const answers = new Answers();
  for (const layer of layers) {
    const known = new Map<Graph, Answer>();
    const answerIn = (recipe: Recipe): Answer => {
      const { graph } = layer.conversions[recipe] ?? {};
      if (ofTarget || !graph) return ofTarget ?? NOT_CONVERTED;
      if (!known.has(graph)) known.set(graph, judgeLayer(backend, layer, recipe, fix));
      return known.get(graph) as Answer;
    };
    answers.add(layer.name, recipes.map(answerIn));
  }
  return answers;
}

const runsSafely = ({ status, hazard }: Answer): boolean =>
  status === "yes" && (!hazard || hazard.effect === "driver-decides");

/** The layer has been converted in the recipe. */
export function judgeLayer(backend: Backend, layer: Layer, recipe: Recipe, fix: FixLayer): Answer {
  const graph = innerGraph(layer.conversions[recipe]?.graph as Graph);
  const answer = answerLayer(backend, graph, layer);
  const fixed = runsSafely(answer) ? undefined : fix(graph, layer, recipe);
  return fixed && runsSafely(answerLayer(backend, fixed, layer)) ? { ...answer, fixable: true } : answer;
}

function answerLayer(backend: Backend, graph: Graph, layer: Layer): Answer {
  const result = checkGraph(backend, graph, "");
  const { limit, hazard, ...answer } = answerOf(backend, nodesOf(graph, layer), () => result);
  const [blocker] = result.violations;
  const [left] = result.subgraphs.flatMap(({ nodes }) => nodes.filter(({ placement }) => placement === "cpu"));
  const reason = blocker
    ? { rule: blocker.rule, says: blocker.message, fix: blocker.fix }
    : (limit ?? { says: left?.placementReason ?? "" });
  const ofModel = result.hazards.find(({ effect }) => effect !== "driver-decides");
  const risk = ofModel
    ? { rule: ofModel.rule, says: ofModel.message, fix: ofModel.fix, effect: ofModel.effect }
    : hazard;
  return {
    ...answer,
    status: STATUSES[result.verdict],
    limit: result.verdict === "full" ? undefined : { ...reason, layer: undefined },
    hazard: risk && result.verdict !== "none" ? { ...risk, layer: undefined } : undefined,
    kernel: result.verdict === "full" ? answer.kernel : undefined,
  };
}
