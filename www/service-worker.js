// Keeps the built studio for use offline. The build fills in its files, and a hash of them all.
const { files, claimsFiles, version } = __BUILD__;
// Other sites, and other copies of the studio, may share this origin's caches.
const PREFIX = `flowvet-studio ${self.registration.scope} `;
const CACHE = PREFIX + version;
// An empty entry, which tells the next build to keep the Claims page too.
const CLAIMS_OPENED = "claims-opened";

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("message", (event) => event.data === "keep-claims" && event.waitUntil(keepClaimsFiles()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope)) event.respondWith(answer(event.request));
});

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
  if (await caches.match(CLAIMS_OPENED)) await keepClaimsFiles();
  await self.skipWaiting();
}

async function keepClaimsFiles() {
  const cache = await caches.open(CACHE);
  if (await cache.match(CLAIMS_OPENED)) return;
  // Their names hold their hashes, so the copies that the page has just loaded will do.
  await cache.addAll(claimsFiles);
  await cache.put(CLAIMS_OPENED, new Response());
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const kept = (wanted) => caches.match(wanted, { cacheName: CACHE, ignoreVary: true });
  // The page comes from the network if it can, so that a new build shows at once.
  if (request.mode === "navigate") return fetch(request).catch(() => kept("./"));
  return (await kept(request)) ?? fetch(request);
}
