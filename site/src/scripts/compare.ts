/** Two targets side by side. */
import type { Answer, Data } from "#oprules";
import { backendOf } from "../lib/specs.js";
import { linesOf, lookOf, runs } from "../lib/status.js";
import { loadAnswers } from "./answers.js";
import { attempt, element, find, lineElement, link, loadJson, paintCell, table } from "./dom.js";
import { bindForm } from "./url-state.js";

interface Side {
  name: string;
  about: string[];
  caveat?: string;
  /** The kind of model. */
  reads: string;
  recipes: string[];
  specs: string[];
  rules: Pick<Data.Rule, "says" | "types" | "kind">[];
  /** `rules` is by target and recipe. */
  ops: { name: string; path: string; rules: number[][][] }[];
}

/** One op on one of the targets. */
interface Half {
  name: string;
  path: string;
  answer: Answer;
  sentences: string[];
}

type Group = "left" | "right" | "answers" | "rules" | "alike" | "unknown";

const PREFIXES = { check: "", hazard: "Hazard: ", kernel: "Kernel: ", fold: "Folded: " };

const form = find<HTMLFormElement>("#filters");
const status = find("#shown");

async function open(spec: string, recipeName: string): Promise<Side & { halves: Half[] }> {
  const id = backendOf(spec);
  const [side, answerOf] = await Promise.all([loadJson<Side>(`compare/${id}.json`), loadAnswers(id, "ops")]);
  const [target, recipe] = [side.specs.indexOf(spec), Math.max(0, side.recipes.indexOf(recipeName))];
  const halves = side.ops.map(({ name, path, rules }) => {
    const sentences = (rules[target]?.[recipe] ?? []).flatMap((i) =>
      sentencesOf(side.rules[i] as Side["rules"][number], target),
    );
    return { name, path, answer: answerOf(name, target, recipe), sentences: [...new Set(sentences)] };
  });
  return { ...side, halves };
}

/** A type table gives one for each row that counts on the target. */
function sentencesOf({ says, types, kind }: Side["rules"][number], target: number): string[] {
  if (!types) return [PREFIXES[kind] + says];
  return types
    .filter(({ targets }) => targets.includes(target))
    .map(({ operands }) => Object.entries(operands).map(([name, each]) => `${name} ${each.join(" or ")}`))
    .map((parts) => `Types: ${parts.join(", ")}.`);
}

const onlyIn = (own: Half, other: Half): string[] => own.sentences.filter((each) => !other.sentences.includes(each));

function column(own: Half, other: Half): HTMLElement {
  const only = onlyIn(own, other);
  const lines = linesOf(own.answer).filter(({ label }) => label !== "");
  const summary = element("summary", {}, `${only.length} ${only.length === 1 ? "rule" : "rules"} on this side only`);
  const list = element("ul", {}, ...only.map((text) => element("li", {}, text)));
  const text = element("div", {}, ...lines.map(lineElement), only.length > 0 && element("details", {}, summary, list));
  return element(
    "td",
    {},
    element("div", { className: "answer" }, paintCell(link(own.path, ""), lookOf(own.answer)), text),
  );
}

function groupOf(one: Half, other: Half): Group | undefined {
  const [a, b] = [lookOf(one.answer), lookOf(other.answer)];
  if (a.status === "unknown" || b.status === "unknown") return "unknown";
  if (runs(a) !== runs(b)) return runs(a) ? "left" : "right";
  if (!runs(a)) return undefined;
  if (JSON.stringify(a) !== JSON.stringify(b)) return "answers";
  return onlyIn(one, other).length + onlyIn(other, one).length > 0 ? "rules" : "alike";
}

const introduction = ({ name, about, caveat }: Side): HTMLElement =>
  element(
    "div",
    { className: "card" },
    element("h2", {}, name),
    ...about.map((text) => element("p", { className: "small" }, text)),
    caveat !== undefined && element("p", { className: "caveat" }, element("b", {}, "Caveat. "), caveat),
  );

async function update(): Promise<void> {
  const chosen = (): string[] => ["a", "b", "recipe"].map((name) => String(new FormData(form).get(name)));
  const [a = "", b = "", recipe = ""] = chosen();
  find("#comparison").replaceChildren();
  const [left, right] = await Promise.all([open(a, recipe), open(b, recipe)]);
  if (chosen().join() !== [a, b, recipe].join()) return;
  if (left.reads !== right.reads) {
    status.textContent = `${left.name} reads ${left.reads} models and ${right.name} reads ${right.reads} models, so they have no ops in common.`;
    return;
  }
  const pairs = left.halves.map((one, i) => [one, right.halves[i] as Half] as const);
  const headings: Record<Group, string> = {
    left: `Only on ${a}`,
    right: `Only on ${b}`,
    answers: "On both, with different answers",
    rules: "The same answer, by different rules",
    alike: "The same answer, by rules that read the same",
    unknown: "Unknown on a side",
  };
  const sections = Object.entries(headings).flatMap(([group, heading]) => {
    const rows = pairs
      .filter((pair) => groupOf(...pair) === group)
      .map(([one, other]) =>
        element(
          "tr",
          {},
          element("th", { scope: "row" }, link(one.path, one.name)),
          column(one, other),
          column(other, one),
        ),
      );
    const title = element("h2", {}, `${heading} (${rows.length})`);
    return rows.length > 0
      ? [element("section", { className: "card" }, title, table(["Op", a, b], rows, "plain sides"))]
      : [];
  });
  const both = backendOf(a) === backendOf(b) ? [left] : [left, right];
  status.textContent = `${pairs.filter((pair) => !groupOf(...pair)).length} ops run on neither`;
  find("#comparison").replaceChildren(element("div", { className: "pair" }, ...both.map(introduction)), ...sections);
}

bindForm(form, () => attempt(status, update));
