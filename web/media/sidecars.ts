import { fileNameOf, folderOf, type Photo } from '../catalogue/photo.ts';

/** Google Takeout cuts a sidecar's name to this many characters before ".json". */
const NAME_LIMIT = 46;
const MAX_SIDECAR_BYTES = 1 << 20;
/** What Takeout adds to the name of an edited copy, in the account's language. */
const EDITED =
  /-(edited|effects|bearbeitet|bewerkt|edytowane|editad[oa]|ha editado|editat|modifié|modificato|編集済み)$/i;

/** The names that Takeout may have given to the sidecar of this photo, the likeliest first. */
export function sidecarNames(photoName: string): string[] {
  const [, stem = '', copy = '', extension = ''] =
    /^(.*?)(\(\d+\))?(\.[^.]*)?$/s.exec(photoName.normalize()) ?? [];
  // "IMG(1).jpg" has "IMG.jpg(1).json", and "IMG-edited.jpg" shares the sidecar of "IMG.jpg".
  const spellings = [
    [stem + copy, ''],
    [stem, copy],
    [stem.replace(EDITED, ''), copy],
  ];
  return [`${extension}.supplemental-metadata`, extension, ''].flatMap((suffix) =>
    spellings.map(([name, number]) => `${(name + suffix).slice(0, NAME_LIMIT)}${number}.json`),
  );
}

/** Takeout gives an instant and no zone, so this device's zone stands in for the camera's. */
function localTime(seconds: number): string {
  const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
  return new Date((seconds - offset) * 1000).toISOString().slice(0, 19);
}

/** The JSON files of one drop. Takeout may put a photo and its sidecar in different archives. */
export class Sidecars {
  readonly #files = new Map<string, () => Promise<Blob>>();

  note(path: string, open: () => Promise<Blob>): void {
    if (path.endsWith('.json')) this.#files.set(withinExport(path), open);
  }

  /** The photo with its sidecar's date, if it has none of its own. */
  async dated<Dated extends Photo>(photo: Dated): Promise<Dated> {
    const taken = photo.taken ?? (await this.#dateOf(photo.locations[0]?.path ?? ''));
    return taken ? { ...photo, taken } : photo;
  }

  async #dateOf(photoPath: string): Promise<string | undefined> {
    if (this.#files.size === 0) return undefined;
    const open = sidecarNames(fileNameOf(photoPath))
      .map((name) => this.#files.get(withinExport(`${folderOf(photoPath)}/${name}`)))
      .find(Boolean);
    try {
      const file = await open?.();
      if (!file || file.size > MAX_SIDECAR_BYTES) return undefined;
      const seconds = Number(JSON.parse(await file.text()).photoTakenTime.timestamp);
      return seconds && Math.abs(seconds) < 2 ** 33 ? localTime(seconds) : undefined;
    } catch {
      // Some other program's JSON: the photo stays undated.
      return undefined;
    }
  }
}

/** macOS unpacks names with their accents decomposed. */
const withinExport = (path: string): string => path.normalize().replace(/^(.*\/)?Takeout( \d+)?\/|^\//s, '');
