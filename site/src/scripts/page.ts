/** What every page does: the theme switch, the search key, the recipe, and opening what an address points into. */
import { find, findAll } from "./dom.js";
import { bindForm } from "./url-state.js";

find("#theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || (event.target as Element).closest("input, select, textarea")) return;
  event.preventDefault();
  find("[role=search] input").focus();
});

// The chosen recipe goes along to the next page.
for (const type of ["click", "auxclick"]) {
  addEventListener(type, ({ target }) => {
    const link = (target as Element).closest?.("a");
    const recipe = document.querySelector<HTMLInputElement>("[name=recipe]:checked");
    if (!link || !recipe || link.origin !== location.origin || !/\/(ops|layers|compare)\//.test(link.pathname)) return;
    const address = new URL(link.href);
    if (recipe.defaultChecked) address.searchParams.delete("recipe");
    else address.searchParams.set("recipe", recipe.value);
    link.href = address.href;
  });
}

const recipeForm = document.querySelector<HTMLFormElement>("#recipe");
if (recipeForm) bindForm(recipeForm, () => {});

function reveal(): void {
  const target = document.getElementById(location.hash.slice(1));
  for (const details of findAll<HTMLDetailsElement>("details"))
    if (details.contains(target) || details.parentElement === target?.closest(".rule")) details.open = true;
  target?.scrollIntoView();
}

addEventListener("hashchange", reveal);
reveal();
