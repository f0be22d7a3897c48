// The pages that the head of the timeline offers.
import { today } from '../../base/clock.ts';
import { labelName } from '../../catalogue/label-names.ts';
import { withFilter } from '../../catalogue/moves.ts';
import { onThisDay, type Query } from '../../catalogue/query.ts';
import type { Section } from '../../catalogue/timeline.ts';
import type { Collection } from '../../walk/collection.ts';

/** Where there are years to choose from, the earlier trips are found by way of them. */
const TRIPS_BEFORE_YEARS = 4;
/** With fewer, a cover would only repeat what stands right below it. */
const FEWEST_TILES = 12;

export interface Memory {
  title: string;
  /** When it was, unless the title says so. */
  when?: string;
  query: Query;
}

async function ofThisDay(browsing: Collection['browsing'], query: Query): Promise<Memory[]> {
  const label = onThisDay();
  const earlier = `dates:..${Number(today().slice(0, 4)) - 1}`;
  const page = withFilter(query, label);
  if (page === query || (await browsing.count(withFilter(page, earlier))) === 0) return [];
  return [{ title: 'On this day', when: labelName(label).split(',')[0], query: page }];
}

export async function memoriesOf(
  browsing: Collection['browsing'],
  query: Query,
  sections: Section[],
): Promise<Memory[]> {
  const tiles = sections.at(-1)?.to ?? 0;
  const latestFirst = query.order === 'oldest' ? sections.toReversed() : sections;
  const years = [...new Set(latestFirst.flatMap(({ month }) => /^\d{4}\b/.exec(month ?? '') ?? []))];
  const trips = latestFirst
    .flatMap(({ event }) => event ?? [])
    // Without positions, nothing tells a trip but that it lasted.
    .filter(({ isTrip, earliest, latest, from, to }) => (isTrip || earliest !== latest) && to - from < tiles)
    .map(({ name, earliest, latest }) => ({
      title: name,
      when: labelName(`dates:${earliest.slice(0, 7)}..${latest.slice(0, 7)}`),
      query: withFilter(query, `dates:${earliest}..${latest}`),
    }));
  const ofYears = years.map((year) => ({ title: year, query: withFilter(query, `year:${year}`) }));
  const others = years.length > 1 ? [...trips.slice(0, TRIPS_BEFORE_YEARS), ...ofYears] : trips;
  return [...(await ofThisDay(browsing, query)), ...(tiles >= FEWEST_TILES ? others : [])];
}
