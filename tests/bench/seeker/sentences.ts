// What typing a sentence finds.

import { emptyQuery } from '../../../web/catalogue/query.ts';
import { understand } from '../../support/search.ts';
import { textVectors } from '../seeker-vectors.ts';

/** The query that the search box makes of a text, with the vectors that the page would fill in. */
async function typed(browsing, text) {
  const query = understand(browsing, emptyQuery, text);
  const steps = [];
  for (const step of query.steps) steps.push({ ...step, vector: (await textVectors([step.text]))[0] });
  return { ...query, steps };
}

/** For each caption, its photo's place on the page from 1, and whether that is a close match. */
export async function placesOf({ browsing, photos }, captions) {
  const idOf = new Map(photos.map(({ id, locations }) => [locations[0].path.split('/').at(-1), id]));
  const places = [];
  for (const { file, caption } of captions.filter(({ file }) => idOf.has(file))) {
    const query = await typed(browsing, caption);
    const page = browsing.page(query);
    const tiles = new Set(browsing.withStackMembers(query, [idOf.get(file)]));
    const place = page.photos.findIndex(({ id }) => tiles.has(id)) + 1 || Number.POSITIVE_INFINITY;
    places.push({ place, isClose: place <= page.closeTileCount, close: page.close });
  }
  return places;
}
