// Saves and replays as files, to download and to open.

import { element } from "./view.js";

/** More than any save or replay that the game would read. */
const MOST_BYTES = 17 << 20;
/** How long a download has to begin. */
const LINK_LIFE_MS = 60_000;

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function offerFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

export function pickFile() {
  element("file").click();
}

/** @param {(name: string, bytes: Uint8Array) => void} open Given each file that is picked or dropped. */
export function takeFiles(open) {
  /** @param {File | undefined} file */
  const take = async (file) => file && open(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
  const input = /** @type {HTMLInputElement} */ (element("file"));
  input.onchange = async () => {
    await take(input.files?.[0]);
    // Picking the same file again must count as a change.
    input.value = "";
  };
  /** @param {DragEvent} event */
  const dropped = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take(event.dataTransfer?.files[0]);
  };
  addEventListener("dragover", dropped, true);
  addEventListener("drop", dropped, true);
}
