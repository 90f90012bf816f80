/** Keeps a form's state in the page's address. */
import { closestSpec } from "../lib/specs.js";
import { element } from "./dom.js";

type Control = HTMLInputElement | HTMLSelectElement;

/** `type` is how addresses named a data type before there were recipes. */
const RECIPE_OF_TYPE: Record<string, string> = { int16: "int16x8" };

const controlsOf = (form: HTMLFormElement): Control[] => ([...form.elements] as Control[]).filter(({ name }) => name);
const isTicked = (control: Control): control is HTMLInputElement => ["checkbox", "radio"].includes(control.type);

/** Fills the form from the address, and calls `update` now and after each change. */
export function bindForm(form: HTMLFormElement, update: () => void): void {
  const query = new URLSearchParams(location.search);
  const recipe = (query.get("recipe") ?? query.get("type"))?.toLowerCase();
  if (recipe) query.set("recipe", RECIPE_OF_TYPE[recipe] ?? recipe);
  for (const control of controlsOf(form)) fill(control, query.getAll(control.name));
  const shown = form.querySelector<HTMLInputElement>("[name=recipe]:checked")?.value;
  const notice = `The address asks for ${recipe}, which is none of these recipes. This shows ${shown}.`;
  const stray = element("p", { className: "caveat" }, notice);
  if (recipe && shown && shown !== query.get("recipe") && !form.hidden) form.after(stray);
  const changed = (): void => {
    stray.remove();
    const chosen = controlsOf(form).filter(isChanged);
    const search = new URLSearchParams(chosen.map(({ name, value }) => [name, value])).toString();
    history.replaceState(null, "", location.pathname + (search && `?${search}`) + location.hash);
    update();
  };
  form.addEventListener("input", changed);
  form.addEventListener("reset", () => setTimeout(changed));
  form.addEventListener("submit", (event) => event.preventDefault());
  update();
}

function fill(control: Control, values: string[]): void {
  if (control instanceof HTMLSelectElement) {
    const options = [...control.options];
    const [listed, defaults] = [options, options.filter(({ dataset }) => "default" in dataset)].map((some) =>
      some.map(({ value }) => value),
    ) as [string[], string[]];
    control.value = values.flatMap((value) => closestSpec(value, listed, defaults) ?? [])[0] ?? control.value;
  } else if (control.type === "radio") control.checked ||= values.includes(control.value);
  else if (control.type === "checkbox") control.checked = values.includes(control.value);
  else control.value = values[0] ?? "";
}

function isChanged(control: Control): boolean {
  if (isTicked(control)) return control.checked && !control.defaultChecked;
  if (!(control instanceof HTMLSelectElement)) return (control as HTMLInputElement).value !== "";
  const usual = [...control.options].findIndex((option) => option.defaultSelected);
  return control.selectedIndex !== Math.max(0, usual);
}
