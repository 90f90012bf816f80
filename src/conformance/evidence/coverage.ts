/** Which checks the observed models put to the test. */
import { type Goal, shortfall, type Trial } from "../probes/goals.js";
import type { Subject } from "../subject.js";

export interface Gap {
  rule: string;
  /** `file:line` of the rule or the row. */
  source: string;
  missing: Goal["side"];
  /** Set if the search met the goal, but only with models that the reference or the oracle could not load. */
  onlyInvalid?: true;
}

export interface Coverage {
  /** Checks that fail alone on one probe and pass on another. */
  checks: { isolated: number; total: number };
  /** Rows of `types` tables that one probe matches and another misses by one operand. */
  rows: { isolated: number; total: number };
  gaps: Gap[];
}

const needsNumbers = ({ rule }: Goal): boolean => rule.effect === "wrong-results";

export class CoverageMeter {
  private readonly met = new Set<string>();
  private sawNumbers = false;

  constructor(
    private readonly subject: Subject,
    private readonly goals: Map<string, Goal[]>,
  ) {}

  /** Takes note of a node of the first subgraph whose fate the oracle told, with or without the model's numbers. */
  observe(trial: Trial, index: number, op: string, withNumbers = false): void {
    this.sawNumbers ||= withNumbers;
    for (const goal of this.goals.get(this.subject.backend.plan(op).op) ?? []) {
      if (needsNumbers(goal) && !withNumbers) continue;
      if (goal.side !== "edge" && !this.met.has(goal.key) && shortfall(this.subject, goal, trial, index) === 0)
        this.met.add(goal.key);
    }
  }

  read(reached: ReadonlySet<string>): Coverage {
    const visible = [...this.goals.values()].flat().filter((goal) => this.sawNumbers || !needsNumbers(goal));
    const goals = [...new Map(visible.map((goal) => [goal.key, goal])).values()];
    const open = goals.filter(({ key, side }) => side !== "edge" && !this.met.has(key));
    const count = (...sides: Goal["side"][]) => {
      const distinct = (some: Goal[]): number =>
        new Set(some.filter(({ side }) => sides.includes(side)).map(({ key, side }) => key.replace(` ${side} `, "")))
          .size;
      return { isolated: distinct(goals) - distinct(open), total: distinct(goals) };
    };
    const gaps = open.map(
      ({ key, rule, place, side }): Gap => ({
        rule: rule.id,
        source: `${place.file}:${place.line}`,
        missing: side,
        ...(reached.has(key) ? { onlyInvalid: true } : {}),
      }),
    );
    return { checks: count("fails", "passes"), rows: count("row", "beside"), gaps };
  }
}
