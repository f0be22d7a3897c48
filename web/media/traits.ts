// A photo's palette and fingerprint, worked out from its thumbnail.
import createTraits, { type MainModule } from '#wasm/traits';
import type { PhotoColour } from '../catalogue/likeness.ts';

type Thumbnail = Uint8Array<ArrayBuffer>;

let loading: Promise<MainModule> | undefined;

/** A browser needs no such call. Outside one, pass the module's bytes as `wasmBinary`. */
export function loadTraits(options?: { wasmBinary: Uint8Array }): Promise<MainModule> {
  loading ??= createTraits(options).catch((cause) => {
    loading = undefined;
    throw cause;
  });
  return loading;
}

/** A record of the kind `TRAITS`, from a JPEG or PNG. It is empty if the thumbnail is damaged. */
export const traitsOf = async (thumbnail: Thumbnail): Promise<Uint8Array<ArrayBuffer>> =>
  (await loadTraits()).traitsOf(thumbnail);

/** Up to five colours, the largest share first. */
export const paletteOfThumbnail = async (thumbnail: Thumbnail): Promise<PhotoColour[]> =>
  (await loadTraits()).mainColoursOf(thumbnail);
