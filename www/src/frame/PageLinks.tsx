import { PAGES, type Page } from "./pages";

let hasNavigated = false;
window.addEventListener("hashchange", () => {
  hasNavigated = true;
});

/** Each page has its own toolbar, so the focus would be lost with the link that was followed. */
function takeFocus(link: HTMLAnchorElement | null): void {
  if (hasNavigated) link?.focus();
}

export function PageLinks({ current }: { current: Page }) {
  return (
    <nav aria-label="Pages">
      {Object.entries(PAGES).map(([page, { title, hash }]) => (
        <a key={page} href={hash} {...(page === current && { "aria-current": "page", ref: takeFocus })}>
          {title}
        </a>
      ))}
    </nav>
  );
}
