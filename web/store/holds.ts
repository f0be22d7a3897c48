// The reasons for which a photo stays out of a site unless the user asks for it, in the app and the command.
import { union } from '../base/union.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Location, Photo, PhotoId } from '../catalogue/photo.ts';
import { frameOf, mayHaveUnreadCrop } from '../media/crop.ts';
import { hasUnreadSidecar } from './follow/earlier-sidecars.ts';
import { isUnscreened } from './follow/unscreened.ts';
import { upFrom } from './locations.ts';
import type { View } from './view.ts';

/**
 * - `copy:PATH`: this left-out folder or file holds the same picture
 * - `crop`: it has a crop that Huetrail can't apply
 * - `unread`: an earlier release passed over what its sidecar may say of a crop, or of being hidden
 */
export type Hold = `copy:${string}` | 'crop' | 'unread';
export type Holds = ReadonlyMap<PhotoId, Hold[]>;

export const leftOutIn = (hold: Hold): string | undefined => /^copy:(.*)/s.exec(hold)?.[1];

/** The stacks of near copies, with the members that pages leave out. */
function nearCopies(catalogue: Catalogue, hidden: string[]): PhotoId[][] {
  catalogue.core.leaveOut([]);
  const stacks = catalogue.ranker.stacks().filter(({ isBurst }) => !isBurst);
  catalogue.core.leaveOut(hidden);
  return stacks.map(({ members }) => Array.from(members, (index) => catalogue.at(index).id));
}

/**
 * `leftOutAt` gives the left-out path that a file lies at or under. `hidden` are the folders that the
 * catalogue itself leaves out.
 */
export function holdsIn(
  catalogue: Catalogue,
  leftOutAt: (location: Location) => string | undefined,
  hidden: string[] = [],
  isUnread: (photo: Photo) => boolean = mayHaveUnreadCrop,
): Holds {
  const photos = catalogue.all();
  const holds = new Map<PhotoId, Hold[]>();
  const hold = (id: PhotoId, reasons: Hold[]) =>
    reasons.length > 0 && holds.set(id, union(holds.get(id) ?? [], reasons));
  for (const { id, locations } of photos)
    hold(
      id,
      locations.flatMap((location) => leftOutAt(location) ?? []).map((path): Hold => `copy:${path}`),
    );
  if (holds.size > 0) {
    // Files that differ in their metadata alone are two photos.
    const twins = new Map<string, PhotoId[]>();
    for (const { id, pictureHash = id } of photos)
      twins.set(pictureHash, [...(twins.get(pictureHash) ?? []), id]);
    for (const group of [...twins.values(), ...nearCopies(catalogue, hidden)]) {
      const reasons = [...new Set(group.flatMap((id) => holds.get(id) ?? []))];
      for (const id of group) hold(id, reasons);
    }
  }
  for (const photo of photos) {
    if (isUnread(photo)) hold(photo.id, ['unread']);
    else if (frameOf(photo) === 'unknown') hold(photo.id, ['crop']);
  }
  return holds;
}

export function holdsInLibrary(catalogue: Catalogue, view: View): Holds {
  const { leftOut } = view;
  const folders = new Set(leftOut);
  const leftOutAt = ({ path }: Location) =>
    folders.size > 0 ? [...upFrom(path)].findLast((folder) => folders.has(folder)) : undefined;
  const hasUnread = view.all().some(isUnscreened) ? hasUnreadSidecar(view) : () => false;
  const isUnread = (photo: Photo) =>
    mayHaveUnreadCrop(photo) || (isUnscreened(photo) && photo.locations.some(hasUnread));
  return holdsIn(catalogue, leftOutAt, leftOut, isUnread);
}
