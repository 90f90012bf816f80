/** The backends on offer, and their parameters. Those that the reader has changed are kept in the page's address. */
import type { Data, Target } from "#oprules";
import { element, find } from "../dom.js";

type Value = Target[string];

interface Control extends Data.Parameter {
  choices?: [value: Value, name: string][];
}

export interface Offered {
  id: string;
  name: string;
  device: string;
  notes: string[];
  controls: Control[];
}

export const backends: Offered[] = JSON.parse(find("#drop").dataset.backends as string);

const query = (): URLSearchParams => new URLSearchParams(location.search);
export const remembered = (key: string): string | null => query().get(key);

export function remember(key: string, value?: string): void {
  const next = query();
  if (value === undefined) next.delete(key);
  else next.set(key, value);
  history.replaceState(null, "", location.pathname + (next.size > 0 ? `?${next}` : ""));
}

const choicesOf = ({ type, choices }: Control): Control["choices"] =>
  type === "bool"
    ? [
        [true, "yes"],
        [false, "no"],
      ]
    : choices;

/** `undefined` if the parameter cannot have that value. */
function parse(control: Control, text: string): Value | undefined {
  const { type, min = -Infinity, max = Infinity } = control;
  const choices = choicesOf(control);
  if (choices) return choices.find(([value]) => String(value) === text)?.[0];
  if (type === "int")
    return /^-?\d{1,15}$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
  return type === "string" || /^\d[\w.+-]*$/.test(text) ? text : undefined;
}

export function targetOf({ id, controls }: Offered): Target {
  const chosen = (control: Control): Value =>
    parse(control, remembered(`${id}.${control.name}`) ?? String(control.default)) ?? control.default;
  return Object.fromEntries(controls.map((control) => [control.name, chosen(control)]));
}

export function settingsOf(backend: Offered, changed: () => void): HTMLElement {
  const target = targetOf(backend);
  const fields = backend.controls.map((control) => {
    const { name, description = "" } = control;
    const options = choicesOf(control)?.map(([value, text]) => element("option", { value: String(value) }, text));
    const input = options ? element("select", { name }, ...options) : element("input", { name, size: 10 });
    input.value = String(target[name]);
    input.addEventListener("change", () => {
      const value = parse(control, input.value.trim());
      input.setCustomValidity(value === undefined ? `${name} cannot have this value. ${description}` : "");
      if (!input.reportValidity()) return;
      remember(`${backend.id}.${name}`, value === control.default ? undefined : String(value));
      changed();
    });
    return element("label", { title: description }, control.releases ? "release" : name, input);
  });
  return element(
    "div",
    { id: "settings", hidden: fields.length === 0 },
    element("div", { className: "fields" }, ...fields),
  );
}
