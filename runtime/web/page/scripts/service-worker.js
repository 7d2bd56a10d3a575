// Answers from what offline.js has stored. It knows nothing of versions, so it never has to be replaced.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = worker.registration.scope;
/** How long a slow network is waited for, if there is a stored page to play instead. */
const PATIENCE_MS = 4000;

/**
 * The server's page, so that a new version is taken at once; or else the stored one.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const stored = await caches.match(FOLDER, { cacheName: `rorocube ${FOLDER}` });
  if (!stored) return fetch(request);
  if (new URL(request.url).searchParams.has("stored")) return stored;
  const options = { cache: /** @type {const} */ ("no-cache"), signal: AbortSignal.timeout(PATIENCE_MS) };
  const fresh = await fetch(request, options).catch(() => null);
  return fresh && fresh.status < 400 ? fresh : stored;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  return (await caches.match(request, { cacheName: `rorocube ${FOLDER}`, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(FOLDER.length).split(/[?#]/)[0];
  if (request.method !== "GET" || !request.url.startsWith(FOLDER)) return;
  if (request.mode !== "navigate") event.respondWith(file(request));
  else if (path === "" || path === "index.html") event.respondWith(page(request));
});
