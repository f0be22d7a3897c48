// A page's list of tiles, when the library changes between the page and the first scroll.
import { expect, test } from 'vitest';
import { moreLike } from '../../web/catalogue/moves.ts';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { tilesOfPage } from '../../web/walk/tile-lists.ts';
import { browsingOver, familyPhotos, file } from '../support/family-catalogue.ts';

const photos = familyPhotos(700).map((photo, at) => ({ ...photo, width: 2000 + 5 * at }));
const [early, late] = [photos.slice(0, 500), photos.slice(500)];
const idsOf = (some) => some.map(({ id }) => id);

const changes = {
  'nothing changes': () => {},
  'photos arrive': (catalogue) => file(catalogue, late),
  'photos leave': (catalogue) => catalogue.remove(idsOf(early.filter((_, at) => at % 5 === 1))),
};
const queries = {
  first: emptyQuery,
  newest: { ...emptyQuery, order: 'newest' },
  picked: moreLike(emptyQuery, early[0].id, idsOf(early.slice(0, 30))),
};

test.each(Object.keys(changes).flatMap((change) => Object.keys(queries).map((query) => [change, query])))(
  'when %s, the %s page holds still, and goes on with every other photo once, in its own shape',
  async (change, name) => {
    const { catalogue, browsing } = await browsingOver(early);
    const query = queries[name];
    const page = browsing.page(query);
    const tiles = tilesOfPage(browsing, page, query);
    expect(page.photos.length).toBeLessThan(tiles.count);
    changes[change](catalogue);
    await tiles.load(0, photos.length);

    const all = Array.from({ length: tiles.count }, (_, position) => tiles.at(position));
    expect(Array.from(tiles.aspects.value)).toEqual(all.map((tile) => Math.fround(tile?.aspect)));
    const first = idsOf(page.photos);
    const later = browsing.ids(query, 'all').filter((id) => !first.includes(id));
    expect(idsOf(all)).toEqual([...first, ...later]);
    expect(await tiles.slice(7, tiles.count - 3)).toEqual(all.slice(7, -3));
  },
);
