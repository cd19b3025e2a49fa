// npm's `prepare`, the only script that it runs to build a git dependency. package.json skips it where dist/ exists.
import { realpathSync } from "node:fs";
import { buildPackage } from "./products.mjs";
import { main, root } from "./shell.mjs";

// npm also runs it after `npm ci` or `npm install` in the checkout itself, which should only install.
const installingProject = process.env.npm_config_local_prefix ?? process.env.INIT_CWD ?? root;

if (realpathSync(installingProject) !== realpathSync(root)) await main(() => buildPackage({ isStrict: false }));
