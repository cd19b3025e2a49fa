// Every relative link in the Markdown files leads to a file, and every anchor to a heading.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const root = new URL("../../", import.meta.url);
const pagesIn = (folder, options) =>
  readdirSync(new URL(folder, root), options)
    .filter((name) => name.endsWith(".md"))
    .map((name) => folder + name.replaceAll("\\", "/"));
const manual = pagesIn("docs/", { recursive: true });
const pages = [...pagesIn("./"), ...manual, ...pagesIn("tests/conformance/")];

const withoutCodeBlocks = (url) => readFileSync(url, "utf8").replace(/^ *```[\s\S]*?^ *```/gm, "");

function linksOf(page) {
  const prose = withoutCodeBlocks(page).replace(/`[^`\n]*`/g, "");
  const links = [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map(([, target]) => new URL(target, page));
  return links.filter((link) => link.protocol === "file:");
}

/** The anchors that GitHub makes of a page's headings. */
function anchorsOf(page) {
  const headings = [...withoutCodeBlocks(page).matchAll(/^#+ (.+)$/gm)].map(([, text]) => text.toLowerCase());
  return headings.map((text) => `#${text.replace(/[^\w -]/g, "").replaceAll(" ", "-")}`);
}

const resolves = (link) => existsSync(link) && (link.hash === "" || anchorsOf(link).includes(link.hash));

test.each(pages)("the links of %s resolve", (page) => {
  const broken = linksOf(new URL(page, root)).filter((link) => !resolves(link));
  expect(broken.map((link) => link.href.replace(root.href, ""))).toEqual([]);
});

test("the index links to every page of the manual", () => {
  const index = new URL("docs/README.md", root);
  const listed = [index, ...linksOf(index)].map((link) => link.pathname);
  expect(manual.filter((page) => !listed.includes(new URL(page, root).pathname))).toEqual([]);
});
