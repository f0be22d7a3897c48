// A browser does not tell a page whether a download reached the disk, so none is called saved.
import { counted } from '../../base/wording.ts';
import { zipOf } from '../../base/zip.ts';
import { nameOf, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { emptyQuery, FAVOURITES, type Query } from '../../catalogue/query.ts';
import { runJob } from '../../jobs/registry.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { library } from '../../library/library.ts';
import { notify } from '../../ui/notice.tsx';
import {
  hasOwnWork,
  LEFT_OUT_FILE,
  type OwnWork,
  originalEntries,
  originalName,
  pathList,
  sidecarEntries,
} from './export.ts';

const NAMES_SHOWN = 3;
const NOT_AT_HAND = 'The original is not at hand. Reconnect its folder to save it.';

const { browsing } = library;

export async function saveOriginal(photo: Photo): Promise<void> {
  const file = await library.original(photo);
  if (!file) throw new Error(NOT_AT_HAND);
  await saveFile(originalName(photo, file), file);
}

export const savePaths = async (ids: PhotoId[], query: Query): Promise<void> =>
  saveFile('photos.txt', new Blob([pathList(await browsing.photos(ids, query))]));

export const saveZip = (ids: PhotoId[], query: Query): Promise<void> =>
  runJob({ name: 'Saving as ZIP', cancellable: true }, async ({ signal, report }) => {
    const photos = await browsing.photos(ids, query);
    if (!(await library.atHand(photos)).includes(true))
      throw new Error('None of the originals is at hand. Reconnect their folders under Library.');
    let done = 0;
    const originalOf = (photo: Photo) => {
      signal.throwIfAborted();
      report({ done: done++, total: photos.length });
      return library.original(photo);
    };
    const missing: string[] = [];
    await saveFile(
      'photos.zip',
      zipOf(originalEntries(photos, originalOf, (photo) => missing.push(nameOf(photo)))),
    );
    const sent = `Sent ${counted(photos.length - missing.length)} to your downloads.`;
    const names = `${missing.slice(0, NAMES_SHOWN).join(', ')}${missing.length > NAMES_SHOWN ? ', …' : ''}`;
    const leftOut = ` Not at hand, and left out: ${counted(missing.length)} (${names}). “${LEFT_OUT_FILE}” in the ZIP lists them.`;
    notify({ text: missing.length > 0 ? sent + leftOut : sent, lasting: missing.length > 0 });
  });

async function ownWork(): Promise<OwnWork> {
  const albums = new Map<PhotoId, string[]>();
  for (const { id, name } of library.albums.peek())
    for (const photo of await library.albumPhotos(id))
      albums.set(photo, [...(albums.get(photo) ?? []), name]);
  return { albums, hearts: new Set(await library.albumPhotos(FAVOURITES)) };
}

/** For those of these photos, or of all, that have a heart, an album or a corrected date. */
export const saveSidecars = (ids?: PhotoId[]): Promise<void> =>
  runJob({ name: 'Exporting as XMP' }, async () => {
    const work = await ownWork();
    const all = await browsing.photos(ids ?? (await browsing.ids(emptyQuery, 'all')));
    const photos = all.filter((photo) => hasOwnWork(photo, work));
    if (photos.length === 0) throw new Error('None of the photos has a heart, an album or a corrected date.');
    await saveFile('sidecars.zip', zipOf(sidecarEntries(photos, work)));
    notify({ text: `Sent sidecars for ${counted(photos.length)} to your downloads.` });
  });
