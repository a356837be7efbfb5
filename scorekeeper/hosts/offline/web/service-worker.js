// Serves the site from the device. The build puts `const SITE = {...}` above this line.
//
// Every file but the page lives in a folder named after its content, with a cache for each
// folder, and the page is part of this script. So a page and its files are always of one build,
// whatever an HTTP cache holds, and an update downloads only the folders that changed.

const ROOT = new URL(registration.scope);
const PREFIX = `scorekeeper ${ROOT.pathname} `;
const FILES = SITE.needed[new URL(location).searchParams.get("flutter")] ?? SITE.needed.canvaskit;

const folderOf = (path) => path.split("/")[0];
const cacheOf = (path) => PREFIX + folderOf(path);
const alone = (work) => navigator.locks.request(`${PREFIX}caches`, work);

// Taking over at once disturbs no open page: each goes on asking for its own build's folders.
addEventListener("install", (event) => event.waitUntil(alone(fill).then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) =>
  event.waitUntil(alone(() => tidy(event.data)).then((whole) => event.ports[0]?.postMessage(whole))),
);

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const inside = url.origin === ROOT.origin && url.pathname.startsWith(ROOT.pathname);
  if (!inside || event.request.method !== "GET") return;
  const path = url.pathname.slice(ROOT.pathname.length);
  if (path === "" || path === "index.html") {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(SITE.page, { headers }));
  } else if (path === "manifest.json") {
    const headers = { "Content-Type": "application/manifest+json" };
    event.respondWith(new Response(SITE.manifest, { headers }));
  } else if (/^\w+-[0-9a-f]{12}\//.test(path)) {
    event.respondWith(fileAt(path).then((response) => response ?? fetch(event.request)));
  }
});

async function fileAt(path) {
  // Chromium reuses the machine code that it made only for a file from its HTTP cache.
  // That spares each start a second of compiling.
  if (path.endsWith(".wasm")) {
    const response = await fetch(path, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
    if (response?.ok) return response;
  }
  return caches.match(path, { cacheName: cacheOf(path), ignoreVary: true }).catch(() => {});
}

/** Fails unless every file is there and whole; the next attempt carries on from where it got. */
async function fill() {
  const results = await Promise.allSettled(
    FILES.map(async (path) => {
      const cache = await caches.open(cacheOf(path));
      if (await cache.match(path, { ignoreVary: true })) return;
      const get = (mode) => fetch(path, { cache: mode, integrity: SITE.integrity[path] });
      await cache.put(path, await get("force-cache").catch(() => get("reload")));
    }),
  );
  const failed = results.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** A page says that it is up, and which folders it uses. True if the whole site is cached. */
async function tidy(folders) {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const others = pages.filter(({ url }) => url.startsWith(ROOT.href)).length > 1;
  const latest = !registration.installing && !registration.waiting;
  if (latest && !others) {
    const wanted = new Set([...FILES, SITE.fonts, ...folders].map(cacheOf));
    for (const name of await caches.keys()) {
      if (name.startsWith(PREFIX) && !wanted.has(name)) await caches.delete(name);
    }
  }
  // Another site on this origin may have emptied every cache in sight.
  return fill().then(
    () => true,
    () => false,
  );
}
