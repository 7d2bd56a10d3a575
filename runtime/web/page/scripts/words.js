// The browser's dictionaries, for scripts that have no spaces between words.

/**
 * The byte of UTF-8 at which each word starts.
 * @param {string} text
 * @returns {Uint32Array}
 */
export function wordStarts(text) {
  const words = "Segmenter" in Intl ? new Intl.Segmenter(undefined, { granularity: "word" }).segment(text) : [];
  const encoder = new TextEncoder();
  return Uint32Array.from(words, ({ index }) => encoder.encode(text.slice(0, index)).length);
}
