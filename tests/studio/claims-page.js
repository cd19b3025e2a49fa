// Drives the Claims page.

export function goTo(page, title) {
  return page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: title }).click();
}

export async function openClaims(page) {
  await goTo(page, "Claims");
  await cards(page).first().waitFor();
}

export function box(page, name) {
  return page.getByRole("textbox", { name, exact: true });
}

export async function paste(page, name, text) {
  await box(page, name).press("ControlOrMeta+a");
  await box(page, name).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export function cards(page) {
  return page.getByRole("list", { name: "Sentences" }).getByRole("listitem");
}

/** Each listed sentence as "Status: its text". */
export function verdicts(page) {
  return cards(page).evaluateAll((all) =>
    all.map((card) => `${card.querySelector("strong").textContent}: ${card.querySelector("blockquote").textContent}`),
  );
}

export function stored(page, key) {
  return page.evaluate((key) => localStorage.getItem(key), key);
}
