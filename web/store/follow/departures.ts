// The end of an import: files that are proven gone lose their locations, and a photo goes with its last.
import type { Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import { stemOf } from '../../media/names.ts';
import type { Draft } from '../draft.ts';
import { foldersAbove, isRaw, mergeLocations, NAMED_ROOT, sameStamp } from '../locations.ts';
import { passOn } from '../own-work.ts';
import { withItsSidecars } from './facts.ts';
import type { StoredFile } from './holdings.ts';
import { keepersOf, listedAmong } from './keepers.ts';
import { type Looks, momentOf } from './likeness.ts';
import type { Survey } from './survey.ts';

/** A larger loss may be a drive that is not mounted inside the folder, so the user decides. */
const MAX_SHARE_REMOVED_UNASKED = 0.5;

export interface Departures {
  /** The photos that went, with those that an edited file has replaced. */
  gone: PhotoId[];
  /** The photos that lost one of several files. */
  changed: PhotoId[];
  /** The missing photos that were kept for the user to decide, by folder. */
  kept: { folder: string; ids: PhotoId[] }[];
}

interface Loss {
  photo: Photo;
  /** The locations that it keeps. */
  left: Location[];
  /** The photo that stands at the path of one of its files. */
  heir?: Photo;
}

/** A left-out folder that was renamed or moved stays left out. */
function keepLeftOut(draft: Draft, survey: Survey, losses: Loss[]): void {
  if (draft.leftOut.length === 0 || losses.length === 0) return;
  const [now, before] = [survey.files, survey.before.flat().map(({ location }) => location)].map((files) =>
    foldersAbove(files.map(({ path }) => path)),
  );
  const successors = new Set<string>();
  for (const folder of draft.leftOut.filter((it) => before?.has(it) && !now?.has(it))) {
    for (const { photo, left } of losses) {
      const tail = photo.locations
        .find(({ path }) => draft.isInFolder(path, folder))
        ?.path.slice(folder.length);
      const moved = tail && left.find(({ path }) => path.endsWith(tail))?.path.slice(0, -tail.length);
      if (moved && now?.has(moved) && !before?.has(moved)) successors.add(moved);
    }
  }
  if (successors.size > 0) draft.setLeftOut([...draft.leftOut, ...successors]);
}

/** `owners` are the photos that this import's files turned out to be, by path. */
export function settleDepartures(
  draft: Draft,
  survey: Survey,
  owners: Map<string, PhotoId>,
  looks: Looks,
): Departures {
  const ownerOf = (found: Location): PhotoId | undefined =>
    owners.get(found.path) ??
    draft
      .atPath(found.path)
      .find(({ photo }) => photo?.locations.some((it) => it.path === found.path && sameStamp(it, found)))?.id;

  const losses = new Map<PhotoId, Loss>();
  const noteLoss = ({ id, location: before }: StoredFile) => {
    const found = survey.found(before.path);
    if (found && sameStamp(found, before) && !owners.has(before.path)) return;
    const photo = draft.photo(id);
    const location = photo?.locations.find((it) => it.path === before.path && sameStamp(it, before));
    const owner = found && ownerOf(found);
    // A file that is there but could not be read may be locked, or not fetched from a cloud just now.
    if (!photo || !location || (found ? !owner || owner === id : !survey.isGone(before.path))) return;
    const loss = losses.get(id) ?? { photo, left: photo.locations };
    const heir = loss.heir ?? (owner ? draft.photo(owner) : undefined);
    losses.set(id, { photo, heir, left: loss.left.filter((it) => it !== location) });
  };
  for (const files of survey.before) for (const file of files) noteLoss(file);

  const isEdited = ({ photo, heir }: Loss) =>
    heir !== undefined && looks.isEdit(photo, { ...heir, description: draft.description(heir.id) });
  // A file that was taken at another time has only reused the name.
  const inherits = (loss: Loss) =>
    loss.heir !== undefined && (momentOf(loss.photo) === momentOf(loss.heir) || isEdited(loss));
  // The RAW file stays with the JPEG beside it, when that is edited.
  for (const loss of losses.values()) {
    const { photo, heir, left } = loss;
    const stems = new Set(heir?.locations.filter((it) => !isRaw(it)).map(({ path }) => stemOf(path)));
    const follows = (it: Location) => isRaw(it) && it.hash !== photo.id && stems.has(stemOf(it.path));
    if (!heir || left.length === 0 || !left.every(follows) || !inherits(loss)) continue;
    draft.amend(heir.id, (it) => withItsSidecars({ ...it, locations: mergeLocations(it.locations, left) }));
    loss.left = [];
  }

  const listed = listedAmong(
    draft,
    [...losses].flatMap(([id, { left }]) => (left.length === 0 ? id : [])),
  );
  const kept = survey.before.flatMap((files, index) => {
    const ids = new Set(files.map(({ id }) => id));
    const missing = [...ids]
      .flatMap((id) => losses.get(id) ?? [])
      .filter((it) => it.left.length === 0 && !isEdited(it) && !listed.has(it.photo.id));
    const isTooMany = missing.length > 1 && missing.length > ids.size * MAX_SHARE_REMOVED_UNASKED;
    const held = missing.filter(
      ({ photo }) => isTooMany || photo.locations.some(({ root }) => root === NAMED_ROOT),
    );
    const folder = survey.mounts[index]?.path as string;
    return held.length > 0 ? { folder, ids: held.map(({ photo }) => photo.id) } : [];
  });
  for (const id of kept.flatMap(({ ids }) => ids)) losses.delete(id);

  const leaving = [...losses.values()].filter(({ left }) => left.length === 0);
  const inherited = leaving.filter(inherits);
  passOn(draft, new Map(inherited.map(({ photo, heir }) => [photo.id, heir?.id as PhotoId])));
  const gone = leaving.map(({ photo }) => photo.id);
  passOn(draft, keepersOf(draft, gone));
  draft.remove(gone, 'gone');

  const staying = [...losses.values()].filter(({ left }) => left.length > 0);
  for (const { photo, left } of staying) {
    const isLost = (it: Location) => photo.locations.includes(it) && !left.includes(it);
    draft.amend(photo.id, (now) =>
      withItsSidecars({ ...now, locations: now.locations.filter((it) => !isLost(it)) }),
    );
  }
  keepLeftOut(draft, survey, staying);
  return { gone, kept, changed: staying.map(({ photo }) => photo.id) };
}
