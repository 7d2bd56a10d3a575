// What `roro ship --web` and `roro serve` write into the page.

/**
 * @typedef {object} Settings
 * @property {string} version Changes whenever any file does.
 * @property {string[]} ids The game's id, and then its former ones.
 * @property {{path: string, bytes: number}} module
 * @property {{path: string, bytes: number}} bundle
 * @property {string[]} files Every file that the game needs, but for the page itself.
 * @property {[string, Record<string, string>][]} words The page's own messages, in each language.
 * @property {boolean} isLive Whether the server sends the designer's edits.
 */

/**
 * @param {Document} page
 * @returns {Settings}
 */
export function settingsOf(page) {
  return JSON.parse(page.getElementById("settings")?.textContent ?? "");
}
