// Runs before the first paint, so that neither the theme nor the controls that need scripts flash.
document.documentElement.classList.add("js");
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage is blocked: follow the system.
}
