// Stops the sound while the page is hidden, and starts it again. The game's audio library keeps its context to
// itself, so it is noted as it is made. This must therefore be imported before player.js.

/** @type {AudioContext[]} */
const contexts = [];

if ("AudioContext" in self) {
  self.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
}

/** A browser may refuse to start sound until the next tap, so this is called at each. */
export function followVisibility() {
  contexts.forEach((context) => (document.hidden ? context.suspend() : context.resume()).catch(console.warn));
}
