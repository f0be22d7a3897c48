// Makes what is derived from a stored thumbnail alone.
import { expose } from 'comlink';
import { RENDITION_SIDE } from '../catalogue/derived.ts';
import { type Bytes, loadImaging } from './imaging.ts';
import { isRefusal } from './refusal.ts';
import { shrinkThumbnail } from './rendition.ts';
import { paletteOfThumbnail, traitsOf } from './traits.ts';
import { turnThumbnail } from './turn-thumbnail.ts';

const RENDITION_QUALITY = 80;

let loading: Promise<unknown> | undefined;

const renditionOf = (thumbnail: Bytes): Promise<Bytes> =>
  shrinkThumbnail(new Blob([thumbnail]), RENDITION_SIDE, RENDITION_QUALITY).catch((error) =>
    isRefusal(error) ? new Uint8Array() : Promise.reject(error),
  );

/** A damaged thumbnail gives an empty record. */
const work = {
  traits: (thumbnails: Bytes[]): Promise<Bytes[]> => Promise.all(thumbnails.map(traitsOf)),
  async renditions(thumbnails: Bytes[]): Promise<Bytes[]> {
    loading ??= loadImaging();
    await loading;
    return Promise.all(thumbnails.map(renditionOf));
  },
  paletteOfThumbnail,
  async turn(...given: Parameters<typeof turnThumbnail>): ReturnType<typeof turnThumbnail> {
    loading ??= loadImaging();
    await loading;
    return turnThumbnail(...given);
  },
};

export type Deriving = typeof work;
expose(work);
