import { BlobReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { pathLines } from '../../web/base/path-list.ts';
import { zipOf } from '../../web/base/zip.ts';
import { EntryNames } from '../../web/features/selection/entry-names.ts';
import { originalEntries } from '../../web/features/selection/original-entries.ts';
import { sidecarEntries } from '../../web/features/selection/sidecar-entries.ts';
import { Companions } from '../../web/media/companions.ts';
import { SidecarIndex } from '../../web/media/sidecars.ts';
import { xmpOf } from '../support/containers.ts';

test('paths in a ZIP stay inside its folder and never overwrite one another', () => {
  const paths = ['a/x.jpg', 'A/X.JPG', 'a/x.jpg', '../../up.jpg', '/root', 'C:\\b?.jpg', 'é', 'e\u0301'];
  const names = new EntryNames();
  expect(paths.map((path) => names.take(path))).toEqual([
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
  expect(pathLines(['a b/#1.jpg', 'two\nlines.jpg'])).toBe('a b/#1.jpg\n"two\\nlines.jpg"\n');
});

/** Files with one extension are exact copies. */
const photoAt = (...paths) => ({
  id: paths[0],
  locations: paths.map((path) => ({
    root: 'r',
    path,
    size: 1,
    modified: 1e12,
    hash: path.split('.').at(-1),
  })),
});

/** Beside the photos lie `others`. A file with "away" in its name or as its text can't be read. */
function diskOf(photos, others = {}, { isKnown = true } = {}) {
  const own = photos.flatMap(({ locations }) => locations.map(({ path }) => path));
  const paths = [...own, ...Object.keys(others)];
  const index = new SidecarIndex(paths);
  const open = async (path) =>
    /away/.test(path) || others[path] === 'away' ? undefined : new Blob([others[path] ?? 'x']);
  const folderOf = (path) => path.replace(/[^/]*$/, '');
  const folders = new Map(
    Array.from(new Set(paths.map(folderOf)), (folder, id) => [
      folder,
      {
        id,
        isKnown,
        open,
        companions: new Companions(paths.filter((path) => folderOf(path) === folder)),
        takeoutSidecarOf: (path) => index.sidecarsOf(path).find((it) => it.endsWith('.json')),
        isPhoto: (path) => own.includes(path),
        holdsOtherAt: async () => false,
      },
    ]),
  );
  return { fileAt: (_, { path }) => open(path), folderAt: async ({ path }) => folders.get(folderOf(path)) };
}

async function unzipped(entries) {
  const zip = await new Response(zipOf(entries)).blob();
  const members = await new ZipReader(new BlobReader(zip), { useWebWorkers: false }).getEntries();
  const texts = members.map(async (member) => [member.filename, await member.getData(new TextWriter())]);
  return Object.fromEntries(await Promise.all(texts));
}

const tally = () => ({ photos: 0, files: 0, unchecked: 0, omissions: [] });
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, 'x']));

test('a ZIP holds every file of each picture once, and none of another', async () => {
  const photos = [
    photoAt('T/a.JPG', 'Copies/a.JPG', 'T/a.CR2'),
    photoAt('T/IMG_7.HEIC'),
    photoAt('T/IMG_E7.jpg'),
    photoAt('T/g.jpg', 'Edited/g.jpg'),
    photoAt('T/g-edited.jpg'),
    photoAt('T/PXL_1.MP.jpg'),
  ];
  const unchosen = [photoAt('T/a_02.CR2'), photoAt('T/g.NEF')];
  const wanted = named(
    ...[
      'T/a.xmp',
      'T/a.JPG.XMP',
      'T/a_01.CR2.xmp',
      'T/a.CR2.pp3',
      'T/IMG_7.MOV',
      'T/IMG_7.AAE',
      'T/IMG_O7.aae',
    ],
    ...[
      'T/IMG_7.MOV.json',
      'T/IMG_7.dng',
      'T/g.jpg.supplemental-metadata.json',
      'Edited/g.jpg.xmp',
      'T/PXL_1.MP',
    ],
  );
  const foreign = named('T/a_02.CR2.xmp', 'T/ab.xmp', 'T/IMG_70.MOV', 'T/a.txt', 'T/metadata.json');
  const packed = tally();
  const zip = await unzipped(
    originalEntries(photos, diskOf([...photos, ...unchosen], { ...wanted, ...foreign }), packed),
  );
  const pictures = photos.flatMap(({ locations }) => locations.map(({ path }) => path));
  expect(Object.keys(zip).sort()).toEqual(
    [...pictures.filter((path) => path !== 'Copies/a.JPG'), ...Object.keys(wanted)].sort(),
  );
  expect(packed).toMatchObject({ photos: 6, files: Object.keys(zip).length, omissions: [] });
});

test('a ZIP names each file that it lacks, unless it holds a copy', async () => {
  const photos = [
    photoAt('T/a.jpg', 'away/a.cr2'),
    photoAt('away/b.jpg', 'T/b.jpg'),
    photoAt('Left out.txt'),
  ];
  const zip = await unzipped(originalEntries(photos, diskOf(photos, { 'T/a.xmp': 'away' }), tally()));
  expect(Object.keys(zip)).toEqual(['T/a.jpg', 'T/b.jpg', 'Left out.txt', 'Left out (2).txt']);
  expect(zip['Left out (2).txt']).toMatch(/^Not at hand.*\n\nT\/a\.xmp\naway\/a\.cr2\n$/);
});

test('a flat ZIP keeps namesakes apart, and each picture’s files under one stem', async () => {
  const photos = [
    photoAt('A/x.jpg'),
    photoAt('A/x (2).jpg'),
    photoAt('B/X.JPG', 'B/X.cr2'),
    photoAt('C/x.png'),
    photoAt('C/y.jpg'),
  ];
  const disk = diskOf(photos, { 'B/X.JPG.xmp': 'of B', 'C/x.mov': 'of C' });
  const zip = await unzipped(originalEntries(photos, disk, tally(), true));
  expect(Object.keys(zip)).toEqual([
    ...['x.jpg', 'x (2).jpg', 'X (3).JPG', 'X (3).cr2', 'X (3).JPG.xmp'],
    ...['x (4).png', 'x (4).mov', 'y.jpg'],
  ]);
  expect([zip['X (3).JPG.xmp'], zip['x (4).mov']]).toEqual(['of B', 'of C']);
});

test('a ZIP of over 65,535 files ends with their true count', async () => {
  async function* entries() {
    for (let index = 0; index < 66_000; index++) yield { path: `${index}.jpg`, content: new Uint8Array(1) };
  }
  const zip = Buffer.from(await new Response(zipOf(entries())).arrayBuffer());
  const zip64End = zip.lastIndexOf('PK\x06\x06');
  expect(zip.readBigUint64LE(zip64End + 32)).toBe(66_000n);
  expect(zip.readBigUint64LE(zip.lastIndexOf('PK\x06\x07') + 8)).toBe(BigInt(zip64End));
});

const EDITS = xmpOf('crs:Exposure2012="+1.5"');

function sidecarsOf(photos, others, options = {}) {
  const work = { hearts: new Set(), albums: new Map(photos.map(({ id }) => [id, [`Of ${id}`]])) };
  return unzipped(sidecarEntries(photos, work, diskOf(photos, others, options).folderAt, tally()));
}

test('new sidecars take the names that other programs look for', async () => {
  const photos = [
    photoAt('Washington D.C./Who?.JPG', 'Washington D.C./Who?.CR2'),
    photoAt('a.zip/../../b.jpg'),
  ];
  expect(Object.keys(await sidecarsOf(photos))).toEqual([
    'Washington D.C./Who?.JPG.xmp',
    'Washington D.C./Who?.xmp',
    'Not checked/a.zip/._/._/b.jpg.xmp',
  ]);
});

test('an existing sidecar keeps its name and content, and one that two pictures share is copied for each', async () => {
  const photos = [photoAt('T/a.jpg'), photoAt('T/b.NEF'), photoAt('T/c.jpg'), photoAt('T/c.png')];
  const others = { 'T/A.XMP': EDITS, 'T/b.NEF.xmp': EDITS, 'T/b.xmp': EDITS, 'T/c.xmp': EDITS };
  const zip = await sidecarsOf(photos, others);
  expect(Object.keys(zip)).toEqual(['T/A.XMP', 'T/b.NEF.xmp', 'T/b.xmp', 'T/c.jpg.xmp', 'T/c.png.xmp']);
  for (const text of Object.values(zip)) expect(text).toContain('crs:Exposure2012="+1.5"');
  expect([zip['T/c.jpg.xmp'].includes('Of T/c.jpg'), zip['T/c.jpg.xmp'].includes('c.png')]).toEqual([
    true,
    false,
  ]);
});

test('nothing is put in the place of a sidecar that is away or damaged, or may be there unseen', async () => {
  const photos = [photoAt('T/a.jpg'), photoAt('T/b.jpg'), photoAt('T/c.jpg')];
  const zip = await sidecarsOf(
    photos,
    { 'T/a.xmp': 'away', 'T/b.jpg.xmp': EDITS.slice(0, -30) },
    { isKnown: false },
  );
  expect(Object.keys(zip)).toEqual(['Not checked/T/c.jpg.xmp', 'Left out.txt']);
  expect(zip['Left out.txt']).toMatch(/not at hand.*\n\nT\/a\.xmp\n\n.*damaged.*\n\nT\/b\.jpg\.xmp\n$/);
});
