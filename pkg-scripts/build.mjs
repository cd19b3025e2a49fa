// npm run build
import { buildPackage } from "./products.mjs";
import { main } from "./shell.mjs";

await main(buildPackage);
