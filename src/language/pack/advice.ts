/** The advice that a dialect states once for all its packs, by topic. */
import { closestPattern } from "../../model/op-pattern.js";
import { RuleError } from "../diagnostics.js";
import { suggestOrList } from "../suggest.js";
import { placeOf } from "../yaml/places.js";
import type { Compiler, OpRules, Pack, Rule, Topic } from "./pack.js";

interface TopicSpec extends Topic {
  /** The ops that get it where no block grants them, with `all` for the rest. */
  ops?: string[];
  /** The ops that following it leads to. It is given for an op only if the backend has them all. */
  uses?: string[];
}

export interface AdviceFile {
  topics: Record<string, TopicSpec>;
  compilers: Record<string, Compiler>;
}

const PICKED_BY_ENGINE = ["fixed-shapes", "computed-shape", "shared-version"];

export class Advice {
  readonly compilers: AdviceFile["compilers"];
  private readonly topics: Map<string, TopicSpec>;

  constructor({ topics = {}, compilers = {} }: Partial<AdviceFile> = {}) {
    this.topics = new Map(Object.entries(topics));
    this.compilers = compilers;
  }

  /** For a rule that a shorthand stands for. Another dialect may lack the topic. */
  ifStated(advice: string): Pick<Rule, "fix" | "advice"> {
    return this.topics.has(advice) ? this.forRule({ advice }) : {};
  }

  /** A rule's own `fix` comes before the text of the topic that it names. */
  forRule(spec: { fix?: string; advice?: string }): Pick<Rule, "fix" | "advice"> {
    const { advice } = spec;
    if (advice === undefined) return { fix: spec.fix };
    const topic = this.topics.get(advice);
    if (topic) return { advice, fix: [spec.fix, topic.fix].filter(Boolean).join(" ") };
    throw new RuleError(
      placeOf(spec, "advice"),
      `There is no advice ${advice}.${suggestOrList(advice, [...this.topics.keys()])}`,
    );
  }

  /** Completes a pack's own advice on the ops that it lacks, and gives the topics that its reports can need. */
  forPack(
    own: Pack["advice"],
    ops: Map<string, OpRules>,
    modelRules: Rule[],
  ): Pick<Pack, "advice" | "opTopics" | "topics" | "compilers"> {
    const grantsOf = (op: string): OpRules["grants"] => ops.get(op)?.grants ?? [];
    const advice: Pack["advice"] = {};
    const opTopics: Pack["opTopics"] = {};
    for (const [topic, { ops: covered = [], uses = [], fix }] of this.topics) {
      if (!uses.every((op) => grantsOf(op).length > 0)) continue;
      for (const op of covered) {
        if (op in advice || closestPattern(op, own) || grantsOf(op).some((each) => !each.targetCondition)) continue;
        advice[op] = fix;
        opTopics[op] = topic;
      }
    }
    const rules = [...modelRules, ...[...ops.values()].flatMap((each) => each.rules)];
    const used = new Set([...Object.values(opTopics), ...rules.map((rule) => rule.advice)]);
    const topics = [...this.topics]
      .filter(([name, { types, features }]) => used.has(name) || types || features || PICKED_BY_ENGINE.includes(name))
      .map(([name, { ops: _ops, uses: _uses, ...topic }]) => [name, topic]);
    return { advice: { ...advice, ...own }, opTopics, topics: Object.fromEntries(topics), compilers: this.compilers };
  }
}
