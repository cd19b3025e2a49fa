/** A double click on a button acts once, since its second click may land on whatever took the first one's place. */
export function ignoreSecondClicks(): void {
  const ignore = (event: MouseEvent) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (event.detail > 1 && button && !button.closest("[data-repeats], .react-flow__controls")) event.stopPropagation();
  };
  window.addEventListener("click", ignore, true);
}
