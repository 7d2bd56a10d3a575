// What the builder's `player.js` exports: see runtime/web/src/player.rs and remote.rs.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;
export function rasterise(
  bytes: Uint8Array,
  layer: string | undefined,
  figures: Float32Array,
): [Uint8Array<ArrayBuffer>, Float32Array] | undefined;

export class Player {
  constructor(bundle: Uint8Array, options: string);
  attach(canvas: HTMLCanvasElement): Promise<void>;
  detach(): void;
  allowSound(): void;
  pause(): void;
  hide(): void;
  close(): void;
  useGamepads(): void;
  rereadSave(): void;
  reportStorage(): void;
  openFile(name: string, bytes: Uint8Array): void;
  update(changed: Uint8Array): void;
  inspect(): string;
}
