// Hands pictures to a worker to rasterise, since a background would hold up the page for many frames.

/** @typedef {[Uint8Array, Float32Array] | undefined} Drawn */

/** @type {Worker | null} */
let worker = null;
/** @type {{resolve: (drawn: Drawn) => void, reject: (cause: unknown) => void}[]} In the order that it answers. */
const waiting = [];

/** @param {unknown} cause */
function giveUp(cause) {
  console.warn("pictures are drawn without a worker:", cause);
  worker?.terminate();
  worker = null;
  waiting.splice(0).forEach(({ reject }) => reject(cause));
}

/** @param {WebAssembly.Module} module */
export function startWorker(module) {
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => waiting.shift()?.resolve(data);
    worker.onerror = giveUp;
    worker.postMessage(module);
  } catch (error) {
    giveUp(error);
  }
}

/**
 * @param {Uint8Array} bytes The picture's file.
 * @param {string | undefined} layer
 * @param {Float32Array} figures
 * @returns {Promise<Drawn>}
 */
export function drawInWorker(bytes, layer, figures) {
  return new Promise((resolve, reject) => {
    if (!worker) return reject(new Error("there is no worker"));
    waiting.push({ resolve, reject });
    // Both are views of the module's whole memory, all of which would be sent.
    worker.postMessage([bytes.slice(), layer, figures.slice()]);
  });
}
