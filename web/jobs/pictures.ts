import type { PhotoColour } from '../catalogue/likeness.ts';
import type { Frame } from '../media/crop.ts';
import type { Deriving } from '../media/derive.worker.ts';
import type { Rendering } from '../media/read.ts';
import { Refusal } from '../media/refusal.ts';
import { readers } from './readers.ts';
import { inWorker } from './worker.ts';

const NOT_A_PICTURE = 'The file is not a picture.';

/** Describes a picture without adding it to the library. A failure's message names the cause. */
export async function describeExample(
  file: Blob,
): Promise<{ description: Uint8Array; thumbnail: Uint8Array<ArrayBuffer> }> {
  const reading = await readers.run((jobs) => jobs.read(file));
  if (reading.kind !== 'photo') throw new Refusal(NOT_A_PICTURE);
  return reading.photo;
}

export async function paletteOfFile(file: Blob): Promise<PhotoColour[]> {
  const { thumbnail } = await describeExample(file);
  const worker = new Worker(new URL('../media/derive.worker.ts', import.meta.url), { type: 'module' });
  return inWorker<Deriving, PhotoColour[]>(worker, undefined, (api) => api.paletteOfThumbnail(thumbnail));
}

/** An upright sRGB JPEG without any metadata, on white where the picture is transparent. Never enlarged. */
export const renderPicture = (
  file: Blob,
  {
    side,
    quality,
    orientation,
    frame,
    turned,
  }: { side: number; quality?: number; orientation?: number; turned?: number; frame?: Frame },
  signal?: AbortSignal,
): Promise<Rendering> =>
  readers.run((jobs) => jobs.renderChecked(file, side, quality, orientation, frame, turned), signal);

/** Whether an `<img>` shows this file just as the importer saw it. Otherwise, use `renderPicture`. */
export const showsAsItIs = (file: Blob): Promise<boolean> => readers.run((jobs) => jobs.showsAsItIs(file));
