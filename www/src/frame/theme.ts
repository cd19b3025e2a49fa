const KEY = "flowvet.theme";
const systemIsDark = window.matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();
let chosen = storedChoice();

export function isDark(): boolean {
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

export function subscribeToTheme(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows the system's theme until the author chooses one. */
export function startTheme(): void {
  systemIsDark.addEventListener("change", show);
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
