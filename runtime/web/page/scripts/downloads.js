// Fetching the game's files. They are gzipped in advance, since a plain server would not compress them.

import { settingsOf } from "./settings.js";
import { showBanner, showFailure } from "./view.js";

const RETRY_MS = 3000;
const TRIES_AT_START = 3;
/** @type {Map<string, Promise<Uint8Array>>} */
const files = new Map();
/** The downloads that have failed, and are being tried again. */
const failing = new Set();

/**
 * @param {string} path
 * @param {(bytes: number) => void} [onBytes] Told of each piece that arrives.
 * @returns {Promise<Response>} With the server's headers, and the body unzipped.
 */
export async function download(path, onBytes) {
  const response = await fetch(path);
  if (!response.ok || !response.body) throw new Error(`${path}: ${response.status}`, { cause: response.status });
  const counter = new TransformStream({
    transform(piece, controller) {
      onBytes?.(piece.length);
      controller.enqueue(piece);
    },
  });
  const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: response.headers });
}

/**
 * A file that the bundle has only a stand-in for. Each is fetched once, however many sizes it is drawn at.
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
export function downloadFile(name) {
  const file = files.get(name) ?? downloadPatiently(name);
  files.set(name, file);
  return file;
}

/**
 * Tries until it comes, and play goes on meanwhile.
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
async function downloadPatiently(name) {
  try {
    for (let tries = 1; ; tries += 1) {
      try {
        return new Uint8Array(await (await download(`files/${name}.bin`)).arrayBuffer());
      } catch (error) {
        const isGone = error instanceof Error && error.cause === 404;
        // A designer has replaced it, and its successor is on its way.
        if (isGone && settingsOf(document).isLive) throw error;
        const isStarting = document.body.dataset.screen === "loading";
        if (isGone || (isStarting && tries >= TRIES_AT_START)) showFailure("web.download-failed", String(error));
        if (isStarting && document.body.dataset.screen === "error") dispatchEvent(new Event("incomplete"));
        if (document.body.dataset.screen === "error") throw error;
        failing.add(name);
        showBanner("web.download-failed");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  } finally {
    if (failing.delete(name) && failing.size === 0) showBanner(null);
  }
}
