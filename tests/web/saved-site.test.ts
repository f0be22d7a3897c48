import { expect, test } from 'vitest';
import {
  newSite,
  settingsOf,
  siteFor,
  standingOf,
  withSettings,
  withTicks,
} from '../../web/features/publishing/saved-site.ts';
import { seeded } from '../support/random.ts';

test.each([1, 2, 3])('only photos that were seen and stayed ticked go out: seed %s', (seed) => {
  const random = seeded(seed);
  const known = ['a', 'b', 'c', 'd'];
  let ids = [...known];
  let site = newSite({ key: 'library', ids }, []);
  const ticked = new Set(ids);
  for (let step = 0; step < 200; step++) {
    const id = random.oneOf(known);
    const move = random.oneOf(['arrive', 'come or go', 'tick', 'untick', 'visit']);
    if (move === 'arrive') known.push(`new ${step}`) && ids.push(`new ${step}`);
    else if (move === 'come or go')
      ids = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
    else if (move === 'visit') site = siteFor({ key: 'library', ids }, [structuredClone(site)]);
    else if (ids.includes(id)) {
      site = withTicks(site, [id], move === 'tick');
      ticked[move === 'tick' ? 'add' : 'delete'](id);
    }
    expect(standingOf(site, ids).going).toEqual(ids.filter((each) => ticked.has(each)));
  }
});

test('a new site starts private, and without the photos that are unticked in another', () => {
  const first = withSettings(withTicks(newSite({ key: 'library', ids: ['a', 'b'] }, []), ['b'], false), {
    withNames: true,
  });
  const second = newSite({ key: 'album:1', ids: ['b', 'c'] }, [first]);
  expect(standingOf(second, ['b', 'c'])).toEqual({ going: ['c'], unreviewed: [] });
  expect(settingsOf(second)).toMatchObject({ withNames: false, withDates: false, withTowns: false });
});

test('a selection finds its site again only if it holds the very same photos', () => {
  const site = newSite({ key: 'selection', ids: ['a', 'b'] }, []);
  const found = (...ids) => siteFor({ key: 'selection', ids }, [site]);
  expect([found('b', 'a'), found('a'), found('a', 'b', 'c')]).toEqual([site, undefined, undefined]);
});

test('options that are not understood give the private defaults', () => {
  const options = { kind: 'hologram', side: 'large', withNames: 'yes', withTowns: 1 };
  expect(settingsOf({ title: '', options })).toMatchObject({
    kind: 'gallery',
    side: undefined,
    withNames: false,
    withTowns: false,
  });
});
