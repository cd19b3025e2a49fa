import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { onTestFinished } from "vitest";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/**
 * Serves a folder until the test ends. `change(path)` may give a `status`, `headers` or `body` to send in place of the
 * file's. Nothing may be cached, so `requested` shows every download.
 */
export async function serve(folder, change = () => undefined) {
  const requested = [];
  const server = createServer(async ({ url }, response) => {
    const path = url === "/" ? "/index.html" : new URL(url, "http://localhost").pathname;
    requested.push(path);
    const file = await readFile(join(folder, path)).catch(() => undefined);
    const { status = file ? 200 : 404, headers, body = file } = change(path) ?? {};
    const type = TYPES[extname(path)] ?? "text/plain";
    response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}/`, requested };
}
