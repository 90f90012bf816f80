/** What can keep a backend from a whole model or subgraph, whatever its nodes are. */

import type { Graph } from "../../model/graph.js";
import { opName } from "../../model/op-pattern.js";
import type { Backend } from "../backend.js";
import { builtInRuleId } from "../built-in-rules.js";
import type { NodeFacts, SubgraphFacts } from "../conditions/facts.js";
import type { Found, NodeRef, Violation } from "../report.js";

export interface Blocker {
  violation: Violation;
  /** The node behind it, if it closes only that node's subgraph and the later ones, which the runtime never reaches. */
  at?: NodeRef;
  /** The subgraph, if it closes only that one. */
  only?: number;
}

export function availabilityBlockers(backend: Backend): Blocker[] {
  const { id, name, availability } = backend.pack;
  const [first] = availability;
  if (!first || availability.some(({ when }) => backend.run(when))) return [];
  const fix = availability.map(({ says }) => says).join(" Or: ");
  return [
    {
      violation: {
        rule: builtInRuleId(id, "availability"),
        message: `${name} is not part of this build.`,
        found: { ...backend.target },
        fix,
        source: first.source,
      },
    },
  ];
}

/** Partitions are made by TFLite's interpreter, which refuses a file of any other schema version. */
export function schemaBlockers(backend: Backend, { oddSchemaVersion }: Graph): Blocker[] {
  const { id, placement, loader } = backend.pack;
  if (oddSchemaVersion === undefined || (placement.kind !== "partition" && !loader)) return [];
  const violation: Violation = {
    rule: builtInRuleId(id, "schema-version"),
    message: "The file has schema version 3, the only one that TFLite loads.",
    found: { version: oddSchemaVersion },
    fix: "Convert the model again with a current converter.",
    source: placement.source,
  };
  return [{ violation }];
}

/** For a target with no fallback that was left with `count` nodes. */
export function leftoverViolation({ pack }: Backend, count: number): Violation {
  return {
    rule: builtInRuleId(pack.id, "all-or-nothing"),
    message: "The backend takes every node, since nothing else may run one. Otherwise the compilation fails.",
    found: { refused: count },
    fix: "Let the CPU run the rest, or remove every cause.",
    source: pack.placement.source,
  };
}

export function dynamicShapeBlockers(backend: Backend, subgraph: SubgraphFacts): Blocker[] {
  const { id, placement } = backend.pack;
  if (placement.staticOnly === undefined || !backend.run(placement.staticOnly)) return [];
  const firstWith = (state: true | undefined): NodeFacts | undefined =>
    subgraph.nodes.find(({ outputs }) => outputs.some((tensor) => tensor.present && tensor.dynamic === state));
  const certain = firstWith(true);
  const node = certain ?? firstWith(undefined);
  const broken = (detail: string, found: Found, fix: string): Violation => ({
    rule: builtInRuleId(id, "static"),
    message: `Every tensor's shape is known before the graph runs. ${detail}`,
    found: { subgraph: subgraph.index, ...found },
    fix,
    source: placement.source,
  });
  if (!node) {
    const output = subgraph.outputs.find((tensor) => tensor.present && tensor.dynamic);
    if (!output?.present) return [];
    const detail = `That of tensor ${output.index}, an input that is also an output, is not.`;
    return [{ violation: broken(detail, { tensor: output.index }, "Remove it from the outputs.") }];
  }
  const op = opName(node.node);
  const violation = broken(
    `That of the output of node ${node.index} (${op}) ${certain ? "is not" : "may not be"}.`,
    { node: node.index, op },
    "Make that node's shape operands constant, usually by converting with fixed input shapes, or move the op out of the model.",
  );
  if (!certain) violation.undecided = true;
  return [{ violation, at: { subgraph: subgraph.index, node: node.index } }];
}
