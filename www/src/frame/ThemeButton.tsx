import { useSyncExternalStore } from "react";
import { IconButton } from "../widgets/IconButton";
import { isDark, subscribeToTheme, toggleTheme } from "./theme";

export function ThemeButton() {
  const dark = useSyncExternalStore(subscribeToTheme, isDark);
  return <IconButton icon="moon" label="Dark theme" aria-pressed={dark} onClick={toggleTheme} />;
}
