import type { Rendering } from '../media/read.ts';
import { Refusal } from '../media/refusal.ts';
import { readers } from './readers.ts';

const NOT_A_PICTURE = 'The file is not a picture.';

/** Describes a picture without adding it to the library. A failure's message names the cause. */
export async function describeExample(
  file: Blob,
): Promise<{ description: Uint8Array; thumbnail: Uint8Array<ArrayBuffer> }> {
  const reading = await readers.run((jobs) => jobs.read(file));
  if (reading.kind !== 'photo') throw new Refusal(NOT_A_PICTURE);
  return reading.photo;
}

/** An upright sRGB JPEG without any metadata, on white where the picture is transparent. Never enlarged. */
export const renderPicture = (
  file: Blob,
  { side, quality, orientation }: { side: number; quality?: number; orientation?: number },
  signal?: AbortSignal,
): Promise<Rendering> => readers.run((jobs) => jobs.renderChecked(file, side, quality, orientation), signal);

/** Whether an `<img>` shows this file just as the importer saw it. Otherwise, use `renderPicture`. */
export const showsAsItIs = (file: Blob): Promise<boolean> => readers.run((jobs) => jobs.showsAsItIs(file));
