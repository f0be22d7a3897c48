import { BlobReader, BlobWriter, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { downloadZip } from 'client-zip';
import { describe, expect, test } from 'vitest';
import { RENDITIONS } from '../../web/catalogue/derived.ts';
import { FAVOURITES } from '../../web/catalogue/query.ts';
import { backupHead } from '../../web/store/backup/archive.ts';
import { isBackup } from '../../web/store/backup/head.ts';
import {
  backupOf,
  bytesOf,
  contentOf,
  idsOf,
  madePhoto,
  madePhotos,
  NOTES,
  openTab,
  reopened,
  storedText,
  tabWith,
} from '../support/library.ts';
import { seeded } from '../support/random.ts';

const idOf = (number) => madePhoto(number).id;
const facts = {
  taken: '1993-08',
  takenFrom: 'sidecar',
  position: [37.1, -8.67],
  town: 'Portugal/Faro/Lagos',
  rating: 4,
  keywords: ['Dog'],
  keywordPaths: ['Animals|Dog'],
  factsVersion: 2,
  pictureHash: 'picture',
  own: { width: 300, height: 700 },
  orientation: 6,
};
const source = await openTab();
await source.rekey({ rule: 'printed', low: 0.25, high: 0.5 });
await source.add([
  ...madePhotos(0, 300),
  { ...madePhoto(300, { root: '', path: '<img> "é" 🌄 #?%28.jpg' }), ...facts },
]);
// These keys now differ from those that the remaining photos would get by themselves.
await source.remove(idsOf(madePhotos(0, 20)));
await source.setAlbumCover(await source.createAlbum('Best', [32, 30, 31].map(idOf)), idOf(31));
await source.addToAlbum(FAVOURITES, [idOf(50)]);
await source.select([40, 41].map(idOf), true);
await source.correctDates(new Map([[idOf(51), '1984']]));
await source.takeOffLabel(idOf(52), 'subject:cat');
await source.setStackChoices({
  keptFiles: ['Trip/Day 0/60.jpg'],
  apart: [idOf(53)],
  keepers: [idOf(54)],
  confirmed: [[idOf(55), idOf(54)]],
});
await source.saveSite({
  id: 's',
  title: 'Trip',
  photos: [idOf(56)],
  unticked: [idOf(57)],
  options: { side: 1600 },
});
await source.putDerived(NOTES, [{ id: idOf(58), bytes: bytesOf('a vector') }]);
await source.putDerived(RENDITIONS.name, [{ id: idOf(58), bytes: bytesOf('a rendition') }]);
await source.setLeftOut(['Trip/Day 1']);
const content = await contentOf(source);
const backup = await backupOf(source);

/** The backup with one member changed or left out, and right checksums. */
async function edited(name, change) {
  const files = [];
  for (const entry of await new ZipReader(new BlobReader(backup), { useWebWorkers: false }).getEntries()) {
    const bytes = Buffer.from(await entry.arrayBuffer());
    const input = entry.filename === name ? change(bytes) : bytes;
    if (input) files.push({ name: entry.filename, input });
  }
  return downloadZip(files).blob();
}
const replaced = (name, from, to) => edited(name, (bytes) => bytes.toString().replace(from, to));

test('restores the whole library, and again changes nothing', async () => {
  const tab = await openTab();
  expect(await tab.restore(backup)).toEqual({ added: 281, known: 0 });
  expect(await tab.restore(backup)).toEqual({ added: 0, known: 281 });
  expect(await reopened(tab)).toEqual(content);
});

test('restores a backup that was unpacked and zipped again, with compression', async () => {
  const zipped = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const { filename, ...entry } of await new ZipReader(new BlobReader(backup), {
    useWebWorkers: false,
  }).getEntries())
    await zipped.add(filename, new BlobReader(new Blob([await entry.arrayBuffer()])));
  const [file, tab] = [await zipped.close(), await openTab()];
  await tab.restore(file);
  expect([file.size < backup.size / 2, await contentOf(tab)]).toEqual([true, content]);
});

test('holds no rendition, and of a removed photo only what keeps it from coming back', async () => {
  expect(await backup.text()).not.toMatch(/a rendition|Camera 10"|\/10\.jpg|thumbnail 10\D/);
  const tab = await openTab();
  await tab.restore(backup);
  expect(await tab.store.read((view) => view.find(idOf(10)))).toEqual({ id: idOf(10), removed: 'user' });
});

test('says who made it, and is known by its first bytes', async () => {
  const made = await backupOf(source, { madeBy: 'command' });
  expect(await backupHead(made)).toMatchObject({ madeBy: 'command', photos: 281 });
  const tab = await openTab();
  await tab.restore(made);
  expect(await backupHead(await backupOf(tab))).not.toHaveProperty('madeBy');
  const other = await downloadZip([{ name: 'a.jpg', input: 'a' }]).blob();
  expect(await Promise.all([made.slice(0, 100), other].map(isBackup))).toEqual([true, false]);
});

test('does the rest after a cancel, and shows no left-out folder meanwhile', async () => {
  const tab = await openTab();
  const cancelHalfway = (done, _total, stage) => {
    if (!stage && done > 0) throw new Error('Cancelled');
  };
  await expect(tab.restore(backup, cancelHalfway)).rejects.toThrow('Cancelled');
  expect(tab.page.leftOut).toEqual(['Trip/Day 1']);
  expect(await tab.restore(backup)).toEqual({ added: 45, known: 236 });
  expect(await contentOf(tab)).toEqual(content);
});

describe('a library that changes during its backup', () => {
  async function backUpWhile(change) {
    const tab = await openTab();
    await tab.restore(backup);
    return backupOf(tab, { onProgress: (done) => done > 0 && change(tab) });
  }

  test.each([
    ['a removal', (tab) => tab.remove(idsOf(madePhotos(250, 300)))],
    ['a rebuild', (tab) => tab.rekey({ rule: 'constant', low: 0.45, high: 0.45 })],
    ['an import', (tab) => tab.add(madePhotos(400, 410))],
    ['new labels', (tab) => tab.putDerived(NOTES, [{ id: idOf(21), bytes: bytesOf('dog') }])],
  ])('by %s is backed up whole, as it was', async (_, change) => {
    const tab = await openTab();
    await tab.restore(await backUpWhile(change));
    expect(await contentOf(tab)).toEqual(content);
  });

  test.each([
    ['a removal for good', (tab) => tab.removeForGood([idOf(299)], true)],
    ['clearing', (tab) => tab.clear()],
    ['clearing in another tab', async (tab) => (await openTab(tab)).clear()],
    ['a new picture', (tab) => tab.store.write((draft) => draft.redescribe(idOf(299), madePhoto(1)))],
  ])('by %s gives an error', async (_, change) => {
    await expect(backUpWhile(change)).rejects.toThrow('The backup was stopped');
  });
});

describe('restoring into a library', () => {
  test('keeps its key rule, and joins albums, selections and left-out folders', async () => {
    const own = [madePhoto(901), madePhoto(30, { root: 'copy', path: 'Copy/30.jpg' })];
    const tab = await tabWith(own);
    await tab.createAlbum('Best', [idOf(901)]);
    await tab.select([idOf(901)], true);
    await tab.restore(backup);
    const peer = await tabWith([...own, ...madePhotos(20, 301)]);
    expect((await tab.filed()).keys).toEqual((await peer.filed()).keys);
    const merged = await contentOf(tab);
    expect(merged.photos[1].locations.map(({ path }) => path)).toEqual(['Copy/30.jpg', 'Trip/Day 0/30.jpg']);
    expect(merged).toMatchObject({
      albums: [{ name: 'Best', photos: [32, 30, 31, 901].map(idOf) }],
      selection: [901, 40, 41].map(idOf).sort(),
      leftOut: ['Trip/Day 1'],
    });
  });

  test.each([
    ['its file’s current hash', (theirs) => ({ ...madePhoto(900, { hash: theirs.id }) })],
    ['its picture data', () => ({ ...madePhoto(900), pictureHash: 'picture' })],
  ])('knows a photo under another id by %s', async (_, mineFor) => {
    const theirs = { ...madePhoto(1), pictureHash: 'picture' };
    const [away, tab] = [await tabWith([theirs]), await tabWith([mineFor(theirs)])];
    await away.createAlbum('Best', [theirs.id]);
    await away.correctDates(new Map([[theirs.id, '1984']]));
    expect(await tab.restore(await backupOf(away))).toEqual({ added: 0, known: 1 });
    expect(await contentOf(tab)).toMatchObject({
      photos: [{ id: idOf(900), correctedDate: '1984' }],
      albums: [{ photos: [idOf(900)] }],
    });
  });

  test('brings back what was removed since only when going back, and never what is private', async () => {
    const tab = await tabWith([10, 30, 31, 32].map((number) => madePhoto(number)));
    await tab.remove([idOf(30)]);
    await tab.removeForGood([idOf(31)], true);
    await tab.store.write((draft) => draft.remove([idOf(32)], 'private'));
    expect(await tab.restore(backup)).toEqual({ added: 278, known: 0 });
    expect(await tab.restore(backup, undefined, { goesBack: true })).toEqual({ added: 2, known: 278 });
    const { photos, albums } = await contentOf(tab);
    expect([10, 30, 31, 32].map((number) => idsOf(photos).includes(idOf(number)))).toEqual([
      false,
      true,
      true,
      false,
    ]);
    expect(albums[0].photos).toEqual([30, 31].map(idOf));
  });

  test('keeps two files with equal picture data two photos', async () => {
    const copies = madePhotos(0, 2).map((photo) => ({ ...photo, pictureHash: 'picture' }));
    const [away, tab] = [await tabWith(copies), await tabWith([copies[1]])];
    expect(await tab.restore(await backupOf(away))).toEqual({ added: 1, known: 1 });
  });

  test('keeps two albums of one name apart', async () => {
    const [away, tab] = [await tabWith(madePhotos(0, 2)), await openTab()];
    for (const number of [0, 1]) await away.createAlbum('Summer', [idOf(number)]);
    for (const _ of [1, 2]) await tab.restore(await backupOf(away));
    expect((await contentOf(tab)).albums).toEqual((await contentOf(away)).albums);
  });
});

describe('refuses, and changes nothing for', () => {
  test.each([
    ['an empty file', () => new Blob([]), 'not a Huetrail backup'],
    ['a text file', () => new Blob(['Dear diary']), 'not a Huetrail backup'],
    ['another ZIP', () => downloadZip([{ name: 'a.jpg', input: 'a' }]).blob(), 'not a Huetrail backup'],
    ['a newer format', () => replaced('huetrail.json', '"version":3', '"version":4'), 'newer Huetrail'],
    ['a file cut short', () => backup.slice(0, backup.size - 200), 'its end is missing'],
    ['a missing manifest', () => edited('huetrail.json', () => undefined), 'huetrail.json is missing'],
    ['a missing member', () => edited('1/keys.bin', () => undefined), '1/keys.bin is missing'],
    ['a missing table', () => edited('tables/albums.json', () => undefined), 'albums.json is missing'],
    ['a short member', () => edited('1/descriptions.bin', (bytes) => bytes.subarray(1)), 'wrong length'],
    ['broken JSON', () => replaced('1/photos.json', '{', ''), 'is not JSON'],
    ['a wrong value', () => replaced('1/photos.json', '"height":300', '"height":0'), 'at 0.height'],
    ['a wrong piece', () => replaced('work.json', '"1984"', '"soon"'), 'at work.correctedDates'],
    ['a wrong row', () => replaced('tables/correctedDates.json', '1984', 'soon'), 'at 0.1'],
    ['an unknown rule', () => replaced('huetrail.json', 'printed', 'guessed'), 'key rule is unknown'],
    ['crossed thresholds', () => replaced('huetrail.json', '0.25', '0.75'), 'at keySettings'],
    ['more photos than fit', () => backup, 'at most 281 photos'],
  ])('%s', async (_, make, cause) => {
    const tab = await tabWith([madePhoto(900)], { limit: 281 });
    const before = await storedText(tab);
    await expect(tab.restore(await make())).rejects.toThrow(cause);
    expect(await storedText(tab)).toBe(before);
  });

  test('a flipped bit anywhere, unless the library still comes out whole', async () => {
    const random = seeded(1);
    const bytes = new Uint8Array(await backup.arrayBuffer());
    let refusals = 0;
    for (let trial = 0; trial < 24; trial++) {
      const flipped = bytes.slice();
      // Half of the trials hit the archive's directory, at its end.
      flipped[bytes.length - 1 - random.below(trial % 2 ? 600 : bytes.length)] ^= 1 << random.below(8);
      const tab = await openTab();
      const failure = await tab.restore(new Blob([flipped])).then(() => undefined, String);
      if (failure) expect(failure).toContain('This backup is damaged');
      expect((await contentOf(tab)).photos).toEqual(failure ? [] : content.photos);
      if (failure) refusals++;
    }
    expect(refusals).toBeGreaterThan(12);
  });
});
