import type { PhotoId } from './photo.ts';

export interface AlbumContents {
  id: string;
  name: string;
  /** In the album's order. */
  photos: readonly PhotoId[];
}

interface Filed extends AlbumContents {
  /** False while the catalogue lacks some of its photos. */
  isWhole: boolean;
}

const areEqual = (some: readonly PhotoId[], others: readonly PhotoId[]): boolean =>
  some.length === others.length && some.every((id, at) => id === others[at]);

/** Keeps the core's album labels in step with the user's albums, whichever comes first, album or photo. */
export class Albums {
  /** Rises with every change. */
  revision = 0;
  private filed = new Map<string, Filed>();
  private isBehind = false;

  /** `file` labels those of the photos that are there, and says how many that is. */
  constructor(private readonly file: (id: string, photos: readonly PhotoId[]) => number) {}

  nameOf(id: string): string | undefined {
    return this.filed.get(id)?.name;
  }

  all(): AlbumContents[] {
    return [...this.filed.values()];
  }

  set(albums: AlbumContents[]): void {
    const before = this.filed;
    this.revision++;
    this.filed = new Map();
    for (const { id, name, photos } of albums) {
      const known = before.get(id);
      before.delete(id);
      this.filed.set(
        id,
        known && areEqual(known.photos, photos)
          ? { ...known, name }
          : { id, name, photos: [...photos], isWhole: this.file(id, photos) === photos.length },
      );
    }
    for (const id of before.keys()) this.file(id, []);
  }

  photosCame(): void {
    this.isBehind = true;
  }

  catchUp(): void {
    if (!this.isBehind) return;
    this.isBehind = false;
    for (const album of this.filed.values())
      album.isWhole ||= this.file(album.id, album.photos) === album.photos.length;
  }

  photosWent(): void {
    for (const album of this.filed.values()) album.isWhole = false;
  }
}
