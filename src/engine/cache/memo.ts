/** Results of conditions, kept for other backends that would compute the same. */
import type { Target } from "../../language/pack/pack.js";
import type { Code, CompiledPack } from "../compiled.js";
import type { ModelFacts, NodeFacts } from "../conditions/facts.js";

type Results = Map<Code, unknown>;

/**
 * The same code gives the same result on two backends if the helpers and parameters that both have are the same, as
 * they mostly are for packs that extend one base. Such backends share a memo.
 */
export class Memo {
  /** The ids of the members' packs, and of those that they extend. */
  private readonly family = new Set<string>();
  private readonly definitions = new Map<string, unknown>();
  private byOwner = new Map<NodeFacts | ModelFacts, Results>();
  private model?: ModelFacts;
  private members = 0;
  /** A node's conditions run one after another, so its results are kept at hand. */
  private latest?: { owner: NodeFacts | ModelFacts; results: Results };

  /** The first of `memos` that suits the backend, or else a new one, which is added to them. */
  static among(memos: Memo[], { id, extends: base = id, helpers }: CompiledPack, target: Target): Memo {
    const own = [
      ...Object.entries(helpers).map(([name, { code }]) => [name, code] as const),
      ...Object.entries(target).map(([name, value]) => [`.${name}`, value] as const),
    ];
    const suits = ({ family, definitions }: Memo): boolean =>
      (family.has(id) || family.has(base)) && own.every(([name, value]) => (definitions.get(name) ?? value) === value);
    const memo = memos.find(suits) ?? (memos[memos.push(new Memo()) - 1] as Memo);
    for (const [name, value] of own) memo.definitions.set(name, value);
    memo.family.add(id).add(base);
    memo.members++;
    return memo;
  }

  /** Where the results for this node or model go, if another backend could use them. */
  resultsFor(node: NodeFacts | undefined, model: ModelFacts): Results | undefined {
    if (this.members < 2 || model.hasFolds) return undefined;
    const owner = node ?? model;
    if (owner === this.latest?.owner) return this.latest.results;
    if (model !== this.model) [this.model, this.byOwner] = [model, new Map()];
    const results = this.byOwner.get(owner) ?? new Map();
    this.byOwner.set(owner, results);
    this.latest = { owner, results };
    return results;
  }
}
