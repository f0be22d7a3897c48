import type { Facts, Location } from '../../catalogue/photo.ts';
import type { KeptOut } from '../kept-out.ts';

/** What one row of Apple's list says of its photo. */
export type RowFacts = Pick<SidecarFacts, 'instant' | 'keptOut' | 'isFavourite'>;

/** Small and plain, to be stored. A rating of 0, an empty caption and an empty list of keywords take the file's own away. */
export interface SidecarFacts
  extends Pick<Facts, 'taken' | 'position' | 'rating' | 'keywords' | 'keywordPaths' | 'crop'>,
    Pick<Facts, 'offset' | 'title' | 'caption' | 'people' | 'faces' | 'place'> {
  /** An `album` is no one photo's. It has a `title`, and holds its `rows` or else the photos of its folder. */
  kind: 'xmp' | 'takeout' | 'apple' | 'editor' | 'album';
  /** Exports give no local time, only milliseconds since 1970. */
  instant?: number;
  orientation?: number;
  isFavourite?: true;
  /** Why its photo stays out of the library. */
  keptOut?: KeptOut;
  /** In the bin or the locked folder of Google Photos, so that nothing of the photo may be stored. */
  hidden?: true;
  /** The name of a sidecar that can't be read. */
  name?: string;
  /** Of a list for many photos. `sidecarsFor` takes one photo's part of it. */
  rows?: Record<string, RowFacts>;
}

/** It might have said that its photo is binned or locked. */
export const unreadable = (kind: SidecarFacts['kind'], name: string): SidecarFacts => ({
  kind,
  keptOut: 'unreadable',
  name,
});

export const sidecarsAt = ({ sidecars }: Location): SidecarFacts[] => (sidecars ? JSON.parse(sidecars) : []);
