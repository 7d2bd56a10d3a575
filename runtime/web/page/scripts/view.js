// The page around the canvas: its progress bar, its messages, and what it says of the game.

import { settingsOf } from "./settings.js";

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A language tag without its region, but with the script that the region implies.
 * @param {string} tag
 * @returns {string}
 */
function written(tag) {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  } catch {
    return tag;
  }
}

/**
 * @param {string} id
 * @returns {string}
 */
export function word(id) {
  const { words } = settingsOf(document);
  const chosen = [document.body.dataset.language, new URLSearchParams(location.search).get("lang")];
  const wanted = [...chosen, ...navigator.languages].flatMap((tag) => (tag ? [written(tag)] : []));
  const found = wanted.map((tag) => words.find(([code]) => written(code) === tag)).find(Boolean);
  return (found ?? words[0])?.[1][id] ?? id;
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  element("message").textContent = word("loading");
  // Without a value, the bar shows that work goes on.
  if (share < 1) element("progress").setAttribute("value", String(share));
  else element("progress").removeAttribute("value");
}

/**
 * @param {string} screen
 * @param {string} score
 * @param {string} title
 * @param {string} language
 */
export function showGame(screen, score, title, language) {
  if (document.body.dataset.screen === "error") return;
  Object.assign(document.body.dataset, { screen, score, language });
  document.title = title;
  document.documentElement.lang = language;
}

/**
 * Covers the game for good. Only the first failure is shown, since later ones follow from it.
 * @param {string} id The message's.
 * @param {string} detail In English, for whoever made the game.
 */
export function showFailure(id, detail) {
  if (document.body.dataset.screen === "error") return;
  element("message").textContent = word(id);
  element("detail").textContent = detail;
  element("retry").textContent = word("retry");
  document.body.dataset.screen = "error";
}

/** @param {string | null} id A message to show over the game, or null to take it away. */
export function showBanner(id) {
  element("banner").textContent = id && word(id);
}

/** @returns {Float32Array} What notches and bars cover at the top, right, bottom and left. */
export function insets() {
  const { paddingTop, paddingRight, paddingBottom, paddingLeft } = getComputedStyle(element("insets"));
  return Float32Array.from([paddingTop, paddingRight, paddingBottom, paddingLeft], parseFloat);
}

/** @param {boolean} isFull */
export function setFullScreen(isFull) {
  if (!document.fullscreenEnabled || isFull === Boolean(document.fullscreenElement)) return;
  (isFull ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(console.warn);
}
