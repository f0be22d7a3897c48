// The frames of videos' scenes. A kind that needs them has them made at once, and does not wait for their turn.
import { blockOf } from '../../catalogue/blocks.ts';
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import { FRAMES, picturesOf } from '../../catalogue/video.ts';
import { readers } from '../../jobs/readers.ts';
import { isRefusal } from '../../media/refusal.ts';
import type { Bytes } from '../../store/backend.ts';
import { service } from '../connection.ts';
import { library } from '../library.ts';

/** The videos of which this browser gives no frame. The next visit, or another browser, tries again. */
const fruitless = new Set<PhotoId>();
const underWay = new Map<PhotoId, Promise<Bytes | undefined>>();

async function storedOrMade(photo: Photo): Promise<Bytes | undefined> {
  const { id, video } = photo;
  const [stored] = await service.derived(FRAMES.name, [id]);
  const file = stored || fruitless.has(id) ? undefined : await library.original(photo);
  if (!file) return stored;
  const frames = await readers
    .run((jobs) => jobs.readFrames(file, video?.posterAt))
    .catch((error) => (isRefusal(error) ? undefined : Promise.reject(error)));
  if (frames) await service.putFrames(id, frames);
  else fruitless.add(id);
  return frames?.record;
}

/** A video's record of the kind `FRAMES`. Nothing while its file is away, or gives no frame. */
export function frameRecordFor(video: Photo): Promise<Bytes | undefined> {
  const work = underWay.get(video.id) ?? storedOrMade(video).finally(() => underWay.delete(video.id));
  underWay.set(video.id, work);
  return work;
}

/** A block of all that shows a video. */
export async function picturesOfVideo(photo: Photo): Promise<Bytes> {
  const record = await frameRecordFor(photo);
  const [thumbnail] = await library.pictures('thumbnail', [photo.id]);
  return blockOf(picturesOf(photo, thumbnail, record));
}
