// Photos in the order in which they were taken.
import type { Photo } from '../catalogue/photo.ts';
import { hasTime, instantOf, timeAt } from '../media/facts/zones.ts';

/** Sorts after every date. */
const UNDATED = '~';

/** The time in UTC, as text that sorts. A photo without an offset has that of the nearest one on the clock. */
export function momentsOf(photos: Photo[]): Map<Photo, string> {
  const timed = photos
    .filter(({ taken }) => hasTime(taken))
    .map((photo) => ({ photo, clock: instantOf({ taken: photo.taken }) }))
    .filter(({ clock }) => !Number.isNaN(clock))
    .sort((a, b) => a.clock - b.clock);
  const zoned = timed.filter(({ photo }) => photo.offset !== undefined);
  const moments = new Map(photos.map((photo) => [photo, photo.taken ?? UNDATED]));
  let nearest = 0;
  for (const { photo, clock } of timed) {
    const gap = (at: number) => Math.abs((zoned[at]?.clock ?? Number.NaN) - clock);
    while (gap(nearest + 1) <= gap(nearest)) nearest++;
    const offset = photo.offset ?? zoned[nearest]?.photo.offset ?? 0;
    moments.set(photo, `${timeAt(clock, -offset).taken}.${String(photo.millisecond ?? 0).padStart(3, '0')}`);
  }
  return moments;
}
