// The reasons for which a photo stays out of a site unless the user asks for it, in the app and the command.

import { union } from '../base/union.ts';
import type { Location, Photo, PhotoId } from '../catalogue/photo.ts';
import { VIDEO_LABEL } from '../catalogue/video.ts';
import { frameOf } from '../media/crop.ts';
import { upFrom } from './locations.ts';
import { mayHaveUnreadCrop } from './upgrades/earlier-facts.ts';
import { hasUnreadSidecar } from './upgrades/earlier-sidecars.ts';
import { hasUnscreened, isUnscreened, unscreenedIn } from './upgrades/unscreened.ts';
import type { View } from './view.ts';

/**
 * - `copy:PATH`: this left-out folder or file holds the same picture
 * - `crop`: it has a crop that Huetrail can't apply
 * - `unread`: an earlier release passed over what its sidecar may say of a crop, or of being hidden
 * - `video`: it is a video, whose sound goes out with it
 */
export type Hold = `copy:${string}` | 'crop' | 'unread' | 'video';
export type Holds = ReadonlyMap<PhotoId, Hold[]>;

export const leftOutIn = (hold: Hold): string | undefined => /^copy:(.*)/s.exec(hold)?.[1];

/** `suspects` hold all that lie in a left-out place or may have a crop, and all videos. `leftOutAt` gives the left-out path that a file lies at or under. */
export function holdsIn(
  view: View,
  suspects: Iterable<Photo>,
  leftOutAt: (location: Location) => string | undefined,
  isUnread: (photo: Photo) => boolean = mayHaveUnreadCrop,
): Holds {
  const holds = new Map<PhotoId, Hold[]>();
  const hold = (id: PhotoId, reasons: Hold[]) =>
    reasons.length > 0 && holds.set(id, union(holds.get(id) ?? [], reasons));
  const pictures = new Set<string>();
  const own = new Map<PhotoId, Hold>();
  const videos: PhotoId[] = [];
  for (const photo of suspects) {
    const copies = photo.locations.flatMap((location) => leftOutAt(location) ?? []);
    if (
      hold(
        photo.id,
        copies.map((path): Hold => `copy:${path}`),
      ) &&
      photo.pictureHash
    )
      pictures.add(photo.pictureHash);
    if (isUnread(photo)) own.set(photo.id, 'unread');
    else if (photo.video ? frameOf(photo) : frameOf(photo) === 'unknown') own.set(photo.id, 'crop');
    if (photo.video) videos.push(photo.id);
  }
  // Files that differ in their metadata alone are two photos.
  const twins = Array.from(pictures, (hash) =>
    view.findAll(hash).flatMap(({ id, removed }) => (removed ? [] : id)),
  );
  for (const group of holds.size > 0 ? [...twins, ...view.nearCopies(true)] : []) {
    const reasons = [...new Set(group.flatMap((id) => holds.get(id) ?? []))];
    for (const id of group) hold(id, reasons);
  }
  for (const [id, reason] of own) hold(id, [reason]);
  for (const id of videos) hold(id, ['video']);
  return holds;
}

export function holdsInLibrary(view: View): Holds {
  const folders = new Set(view.leftOut);
  const leftOutAt = ({ path }: Location) =>
    folders.size > 0 ? [...upFrom(path)].findLast((folder) => folders.has(folder)) : undefined;
  const hasUnread = hasUnscreened(view) ? hasUnreadSidecar(view) : () => false;
  const isUnread = (photo: Photo) =>
    mayHaveUnreadCrop(photo) || (isUnscreened(photo) && photo.locations.some(hasUnread));
  const suspects = [
    view.inFolders([...folders]),
    view.among((core) => core.mentioning('crop')),
    view.among((core) => core.havingAny([VIDEO_LABEL])),
    unscreenedIn(view),
  ];
  return holdsIn(
    view,
    (function* () {
      for (const each of suspects) yield* each;
    })(),
    leftOutAt,
    isUnread,
  );
}
