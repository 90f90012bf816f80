/** Takes a file, and shows how it fares on every backend. */
import type { CompiledPack, Data } from "#oprules";
import { element, find, findAll, href, load, table } from "../dom.js";
import { menu, showDetail } from "./detail.js";
import { Engine } from "./engine.js";
import type { Overview } from "./views.js";

const VERDICTS = { full: "supported", partial: "conditional", none: "unsupported", unknown: "unknown" } as const;

const drop = find("#drop");
const status = find("#status");
const backends: (Pick<Data.Backend, "id" | "name" | "targets"> & { chosen: number })[] = JSON.parse(
  drop.dataset.backends as string,
);
const packs: Promise<CompiledPack[]> = load(href("check/packs.json")).then((response) => response.json());
let engine: Engine | undefined;
/** The backend whose detail is shown. */
let shown: number | undefined;

function fail(name: string, error: Error): void {
  status.className = "problem";
  status.textContent = `${name}: ${error.message}`;
  for (const part of findAll("#overview, #detail")) part.replaceChildren();
}

async function check(file: File, entry = 0): Promise<void> {
  engine?.stop();
  const own = new Engine();
  engine = own;
  status.className = "";
  status.textContent = `Checking ${file.name}…`;
  for (const part of findAll("#overview, #detail")) part.inert = true;
  try {
    const targets = backends.map(({ targets, chosen }) => (targets[chosen] as Data.Target).parameters);
    const { entries, nodes, overviews } = await own.ask("check", file, entry, await packs, targets);
    const select = (i: number): Promise<void> => {
      shown = i;
      for (const [j, button] of findAll("#overview th button").entries()) button.ariaPressed = String(i === j);
      return showDetail(own, i, backends[i]?.name ?? "");
    };
    const rows = overviews.map((overview, i) =>
      overviewRow(
        overview,
        i,
        () => check(file, entry),
        () => select(i).then(() => find("#detail h2").focus()),
      ),
    );
    const heading = element("h2", {}, `${file.name}, ${nodes} ${nodes === 1 ? "node" : "nodes"}`);
    const models = entries.length > 1 && menu("Model in the bundle", entries, entry, (i) => check(file, i));
    find("#overview").replaceChildren(
      element(
        "section",
        { className: "card" },
        element("header", {}, heading, models),
        table(["Backend", "Verdict", "Nodes", "Runs as", "First to fix", "Target"], rows),
      ),
    );
    await select(
      shown ??
        Math.max(
          0,
          overviews.findIndex(({ verdict }) => verdict === "partial"),
        ),
    );
    status.textContent = `Checked ${file.name}. Choose a backend for its causes and its graph.`;
    drop.classList.add("done");
  } catch (error) {
    fail(file.name, error as Error);
  }
  for (const part of findAll("#overview, #detail")) part.inert = false;
}

function overviewRow(overview: Overview, i: number, recheck: () => Promise<void>, select: () => void): HTMLElement {
  const backend = backends[i] as (typeof backends)[number];
  const choose = (chosen: number): void => {
    [backend.chosen, shown] = [chosen, i];
    recheck().then(() => findAll("#overview tbody tr")[i]?.querySelector("select")?.focus());
  };
  const share = element("span", { className: VERDICTS[overview.verdict] });
  share.style.width = `${100 * overview.share}%`;
  const labels = backend.targets.map(({ label }) => label);
  return element(
    "tr",
    {},
    element(
      "th",
      { scope: "row" },
      element("button", { type: "button", title: backend.name, onclick: select }, backend.id),
    ),
    element(
      "td",
      {},
      element("span", { className: `cell ${VERDICTS[overview.verdict]}` }, element("b", {}, overview.verdict)),
    ),
    element("td", {}, element("span", { className: "bar" }, share), overview.nodes),
    element("td", {}, overview.runsAs),
    element("td", {}, overview.firstToFix),
    element(
      "td",
      {},
      labels.length > 1 ? menu(`Target of ${backend.name}`, labels, backend.chosen, choose) : labels[0],
    ),
  );
}

const input = find<HTMLInputElement>("#file");
input.addEventListener("change", () => {
  const [file] = input.files ?? [];
  // The same file may be chosen again after it has been converted anew.
  input.value = "";
  if (file) check(file);
});

for (const button of findAll("[data-example]")) {
  const name = button.dataset.example as string;
  button.addEventListener("click", () =>
    load(href(`check/examples/${name}`))
      .then(async (response) => check(new File([await response.blob()], name)))
      .catch((error: Error) => fail(name, error)),
  );
}

for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    drop.classList.toggle("over", type === "dragover");
    const file = type === "drop" && event.dataTransfer?.files[0];
    if (file) check(file);
  });
}
