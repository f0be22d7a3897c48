// Copies that are filed many at a time, against the same ones filed singly.
import { expect, test, vi } from 'vitest';
import { Draft } from '../../web/store/draft.ts';
import { Disk, follower, photo } from '../support/disk.ts';
import { seeded } from '../support/random.ts';

const singly = (library) => ({
  ...library,
  async fileArrivals(photos) {
    const fates = [];
    for (const each of photos) fates.push(...(await library.fileArrivals([each])).fates);
    return { fates };
  },
});

const stateOf = (library, { added, merged, updated, known, gone }) => ({
  counts: { added, merged, updated, known, gone },
  photos: library.photos().map((it) => ({ ...it, locations: it.locations.map(({ root, ...rest }) => rest) })),
});

test.each([1, 2, 3, 4, 5, 6])('a library of many copies ends the same either way: seed %s', async (seed) => {
  const random = seeded(seed);
  const disk = new Disk();
  const [batched, plain] = [await follower(disk), await follower(disk)];
  const contents = ['sea', 'hill', 'dog'].flatMap((name) => [photo(name), photo(name, { rating: 3 })]);
  const paths = new Set();
  for (let round = 0; round < 4; round++) {
    for (let count = 0; count < 60; count++) {
      const stem = random.oneOf([`IMG_${random.below(30)}`, `2021-05-0${1 + random.below(9)}`]);
      const path = `Pics/${random.below(4)}/${stem}.${random.below(12) ? 'jpg' : 'cr2'}`;
      disk.write(path, random.oneOf(contents));
      paths.add(path);
      if (random.below(10) === 0)
        disk.write(`${path}.json`, JSON.stringify({ photoTakenTime: { timestamp: `${1e9 + count * 1e6}` } }));
    }
    for (const path of random.shuffled([...paths]).slice(0, 15)) paths.delete(path) && disk.remove(path);
    for (const path of random.shuffled([...paths]).slice(0, 25))
      disk.write(path, disk.files.get(path).content);
    const expected = stateOf(plain, await plain.drop('Pics', { target: singly(plain) }));
    expect(stateOf(batched, await batched.drop('Pics'))).toEqual(expected);
  }
});

test('a photo is rewritten a few times for a thousand copies, not a thousand times', async () => {
  const copies = Array.from({ length: 1000 }, (_, at) => [`Pics/${at}.jpg`, photo('sea')]);
  const library = await follower(new Disk(Object.fromEntries(copies)));
  const amend = vi.spyOn(Draft.prototype, 'amend');
  expect(await library.drop('Pics')).toMatchObject({ added: 1, merged: 999 });
  expect(amend.mock.calls.length).toBeLessThan(250);
  amend.mockRestore();
});
