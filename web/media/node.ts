// The way into this layer under Node, where nothing can be fetched. Each thread loads for itself.
import { loadImaging } from './imaging.ts';

/** Gives the bytes of a WebAssembly file, by its name without ".wasm". */
export type WasmLoader = (name: string) => Uint8Array;

/** After this, `readFile` and `renderFile` work as they do in a browser. */
export const loadMediaUnderNode = (load: WasmLoader): Promise<void> =>
  loadImaging({ wasmBinary: load('imaging') });
