import type { PhotoId } from '../catalogue/photo.ts';
import { renderPicture } from '../jobs/pictures.ts';
import { runJob } from '../jobs/registry.ts';
import { startVideoMaker } from '../jobs/video-maker.ts';
import { frameOf } from '../media/crop.ts';
import { isRefusal } from '../media/refusal.ts';
import type { Filmed } from '../media/video/public-video.ts';
import { mayHaveBorrowedPreview, mayHaveUnreadCrop } from '../store/upgrades/earlier-facts.ts';
import { service } from './connection.ts';
import { original, PICTURE_SIDE } from './originals.ts';
import { render } from './render.ts';

async function bareVideoOf(video: Filmed, file?: Blob): Promise<Blob> {
  if (!file) throw new Error('The video’s file is not at hand. Reconnect its folder to share it.');
  return runJob({ name: 'Preparing the video', cancellable: true }, async ({ signal }) => {
    const maker = startVideoMaker(signal);
    const plan = await maker.plan(file, video);
    return new Blob([await maker.make(file, plan)], {
      type: plan.codec === 'avc' ? 'video/mp4' : 'video/webm',
    });
  }).catch((error) => {
    throw isRefusal(error) ? new Error(`It can be shared only with its position: ${error.message}.`) : error;
  });
}

/** The picture as a site would have it: an upright JPEG, cropped, without any metadata. A video likewise. */
export async function bareCopy(id: PhotoId): Promise<Blob> {
  const [photo] = (await service.filed([id])).photos;
  const [preview] = await service.pictures('thumbnail', [id]);
  if (!photo || !preview) throw new Error('This photo is no longer in the library.');
  if (mayHaveUnreadCrop(photo)) throw new Error('Its sidecar may hold a crop. Rescan its folder first.');
  const frame = frameOf(photo);
  if (frame === 'unknown')
    throw new Error('It is cropped in a way that Huetrail can’t repeat. Export it from your editor instead.');
  const file = await original(photo);
  if (photo.video) return bareVideoOf(photo as Filmed, file);
  if (!file && mayHaveBorrowedPreview(photo))
    throw new Error('A HEIC’s preview can be older than its picture. Reconnect its folder to share it.');
  const how = { side: PICTURE_SIDE, frame };
  const jpeg = file ? await render(photo, file, how) : (await renderPicture(new Blob([preview]), how)).jpeg;
  return new Blob([jpeg], { type: 'image/jpeg' });
}
