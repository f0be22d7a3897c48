// Starts the quickest build of the model's code that this browser or Node can run.
import type { MainModule } from '#wasm/model';

/** A module with one function, which holds `i32x4.relaxed_dot_i8x16_i7x16_add`. */
// biome-ignore format: one line for the header, the type, the function and its code
const RELAXED_SIMD_SAMPLE = Uint8Array.of(
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 6, 1, 96, 1, 123, 1, 123,
  3, 2, 1, 0,
  10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, 253, 147, 2, 11,
);

type Build = 'model' | 'model_relaxed';

/** Gives the bytes of a build's WebAssembly. */
export type WasmLoader = (name: Build) => Uint8Array;

const quickestBuild = (): Build => (WebAssembly.validate(RELAXED_SIMD_SAMPLE) ? 'model_relaxed' : 'model');

/** Each half needs a runtime of its own. Under Node, pass `load`. */
export async function startRuntime(load?: WasmLoader): Promise<MainModule> {
  const build = quickestBuild();
  const module = await (build === 'model' ? import('#wasm/model') : import('#wasm/model_relaxed'));
  return module.default(load && { wasmBinary: load(build) });
}
