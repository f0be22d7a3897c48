// Passes the photo in the viewer to the system's share sheet.
import { fileNameOf } from '../../catalogue/photo.ts';
import { notify, reportFailure } from '../../ui/notice.tsx';
import type { Walk } from '../../walk/walk.ts';
import type { Slide } from './slides.ts';

const SUBTYPES: Record<string, string> = { jpg: 'jpeg', mov: 'quicktime', m4v: 'mp4' };

export const canSharePictures = (): boolean =>
  Boolean(navigator.canShare?.({ files: [new File([' '], 'a.jpg', { type: 'image/jpeg' })] }));

/** A browser shares only shortly after a click. Where making the file took too long, another is asked for. */
async function share(file: File): Promise<void> {
  const data = { files: [file] };
  try {
    await navigator.share(data);
  } catch (error) {
    if ((error as Error).name !== 'NotAllowedError') throw error;
    const refused = () =>
      reportFailure(new Error(`The browser does not share “${file.name}”. Save it instead.`));
    const run = () =>
      navigator
        .share(data)
        .catch((again) => (again.name === 'NotAllowedError' ? refused() : reportFailure(again)));
    notify({ text: `“${file.name}” is ready.`, action: { name: 'Share now', run } });
  }
}

/** The picture alone, or the video written anew: no position, date or camera goes with it. */
export async function shareCopy(walk: Walk, slide: Slide): Promise<void> {
  // A gallery's picture is public as it is.
  const copy = (await walk.ownership?.bareCopy(slide.photo.id)) ?? slide.file;
  const { name } = slide.tile;
  const extension = copy.type.replace(/^\w+\//, '').replace('jpeg', 'jpg');
  await share(
    new File([copy], extension ? `${name.replace(/\.\w+$/, '')}.${extension}` : name, { type: copy.type }),
  );
}

export async function shareOriginal({ collection }: Walk, { photo, tile }: Slide): Promise<void> {
  const file = await collection.original(photo);
  if (!file) throw new Error('The original is not at hand. Reconnect its folder to share it.');
  const name = fileNameOf(photo.locations.find(({ size }) => size === file.size)?.path ?? tile.name);
  const extension = name.replace(/.*\./, '').toLowerCase();
  // A member of an archive has no type, and browsers share only types that they know.
  const type = file.type || `${photo.video ? 'video' : 'image'}/${SUBTYPES[extension] ?? extension}`;
  await share(new File([file], name, { type }));
}
