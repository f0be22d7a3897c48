// Parts photos in order of time into the months, events and days of the timeline.
import { eventsIn, type Run } from './events.ts';
import type { Listing } from './page.ts';
import type { Photo, PhotoId } from './photo.ts';

/** Days outside events share a heading until they have this many tiles, or a library of snapshots is all headings. */
const FEWEST_TILES = 6;

/** Dates are as exact as a photo's `taken`, down to the day. */
export interface Span extends Run {
  earliest: string;
  latest: string;
  /** Of photos, where a stack is one tile. */
  count: number;
}

/** The tiles under one heading. Its dates are empty for the undated photos. */
export interface Section extends Span {
  /** As "2019-07", or "2019" for photos of no known month, where one begins here. */
  month?: string;
  event?: Span & { name: string };
}

export interface Timeline {
  listing: Listing;
  sections: Section[];
  /** The tile that stands for the photo asked about. */
  marked?: { id: PhotoId; position: number };
}

/** `photos` are those of the listing's tiles, in order of time and with the undated ones together. */
export function sectionsOf(photos: Photo[], stacks: ArrayLike<number>): Section[] {
  const days = photos.map(({ taken = '' }) => taken.slice(0, 10));
  const monthAt = (position: number) => days[position]?.slice(0, 7);
  const spanOf = ({ from, to }: Run): Span => {
    const [earliest = '', latest = ''] = [days[from], days[to - 1]].sort();
    let count = 0;
    for (let position = from; position < to; position++) count += stacks[position] ?? 1;
    return { from, to, earliest, latest, count };
  };
  const events = eventsIn(photos);
  const eventAt = new Int32Array(photos.length).fill(-1);
  for (const [index, { from, to }] of events.entries()) eventAt.fill(index, from, to);

  const starts: number[] = [];
  for (const [position, day] of days.entries()) {
    const [start, before] = [starts.at(-1) ?? 0, position - 1];
    const isSameKind =
      monthAt(position) === monthAt(before) &&
      day.length === days[before]?.length &&
      eventAt[position] === eventAt[before];
    const hasRoom = eventAt[position] === -1 && position - start < FEWEST_TILES;
    if (!isSameKind || (day !== days[before] && !hasRoom)) starts.push(position);
  }
  return starts.map((from, index) => {
    const event = events[eventAt[from] as number];
    return {
      ...spanOf({ from, to: starts[index + 1] ?? photos.length }),
      ...(monthAt(from) !== monthAt(from - 1) && { month: monthAt(from) }),
      ...(event?.from === from && { event: { ...spanOf(event), name: event.name } }),
    };
  });
}
