// Which of the ticked videos a site can take, and their files.
import { messageOf } from '../base/errors.ts';
import { formatBytes } from '../base/wording.ts';
import { nameOf, type Photo, type PhotoId } from '../catalogue/photo.ts';
import { isRefusal, Refusal } from '../media/refusal.ts';
import type { Filmed, VideoMaker, VideoPlan } from '../media/video/public-video.ts';
import { videoPath } from './gallery-format.ts';
import { PAGES_LIMIT_BYTES } from './hosting.ts';
import { fitsPages } from './plan.ts';
import type { Chosen, Kind, SiteFile } from './site.ts';
import type { Workshop } from './workshop.ts';

/** Videos leave each photo the room for a thumbnail and a picture that fills a phone's screen. */
const BYTES_PER_PHOTO = 150_000;

export interface Screening {
  plans: Map<PhotoId, VideoPlan>;
  refused: { photo: Photo; why: string }[];
}

/** "it is too long", to follow a name and a colon. */
const reasonIn = (error: unknown): string =>
  messageOf(error)
    .replace(/^\w/, (letter) => letter.toLowerCase())
    .replace(/\.$/, '');

export const refusalOf = ({ photo, why }: Screening['refused'][number]): string =>
  `${nameOf(photo)} stays out: ${why}.`;

async function fileOfVideo(workshop: Workshop, photo: Photo): Promise<Blob> {
  const file = await workshop.original(photo);
  if (!file) throw new Refusal('its file is not at hand, so reconnect its folder');
  return file;
}

/** `count` is that of all that is to go out. Where there is no room for every video, the smaller ones go. */
export async function screenVideos(
  workshop: Workshop,
  videos: Photo[],
  { kind, count, onProgress }: { kind: Kind; count: number; onProgress?(done: number, total: number): void },
  signal: AbortSignal,
): Promise<Screening> {
  const screening: Screening = { plans: new Map(), refused: [] };
  const planned: [Photo, VideoPlan][] = [];
  let maker: VideoMaker | undefined;
  for (const [done, photo] of videos.entries()) {
    signal.throwIfAborted();
    onProgress?.(done, videos.length);
    try {
      if (kind === 'file') throw new Refusal('one file holds only photos');
      const file = await fileOfVideo(workshop, photo);
      maker ??= await workshop.videoMaker(signal);
      planned.push([photo, await maker.plan(file, photo as Filmed)]);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      screening.refused.push({ photo, why: reasonIn(error) });
    }
  }
  let bytes = count * BYTES_PER_PHOTO;
  for (const [photo, plan] of planned.sort(([, a], [, b]) => a.bytes - b.bytes)) {
    bytes += plan.bytes;
    if (fitsPages(bytes)) screening.plans.set(photo.id, plan);
    else
      screening.refused.push({
        photo,
        why: `with it the site may pass the ${formatBytes(PAGES_LIMIT_BYTES)} that GitHub Pages takes`,
      });
  }
  return screening;
}

/** One at a time, since each is made in memory. */
export async function* videoFiles(
  workshop: Workshop,
  { photos }: Chosen,
  signal: AbortSignal,
): AsyncGenerator<SiteFile> {
  let maker: VideoMaker | undefined;
  for (const { source, siteId } of photos) {
    const { plan } = source;
    if (!plan) continue;
    maker ??= await workshop.videoMaker(signal);
    try {
      const content = await maker.make(await fileOfVideo(workshop, source), plan);
      yield { path: videoPath(siteId, plan), content };
    } catch (error) {
      throw isRefusal(error) ? new Error(`Leave ${nameOf(source)} out: ${reasonIn(error)}.`) : error;
    }
  }
}

export const bytesOfVideos = ({ plans }: Screening): number =>
  [...plans.values()].reduce((sum, { bytes }) => sum + bytes, 0);
