// Keeps a whole version of the game for playing offline.
//
// Every file but the page has a name that changes with its bytes, and the page is stored last. So the stored
// page never names a file that is missing, however an update is cut short.

import { settingsOf } from "./settings.js";

/** In the address, this asks the service worker for the stored page. */
const STORED = "stored";

/** @returns {URL} */
function folder() {
  return new URL(".", location.href);
}

/**
 * @param {Response} page
 * @returns {Promise<import("./settings.js").Settings>}
 */
async function settingsIn(page) {
  return settingsOf(new DOMParser().parseFromString(await page.text(), "text/html"));
}

/** @param {import("./settings.js").Settings} settings */
export async function storeForOffline(settings) {
  if (!("serviceWorker" in navigator) || settings.isLive) return;
  const address = new URL(location.href);
  if (address.searchParams.has(STORED)) {
    address.searchParams.delete(STORED);
    return history.replaceState(null, "", address);
  }
  await navigator.serviceWorker.register("service-worker.js");
  const cache = await caches.open(`rorocube ${folder()}`);
  const before = await cache.match(folder()).then((page) => page && settingsIn(page));
  for (const file of settings.files) {
    if (!(await cache.match(file))) await cache.add(file);
  }
  if (before?.version !== settings.version) {
    const page = await fetch("index.html", { cache: "no-cache" });
    const text = await page.clone().text();
    if ((await settingsIn(page)).version !== settings.version) return;
    // A response that was redirected may not answer a navigation, so only its text is kept.
    await cache.put(folder(), new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } }));
    // The version before stays, since another tab may still be playing it.
    const kept = ["", ...settings.files, ...(before?.files ?? [])].map((file) => new URL(file, folder()).href);
    for (const request of await cache.keys()) {
      if (!kept.includes(request.url)) await cache.delete(request);
    }
  }
  await navigator.serviceWorker.ready;
  document.body.dataset.offline = "ready";
}
