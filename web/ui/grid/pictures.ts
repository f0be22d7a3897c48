import { signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { thumbnailType } from '../../base/bytes.ts';
import { Recent } from '../../base/recent.ts';
import type { PhotoId } from '../../catalogue/photo.ts';

/** A rendition is 160 px on its longer side and quick to decode. A thumbnail is 384. */
export type PictureKind = 'rendition' | 'thumbnail';

export type PictureSource = (kind: PictureKind, ids: PhotoId[]) => Promise<(Uint8Array | undefined)[]>;

const RENDITION_SIDE = 160;
/** A rendition may be enlarged this much before the thumbnail is worth its decoding. */
const UNNOTICED_ENLARGEMENT = 1.1;
/** Several screens of each. */
const KEPT_BYTES = { rendition: 64e6, thumbnail: 96e6 };
/** The first pictures are decoded while the later ones are read. */
const PICTURES_PER_READ = 24;

const cacheOf = (kind: PictureKind) =>
  new Recent<PhotoId, ImageBitmap>(KEPT_BYTES[kind], {
    sizeOf: ({ width, height }) => 4 * width * height,
    onDrop: (bitmap) => bitmap.close(),
  });

/** A Blob goes through the browser's own process, which costs several times the decoding of a small picture. */
async function bitmapOf(data: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  const type = thumbnailType(data);
  // Safari has no other way.
  if (!('ImageDecoder' in globalThis)) return createImageBitmap(new Blob([data], { type }));
  const decoder = new ImageDecoder({ data, type });
  const { image } = await decoder.decode().finally(() => decoder.close());
  return createImageBitmap(image).finally(() => image.close());
}

/** Whether a picture drawn this many CSS pixels long needs more than its rendition. */
export const needsThumbnail = (side: number): boolean =>
  side * devicePixelRatio > RENDITION_SIDE * UNNOTICED_ENLARGEMENT;

/** Decoded pictures, ready to draw. A bitmap is good only until the next `await`. */
export class Pictures {
  /** Changes when pictures were forgotten, and must be drawn again. */
  readonly version = signal(0);
  private readonly decoded = { rendition: cacheOf('rendition'), thumbnail: cacheOf('thumbnail') };
  private readonly decoding = {
    rendition: new Map<PhotoId, Promise<void>>(),
    thumbnail: new Map<PhotoId, Promise<void>>(),
  };
  private gathering?: { kind: PictureKind; ids: PhotoId[]; read: ReturnType<PictureSource> };

  constructor(private readonly source: PictureSource) {}

  /** The sharpest at hand. */
  best(id: PhotoId): ImageBitmap | undefined {
    return this.decoded.thumbnail.get(id) ?? this.decoded.rendition.get(id);
  }

  has(kind: PictureKind, id: PhotoId): boolean {
    return this.decoded.thumbnail.has(id) || this.decoded[kind].has(id);
  }

  /** Never rejects: a photo that was removed meanwhile, or can't be fetched, keeps its mean colour. */
  async load(kind: PictureKind, id: PhotoId): Promise<void> {
    if (this.has(kind, id)) return;
    const decoding = this.decoding[kind];
    if (!decoding.has(id)) {
      const decoded = this.decode(kind, id).catch(() => {});
      decoding.set(
        id,
        decoded.then(() => void decoding.delete(id)),
      );
    }
    await decoding.get(id);
  }

  /** After photos were read again, as when one is turned. */
  forget(ids: PhotoId[]): void {
    if (ids.length === 0) return;
    for (const id of ids) for (const cache of Object.values(this.decoded)) cache.delete(id);
    this.version.value = this.version.peek() + 1;
  }

  private async decode(kind: PictureKind, id: PhotoId): Promise<void> {
    const bytes = (await this.read(kind, id)) as Uint8Array<ArrayBuffer> | undefined;
    if (!bytes) return;
    const bitmap = await bitmapOf(bytes);
    // Where no rendition has been made, the source gives the thumbnail.
    const isThumbnail = kind === 'thumbnail' || Math.max(bitmap.width, bitmap.height) > RENDITION_SIDE;
    this.decoded[isThumbnail ? 'thumbnail' : 'rendition'].set(id, bitmap);
  }

  /** Those asked for together, as by one render, are read together. */
  private async read(kind: PictureKind, id: PhotoId): Promise<Uint8Array | undefined> {
    if (this.gathering?.kind !== kind || this.gathering.ids.length >= PICTURES_PER_READ) {
      const ids: PhotoId[] = [];
      const read = Promise.resolve().then(() => {
        this.gathering = undefined;
        return this.source(kind, ids);
      });
      this.gathering = { kind, ids, read };
    }
    const index = this.gathering.ids.push(id) - 1;
    return (await this.gathering.read)[index];
  }
}

export const PicturesContext = createContext<Pictures | undefined>(undefined);

export const usePictures = (): Pictures => useContext(PicturesContext) as Pictures;

/** Fills a box with the middle of a picture. */
export function drawCovering(
  context: CanvasRenderingContext2D,
  bitmap: ImageBitmap,
  [x, y, width, height]: readonly [number, number, number, number],
): void {
  const scale = Math.min(bitmap.width / width, bitmap.height / height);
  const [across, down] = [width * scale, height * scale];
  const [left, top] = [(bitmap.width - across) / 2, (bitmap.height - down) / 2];
  context.drawImage(bitmap, left, top, across, down, x, y, width, height);
}
