/** The rules that the engine applies for every pack, and that no rule file states. */

export interface BuiltInRule {
  /** The middle of its id. Left out where that is the node's op. */
  owner?: "all" | "model";
  /** What must hold, for `rules explain` and the site. */
  says: string;
  /** Whether its violation says what is so, where that of a pack's rule says what must be. */
  statesFact: boolean;
}

/** By the last part of their ids. */
export const BUILT_IN_RULES = {
  op: { says: "A block of the pack names the op. rules explain OP says what to do instead.", statesFact: true },
  mapping: {
    says: "In a pack that has mappings, the node has one: its own, or that of a fusion that is taken whole.",
    statesFact: true,
  },
  catalogue: {
    owner: "all",
    says: "The op and its tensors' types are in this release's catalogue. A newer one is unknown.",
    statesFact: true,
  },
  availability: {
    owner: "model",
    says: "The backend is part of the build. rules backends ID lists the parameters that describe one.",
    statesFact: true,
  },
  "schema-version": {
    owner: "model",
    says: "The file has the schema version that the runtime loads.",
    statesFact: false,
  },
  "op-code": {
    owner: "model",
    says: "The runtime has a kernel for each op code of the file, at its version. Otherwise it does not load the file.",
    statesFact: true,
  },
  complete: {
    owner: "model",
    says: "The file has each part that the runtime needs to load it, such as a key for every signature.",
    statesFact: true,
  },
  "subgraph-name": {
    owner: "model",
    says: "No subgraph has a name that makes the runtime keep delegates from it.",
    statesFact: true,
  },
  release: {
    owner: "all",
    says: "For a release that the rules do not know, those on either side of it agree. Otherwise the node is unknown.",
    statesFact: true,
  },
  plugin: {
    owner: "model",
    says: "LiteRT can read the model for a plugin, and no composite keeps the nodes on the CPU.",
    statesFact: true,
  },
  "all-or-nothing": {
    owner: "model",
    says: "The backend takes every node. The pack asks for this with placement.allOrNothing.",
    statesFact: false,
  },
  static: {
    owner: "model",
    says: "No tensor of the subgraph is dynamic. The pack asks for this with placement.staticOnly.",
    statesFact: false,
  },
} satisfies Record<string, BuiltInRule>;

/** The id of a built-in rule on one backend. `op` is for the rule that has no owner. */
export function builtInRuleId(backend: string, name: keyof typeof BUILT_IN_RULES, op = ""): string {
  const rule: BuiltInRule = BUILT_IN_RULES[name];
  return `${backend}/${rule.owner ?? op}/${name}`;
}

/** The parts of `<backend>/<owner>/<name>`. The owner is an op, whose name may hold slashes, or `all` or `model`. */
export function parseRuleId(id: string): { backend: string; owner: string; name: string } {
  const [backend = "", ...rest] = id.split("/");
  return { backend, owner: rest.slice(0, -1).join("/"), name: rest.at(-1) ?? "" };
}

export function builtInRule(id: string): BuiltInRule | undefined {
  const { owner, name } = parseRuleId(id);
  const rules: Record<string, BuiltInRule> = BUILT_IN_RULES;
  const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
  return (rule?.owner ?? owner) === owner ? rule : undefined;
}
