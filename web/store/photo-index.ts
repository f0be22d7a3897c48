import type { Photo, PhotoId } from '../catalogue/photo.ts';

/** Those besides its id by which a photo is known. */
export const hashesOf = ({ locations, pictureHash }: Photo): string[] =>
  [...locations.map(({ hash }) => hash), pictureHash].filter((hash) => hash !== undefined);

export const pathsOf = ({ locations }: Photo): string[] => locations.map(({ path }) => path);

/** Finds by hash or by path the photos that the core does not have. It is only ever added to, so a caller checks what it gets. */
export class PhotoIndex {
  readonly #ids = new Map<string, PhotoId | PhotoId[]>();

  note(id: PhotoId, keys: string[]): void {
    for (const key of keys) {
      const known = this.candidates(key);
      // Nearly every key has one photo, and a list for each would double the memory.
      if (!known.includes(id)) this.#ids.set(key, known.length > 0 ? [...known, id] : id);
    }
  }

  candidates(key: string): PhotoId[] {
    const ids = this.#ids.get(key) ?? [];
    return typeof ids === 'string' ? [ids] : ids;
  }
}
