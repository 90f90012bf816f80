/** `rules fix` for the model and the backend on show. Each run has a worker of its own, so that it can be stopped. */
import type { CompiledPack, SiteRewrites } from "#oprules";
import { button, element, href, load, loadJson, save } from "../dom.js";
import { Engine } from "./engine.js";
import type { FixOutput, FixRequest } from "./fixing.js";
import { type Offered, targetOf } from "./settings.js";

export interface Fixable {
  /** All that were chosen, and the model's place among their models. */
  files: File[];
  index: number;
  name: string;
  /** The inputs that have open dimensions, with -1 for those. */
  openInputs: { name: string; shape: number[] }[];
}

const SIZES = " *[1-9][0-9]{0,8}( *, *[1-9][0-9]{0,8})* *";

export class FixPanel {
  private readonly approximate = element("input", { type: "checkbox", name: "approximate" });
  private readonly samples = element("input", { type: "file", name: "samples", accept: ".npy,.npz", multiple: true });
  private readonly shapes: HTMLInputElement[];
  private readonly start = element("button", { className: "button primary" }, "Fix and download");
  private readonly status = element("p", { role: "status", className: "actions grow" });
  private readonly outcome = element("div");
  private engine?: Engine;
  readonly element: HTMLFormElement;

  /** `check` is handed the new model if the reader asks for that. */
  constructor(
    private readonly model: Fixable,
    private readonly backend: Offered,
    private readonly check: (file: File) => void,
  ) {
    this.shapes = model.openInputs.map(({ name, shape }) =>
      element("input", {
        name,
        pattern: SIZES,
        placeholder: shape.join().replaceAll("-1", "?"),
        title: "Sizes, such as 1,128",
      }),
    );
    const options = element(
      "details",
      { open: this.shapes.length > 0 },
      element("summary", {}, "Options"),
      element(
        "div",
        { className: "fields" },
        ...this.shapes.map((input) => element("label", {}, `Shape of ${input.name}`, input)),
      ),
      element("p", {}, element("label", {}, this.approximate, " Allow rewrites that change the results a little")),
      element("p", {}, element("label", {}, "Compare on your own inputs (.npy or .npz) ", this.samples)),
    );
    const bar = element("div", { className: "toolbar" }, this.start, this.status);
    this.element = element("form", { id: "fix" }, bar, options, this.outcome);
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
    this.reset();
  }

  /** Stops a run, and forgets the last one. */
  reset(): void {
    this.engine?.stop();
    this.engine = undefined;
    this.start.disabled = false;
    this.status.replaceChildren(
      `Rewrites the model for ${this.backend.id} and compares the results, all in this page.`,
    );
    this.outcome.replaceChildren();
  }

  private async run(): Promise<void> {
    this.reset();
    const engine = new Engine();
    const stage = element("span", {}, "Loading LiteRT's kernels…");
    this.engine = engine;
    engine.onProgress = (text) => stage.replaceChildren(`${text}…`);
    this.start.disabled = true;
    this.status.replaceChildren(
      element("progress", { ariaLabel: "Fixing" }),
      stage,
      button("Stop", () => this.reset(), "chip"),
    );
    const output = await this.fix(engine).catch((error: Error) => error);
    if (this.engine !== engine) return;
    this.reset();
    if (output instanceof Error)
      this.outcome.append(element("p", { className: "problem", role: "alert" }, output.message));
    else this.show(output);
  }

  private async fix(engine: Engine): Promise<FixOutput> {
    const [packs, rewrites, wasm] = await Promise.all([
      loadJson<CompiledPack[]>("check/packs.json"),
      loadJson<SiteRewrites>("check/rewrites.json"),
      load("check/litert.wasm").then((response) => response.arrayBuffer()),
    ]);
    const given = this.shapes.filter(({ value }) => value !== "");
    const request: FixRequest = {
      target: targetOf(this.backend),
      rewrites,
      kernels: { script: href("check/litert.js"), wasm },
      approximate: this.approximate.checked,
      inputShapes: Object.fromEntries(given.map(({ name, value }) => [name, value.split(",").map(Number)])),
      samples: [...(this.samples.files ?? [])],
    };
    await engine.ask(
      "open",
      this.model.files,
      packs.filter(({ id }) => id === this.backend.id),
    );
    return engine.ask("fix", this.model.index, this.backend.id, request);
  }

  private show({ file, text }: FixOutput): void {
    this.outcome.append(element("pre", { className: "printed", tabIndex: 0 }, text));
    if (!file) {
      this.status.replaceChildren("No rewrite helps, so there is nothing to download.");
      return;
    }
    save(file.name, file);
    this.status.replaceChildren(
      `Downloaded ${file.name}.`,
      button("Download again", () => save(file.name, file), "chip"),
      button("Check the new model", () => this.check(file), "chip"),
    );
  }
}
