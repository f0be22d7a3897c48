// A ZIP of XMP sidecars that can be unpacked over the photos' folders without losing anything.

import type { ZipEntry } from '../../base/zip.ts';
import type { Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import type { Folder } from '../../library/surroundings.ts';
import { Refusal } from '../../media/refusal.ts';
import { MAX_SIDECAR_BYTES } from '../../media/sidecars/read-sidecar.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { amendedSidecar, type Said, type SidecarContent, xmpSidecar } from '../../media/xmp-export.ts';
import { EntryNames, ESCAPING, type Omission, omissionEntries } from './entry-names.ts';

/** For new sidecars whose place could not be looked at. From here they replace nothing. */
export const UNCHECKED_FOLDER = 'Not checked';

const NOT_AT_HAND =
  'It is not at hand, or has changed since it was listed. Reconnect its folder under Library.';
const CHANGED = 'This is no longer the file that was read. Rescan its folder, and export again:';

/** What the user has said of photos. */
export interface OwnWork {
  hearts: ReadonlySet<PhotoId>;
  /** The names of each photo's albums. */
  albums: ReadonlyMap<PhotoId, string[]>;
  corrections?: ReadonlyMap<PhotoId, Said>;
}

/** Filled in as the archive is read. */
export interface Exported {
  photos: number;
  /** How many sidecars are in `UNCHECKED_FOLDER`. */
  unchecked: number;
  omissions: Omission[];
}

export const hasOwnWork = ({ id, takenFrom }: Photo, { hearts, albums, corrections }: OwnWork): boolean =>
  takenFrom === 'user' || hearts.has(id) || albums.has(id) || Boolean(corrections?.has(id));

async function amended(folder: Folder, path: string, content: SidecarContent): Promise<ZipEntry['content']> {
  const file = await folder.open(path);
  if (file && file.size > MAX_SIDECAR_BYTES) throw new Refusal('It is too large.');
  const bytes = await file?.arrayBuffer().catch(() => undefined);
  if (!bytes) throw new Refusal(NOT_AT_HAND);
  return amendedSidecar(new Uint8Array(bytes), content);
}

/** Each file's sidecars with the user's work added, or a new one, and then a list of those left as they are. */
export async function* sidecarEntries(
  photos: Photo[],
  { hearts, albums, corrections }: OwnWork,
  folderAt: (location: Location) => Promise<Folder>,
  exported: Exported,
): AsyncGenerator<ZipEntry> {
  const names = new EntryNames(ESCAPING);
  /** Under any other name than its own, a sidecar could land on another. */
  function nameFor(path: string, isChecked: boolean): string {
    if (isChecked && !names.isTaken(path) && names.take(path) === path) return path;
    exported.unchecked++;
    return names.take(`${UNCHECKED_FOLDER}/${path}`);
  }

  for (const photo of photos) {
    const content = {
      ...photo,
      isFavourite: hearts.has(photo.id),
      albums: albums.get(photo.id) ?? [],
      said: corrections?.get(photo.id),
    };
    const paths = photo.locations.map(({ path }) => path);
    const met = new Set<string>();
    let isExported = false;
    for (const location of photo.locations) {
      const folder = await folderAt(location);
      // The still speaks for a Live Photo.
      if (location.isClip) continue;
      if (await folder.holdsOtherAt(location)) {
        exported.omissions.push({ path: location.path, reason: CHANGED });
        continue;
      }
      const { own, fresh, shared } = folder.companions.xmpOf(location.path, paths);
      // The library remembers what a loose file's sidecar said, though not its name.
      const isAway = !folder.isKnown && sidecarsAt(location).some(({ kind }) => kind === 'xmp');
      for (const path of own.length > 0 ? own : [fresh]) {
        if (met.has(path)) continue;
        met.add(path);
        const source = own.length > 0 ? path : (shared ?? (isAway ? path : undefined));
        try {
          const text = source ? await amended(folder, source, content) : xmpSidecar(content);
          yield {
            path: nameFor(path, own.length > 0 || folder.isKnown),
            content: text,
            modified: new Date(),
          };
          isExported = true;
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          const reason = `Left as it is, since what it holds could not be carried over. ${error.message}`;
          exported.omissions.push({ path: source ?? path, reason });
        }
      }
    }
    if (isExported) exported.photos++;
  }
  yield* omissionEntries(exported.omissions, names);
}
