/** `rules explain` */

import fs from "node:fs";
import type { Backend } from "../../engine/backend.js";
import { builtInRule, parseRuleId } from "../../engine/built-in-rules.js";
import { checkGraph, factsOf } from "../../engine/check.js";
import type { NodeFacts } from "../../engine/conditions/facts.js";
import { summarizeOp } from "../../engine/op-summary.js";
import type { NodeResult } from "../../engine/report.js";
import { traceNode } from "../../engine/trace.js";
import type { KernelCase, OpRules } from "../../language/pack/pack.js";
import { describeTensor } from "../../model/build.js";
import { backendsFor, DEFAULT_DIALECT, describeJudge } from "../../model/dialects.js";
import type { Graph } from "../../model/graph.js";
import { isNamedOp, opName } from "../../model/op-pattern.js";
import { UsageError, unknownChoice } from "../../project/errors.js";
import { forModelsInFile } from "../../project/models/find.js";
import { fileHolding } from "../../project/models/names.js";
import { graphFileOf, loadReaders } from "../../project/models/tensorflow.js";
import { openPacks } from "../../project/open.js";
import { CATALOGUES } from "../../project/packs/dialects.js";
import type { Packs } from "../../project/packs/packs.js";
import { openBackends } from "../../project/targets.js";
import { count, jsonText, PLAIN, plain } from "../../report/style.js";
import { formatDiagnostics } from "../../report/text/diagnostics.js";
import { fieldsOf, formatFields, formatOp, formatTrace } from "../../report/text/explain.js";
import { choice, PACK_FLAGS, parseArguments } from "../arguments/parse.js";
import { outputStyle, print, printError } from "../terminal.js";

export const help = `Usage: rules explain OP | RULE-ID | MODEL --node N [OPTIONS]

Shows what each backend asks of an op, one rule in full, or every check of one node with the values found.

Options:
  -b, --backend ID[:key=value,...]  only this backend, repeatable
      --rules DIR                   adds the packs in DIR, repeatable
      --node [SUBGRAPH:]N           the node, as rules check numbers it
      --format text|json

Examples:
  rules explain CONV_2D
  rules explain neuron/CONV_2D/scale-product
  rules explain model.tflite --node 12 --backend gpu
`;

const FLAGS = { ...PACK_FLAGS, node: { type: "string" }, format: { type: "string", default: "text" } } as const;

interface Explanation {
  text: string;
  json: object;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = await parseArguments(args, FLAGS);
  const format = await choice("format", values.format, ["text", "json"]);
  const [subject] = positionals;
  if (subject === undefined || positionals.length > 1)
    throw new UsageError("Name one op, rule id or model: rules explain CONV_2D.");
  const packs = await openPacks(values.rules);
  let explanation: Explanation | undefined;
  if (values.node !== undefined) explanation = await explainNode(packs, values.backend, subject, values.node);
  else if (
    /\.(tflite|task|litertlm|pb)$/i.test(subject) ||
    fs.statSync(graphFileOf(subject), { throwIfNoEntry: false })?.isFile()
  )
    throw new UsageError(`Say which node of ${subject} to explain: --node N.`);
  else if (subject.includes("/") && !isNamedOp(subject)) explanation = await explainRule(packs, subject);
  else explanation = await explainOp(packs, values.backend, subject);
  printError(formatDiagnostics(packs.diagnostics, PLAIN));
  if (explanation) print(format === "json" ? `${jsonText({ format: 1, ...explanation.json })}\n` : explanation.text);
  return Number(packs.hasErrors);
}

async function explainOp(packs: Packs, specs: string[] | undefined, name: string): Promise<Explanation> {
  const backends = await openBackends(packs, specs);
  const builtins = CATALOGUES.flatMap(({ ops }) => [...ops.keys()]);
  const known = new Set([...builtins, ...backends.flatMap(({ pack }) => Object.keys(pack.ops))]);
  const op = isNamedOp(name)
    ? name
    : [name, name.toUpperCase(), `custom:${name}`, `composite:${name}`].find((each) => known.has(each));
  if (op === undefined) throw await unknownChoice("op", name, known);
  // An op of one dialect is explained on that dialect's backends.
  const has = ({ pack }: Backend): boolean =>
    isNamedOp(op)
      ? specs !== undefined || pack.dialect === DEFAULT_DIALECT
      : CATALOGUES.some(({ dialect, ops }) => dialect === pack.dialect && ops.has(op));
  if (backends[0] && !backends.some(has))
    throw new UsageError(`${describeJudge(backends[0].pack)}, which have no op ${op}.`);
  const accounts = backends.filter(has).map((backend) => summarizeOp(backend, op));
  return { text: formatOp(op, accounts, outputStyle()), json: { op, backends: accounts } };
}

async function explainRule(packs: Packs, id: string): Promise<Explanation | undefined> {
  const { backend, owner } = parseRuleId(id);
  const { pack } = await packs.load(backend);
  if (!pack) return undefined;
  // Reports name a shared kernel case after the node's op.
  const asReported = ({ op, kernels }: OpRules): KernelCase[] =>
    kernels.map((kernel) => ({ ...kernel, id: `${backend}/${op}/${parseRuleId(kernel.id).name}` }));
  const ofOps = [...pack.ops.values()].flatMap((each) => [...each.rules, ...each.kernels, ...asReported(each)]);
  const all = [...pack.modelRules, ...ofOps];
  // A shared rule is there once for each op, and one id may have a form for each of several targets.
  const forms = new Map(
    all.filter((rule) => rule.id === id).map((rule) => [JSON.stringify(rule.place), fieldsOf(rule)]),
  );
  const builtIn = builtInRule(id);
  const says = builtIn?.owner || isNamedOp(owner) || pack.dialect.catalogue.ops.has(owner) ? builtIn?.says : undefined;
  const rules = forms.size > 0 ? [...forms.values()] : says && [{ rule: id, says }];
  if (!rules) throw await unknownChoice("rule", id, new Set(all.map((rule) => rule.id)));
  return { text: rules.map((fields) => formatFields(fields, outputStyle())).join("\n"), json: { rules } };
}

function locate(graph: Graph, where: string): [subgraph: number, node: number] {
  const [, subgraph = "0", node] = /^(?:(\d+):)?(\d+)$/.exec(where) ?? [];
  if (node === undefined) throw new UsageError("--node takes a node's index, or SUBGRAPH:INDEX.");
  const nodes = graph.subgraphs[Number(subgraph)]?.nodes;
  if (!nodes)
    throw new UsageError(`There is no subgraph ${subgraph}: the model has ${graph.subgraphs.length}, counted from 0.`);
  if (Number(node) >= nodes.length)
    throw new UsageError(`There is no node ${node}: the subgraph has ${count(nodes.length, "node")}, counted from 0.`);
  return [Number(subgraph), Number(node)];
}

function describeNode({ node, inputs, outputs }: NodeFacts): Record<string, string> {
  const shortened = (text: string): string =>
    text.length > 100 ? `${text.slice(0, text.lastIndexOf(" ", 100))} ...` : text;
  const operands = (side: string, list: NodeFacts["inputs"]): string[][] =>
    list.map((each, i) => [`${side}[${i}]`, each.present ? shortened(describeTensor(each.tensor)) : "omitted"]);
  const options = Object.entries(node.options).filter(([, value]) => !(value instanceof Uint8Array));
  return {
    op: `${opName(node)}, version ${node.version}`,
    ...Object.fromEntries([...operands("inputs", inputs), ...operands("outputs", outputs)]),
    options: options.map(([name, value]) => `${name}=${value}`).join(", "),
  };
}

async function explainNode(
  packs: Packs,
  specs: string[] | undefined,
  subject: string,
  where: string,
): Promise<Explanation | undefined> {
  const backends = await openBackends(packs, specs);
  const style = outputStyle();
  const file = fileHolding(subject);
  await loadReaders([file]);
  const { results, errors } = forModelsInFile(file, (graph, model): Explanation[] => {
    if (file !== subject && model !== subject) return [];
    const [subgraph, index] = locate(graph, where);
    const traces = backendsFor(backends, graph).map((backend) => {
      const node = checkGraph(backend, graph, model).subgraphs[subgraph]?.nodes[index] as NodeResult;
      const facts = factsOf(graph, backend).subgraphs[subgraph]?.nodes[index] as NodeFacts;
      return {
        facts,
        entry: { backend: backend.pack.id, parameters: backend.target, ...node, checks: traceNode(backend, facts) },
      };
    });
    const head = `${style.bold(plain(`Node ${where} of ${model}`))}\n${traces[0] ? formatFields(describeNode(traces[0].facts), style) : ""}`;
    const texts = traces.map(({ entry }) => formatTrace(entry.backend, entry, entry.checks, style));
    return [
      {
        text: [head, ...texts].join("\n"),
        json: { model, subgraph, node: index, backends: traces.map(({ entry }) => entry) },
      },
    ];
  });
  if (errors[0]) throw new UsageError(`${errors[0].model}: ${errors[0].message}`);
  if (results.length !== 1)
    throw new UsageError(`${file} is a bundle. Name one of its models as rules check does: FILE#ENTRY.`);
  return results[0];
}
