import createImaging, { type MainModule, type Size } from '#wasm/imaging';
import { Refusal } from './refusal.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Rows of RGBA. */
export interface Pixels {
  bytes: Bytes;
  size: Size;
}

/** The core, once `loadImaging` has resolved. */
export let imaging: MainModule;

/** Outside a browser, pass the module's bytes as `wasmBinary`. */
export async function loadImaging(options?: { wasmBinary: Uint8Array }): Promise<void> {
  imaging = await createImaging(options);
}

/** The core reports a file's fault as text, which is empty if there is none. */
export function check(fault: string): void {
  if (fault) throw new Refusal(fault);
}

export const cutOff = (cause?: unknown): Refusal =>
  new Refusal('The picture is cut off or damaged.', { cause });

/** Loads a heavy library at its first use, and again after a failure. */
export function onFirstNeed<Library>(name: string, load: () => Promise<Library>): () => Promise<Library> {
  let loading: Promise<Library> | undefined;
  return () => {
    loading ??= load().catch((cause) => {
      loading = undefined;
      throw new Refusal(`The ${name} could not be loaded. Reload the page and try again.`, { cause });
    });
    return loading;
  };
}
