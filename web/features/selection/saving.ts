// A browser does not tell a page whether a download reached the disk, so none is called saved.
import { pathLines } from '../../base/path-list.ts';
import { counted } from '../../base/wording.ts';
import { zipOf } from '../../base/zip.ts';
import { fileNameOf, type Location, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { emptyQuery, FAVOURITES, type Query } from '../../catalogue/query.ts';
import { type Job, runJob } from '../../jobs/registry.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import { fileAt } from '../../library/originals.ts';
import { type Folder, surroundings } from '../../library/surroundings.ts';
import { notify } from '../../ui/notice.tsx';
import { LEFT_OUT_FILE, type Omission } from './entry-names.ts';
import { originalEntries, type Packed } from './original-entries.ts';
import {
  type Exported,
  hasOwnWork,
  type OwnWork,
  sidecarEntries,
  UNCHECKED_FOLDER,
} from './sidecar-entries.ts';

const NAMES_SHOWN = 3;

const { browsing } = library;

export async function saveOriginal(photo: Photo): Promise<void> {
  for (const location of photo.locations) {
    const file = await fileAt(photo, location);
    if (file) return saveFile(fileNameOf(location.path), file);
  }
  throw new Error('The original is not at hand. Reconnect its folder to save it.');
}

export async function savePaths(ids: PhotoId[], query: Query): Promise<void> {
  const photos = await browsing.photos(ids, query);
  await saveFile(
    'photos.txt',
    new Blob([pathLines(photos.map(({ locations }) => locations[0]?.path ?? ''))]),
  );
}

/** Both exports ask once for the folder of each location, which makes that the measure of their progress. */
async function foldersFor(
  photos: Photo[],
  { signal, report }: Job,
): Promise<(at: Location) => Promise<Folder>> {
  const folderAt = await surroundings();
  const total = photos.reduce((sum, { locations }) => sum + locations.length, 0);
  let done = 0;
  return (location) => {
    signal.throwIfAborted();
    report({ done: done++, total });
    return folderAt(location);
  };
}

function leftOut(omissions: Omission[], why: string): string {
  if (omissions.length === 0) return '';
  const names = omissions.slice(0, NAMES_SHOWN).map(({ path }) => fileNameOf(path));
  if (omissions.length > NAMES_SHOWN) names.push('…');
  return ` ${why}: ${counted(omissions.length, 'file')} (${names.join(', ')}). “${LEFT_OUT_FILE}” in the ZIP lists them.`;
}

export const saveZip = (ids: PhotoId[], query: Query, { isFlat = false } = {}): Promise<void> =>
  runJob({ name: 'Saving as ZIP', cancellable: true }, async (job) => {
    const photos = await browsing.photos(ids, query);
    if (!(await library.atHand(photos)).includes(true))
      throw new Error('None of the originals is at hand. Reconnect their folders under Library.');
    const packed: Packed = { photos: 0, files: 0, omissions: [] };
    const disk = { fileAt, folderAt: await foldersFor(photos, job) };
    await saveFile('photos.zip', zipOf(originalEntries(photos, disk, packed, isFlat)));
    const files = packed.files > packed.photos ? `, in ${counted(packed.files, 'file')}` : '';
    const missing = leftOut(packed.omissions, 'Not at hand, and left out');
    notify({
      text: `Sent ${counted(packed.photos)} to your downloads${files}.${missing}`,
      lasting: missing !== '',
    });
  });

async function ownWork(ids: PhotoId[]): Promise<OwnWork> {
  const albums = new Map<PhotoId, string[]>();
  for (const { id, name } of library.albums.peek())
    for (const photo of await service.albumPhotos(id))
      albums.set(photo, [...(albums.get(photo) ?? []), name]);
  const hearts = new Set(await service.albumPhotos(FAVOURITES));
  const corrections = await service.corrections(ids);
  for (const [id, people] of (await service.saidPeople(ids)) ?? [])
    corrections.set(id, { ...corrections.get(id), people });
  return { albums, hearts, corrections };
}

/** For those of these photos, or of all, that have a heart, an album or a correction. */
export const saveSidecars = (ids?: PhotoId[]): Promise<void> =>
  runJob({ name: 'Exporting as XMP', cancellable: true }, async (job) => {
    const all = await browsing.photos(ids ?? (await browsing.ids(emptyQuery, 'all')));
    const work = await ownWork(all.map(({ id }) => id));
    const photos = all.filter((photo) => hasOwnWork(photo, work));
    if (photos.length === 0) throw new Error('None of the photos has a heart, an album or a correction.');
    const exported: Exported = { photos: 0, unchecked: 0, omissions: [] };
    await saveFile(
      'sidecars.zip',
      zipOf(sidecarEntries(photos, work, await foldersFor(photos, job), exported)),
    );
    const unchecked =
      exported.unchecked > 0
        ? ` “${UNCHECKED_FOLDER}” in the ZIP holds ${counted(exported.unchecked, 'sidecar')} for folders that could not be looked into. Reconnect those under Library and export again.`
        : '';
    const more = leftOut(exported.omissions, 'Left as they are, so that nothing in them is lost') + unchecked;
    notify({
      text: `Sent sidecars for ${counted(exported.photos)} to your downloads.${more}`,
      lasting: more !== '',
    });
  });
