// What an archive's members may take of the memory, and of one another's names.
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { zipOf } from '../../web/base/zip.ts';
import { readSidecar } from '../../web/media/sidecars.ts';
import { listArchive } from '../../web/store/import/archive.ts';
import { Readings } from '../../web/store/import/reading.ts';
import { Tally } from '../../web/store/import/tally.ts';
import { MAX_UNPACKED_BYTES } from '../../web/store/import/unpacking.ts';

test('photos and sidecars together stay within the limit, and a larger one goes alone', async () => {
  const held = new Set();
  const moments = [];
  const member = (path, size) => ({
    location: { root: '', path, size, modified: 0 },
    async open() {
      const bytes = { size };
      moments.push([...held.add(bytes)].map((it) => it.size));
      await setImmediate();
      held.delete(bytes);
      return new Blob(['{}']);
    },
  });
  const files = Array.from({ length: 20 }, (_, at) => [
    member(`${at}.jpg`, at === 7 ? 2 * MAX_UNPACKED_BYTES : 15e6),
    member(`${at}.json`, 15e6),
  ]).flat();
  const reader = { read: (file) => file.open().then(() => ({ kind: 'other' })) };
  const readings = new Readings(files, { reader, tally: new Tally(), signal: new AbortController().signal });
  await Promise.all(files.map((_, at) => (at % 2 ? readings.sidecar(at) : readings.photo(at, []))));
  expect(moments).toHaveLength(files.length);
  const totals = moments.filter(({ length }) => length > 1).map((sizes) => sizes.reduce((a, b) => a + b));
  expect(Math.max(...totals)).toBe(45e6);
});

test('members keep paths of their own, though a name comes twice or is not the UTF-8 that it claims', async () => {
  const names = ['a/1.jpg', 'a/1.jpg', 'a/(2)/1.jpg', 'é.jpg', 'è.jpg'];
  async function* members() {
    for (const [at, path] of names.entries()) yield { path, content: String(at) };
  }
  const whole = Buffer.from(await new Response(zipOf(members())).arrayBuffer()).toString('latin1');
  const bytes = Buffer.from(whole.replace(/\xc3([\xa8\xa9]\.jpg)/g, '_$1'), 'latin1');
  const listed = await listArchive(new Blob([bytes]));
  expect(listed.map(({ path }) => path)).toEqual([
    'a/1.jpg',
    'a/(2)/1.jpg',
    'a/(2)/(2)/1.jpg',
    '_©.jpg',
    '_¨.jpg',
  ]);
  expect(await Promise.all(listed.map(async ({ open }) => (await open()).text()))).toEqual([...'01234']);
});

test('a sidecar is parsed if it is merely long, and not if it has a million values', async () => {
  const read = (rest) =>
    readSidecar('a.jpg.json', new Blob([`{"photoTakenTime":{"timestamp":"9"},"rest":${rest}}`]));
  expect(await read(`"${' '.repeat(3e6)}"`)).toMatchObject({ instant: 9000 });
  expect(await read(`[${'{},'.repeat(1e6)}0]`)).toMatchObject({ keptOut: 'unreadable' });
});
