// Checks the GitHub workflows with actionlint, and the shell scripts with ShellCheck.
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cacheFolder, findOnPath, MINUTE, root, run, say, succeeds } from "./shell.mjs";

const TOOLS = ["actionlint", "shellcheck"];
const condaFolder = join(cacheFolder, "actionlint");
// actionlint looks for ShellCheck on PATH, to check each `run` with it.
const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${join(condaFolder, "bin")}` };

export function checkGitHubFiles() {
  say("Checking the release workflow and the Action: actionlint and ShellCheck");
  if (!TOOLS.every((tool) => findOnPath(tool, env))) installWithMicromamba();
  // Unless they are named, actionlint finds the workflows only in a git repository.
  check("actionlint", filesIn(".github/workflows", ".yml"));
  check("shellcheck", filesIn("pkg-scripts", ".sh"));
}

/**
 * @param {string} tool
 * @param {string[]} files
 */
function check(tool, files) {
  if (findOnPath(tool, env)) run(tool, files, { env });
  else say(`Skipped ${tool}, which is not installed. To run it, put it or micromamba on PATH.`);
}

function installWithMicromamba() {
  if (!findOnPath("micromamba")) return;
  say(`Installing actionlint and ShellCheck into ${condaFolder}`);
  const args = ["create", "--yes", "--quiet", "--prefix", condaFolder, "--channel", "conda-forge", ...TOOLS];
  succeeds("micromamba", args, { timeout: 5 * MINUTE });
}

/**
 * @param {string} folder
 * @param {string} suffix
 */
function filesIn(folder, suffix) {
  return readdirSync(join(root, folder)).flatMap((name) => (name.endsWith(suffix) ? join(folder, name) : []));
}
