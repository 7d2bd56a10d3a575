// Follows a designer's edits, which `roro serve` and the editor send.

import { showBanner } from "./view.js";

const RETRY_MS = 1000;
/** The header that says which edit a bundle or an update goes up to. */
export const VERSION = "rorocube-version";

/**
 * The server holds each request until there is something to tell.
 * @param {string} version
 * @param {(changed: Uint8Array) => void} update
 */
export async function followEdits(version, update) {
  for (let isLost = false; ; ) {
    try {
      const response = await fetch(`changes/${version}`);
      if (!response.ok) throw new Error(String(response.status));
      update(new Uint8Array(await response.arrayBuffer()));
      version = response.headers.get(VERSION) ?? version;
      if (isLost) showBanner(null);
      isLost = false;
    } catch {
      isLost = true;
      showBanner("web.edits-lost");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
