// Downloads the game, and starts it.

import { attach, passOnEvents } from "./canvas.js";
import { download } from "./downloads.js";
import { startWorker } from "./drawing.js";
import { takeFiles } from "./files.js";
import { VERSION, followEdits } from "./live.js";
import { storeForOffline } from "./offline.js";
import init, { Player } from "./player.js";
import { openReplays } from "./replays.js";
import { settingsOf } from "./settings.js";
import { element, showFailure, showProgress } from "./view.js";

/** How long after a failed request the rest of the offline copy is fetched. */
const STORE_AGAIN_MS = 20_000;
const settings = settingsOf(document);

/** @returns {Promise<[WebAssembly.Module, Uint8Array, string]>} The module, the bundle and its version. */
async function downloadGame() {
  let arrived = 0;
  /** @param {number} bytes */
  const count = (bytes) => showProgress((arrived += bytes) / (settings.module.bytes + settings.bundle.bytes));
  const compile = async () => WebAssembly.compile(await (await download(settings.module.path, count)).arrayBuffer());
  const [module, bundle] = await Promise.all([compile(), download(settings.bundle.path, count)]);
  return [module, new Uint8Array(await bundle.arrayBuffer()), bundle.headers.get(VERSION) ?? ""];
}

/** @returns {boolean} */
function hasGraphics() {
  const canvas = document.createElement("canvas");
  return Boolean(canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
}

/** @returns {Promise<void>} Once the loading screen has gone. */
function firstScreen() {
  return new Promise((resolve) => {
    const look = () => document.body.dataset.screen !== "loading" && resolve();
    new MutationObserver(look).observe(document.body, { attributeFilter: ["data-screen"] });
  });
}

async function start() {
  showProgress(0);
  if (!("WebAssembly" in self && "DecompressionStream" in self)) return showFailure("web.too-old", "");
  if (!hasGraphics()) return showFailure("web.no-graphics", "");
  const downloaded = await downloadGame().catch((error) => showFailure("web.download-failed", String(error)));
  if (!downloaded) return void element("game").dispatchEvent(new Event("incomplete", { bubbles: true }));

  const [module, bundle, version] = downloaded;
  startWorker(module);
  await init({ module_or_path: module });
  const [stage, seed, lang] = ["stage", "seed", "lang"].map((name) => new URLSearchParams(location.search).get(name));
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const player = new Player(bundle, JSON.stringify({ stage, seed, lang, languages: navigator.languages, isTouch }));
  Object.assign(self, { rorocube: { inspect: () => JSON.parse(player.inspect()) } });
  const isShown = firstScreen();
  openReplays(settings.ids, () => player.reportStorage());
  await attach(player).catch((error) => showFailure("web.no-graphics", String(error)));
  passOnEvents(player);
  takeFiles((name, bytes) => player.openFile(name, bytes));
  if (settings.isLive) followEdits(version, (changed) => player.update(changed));

  await isShown;
  // Where a page may store nothing, as in some frames, the game only needs its server.
  const store = () => storeForOffline(settings).catch((error) => {
    console.warn(error);
    if (error instanceof TypeError) setTimeout(store, STORE_AGAIN_MS);
  });
  store();
}

// A panic in the module is thrown from whichever call was under way.
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && showFailure("web.stopped", String(error)));
start().catch((error) => showFailure("web.stopped", String(error)));
