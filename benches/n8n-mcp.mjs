// The n8n validator that flowvet is measured against, installed into the cache folder and called as a library.
import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { npmCommand } from "../pkg-scripts/dependencies.mjs";
import { cacheFolder, run, say } from "../pkg-scripts/shell.mjs";

const VERSION = "2.87.0";
const prefix = join(cacheFolder, `n8n-mcp-${VERSION}`);
const installed = join(prefix, "node_modules/n8n-mcp");

/** @returns {Promise<(text: string) => Promise<{ valid: boolean }>>} */
export async function loadN8nMcp() {
  if (!existsSync(installed)) {
    say(`Installing n8n-mcp ${VERSION} into ${prefix}`);
    mkdirSync(prefix, { recursive: true });
    run(...npmCommand(["install", "--prefix", prefix, "--ignore-scripts", "--omit=optional", `n8n-mcp@${VERSION}`]));
  }
  Object.assign(process.env, { N8N_MCP_TELEMETRY_DISABLED: "true", MCP_MODE: "stdio", DISABLE_CONSOLE_OUTPUT: "true" });
  const load = createRequire(join(installed, "dist/"));
  const database = await load("./database/database-adapter").createDatabaseAdapter(join(installed, "data/nodes.db"));
  const { NodeRepository } = load("./database/node-repository");
  const { WorkflowValidator } = load("./services/workflow-validator");
  const { EnhancedConfigValidator } = load("./services/enhanced-config-validator");
  const validator = new WorkflowValidator(new NodeRepository(database), EnhancedConfigValidator);
  return (text) => validator.validateWorkflow(JSON.parse(text));
}
