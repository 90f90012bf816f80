/** Identifiers made from the names in rule files. Whatever the name, the result is letters, digits and underscores. */

function words(name: string): string[] {
  const found = name
    .replace(/([a-z]\d*)([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return found && /^[a-z]/.test(found[0]) ? found : ["x", ...(found ?? [])];
}

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export const snakeCase = (name: string): string => words(name).join("_");
export const pascalCase = (name: string): string => words(name).map(capital).join("");
export const camelCase = (name: string): string => pascalCase(name).replace(/^./, (first) => first.toLowerCase());

/** `wanted`, with a number after it if that is taken. */
export function unique(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = `${wanted}_${n}`;
  return name;
}

/** The names of one namespace. */
export class Names {
  private readonly byKey = new Map<string, string>();
  private readonly taken = new Set<string>();
  private readonly reserved: ReadonlySet<string>;

  constructor(reserved: Iterable<string> = []) {
    this.reserved = new Set(reserved);
  }

  made(name: string): boolean {
    return this.taken.has(name);
  }

  fresh(wanted: string): string {
    const name = unique(wanted, (each) => this.made(each) || this.reserved.has(each));
    this.taken.add(name);
    return name;
  }

  /** The same name each time for one `key`. */
  of(key: string, wanted: string): string {
    const name = this.byKey.get(key) ?? this.fresh(wanted);
    this.byKey.set(key, name);
    return name;
  }
}
