import { useSyncExternalStore } from "react";
import { IconButton } from "./IconButton";
import { isDark, subscribeToTheme, toggleTheme } from "./theme";

export function ThemeButton() {
  const dark = useSyncExternalStore(subscribeToTheme, isDark);
  return <IconButton icon="moon" label="Dark theme" aria-pressed={dark} onClick={toggleTheme} />;
}
