/** Keeps a form's state in the page's address. */

type Control = HTMLInputElement | HTMLSelectElement;

const controlsOf = (form: HTMLFormElement): Control[] => ([...form.elements] as Control[]).filter(({ name }) => name);

/** Fills the form from the address, and calls `update` now and after each change. */
export function bindForm(form: HTMLFormElement, update: () => void): void {
  const query = new URLSearchParams(location.search);
  for (const control of controlsOf(form)) {
    const values = query.getAll(control.name);
    if (control instanceof HTMLSelectElement)
      control.value = [...control.options].find(({ value }) => values.includes(value))?.value ?? control.value;
    else if (control.type === "checkbox") control.checked = values.includes(control.value);
    else control.value = values[0] ?? "";
  }
  const changed = (): void => {
    const chosen = controlsOf(form).filter(isChanged);
    const search = new URLSearchParams(chosen.map(({ name, value }) => [name, value])).toString();
    history.replaceState(null, "", location.pathname + (search && `?${search}`) + location.hash);
    update();
  };
  // A control may belong to the form without lying inside it.
  for (const control of controlsOf(form)) control.addEventListener("input", changed);
  form.addEventListener("reset", () => setTimeout(changed));
  form.addEventListener("submit", (event) => event.preventDefault());
  update();
}

function isChanged(control: Control): boolean {
  if (control instanceof HTMLInputElement) return control.type === "checkbox" ? control.checked : control.value !== "";
  return (
    control.selectedIndex !==
    Math.max(
      0,
      [...control.options].findIndex((option) => option.defaultSelected),
    )
  );
}
