// The canvas, and the browser's events that the game must hear of.

import { rereadReplays } from "./replays.js";
import { followVisibility } from "./sound.js";
import { element, showFailure } from "./view.js";

/** How long to wait before asking for graphics again, and how many times to ask. */
const REGAIN = { ms: 500, tries: 10 };
/** The bit in `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2];

/** @typedef {import("./player.js").Player} Player */

/**
 * Puts a new canvas in the old one's place, and has the game draw there.
 * @param {Player} player
 */
export async function attach(player) {
  const canvas = Object.assign(document.createElement("canvas"), { id: "game" });
  element("game").replaceWith(canvas);
  await player.attach(canvas);
  canvas.addEventListener("webglcontextlost", () => regain(player));
  canvas.focus({ preventScroll: true });
}

/**
 * A browser need never give a lost context back, so the game moves to a new one.
 * @param {Player} player
 */
async function regain(player) {
  player.detach();
  for (let tries = 1; ; tries += document.hidden ? 0 : 1) {
    await new Promise((resolve) => setTimeout(resolve, REGAIN.ms));
    try {
      return await attach(player);
    } catch (error) {
      if (tries >= REGAIN.tries) return showFailure("web.no-graphics", String(error));
    }
  }
}

/** @param {Player} player */
export function passOnEvents(player) {
  // A finger is reported twice: as a touch, and as a pointer that the game would take for a mouse.
  for (const type of /** @type {const} */ (["pointerdown", "pointerup"])) {
    addEventListener(type, (event) => event.pointerType === "touch" && event.stopPropagation(), true);
  }
  for (const type of ["touchend", "pointerup", "keydown"]) {
    addEventListener(type, () => (player.allowSound(), followVisibility()), true);
  }
  // A browser reports a second mouse button as a move, which egui would not take for a press.
  addEventListener("pointermove", (event) => {
    const bit = BUTTON_BITS[event.button];
    if (bit) event.target?.dispatchEvent(new PointerEvent(event.buttons & bit ? "pointerdown" : "pointerup", event));
  });
  document.addEventListener("visibilitychange", followVisibility);
  addEventListener("touchstart", () => element("game").focus({ preventScroll: true }), true);
  addEventListener("blur", () => player.pause());
  document.addEventListener("visibilitychange", () => (document.hidden ? player.hide() : rereadReplays()));
  addEventListener("pagehide", (event) => (event.persisted ? player.hide() : player.close()));
  // A hidden page has stored its game for later, and a merge would take that out again.
  const rereadSave = () => document.hidden || player.rereadSave();
  addEventListener("storage", rereadSave);
  document.addEventListener("visibilitychange", rereadSave);
  addEventListener("gamepadconnected", () => player.useGamepads());
}
