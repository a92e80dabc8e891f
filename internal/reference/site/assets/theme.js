// Applies the chosen theme before the first paint. Until one is chosen, the system's applies.
"use strict";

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
