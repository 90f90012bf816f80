/** What every page does: the theme switch, the search key, and opening what an address points into. */
import { find } from "./dom.js";

find("#theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || (event.target as Element).closest("input, select")) return;
  event.preventDefault();
  find("[role=search] input").focus();
});

function reveal(): void {
  const target = document.getElementById(location.hash.slice(1));
  for (const details of [target?.closest("details"), target?.matches(".rule") && target.querySelector("details")])
    if (details) details.open = true;
  target?.scrollIntoView();
}

addEventListener("hashchange", reveal);
reveal();
