const KEY = "flowvet.theme";
const darkQuery = window.matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();
// Kept, because in Chromium a read of `matches` just after a change swallows the event.
let systemIsDark = darkQuery.matches;
let chosen = storedChoice();

export function isDark(): boolean {
  return chosen ? chosen === "dark" : systemIsDark;
}

export function subscribeToTheme(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows the system's theme until the author chooses one. */
export function startTheme(): void {
  darkQuery.addEventListener("change", ({ matches }) => {
    systemIsDark = matches;
    show();
  });
  show();
}

export function toggleTheme(): void {
  chosen = isDark() ? "light" : "dark";
  show();
  try {
    localStorage.setItem(KEY, chosen);
  } catch {
    // The browser forbids storage, so the choice lasts until the page is closed.
  }
}

function show(): void {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  for (const listener of listeners) listener();
}

function storedChoice(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
