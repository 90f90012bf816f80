/** What the CI formats say of a result. With a baseline that is only what got worse. The text is not escaped. */
import type { FindingCount, Result } from "../../engine/report.js";
import { EFFECTS, nameNodes, statesFact } from "../digest.js";
import { describeFound } from "../found.js";
import { type Finding, findingKey, findingsOf, WHOLE_MODEL } from "../gate/findings.js";
import { count } from "../style.js";

export interface Notice {
  /** Whether it fails the gate. */
  fails: boolean;
  rule: string;
  /** What the rule asks, in words that hold for any model. */
  says: string;
  kind: FindingCount["kind"] | "budget" | "regression";
  /** The op, or what else it is about. */
  subject: string;
  /** Such as `GELU (nodes 4, 9) is unsupported`. */
  title: string;
  /** Sentences: what is needed and what was found. */
  detail: string;
  fix: string;
  url?: string;
}

export function noticesOf(result: Result): Notice[] {
  const { gate } = result;
  const failed = new Set(gate?.failed.map(findingKey));
  const added = new Map(gate?.baseline?.added.map((each) => [findingKey(each), each.before]));
  const told = findingsOf(result).filter(
    (each) => !gate?.baseline || added.has(findingKey(each)) || failed.has(findingKey(each)),
  );
  const ofBudgets = (gate?.overBudget ?? []).map(
    ({ budget, message }): Notice => ({
      fails: true,
      rule: `budget/${budget}`,
      says: `The model keeps to the ${budget} of its budget.`,
      kind: "budget",
      subject: WHOLE_MODEL,
      title: "Over budget",
      detail: message,
      fix: "",
    }),
  );
  const ofFigures = (gate?.baseline?.worse ?? []).map(
    ({ figure, message }): Notice => ({
      fails: gate?.passed === false,
      rule: `baseline/${figure}`,
      says: `The model is no worse than its baseline in this figure: ${figure}.`,
      kind: "regression",
      subject: WHOLE_MODEL,
      title: "Worse than the baseline",
      detail: message,
      fix: "",
    }),
  );
  const ofFindings = told.map((each) => noticeOf(each, failed.has(findingKey(each)), added.get(findingKey(each))));
  return [...ofBudgets, ...ofFigures, ...ofFindings.sort((a, b) => Number(b.fails) - Number(a.fails))];
}

function noticeOf({ op, rule, kind, nodes, example }: Finding, fails: boolean, before = 0): Notice {
  const where = nodes.length > 0 ? ` (${nameNodes(nodes)}${before > 0 ? `; ${before} before` : ""})` : "";
  const outcome =
    "effect" in example ? `${example.undecided ? "possibly " : ""}${EFFECTS[example.effect]}` : `is ${kind}`;
  const found = describeFound(example.found);
  const detail = `${statesFact(example) ? "" : "Needs: "}${example.message}${found && ` Found: ${found}.`}${example.because ? ` ${example.because}` : ""}`;
  return {
    fails,
    rule,
    says: example.message,
    kind,
    subject: op,
    title: `${op === WHOLE_MODEL ? "The model" : op}${where} ${outcome}`,
    detail,
    fix: example.fix,
    url: example.url,
  };
}

/** A notice's sentences as one paragraph. */
export const bodyOf = ({ detail, fix, url }: Notice): string =>
  [detail, fix && `Fix: ${fix}`, url].filter(Boolean).join(" ");

export function fixedLine({ op, rule, count: left, before = 0 }: FindingCount): string {
  return `${op === WHOLE_MODEL ? "The model" : op}: ${rule} (${left === 0 ? count(before, "finding") : `${before - left} of ${before}`})`;
}
