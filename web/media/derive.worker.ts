// Makes what is derived from a stored thumbnail alone.
import { expose } from 'comlink';
import { RENDITION_SIDE, RENDITIONS } from '../catalogue/derived.ts';
import { type Bytes, loadImaging } from './imaging.ts';
import { isRefusal } from './refusal.ts';
import { shrinkThumbnail } from './rendition.ts';
import { paletteOfThumbnail, traitsOf } from './traits.ts';

const RENDITION_QUALITY = 80;

const loaded = loadImaging();
loaded.catch(reportError);

const renditionOf = (thumbnail: Bytes): Promise<Bytes> =>
  shrinkThumbnail(new Blob([thumbnail]), RENDITION_SIDE, RENDITION_QUALITY).catch((error) =>
    isRefusal(error) ? new Uint8Array() : Promise.reject(error),
  );

/** Renditions or traits. A damaged or missing thumbnail gives an empty record. */
async function derive(kind: string, thumbnails: (Bytes | undefined)[]): Promise<Bytes[]> {
  await loaded;
  const make = kind === RENDITIONS.name ? renditionOf : traitsOf;
  return Promise.all(thumbnails.map((thumbnail) => (thumbnail ? make(thumbnail) : new Uint8Array())));
}

const work = { derive, paletteOfThumbnail };

export type Deriving = typeof work;
expose(work);
