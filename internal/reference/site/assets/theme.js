// Runs before the first paint: shows the controls that need a script, and applies the chosen theme, if one is.
"use strict";

document.documentElement.classList.add("scripts");

try {
  const chosen = localStorage.getItem("kubelore-theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
} catch {
  // Storage can be forbidden.
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem("kubelore-theme", root.dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
