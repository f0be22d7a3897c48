// Finds trips and occasions from the gaps between photos, and names them.
import { fileNameOf, folderOf, type Photo } from './photo.ts';

const HOUR_MS = 3_600_000;
/** A longer gap always ends an event. A night ends one only if the country or the folder changes too. */
const GAP_MS = { longest: 36 * HOUR_MS, night: 6 * HOUR_MS };
/** A longer run is the everyday life of someone who takes photos daily, so every night parts it. */
const LONGEST_EVENT_MS = 28 * 24 * HOUR_MS;
const FEWEST_PHOTOS = 8;
/** A town or folder names an event if it has this share of the photos. */
const NAMING_SHARE = 0.6;
/** What cameras, phones and exports call their folders. */
const SAYS_NOTHING =
  /^([\d\W_]*|dcim|\d{3}\w{3,5}|camera( roll| uploads)?|(my )?(pictures|photos|images)|originals|takeout|(google )?(ph|f)otos?( \S+ \d{4})?)( \(\d+\))?$/i;

/** A run of a list of photos, from `from` up to but without `to`. */
export interface Run {
  from: number;
  to: number;
}

export interface Event extends Run {
  name: string;
}

type Dated = Pick<Photo, 'taken' | 'town' | 'locations'>;

const folderFor = ({ locations }: Dated): string => folderOf(locations[0]?.path ?? '');
const townLevels = ({ town }: Dated, depth: number): string | undefined => town?.split('/', depth).join('/');

/** NaN unless the day is known. */
const timeOf = ({ taken = '' }: Dated): number =>
  taken.length < 10 ? Number.NaN : Date.parse(taken.length === 10 ? `${taken}T12:00Z` : `${taken}Z`);

function split({ from, to }: Run, endsBefore: (position: number) => boolean): Run[] {
  const runs = [{ from, to }];
  for (let position = from + 1; position < to; position++) {
    if (!endsBefore(position)) continue;
    (runs.at(-1) as Run).to = position;
    runs.push({ from: position, to });
  }
  return runs;
}

function prevailing(values: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].find(([, count]) => count >= NAMING_SHARE * values.length)?.[0];
}

/** A folder that is mostly of this event is the user's own name for it, and so comes before the town. */
function nameOf(photos: Dated[], folderSizes: Map<string, number>): string | undefined {
  const folder = prevailing(photos.map(folderFor)) ?? '';
  const folderName = SAYS_NOTHING.test(fileNameOf(folder).replace(/\P{ASCII}/gu, 'x'))
    ? undefined
    : fileNameOf(folder);
  if (folderName && photos.length >= NAMING_SHARE * (folderSizes.get(folder) ?? 0)) return folderName;
  for (const depth of [3, 2, 1]) {
    const town = prevailing(photos.flatMap((photo) => townLevels(photo, depth) ?? []));
    if (town) return fileNameOf(town);
  }
  return folderName;
}

/** The photos are in order of time, either way. A run that is too small or has no name is no event. */
export function eventsIn(photos: Dated[]): Event[] {
  const times = Float64Array.from(photos, timeOf);
  const between = (a: number, b: number) => Math.abs((times[a] as number) - (times[b] as number));
  const isNight = (position: number) => between(position, position - 1) > GAP_MS.night;
  const movesOn = (position: number) => {
    const [a, b] = [photos[position - 1], photos[position]] as [Dated, Dated];
    const isAbroad = a.town && b.town && townLevels(a, 1) !== townLevels(b, 1);
    return isAbroad || folderFor(a) !== folderFor(b);
  };
  const folderSizes = new Map<string, number>();
  for (const folder of photos.map(folderFor)) folderSizes.set(folder, (folderSizes.get(folder) ?? 0) + 1);

  return split(
    { from: 0, to: photos.length },
    (position) =>
      !(between(position, position - 1) <= GAP_MS.longest) || (isNight(position) && movesOn(position)),
  )
    .flatMap((run) => (between(run.from, run.to - 1) > LONGEST_EVENT_MS ? split(run, isNight) : run))
    .filter(({ from, to }) => to - from >= FEWEST_PHOTOS)
    .flatMap((run) => {
      const name = nameOf(photos.slice(run.from, run.to), folderSizes);
      return name ? { ...run, name } : [];
    });
}
