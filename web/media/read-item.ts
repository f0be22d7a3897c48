// Sends a file to the reader of photos or to that of videos, whose code is loaded for the first video.
import { bytesOf } from './image-file.ts';
import { onFirstNeed } from './imaging.ts';
import { namedAsPicture } from './names.ts';
import { type Reading, type ReadOptions, readFile, renderChecked, renderFile } from './read.ts';
import { CONTAINER_BYTES, containerOf } from './video/container.ts';
import type { Frames } from './video/read-video.ts';

/** A GoPro writes a small copy beside each of its films. */
const PROXY_NAME = /\.lrv$/i;

const loadVideo = onFirstNeed('video reader', () => import('./video/read-video.ts'));

const isVideo = async (file: Blob): Promise<boolean> =>
  containerOf(await bytesOf(file.slice(0, CONTAINER_BYTES))) !== undefined;

/** The kind "video" is left for those that are not read. Throws a `Refusal` for a file's own fault. */
export async function readItem(file: Blob, options: ReadOptions = {}): Promise<Reading> {
  const { name = '' } = options;
  if (PROXY_NAME.test(name)) return { kind: 'other' };
  // A photo is spared the further read.
  const asPhoto = namedAsPicture(name) ? await readFile(file, options) : undefined;
  if (asPhoto && asPhoto.kind !== 'video') return asPhoto;
  if (await isVideo(file)) return (await loadVideo()).readVideo(file, options);
  return asPhoto ?? readFile(file, options);
}

/** As `renderFile`. A video gives its poster. */
export const renderItem: typeof renderFile = async (file, side, quality, ...how) =>
  (await isVideo(file))
    ? (await loadVideo()).renderPoster(file, side, quality)
    : renderFile(file, side, quality, ...how);

export const renderItemChecked: typeof renderChecked = async (file, side, quality, ...how) =>
  (await isVideo(file))
    ? { jpeg: await renderItem(file, side, quality) }
    : renderChecked(file, side, quality, ...how);

export const readFrames = async (file: Blob, posterAt?: number): Promise<Frames | undefined> =>
  (await loadVideo()).readFrames(file, posterAt);
