/** What can keep a backend from a whole model or subgraph, whatever its nodes are. */
import { type Graph, opName } from "../model/graph.js";
import type { Backend } from "./backend.js";
import type { NodeFacts, SubgraphFacts } from "./facts.js";
import type { NodeRef, Violation } from "./report.js";

export interface Gate {
  violation: Violation;
  /** The node behind it, if it closes only that node's subgraph. */
  at?: NodeRef;
}

export function availabilityGate(backend: Backend): Gate[] {
  const { id, name, availability } = backend.pack;
  const [first] = availability;
  if (!first || availability.some(({ when }) => backend.run(when))) return [];
  const fix = availability.map(({ says }) => says).join(" Or: ");
  return [
    {
      violation: {
        rule: `${id}/model/availability`,
        message: `${name} is not part of this build.`,
        found: { ...backend.target },
        fix,
        source: first.source,
      },
    },
  ];
}

/** Partitions are made by TFLite's interpreter, which refuses a file of any other schema version. */
export function schemaGate(backend: Backend, { oddSchemaVersion }: Graph): Gate[] {
  const { id, placement } = backend.pack;
  if (oddSchemaVersion === undefined || placement.kind !== "partition") return [];
  const violation: Violation = {
    rule: `${id}/model/schema-version`,
    message: "The file has schema version 3, the only one that TFLite loads.",
    found: { version: oddSchemaVersion },
    fix: "Convert the model again with a current converter.",
    source: placement.source,
  };
  return [{ violation }];
}

export function staticGate(backend: Backend, subgraph: SubgraphFacts): Gate[] {
  const { id, placement } = backend.pack;
  if (placement.staticOnly === undefined || !backend.run(placement.staticOnly)) return [];
  const firstWith = (state: true | undefined): NodeFacts | undefined =>
    subgraph.nodes.find(({ outputs }) => outputs.some((tensor) => tensor.present && tensor.dynamic === state));
  const certain = firstWith(true);
  const node = certain ?? firstWith(undefined);
  if (!node) return [];
  const op = opName(node.node);
  const violation: Violation = {
    rule: `${id}/model/static`,
    message: `Every tensor's shape is known before the graph runs. That of the output of node ${node.index} (${op}) ${certain ? "is not" : "may not be"}.`,
    found: { subgraph: subgraph.index, node: node.index, op },
    fix: "Make that node's shape operands constant, usually by converting with fixed input shapes, or move the op out of the model.",
    source: placement.source,
  };
  if (!certain) violation.undecided = true;
  return [{ violation, at: { subgraph: subgraph.index, node: node.index } }];
}
