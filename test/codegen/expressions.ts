/** Expressions that between them use every primitive and fact, each with the type of its value. */
import { type Entity, FACTS } from "../../src/model/facts.js";

export type Shown = [type: string, expression: string];

export const DEFINES = {
  most: "9007199254740991",
  ints: "[0, 1, -1, 2, -2, 3, -7, 53, 63, 64, 16777217, 2147483648, 94906267, most, -most]",
  huge: "double(1e300) * double(1e300)",
  doubles:
    "[0.0, -double(0.0), 0.1, -0.5, 0.49999999999999994, 1.0, -1.0, 2.5, -2.5, 1e-46, 4e38, 1e300, huge, huge - huge]",
  floats: "doubles.map(x, float(x))",
  bools: "[0, 1, 2]",
  "truth(i: int)": "[false, true][i]",
  strings: '["", "a", "a.b", "aa", "aaa", ".", "é", "😀b", "a\\u0000b"]',
  versions: '["2", "2.0", "2.10", "2.9.1", "", ".1", "2.9rc1", "1234567890123456789"]',
  "newer(a: version, b: version)": "a > b",
  lists: "[[], [1], [3, 1, 2, 1], [most, 1, -1], [most, most, 0]]",
  tensors: "flatten(model.subgraphs.map(g, g.tensors)) + flatten(nodes.map(n, n.inputs))",
  nodes: "flatten(model.subgraphs.map(g, g.nodes))",
};

/** Each result as a list of one element, or of none where it is undecided. */
const maybe = (expression: string): string => `cel.bind(r, ${expression}, decided(r) ? [r] : [])`;
const over = (list: string, type: string, ...bodies: string[]): Shown[] =>
  bodies.map((body) => [`list<list<${type}>>`, `${list}.map(a, ${maybe(body)})`]);
const overPairs = (list: string, type: string, ...bodies: string[]): Shown[] =>
  bodies.map((body) => [`list<list<${type}>>`, `flatten(${list}.map(a, ${list}.map(b, ${maybe(body)})))`]);

const numbers = (list: string, type: string): Shown[] => [
  ...overPairs(list, type, "a + b", "a - b", "a * b", "a / b", "min(a, b)", "max(a, b)"),
  ...overPairs(list, type, "sum([a, b, a])", "product([a, b, a])", "min([a, b])", "max([b, a])"),
  ...overPairs(list, "list<bool>", "[a == b, a != b, a < b, a <= b, a > b, a >= b, a in [b], [a] == [b]]"),
  ...over(list, type, "-a", "abs(a)", "1 - (2 - a) * -3", "pow(a, 2)", "pow(a, 0)", "pow(1, a)"),
  ...over(list, "int", "int(a)", "round(a)", "floor(a)", "ceil(a)"),
  ...over(list, "list<double>", "[double(a), double(float(a))]"),
  [`list<${type}>`, `sorted(${list} + ${list})`],
  [`list<${type}>`, `distinct(${list} + ${list})`],
];

/** These read no model. */
export const PURE: Shown[] = [
  ...numbers("ints", "int"),
  ...numbers("floats", "float"),
  ...numbers("doubles", "double"),
  ...overPairs("ints", "int", "a % b", "pow(a, b)", "bitAnd(a, b)", "int(bit(a, b))", "ints[b]"),
  ...overPairs("[-1, 0, 2, 15, 16]", "list<int>", "range(a, b)", "slice(ints, a, b)"),
  ...over("[-1, 0, 1, 8, 1024]", "double", "log2(double(a))", "double(log2(float(a)))"),
  // As floats, since libraries differ in a double's last bit.
  ...over(
    "[-7.0, -0.5, 0.0, 0.3, 2.0, 5.9, 800.0]",
    "double",
    ...["sqrt", "exp", "log", "tanh", "erf"].map((name) => `double(float(${name}(a)))`),
  ),
  ...over("ints", "string", "string(a)"),
  ...over("lists", "int", "sum(a)", "product(a)", "min(a)", "max(a)", "size(a)", "size(a.filter(x, x > 1))"),
  ...overPairs("lists", "bool", "a == b", "a != b", "a in [b, [1]]", "a.exists(x, b[x] > 1)", "a.all(x, b[x] > 1)"),
  // The second of each pair is costly, so that it is printed as a lambda.
  ...overPairs("bools", "bool", "truth(a) && truth(b)", "truth(a) && [b].all(x, truth(x))"),
  ...overPairs("bools", "bool", "truth(a) || truth(b)", "truth(a) || [b].all(x, truth(x))"),
  ...overPairs("bools", "bool", "truth(a) ? truth(b) : false", "truth(a) ? [b].all(x, truth(x)) : undecided"),
  ...overPairs("bools", "bool", "!truth(a) == truth(b)", "!(truth(a) || truth(b)) && true || false"),
  ...overPairs("bools", "int", "ints[cel.bind(a, a + b, cel.bind(a, a * 2, cel.bind(unused, b, a)))]"),
  ...overPairs("strings", "list<bool>", "[a == b, a != b, a in [b], a.startsWith(b), a.endsWith(b), a.contains(b)]"),
  ...overPairs("strings", "list<string>", "a.split(b)", "[a + b, join([a, a], b), string(size(a))]"),
  ["list<string>", "distinct(strings + strings)"],
  ...overPairs("versions", "bool", "newer(a, b)"),
  ["list<bool>", '[target.runtime in ["7.0", "8.0"], target.runtime in [target.runtime, "7"]]'],
  ["list<string>", "[string(target.runtime), target.label, string(target.cores * 2), string(CONV_2D), string(INT8)]"],
  ["list<int>", "[int(CONV_2D), int(PER_CHANNEL), int(RELU6), int(target.fast), 1 + 2 * 3 - 4 / 3]"],
  ["list<bool>", "[decided(1 / 0), decided(2 * most), 1 < 2, true && false, INT8 == INT8, 0.1 + 0.2 == 0.3]"],
];

/** Each is on the edge of the allowance of steps, and so needs a node of its own. */
export const EXHAUSTING: string[] = [0, 1].flatMap((extra) => [
  `size(range(${5_000_000 + extra})) > 0`,
  `size(range(${4_999_997 + extra})) > 0 && [1, 2, 3].all(x, x > 0 || x in [4, 5, 6] || newer("1", "2") || x == 0)`,
  `size(range(${4_999_997 + extra})) > 0 && "😀".contains("a") == false`,
]);

const ENTITIES: Record<Entity, string> = {
  Tensor: "tensors",
  Node: "(nodes + tensors.filter(t, t.present).map(t, t.producer))",
  Subgraph: "model.subgraphs",
  Signature: "model.signatures",
  Model: "[model]",
};
const isLong = (fact: string): boolean => fact === "values" || fact === "floats";

/** These read all of a model. */
export const OF_MODEL: Shown[] = [
  ...Object.entries(FACTS).flatMap(([entity, facts]) =>
    Object.entries(facts).flatMap(([fact, { type }]) => {
      const value = isLong(fact) ? `slice(a.${fact}, 0, min(size(a.${fact}), 24))` : `a.${fact}`;
      return over(ENTITIES[entity], type, value);
    }),
  ),
  ...over("tensors", "int", "a.dim(-1)", "a.dim(1)", "int(a.type)"),
  ...over("tensors", "bool", "a == tensors[0]", "a in [tensors[1]]", "a.producer != nodes[0]"),
  ["list<Tensor>", "distinct(tensors)"],
  ...over("nodes", "int", "a.options.stride_w", "int(a.options.fused_activation_function)"),
  ...over("nodes", "float", "a.options.beta"),
  ...over("nodes", "bool", "a.options.keep_dims"),
  ...over("nodes", "string", "a.options.shared_name"),
  ...over("nodes", "list<int>", "a.options.new_shape"),
  ...over("nodes", "bytes", "a.options.composite_attributes"),
];

const KEYS = '["neg", "big", "half", "yes", "text", "far", "pi", "nothing", "list", "ne", ""]';

/** These read a node's custom options. */
export const OF_BYTES: Shown[] = [
  ...over(KEYS, "bool", "flexHas(node.customOptions, a)", "flexBool(node.customOptions, a)"),
  ...over(KEYS, "int", "flexInt(node.customOptions, a)"),
  ...over(KEYS, "float", "flexFloat(node.customOptions, a)"),
  // Where the text is not UTF-8, the engine's has replacement characters.
  ...over(KEYS, "bool", 'flexString(node.customOptions, a) == "héllo"'),
  ...over(
    "[-1, 0, 3, size(node.customOptions) - 4, size(node.customOptions) - 3]",
    "list<double>",
    "[double(structInt(node.customOptions, a)), double(structFloat(node.customOptions, a))]",
  ),
  ["list<bool>", "[node.customOptions == node.customOptions, node.customOptions in [node.customOptions]]"],
];

const AS_INT = { Tensor: "x.present ? x.index : -1", Subgraph: "x.index", Signature: "x.subgraph", bytes: "size(x)" };

/** Hooks take few types, so a value is spread out as ints, floats or text, with the size of each list in it. */
export function forHook([type, value]: Shown): [hook: string, value: string] {
  const inner = /^list<(.*)>$/.exec(type)?.[1];
  if (inner) {
    const [hook, item] = forHook([inner, "x"]);
    if (hook === "text") return [hook, `"[" + join((${value}).map(x, ${item} + ","), "") + "]"`];
    const size = hook === "ints" ? "size(whole)" : "float(size(whole))";
    return [hook, `cel.bind(whole, ${value}, [${size}] + flatten(whole.map(x, ${item})))`];
  }
  if (type === "string") return ["text", value];
  if (type === "float") return ["floats", "[x]"];
  if (type === "double") return ["floats", "[float(x), float(x - double(float(x))), float(x * 1e-290)]"];
  return ["ints", `[${AS_INT[type === "Node" ? "Tensor" : type] ?? "int(x)"}]`];
}
