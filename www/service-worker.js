// Keeps the built studio for use offline. The build fills in its files, and a hash of them all.
const { files, version } = __BUILD__;
// Other sites, and other copies of the studio, may share this origin's caches.
const PREFIX = `flowvet-studio ${self.registration.scope} `;
const CACHE = PREFIX + version;

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope)) event.respondWith(answer(event.request));
});

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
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
