// Rescan and Reconnect are imports of a folder that the user says is a known root.
import { isAbort } from '../../base/errors.ts';
import type { Photo } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { isPermitted, isThere, noteOriginals, original } from '../../library/originals.ts';
import { namedAsArchive } from '../../media/names.ts';
import type { RootSummary } from '../../store/folders.ts';
import { sourceOfHandle, stateOf } from '../../store/import/handles.ts';
import { type Source, sourcesOfFiles } from '../../store/import/tree.ts';
import { isLoose, rootNameOf } from '../../store/locations.ts';
import { notify, reportFailure } from '../../ui/notice.tsx';
import { canPickFolders, pickFiles } from '../../ui/pick-files.ts';
import { droppedFolders, startImport } from './importer.ts';

/** Chromium's picker of handles refuses these. */
const GUARDED_FOLDERS = ['Desktop', 'Documents', 'Downloads'];

type Wanted = Pick<RootSummary, 'name' | 'nameOnDisk'>;

export const givesHandle = (nameOnDisk: string): boolean =>
  'showDirectoryPicker' in window && !namedAsArchive(nameOnDisk) && !GUARDED_FOLDERS.includes(nameOnDisk);

/** `rereads` reads also the files whose size and time are known. */
type Wishes = Pick<Source, 'wanted' | 'rereads'>;

/** Resolves once the originals are at hand. The rest of the import goes on by itself. */
const follow = (sources: Source[], wishes: Wishes): Promise<void> =>
  new Promise((onListed) => startImport({ sources: sources.map((it) => ({ ...it, ...wishes })), onListed }));

function pickRoot({ name, nameOnDisk }: Wanted): Promise<File[]> {
  const isArchive = namedAsArchive(nameOnDisk);
  return pickFiles({ webkitdirectory: name !== '' && !isArchive && canPickFolders(), multiple: !isArchive });
}

/** Through a file input, which hides no name and refuses no folder, but gives no handle. */
export async function reconnectForVisit(root: Wanted, rereads?: boolean): Promise<void> {
  const files = await pickRoot(root);
  if (namedAsArchive(root.nameOnDisk) || (root.name !== '' && canPickFolders()))
    return follow(sourcesOfFiles(files), { wanted: root.name, rereads });
  noteOriginals(
    files.map((file) => ({
      location: { root: '', path: file.name, size: file.size, modified: file.lastModified },
      open: async () => file,
    })),
  );
}

/** Asks the user where the root is, even if it has been renamed or copied. Must be called on a click. */
export async function reconnectRoot(root: Wanted, rereads?: boolean): Promise<void> {
  if (root.name === '' || !givesHandle(root.nameOnDisk)) return reconnectForVisit(root, rereads);
  const handle = await showDirectoryPicker({ id: 'photos', startIn: 'pictures' }).catch((error) => {
    // A folder that the picker refuses looks to the page like a cancel.
    const run = () => reconnectForVisit(root, rereads).catch(reportFailure);
    if (isAbort(error))
      notify({
        text: 'Did the browser refuse the folder?',
        action: { name: 'Choose it for this visit', run },
      });
    throw error;
  });
  return follow([sourceOfHandle(handle)], { wanted: root.name, rereads });
}

/** Must be called on a click. */
export async function rescan({ name, handle }: RootSummary, rereads?: boolean): Promise<void> {
  if (!handle || !(await isPermitted(handle, true)))
    throw new Error(`The browser does not let Huetrail read “${name}”. Nothing was removed.`);
  const dropped = droppedFolders.get(name);
  const isDropped = dropped?.handle && (await handle.isSameEntry(dropped.handle));
  return follow([isDropped ? dropped : sourceOfHandle(handle)], { wanted: name, rereads });
}

/** Goes on with a root's import. Must be called on a click. */
export async function addAgain(name: string): Promise<void> {
  const root = (await service.roots()).find((it) => it.name === name);
  if (root?.handle) return rescan(root);
  return follow(sourcesOfFiles(await pickRoot(root ?? { name, nameOnDisk: name })), {});
}

/** Must be called on a click. Rejects if the original is still not at hand, with an `AbortError` on a cancel. */
export async function reconnect(photo: Photo): Promise<void> {
  const location = photo.locations.find((it) => !isLoose(it)) ?? photo.locations[0];
  if (!location) return;
  const name = rootNameOf(location);
  const root = (await service.roots()).find((it) => it.name === name) ?? {
    name,
    nameOnDisk: name,
    handle: undefined,
  };
  const isOpen = root.handle !== undefined && (await isPermitted(root.handle, true));
  // Found with another time or by a copy, it shows that the library is behind the disk.
  if (isOpen && (await original(photo)))
    return (await isThere(location)) ? undefined : rescan(root as RootSummary);
  // Answering the browser's question may have used up the click that a picker needs.
  if (navigator.userActivation?.isActive !== false) {
    // Where the handle works and yet misses the file, its name may be one that handles disallow.
    const isAlive = isOpen && root.handle && (await stateOf(root.handle)) === 'there';
    await (isAlive ? reconnectForVisit(root) : reconnectRoot(root));
  }
  if (!(await original(photo)))
    throw new Error(`“${location.path}” is not there, or has changed since it was added.`);
}
