import { BlobReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { zipOf } from '../../web/base/zip.ts';
import {
  entryNamer,
  originalEntries,
  pathList,
  sidecarEntries,
} from '../../web/features/selection/export.ts';

test('paths in a ZIP stay inside its folder and never overwrite one another', () => {
  const paths = ['a/x.jpg', 'A/X.JPG', 'a/x.jpg', '../../up.jpg', '/root', 'C:\\b?.jpg', 'é', 'e\u0301'];
  expect(paths.map(entryNamer())).toEqual([
    'a/x.jpg',
    'A/X (2).JPG',
    'a/x (3).jpg',
    '._/._/up.jpg',
    'root',
    'C__b_.jpg',
    'é',
    'e\u0301 (2)',
  ]);
});

test('a list of paths has one photo to a line', () => {
  const photos = ['a b/#1.jpg', 'two\nlines.jpg'].map((path) => ({ locations: [{ path }] }));
  expect(pathList(photos)).toBe('a b/#1.jpg\n"two\\nlines.jpg"\n');
});

const photoAt = (...paths) => ({
  id: paths[0],
  locations: paths.map((path) => ({ path, size: 1, modified: 1e12 })),
});

async function unzipped(entries) {
  const zip = await new Response(zipOf(entries)).blob();
  const members = await new ZipReader(new BlobReader(zip), { useWebWorkers: false }).getEntries();
  return new Map(members.map((member) => [member.filename, () => member.getData(new TextWriter())]));
}

test('a ZIP names the photos that it leaves out', async () => {
  const photos = ['Trip/a.jpg', 'Trip/gone.jpg', 'Left out.txt'].map((path) => photoAt(path));
  const missing = [];
  const originalOf = async ({ id }) => (id.includes('gone') ? undefined : new Blob(['x']));
  const zip = await unzipped(originalEntries(photos, originalOf, ({ id }) => missing.push(id)));
  expect([...zip.keys()]).toEqual(['Trip/a.jpg', 'Left out.txt', 'Left out (2).txt']);
  expect(await zip.get('Left out (2).txt')()).toMatch(/1 photo\.\n\nTrip\/gone\.jpg\n$/);
  expect(missing).toEqual(['Trip/gone.jpg']);
});

test('a ZIP of over 65,535 originals ends with their true count', async () => {
  const photos = Array.from({ length: 66_000 }, (_, index) => photoAt(`${index}.jpg`));
  const zip = Buffer.from(
    await new Response(zipOf(originalEntries(photos, async () => new Uint8Array(1)))).arrayBuffer(),
  );
  const zip64End = zip.lastIndexOf('PK\x06\x06');
  expect(zip.readBigUint64LE(zip64End + 32)).toBe(66_000n);
  expect(zip.readBigUint64LE(zip.lastIndexOf('PK\x06\x07') + 8)).toBe(BigInt(zip64End));
});

test('sidecars land beside their photos, under the names that other programs look for', async () => {
  const photos = [
    photoAt('Washington D.C./Who?.JPG', 'Washington D.C./Who?.CR2'),
    photoAt('a.zip/../../b.jpg'),
  ];
  const work = { hearts: new Set([photos[1].id]), albums: new Map([[photos[0].id, ['Mum & Dad']]]) };
  const zip = await unzipped(sidecarEntries(photos, work));
  expect([...zip.keys()].slice(1)).toEqual([
    'Washington D.C./Who?.JPG.xmp',
    'Washington D.C./Who?.xmp',
    'a.zip/._/._/b.jpg.xmp',
  ]);
  expect(await zip.get('Washington D.C./Who?.xmp')()).toContain('Albums|Mum &#38; Dad');
  expect(await zip.get('a.zip/._/._/b.jpg.xmp')()).toContain('Favourite');
});
