// The worker: a second copy of the module, which only rasterises.

import { initSync, rasterise } from "./player.js";

self.onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) return void initSync({ module: data });
  const drawn = rasterise(data[0], data[1], data[2]);
  self.postMessage(drawn, { transfer: drawn ? [drawn[0].buffer] : [] });
};
