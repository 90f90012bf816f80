/** Takes files, and shows how each of their models fares on every backend. */
import type { CompiledPack } from "#oprules";
import { button, element, find, findAll, load, loadJson } from "../dom.js";
import { detailParts, menu } from "./detail.js";
import { Engine } from "./engine.js";
import { type Fixable, FixPanel } from "./fix.js";
import { keepButtons, overviewTable } from "./overview.js";
import { backends, type Offered, remember, remembered, settingsOf, targetOf } from "./settings.js";

const drop = find("#drop");
const status = find("#status");
const [models, overview, detail] = [find("#models"), find("#overview"), find("#detail")];
let engine: Engine | undefined;
let fixPanel: FixPanel | undefined;

/** Runs a step while the results are dimmed. If it fails, they stay as they were. */
async function step(name: string, work: () => Promise<string>): Promise<void> {
  Object.assign(status, { className: "", textContent: `Checking ${name}…` });
  const focused = document.activeElement as HTMLElement | null;
  for (const part of [models, overview, detail]) part.inert = true;
  try {
    status.textContent = await work();
  } catch (error) {
    const { name: kind, message } = error as Error;
    const choose = kind === "FileChanged" && button("Choose it again", () => find("#file").click(), "chip");
    status.className = "problem";
    status.replaceChildren(`${name}: ${message} `, choose || button("Try again", () => step(name, work), "chip"));
  }
  for (const part of [models, overview, detail]) part.inert = false;
  if (status.className === "problem") status.scrollIntoView({ block: "nearest" });
  focused?.focus({ preventScroll: true });
}

async function open(files: File[]): Promise<string> {
  engine?.stop();
  fixPanel?.reset();
  const own = new Engine();
  engine = own;
  for (const part of [models, overview, detail]) part.replaceChildren();
  const found = await own.ask("open", files, await loadJson<CompiledPack[]>("check/packs.json"));
  const first = found.findIndex(({ error }) => error === undefined);
  const problems = found.flatMap(({ name, error }) => (error === undefined ? [] : [`${name}: ${error}`]));
  drop.classList.toggle("done", first >= 0);
  if (first < 0) {
    status.className = "problem";
    return problems.join(" ");
  }
  const readable = [...found.entries()].filter(([, { error }]) => error === undefined);
  const show = (i: number): Promise<string> => {
    const [index, { name }] = readable[i] as (typeof readable)[number];
    return new ModelView(own, { files, index, name }).check(backends);
  };
  const names = readable.map(([, { name }]) => name);
  const choice = menu("Model", names, 0, (i) => step(names[i] as string, () => show(i)));
  models.replaceChildren(
    ...problems.map((text) => element("p", { className: "problem" }, text)),
    element("label", { hidden: names.length < 2 }, `${names.length} models`, choice),
  );
  return show(0);
}

class ModelView {
  private shown = "";
  private openInputs?: Fixable["openInputs"];
  private readonly body = element("div");

  constructor(
    private readonly engine: Engine,
    private readonly model: Omit<Fixable, "openInputs">,
  ) {}

  /** Checks the model on these backends. The results on the others are kept. */
  async check(some: Offered[]): Promise<string> {
    const targets = Object.fromEntries(some.map((backend) => [backend.id, targetOf(backend)]));
    const { nodes, overviews, failures, openInputs } = await this.engine.ask("check", this.model.index, targets);
    this.openInputs = openInputs;
    const heading = element(
      "h2",
      { className: "grow" },
      `${this.model.name}, ${nodes} ${nodes === 1 ? "node" : "nodes"}`,
    );
    const header = element(
      "header",
      {},
      heading,
      keepButtons(this.engine, this.model.name, () => this.shown),
    );
    const choose = async (id: string): Promise<void> => {
      remember("backend", id);
      await this.select(id);
      find("#detail h2").focus();
    };
    const problems = failures.map((text) => element("p", { className: "problem" }, text));
    overview.replaceChildren(
      element("section", { className: "card" }, header, ...problems, overviewTable(overviews, choose)),
    );
    const wanted = this.shown || remembered("backend");
    const telling =
      overviews.find(({ backend }) => backend === wanted) ?? overviews.find(({ verdict }) => verdict === "partial");
    await this.select((telling ?? overviews[0])?.backend as string);
    return `Checked ${this.model.name}. Choose a backend for its causes and its graph.`;
  }

  private async select(id: string): Promise<void> {
    const backend = backends.find((each) => each.id === id) as Offered;
    for (const each of findAll<HTMLButtonElement>("th button", overview)) each.ariaPressed = String(each.value === id);
    this.body.replaceChildren(...(await detailParts(this.engine, id)));
    fixPanel?.reset();
    // The settings stay in the page while they are being changed, since one of them has the focus.
    if (id === this.shown) return;
    this.shown = id;
    const { model, openInputs } = this;
    fixPanel = openInputs && new FixPanel({ ...model, openInputs }, backend, (file) => take([file]));
    detail.replaceChildren(
      element(
        "section",
        { className: "card" },
        element("h2", { tabIndex: -1 }, backend.name),
        ...backend.notes.map((note) => element("p", { className: "caveat" }, note)),
        settingsOf(backend, () => step(this.model.name, () => this.check([backend]))),
        fixPanel?.element,
        this.body,
      ),
    );
  }
}

function take(files: File[]): void {
  if (files.length > 0) step(files.map(({ name }) => name).join(", "), () => open(files));
}

const input = find<HTMLInputElement>("#file");
input.addEventListener("change", () => {
  const files = [...(input.files ?? [])];
  // The same file may be chosen again after it has been converted anew.
  input.value = "";
  take(files);
});

for (const example of findAll("[data-example]")) {
  const name = example.dataset.example as string;
  example.addEventListener("click", () =>
    step(name, async () => open([new File([await (await load(`check/examples/${name}`)).blob()], name)])),
  );
}

for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    drop.classList.toggle("over", type === "dragover");
    if (type === "drop") take([...(event.dataTransfer?.files ?? [])]);
  });
}
