/** The line with which `rules check` points to `rules fix`. */
import type { CompiledRewrites } from "../../compile/rewrites.js";
import type { Backend } from "../../engine/backend.js";
import { factsOf } from "../../engine/check.js";
import { withoutAliases } from "../../engine/releases/table.js";
import type { Result } from "../../engine/report.js";
import { DEFAULT_DIALECT } from "../../model/dialects.js";
import type { Graph, Tensor } from "../../model/graph.js";
import { plain, specOf } from "../../report/style.js";
import { Advisor } from "../../rewrite/advice.js";
import { isHarmful } from "../../rewrite/search/cost.js";
import { isNamed } from "../errors.js";
import type { Packs } from "../packs/packs.js";
import { prebuiltRewrites } from "./prebuilt.js";

const quoted = (word: string): string => (/^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function shortSpec({ pack: { id, parameters }, settings }: Backend): string {
  const set = Object.entries(withoutAliases(parameters, settings));
  return specOf(id, Object.fromEntries(set.filter(([name, value]) => value !== parameters[name]?.default)));
}

const hasTrouble = ({ verdict, hazards, subgraphs }: Result): boolean =>
  verdict !== "full" ||
  hazards.some(isHarmful) ||
  subgraphs.some(({ nodes }) => nodes.some((node) => node.hazards.some(isHarmful)));

export class FixAdvice {
  private readonly advisors = new Map<Backend, Advisor>();
  private found?: { model: string; open: Tensor[]; specs: string[] };

  private constructor(
    private readonly own: Map<string, CompiledRewrites | undefined>,
    private readonly rules: readonly string[],
  ) {}

  /** `rules` are the values of `--rules`. */
  static async open(packs: Packs, backends: readonly Backend[], rules: readonly string[]): Promise<FixAdvice> {
    const own = new Map<string, CompiledRewrites | undefined>();
    for (const { id } of backends.map(({ pack }) => pack))
      if (packs.ownIds.includes(id) && (await packs.filesOf(id)).some(({ name }) => name === "rewrites"))
        own.set(id, await (await import("./rewrites.js")).packRewrites(packs, id));
    return new FixAdvice(own, rules);
  }

  consider(result: Result, backend: Backend, graph: Graph): void {
    if (result.bundle || backend.pack.dialect !== DEFAULT_DIALECT || !hasTrouble(result)) return;
    const open = openInputs(graph);
    const mayNeedShapes = open.length > 0 && result.verdict === "none";
    if (!(mayNeedShapes && hasDynamicTensor(graph, backend)) && !this.wouldHelp(result, backend, graph)) return;
    this.found = { model: result.model, open, specs: [...(this.found?.specs ?? []), shortSpec(backend)] };
  }

  /** The advice on the file whose results have been considered since the last call, if there is any. */
  take(): string {
    if (!this.found) return "";
    const { model, open, specs } = this.found;
    this.found = undefined;
    const words = [
      model,
      ...specs.flatMap((spec) => ["--backend", spec]),
      ...this.rules.flatMap((dir) => ["--rules", dir]),
      ...open.flatMap(({ name, shape }) => ["--input-shape", `${name}=${shape}`]),
      ...["--out", `${model.replace(/\.tflite$/i, "")}-fixed.tflite`],
    ];
    const shapes = open.length > 0 ? ", given the input sizes that you run" : "";
    return `Rewrites apply to some of this${shapes}. Try:\n  ${plain(`rules fix ${words.map(quoted).join(" ")}`)}\n`;
  }

  private wouldHelp(result: Result, backend: Backend, graph: Graph): boolean {
    const shipped = prebuiltRewrites();
    if (!shipped) return false;
    const advisor =
      this.advisors.get(backend) ?? new Advisor({ backend, rewrites: this.own.get(backend.pack.id) }, shipped);
    this.advisors.set(backend, advisor);
    try {
      return advisor.wouldHelp(result, graph);
    } catch (error) {
      // The verdict stands, even if the rewrites run out of steps on this model.
      if (isNamed(error, "ModelError")) return false;
      throw error;
    }
  }
}

const openInputs = ({ subgraphs: [main] }: Graph): Tensor[] =>
  (main?.inputs ?? []).flatMap((at) => main?.tensors[at] ?? []).filter(({ signature }) => signature?.includes(-1));

const hasDynamicTensor = (graph: Graph, backend: Backend): boolean =>
  factsOf(graph, backend).subgraphs.some(({ nodes }) =>
    nodes.some(({ outputs }) => outputs.some((output) => output.present && output.dynamic === true)),
  );
