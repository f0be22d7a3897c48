// What the app writes beside a gallery's code, and the gallery reads. Both come from the same build.
import type { Page, Paint } from '../catalogue/page.ts';
import type { FiledPhotos, Photo, PhotoId } from '../catalogue/photo.ts';

/** Where the built app keeps a gallery's code, and the list of its files there. */
export const KIT_FOLDER = 'gallery-kit';
export const KIT_LIST = 'files.json';

export const START_PATH = 'lattice/start.json';
/** Gzip under another name, since some hosts unpack a `.gz` on the way and others do not. */
export const INDEX_PATH = 'lattice/index.bin';

export const thumbnailPath = (id: PhotoId): string => `photos/${id[0]}/${id}-small.jpg`;
export const picturePath = (id: PhotoId): string => `photos/${id[0]}/${id}.jpg`;

/** All that the first page needs, whatever the gallery's size. */
export interface Start {
  title: string;
  hasNames: boolean;
  hasDates: boolean;
  hasPictures: boolean;
  palette: Paint[];
  page: Page;
}

type Bytes = Uint8Array<ArrayBuffer>;

/** The index's first line. The descriptions and the keys follow it. */
interface Head {
  photos: Photo[];
  descriptionBytes: number;
}

const LINE_FEED = 10;

/** Like numbers side by side compress better. */
function transposed(bytes: Bytes, rows: number): Bytes {
  const columns = bytes.length / rows;
  const turned = new Uint8Array(bytes.length);
  for (let row = 0, at = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) turned[column * rows + row] = bytes[at++] as number;
  return turned;
}

const piped = async (blob: Blob, through: GenericTransformStream): Promise<Bytes> =>
  new Uint8Array(await new Response(blob.stream().pipeThrough(through)).arrayBuffer());

export function encodeIndex({ photos, descriptions, keys }: FiledPhotos): Promise<Bytes> {
  const head: Head = { photos, descriptionBytes: descriptions.length };
  const records = [descriptions, keys].map((bytes) => transposed(bytes, photos.length));
  return piped(new Blob([JSON.stringify(head), '\n', ...records]), new CompressionStream('gzip'));
}

export async function decodeIndex(index: Blob): Promise<FiledPhotos> {
  const bytes = await piped(index, new DecompressionStream('gzip'));
  const start = bytes.indexOf(LINE_FEED) + 1;
  const { photos, descriptionBytes }: Head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const records = (part: Bytes) => transposed(part, part.length / photos.length);
  return {
    photos,
    descriptions: records(bytes.subarray(start, start + descriptionBytes)),
    keys: records(bytes.subarray(start + descriptionBytes)),
  };
}
