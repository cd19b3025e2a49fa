import { expect, test } from "vitest";
import { withStudio } from "./studio-page.js";
import { POEM } from "./workflows.js";

withStudio();

test.for([
  ["Unix line ends", POEM],
  ["Windows line ends and a byte order mark", `\ufeff${POEM.replaceAll("\n", "\r\n")}`],
])("saving changes only the edited line of a file with %s", async ([, text], { studio }) => {
  await studio.open("poem.yaml", text);

  await studio.connect(studio.step("draft"), studio.step("polish"));
  await studio.page.getByText("Unsaved changes").waitFor();

  expect(await studio.save()).toEqual({ name: "poem.yaml", text: text.replace("[title]", "[title, draft]") });
  expect(await studio.page.getByText("Unsaved changes").count()).toBe(0);
});

test("a dropped file is opened", async ({ studio }) => {
  const dataTransfer = await studio.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.yaml"));
    return transfer;
  }, POEM);

  await studio.page.getByRole("main").dispatchEvent("drop", { dataTransfer });

  await expect.poll(() => studio.step("polish").count()).toBe(1);
  expect(await studio.step("answer").count()).toBe(0);
});

test("opening a file asks before it discards edits", async ({ studio }) => {
  await studio.connect(studio.step("search_docs"), studio.step("answer"));
  const question = new Promise((resolve) => {
    studio.page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog.message())));
  });

  await studio.pick("poem.yaml", POEM);

  expect(await question).toContain("unsaved changes");
  expect(await studio.edge("search_docs", "answer").count()).toBe(1);
});

test("a file that is not text is refused, and the open workflow stays", async ({ studio }) => {
  await studio.pick("picture.yaml", [0x89, 0x50, 0xff, 0xfe]);

  expect(await studio.page.getByRole("alert").innerText()).toContain("picture.yaml could not be read");
  expect(await studio.step("answer").count()).toBe(1);
});
