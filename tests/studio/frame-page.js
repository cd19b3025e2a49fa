// Drives the toolbar and its dialogs.

export function toolbarButton(page, name) {
  return page.getByRole("banner").getByRole("button", { name });
}

async function chooseFromMenu(page, menu, title) {
  await page.getByRole("banner").getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("list", { name: menu }).getByRole("button", { name: title }).click();
}

export function startNew(page, title) {
  return chooseFromMenu(page, "New", title);
}

export function openExample(page, title) {
  return chooseFromMenu(page, "Examples", title);
}

export async function openEnvironment(page) {
  await toolbarButton(page, /^Environment/).click();
  return page.getByRole("dialog");
}

export async function chooseBundledEnvironment(page) {
  const dialog = await openEnvironment(page);
  await dialog.getByRole("button", { name: "Use neurosurfer's tools" }).click();
  await dialog.getByRole("button", { name: "Done" }).click();
}

export function showsFile(page, name) {
  return page.getByRole("banner").getByText(name, { exact: true }).waitFor();
}
