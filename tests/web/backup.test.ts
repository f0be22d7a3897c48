import { BlobReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { downloadZip } from 'client-zip';
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { writeBackup } from '../../web/store/backup/write.ts';
import { contentOf, idsOf, madePhoto, madePhotos, openTab, storedText } from '../support/library.ts';
import { seeded } from '../support/random.ts';

const backupOf = (tab) => new Response(writeBackup(tab)).blob();
const source = await openTab();
await source.rekey({ rule: 'printed', low: 0.25, high: 0.5 });
await source.add([...madePhotos(0, 300), madePhoto(300, { root: '', path: '<img> "é" 🌄 #?%28.jpg' })]);
// These keys now differ from those that the remaining photos would get by themselves.
await source.remove({ photos: idsOf(madePhotos(0, 20)) });
await source.addToAlbum('Best', idsOf(madePhotos(30, 33)));
await source.select(idsOf(madePhotos(40, 42)));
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
  expect(await restoreBackup(backup, tab)).toEqual({ added: 281, known: 0 });
  expect(await restoreBackup(backup, tab)).toEqual({ added: 0, known: 281 });
  expect(await contentOf(await openTab(tab))).toEqual(content);
});

test('does the rest after a cancel', async () => {
  const tab = await openTab();
  const stop = new AbortController();
  const onProgress = (share) => share >= 0.3 && stop.abort();
  await expect(restoreBackup(backup, tab, { signal: stop.signal, onProgress })).rejects.toThrow('aborted');
  expect(await restoreBackup(backup, tab)).toEqual({ added: 45, known: 236 });
  expect(await contentOf(tab)).toEqual(content);
});

test('merges into a library under that library’s key rule', async () => {
  const [tab, peer] = [await openTab(), await openTab()];
  const own = [madePhoto(900), madePhoto(30, { path: 'Copy/30.jpg' })];
  await tab.add(own);
  await tab.addToAlbum('Best', [own[0].id]);
  await restoreBackup(backup, tab);
  await peer.add([...own, ...madePhotos(20, 301)]);
  const merged = await contentOf(tab);
  expect((await tab.filed()).keys).toEqual((await peer.filed()).keys);
  expect(merged.photos[1].locations.map(({ path }) => path)).toEqual(['Copy/30.jpg', 'Trip/Day 0/30.jpg']);
  expect(merged.albums).toEqual([{ name: 'Best', photos: idsOf([own[0], ...madePhotos(30, 33)]) }]);
});

test('knows a folder by name elsewhere, and keeps its handle at home', async () => {
  const [home, away] = [await openTab(), await openTab()];
  await home.add([madePhoto(1, { root: 'disk' })]);
  const file = await backupOf(home);
  for (const [tab, root] of [
    [home, 'disk'],
    [away, 'named'],
  ]) {
    await restoreBackup(file, tab);
    expect((await tab.filed()).photos[0].locations).toEqual(madePhoto(1, { root }).locations);
  }
});

describe('refuses, and changes nothing for', () => {
  test.each([
    ['an empty file', () => new Blob([]), 'not a Huetrail backup'],
    ['a text file', () => new Blob(['Dear diary']), 'not a Huetrail backup'],
    ['another ZIP', () => downloadZip([{ name: 'a.jpg', input: 'a' }]).blob(), 'not a Huetrail backup'],
    ['a newer format', () => replaced('huetrail.json', '"version":1', '"version":2'), 'newer Huetrail'],
    ['a file cut short', () => backup.slice(0, backup.size - 200), 'its end is missing'],
    ['a missing member', () => edited('1/keys.bin', () => undefined), '1/keys.bin is missing'],
    ['a short member', () => edited('1/descriptions.bin', (bytes) => bytes.subarray(1)), 'wrong length'],
    ['broken JSON', () => replaced('1/photos.json', '{', ''), 'is not JSON'],
    ['a wrong value', () => replaced('1/photos.json', '"height":300', '"height":0'), 'at 0.height'],
    ['an unknown rule', () => replaced('huetrail.json', 'printed', 'guessed'), 'key rule is unknown'],
    ['crossed thresholds', () => replaced('huetrail.json', '0.25', '0.75'), 'at keySettings'],
    ['more photos than fit', () => backup, 'at most 281 photos'],
  ])('%s', async (_, make, cause) => {
    const tab = await openTab({ limit: 281 });
    await tab.add([madePhoto(900)]);
    const before = await storedText(tab);
    await expect(restoreBackup(await make(), tab)).rejects.toThrow(cause);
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
      const failure = await restoreBackup(new Blob([flipped]), tab).then(() => undefined, String);
      if (failure) expect(failure).toContain('This backup is damaged');
      expect((await contentOf(tab)).photos).toEqual(failure ? [] : content.photos);
      if (failure) refusals++;
    }
    expect(refusals).toBeGreaterThan(12);
  });
});
