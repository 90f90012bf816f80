/** What a rewrite is, and how rewrites are applied to a draft. */
import { ModelFacts, type NodeFacts, type Prepare } from "../engine/conditions/facts.js";
import type { Accuracy } from "../language/rewrite/rewrites.js";
import type { Tensor } from "../model/graph.js";
import { type Body, type Draft, numbered, type Operation, reading } from "./draft.js";
import { Declined, Replacement, type Surroundings } from "./replacement.js";
import { isOpen } from "./tensors.js";

export interface Described {
  id: string;
  says: string;
  accuracy: Accuracy;
}

export interface Rewrite extends Described {
  /** It holds whatever sizes the tensors have. Any other is tried only where all shapes are fixed. */
  anyShape?: boolean;
  /** It may be applied again to what it emits. */
  repeats?: boolean;
  /** Whether it goes on to this reader of a result that it, or another that spreads, has replaced. */
  spreadsTo?(site: Site): boolean;
  /** A quick test. Most operations are ruled out by their op. */
  matches(site: Site): boolean;
  /** Throws `Declined` if it turns out not to apply. */
  build(site: Site, replacement: Replacement): void;
}

/** One operation of a draft, with all that a rewrite may ask about it. */
export interface Site extends Surroundings {
  draft: Draft;
  body: Body;
  facts: NodeFacts;
  /** The tensor that has this number in `facts`. */
  tensorAt(index: number): Tensor;
}

/** By the id of their operation. `prepare` tells what preparing a graph does, as every pack of the dialect has it. */
export function sitesOf(draft: Draft, prepare: Prepare): Map<string, Site> {
  const { graph, bodies } = numbered(draft);
  const sites = new Map<string, Site>();
  for (const { nodes, index } of new ModelFacts(graph, prepare).subgraphs) {
    const body = bodies[index] as Body;
    const tensors: Tensor[] = [];
    const producers = new Map<Tensor, Operation>();
    const outputs = new Set(body.outputs);
    const producerOf = (tensor: Tensor): Operation | undefined => producers.get(tensor);
    const isOutput = (tensor: Tensor): boolean => outputs.has(tensor);
    const tensorAt = (at: number): Tensor => tensors[at] as Tensor;
    for (const facts of nodes) {
      const operation = body.operations[facts.index] as Operation;
      for (const side of ["inputs", "outputs"] as const)
        for (const [i, at] of facts.node[side].entries()) if (at >= 0) tensors[at] = operation[side][i] as Tensor;
      for (const output of operation.outputs) producers.set(output, operation);
      sites.set(operation.id, { operation, draft, body, facts, producerOf, isOutput, tensorAt });
    }
  }
  return sites;
}

export const hasFixedShapes = ({ inputs, outputs }: NodeFacts): boolean =>
  [...inputs, ...outputs].every((each) => !each.present || (!isOpen(each.tensor) && each.dynamic === false));

/** `undefined` if the rewrite does not apply there. */
export function propose(rewrite: Rewrite, site: Site): Replacement | undefined {
  if (site.operation.isPinned || !rewrite.matches(site) || !(rewrite.anyShape || hasFixedShapes(site.facts)))
    return undefined;
  const replacement = new Replacement(site);
  try {
    rewrite.build(site, replacement);
    return replacement;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}

/** The draft with operations replaced, by their ids. */
export function replaced(draft: Draft, replacements: ReadonlyMap<string, Replacement>): Draft {
  const bodies = draft.bodies.map((body) => {
    const aliases = new Map<Tensor, Tensor>();
    const operations: Operation[] = [];
    for (const operation of body.operations) {
      const replacement = replacements.get(operation.id);
      for (const each of replacement?.operations ?? [operation]) operations.push(reading(each, aliases));
      for (const [from, to] of replacement?.aliases ?? []) aliases.set(from, aliases.get(to) ?? to);
    }
    return { ...body, operations };
  });
  return { ...draft, bodies };
}
