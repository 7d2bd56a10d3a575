// Replays, in IndexedDB. The game reads them in the middle of a frame, so they are also kept in memory.

/** @typedef {{game: string, name: string, time: number, text: string}} Replay */

const STORE = "replays";
/** @type {Map<string, Replay>} */
const known = new Map();
/** @type {{ids: string[], database: Promise<IDBDatabase>, onFailure: () => void} | undefined} */
let shelf;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function openDatabase() {
  const request = indexedDB.open("rorocube", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: ["game", "name"] });
  return resultOf(request);
}

/**
 * @param {string[]} ids The game's id, and then its former ones.
 * @param {() => void} onFailure Told when a replay cannot be stored.
 */
export function openReplays(ids, onFailure) {
  shelf = { ids, database: openDatabase(), onFailure };
  return rereadReplays();
}

/** Takes in those that other tabs have stored. */
export async function rereadReplays() {
  try {
    if (!shelf) return;
    const replays = (await shelf.database).transaction(STORE).objectStore(STORE);
    for (const id of shelf.ids) {
      // An array sorts after every string, so these are all the names.
      const keys = /** @type {string[][]} */ (await resultOf(replays.getAllKeys(IDBKeyRange.bound([id], [id, []]))));
      const unread = keys.filter(([, name]) => !known.has(name ?? "")).map((key) => resultOf(replays.get(key)));
      for (const replay of await Promise.all(unread)) known.set(replay.name, replay);
    }
  } catch (error) {
    // The player is told when there is a replay to lose.
    console.warn(error);
  }
}

/** @param {Omit<Replay, "game">} replay */
async function store(replay) {
  if (!shelf) return;
  const transaction = (await shelf.database).transaction(STORE, "readwrite");
  transaction.onabort = shelf.onFailure;
  transaction.objectStore(STORE).put({ ...replay, game: shelf.ids[0] });
  transaction.commit();
}

/** @param {string} name */
async function erase(name) {
  if (!shelf) return;
  const transaction = (await shelf.database).transaction(STORE, "readwrite");
  transaction.onabort = shelf.onFailure;
  for (const id of shelf.ids) transaction.objectStore(STORE).delete([id, name]);
  transaction.commit();
}

/**
 * @param {number} time
 * @returns {string} Such as "2026-01-31 09:05:00.000", by the local clock.
 */
function localTime(time) {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().replace("T", " ").replace("Z", "");
}

/**
 * @param {string} stage
 * @param {string} text
 * @returns {string} Its name.
 */
export function keepReplay(stage, text) {
  const time = Date.now();
  const name = `${localTime(time).replace(" ", "-").replace(/[:.]/g, "")}-${stage}.replay`;
  known.set(name, { game: "", name, time, text });
  store({ name, time, text }).catch(() => shelf?.onFailure());
  return name;
}

/** @param {string} name */
export function deleteReplay(name) {
  known.delete(name);
  erase(name).catch(() => shelf?.onFailure());
}

/** @returns {string} Such as "2026-01-31", by the local clock. */
export function today() {
  return localTime(Date.now()).slice(0, "2026-01-31".length);
}

/** @returns {string[]} The newest first. */
export function replayNames() {
  return [...known.values()].sort((a, b) => b.time - a.time).map(({ name }) => name);
}

/**
 * @param {string} name
 * @returns {string}
 */
export function replayDate(name) {
  return localTime(known.get(name)?.time ?? 0).slice(0, "2026-01-31 09:05".length);
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function replayText(name) {
  return known.get(name)?.text;
}
