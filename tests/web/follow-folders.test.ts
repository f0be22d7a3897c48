// Knowing a folder by its pictures, joining two, and folders that stay removed.
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { Disk, follower, photo, roll } from '../support/disk.ts';
import { backupOf, idsOf, openTab, storedText } from '../support/library.ts';

const onDisk = (tab, folder) => tab.disk.under(folder).sort();

function tagAndRename(disk, folder) {
  for (const path of disk.under(folder)) {
    disk.editMetadata(path, { keywords: ['tagged'] });
    disk.move(path, path.replace('.jpg', ' tagged.jpg'));
  }
}

describe('a folder that is picked again', () => {
  const added = async () => {
    const tab = await follower(new Disk(roll('Pics', 12)));
    await tab.pick('Pics');
    return tab;
  };

  test('is known when all its files were tagged and renamed', async () => {
    const tab = await added();
    const ids = idsOf(tab.photos());
    tagAndRename(tab.disk, 'Pics');
    expect(await tab.pick('Pics')).toMatchObject({ added: 0, updated: 12 });
    expect([tab.paths(), idsOf(tab.photos())]).toEqual([onDisk(tab, 'Pics'), ids]);
  });

  test('is known when most are deleted and a few are new, and asks before it removes them', async () => {
    const tab = await added();
    for (let at = 4; at < 12; at++) tab.disk.remove(`Pics/${at}.jpg`);
    tab.disk.write('Pics/new.jpg', photo('new'));
    expect((await tab.pick('Pics')).found('missing').ids).toHaveLength(8);
    expect(await tab.rootNames()).toEqual(['Pics']);
  });

  test('is asked about when little is left, and can be joined', async () => {
    const tab = await added();
    const album = await tab.createAlbum('Best', [tab.at('Pics/0.jpg').id]);
    for (let at = 2; at < 12; at++) tab.disk.remove(`Pics/${at}.jpg`);
    tagAndRename(tab.disk, 'Pics');
    tab.disk.writeAll(roll('Pics/New', 9));
    const backup = await backupOf(tab);
    expect((await tab.pick('Pics')).found('resembles')).toMatchObject({ folder: 'Pics (2)', other: 'Pics' });
    const { folder, missing } = await tab.joinFolders('Pics (2)', 'Pics');
    await tab.removeMissing(missing);
    expect([folder, missing.length, tab.paths()]).toEqual(['Pics', 10, onDisk(tab, 'Pics')]);
    expect(await tab.albumPhotos(album)).toEqual([tab.at('Pics/0 tagged.jpg').id]);
    expect(await tab.pick('Pics')).toMatchObject({ reads: [], known: 11 });
    await restoreBackup(backup, tab.store);
    expect(await tab.rootNames()).toEqual(['Pics']);
  });

  test('is asked about when it was renamed too, and stays left out once it is joined', async () => {
    const tab = await added();
    await tab.setLeftOut(['Pics']);
    tab.disk.move('Pics', 'Ours');
    tagAndRename(tab.disk, 'Ours');
    const { folder, other } = (await tab.pick('Ours')).found('resembles');
    await tab.joinFolders(other, folder);
    expect([tab.paths(), tab.store.view.leftOut]).toEqual([onDisk(tab, 'Ours'), ['Ours']]);
  });

  test('is not asked about for a namesake with other pictures', async () => {
    const tab = await added();
    tab.disk.writeAll(roll('b/Pics', 5));
    expect((await tab.pick('b/Pics')).found('resembles')).toBeUndefined();
  });
});

describe.each(['pick', 'drop'])('a date that is mended with size and time unchanged, by %s', (way) => {
  const MENDED = '1999-01-01T00:00:00';
  async function mended(paths) {
    const tab = await follower(new Disk(roll('Pics', 9)));
    await tab[way]('Pics');
    for (const path of paths(tab.disk)) {
      const { content, modified } = tab.disk.files.get(path);
      tab.disk.write(path, JSON.stringify({ ...JSON.parse(content), taken: MENDED }), modified);
    }
    return tab;
  }

  test('is seen unasked where all files have one', async () => {
    const tab = await mended((disk) => disk.under('Pics'));
    expect(await tab[way]('Pics')).toMatchObject({ added: 0, updated: 9 });
    expect(tab.photos()).toMatchObject(Array(9).fill({ taken: MENDED }));
  });

  test('is seen when every file is read again', async () => {
    const tab = await mended(() => ['Pics/0.jpg']);
    const { id } = tab.at('Pics/0.jpg');
    const source = tab.disk[way === 'pick' ? 'picked' : 'dropped']('Pics');
    expect(await tab.run([{ ...source, wanted: 'Pics', rereads: true }])).toMatchObject({
      updated: 1,
      known: 8,
    });
    expect(tab.at('Pics/0.jpg')).toMatchObject({ id, taken: MENDED });
  });
});

describe('a removed folder', () => {
  async function added(options = {}) {
    const files = { ...roll('Top/Trip', 4), ...roll('Top/Trip/Day', 2), 'Top/Trip/Day/a.mov': 'film' };
    const tab = await follower(
      new Disk({ ...files, 'Top/Trip/Day/copy.jpg': files['Top/Trip/0.jpg'] }),
      options,
    );
    await tab.pick('Top/Trip');
    return tab;
  }
  const hasDay = (tab) => tab.paths().some((path) => path.includes('/Day/'));

  test('stays out with its copies and new files, within its parent and after a restore, until it is wanted', async () => {
    const old = await added();
    await old.removeFolder('Trip/Day');
    old.disk.write('Top/Trip/Day/Later/new.jpg', photo('new'));
    const tab = await follower(old.disk);
    await restoreBackup(await backupOf(old), tab.store);
    for (const folder of ['Top/Trip', 'Top', 'Top/Trip']) {
      expect(await tab.pick(folder)).toMatchObject({ added: 0, merged: 0, removed: 5 });
      expect(hasDay(tab)).toBe(false);
    }
    expect(await tab.pick('Top', { revives: true })).toMatchObject({ added: 3, merged: 1 });
    expect(await tab.pick('Top')).toMatchObject({ removed: 0, known: 8 });
  });

  test.each(['Trip/Day', 'Trip'])('%s is brought back whole, in another tab too', async (folder) => {
    const tab = await added();
    const [paths, roots] = [tab.paths(), await tab.roots()];
    const { ids } = await tab.removeFolder(folder);
    const other = await follower(tab.disk, { backend: tab.backend });
    for (const id of ids) await other.bringBack([id]);
    const sorted = (lines) => lines.map((line) => line.split(' + ').sort()).sort();
    expect([sorted(other.paths()), await other.roots()]).toEqual([sorted(paths), roots]);
    other.disk.write('Top/Trip/Day/new.jpg', photo('new'));
    expect(await other.pick('Top/Trip')).toMatchObject({ added: 1, removed: 0 });
  });

  test('does not bring back a photo that was then removed for good, nor keep its path', async () => {
    const { name, backend } = await openTab();
    const tab = await added({ name, backend });
    const { id } = tab.at('Trip/3.jpg');
    await tab.removeFolder('Trip');
    await tab.removeForGood([id]);
    expect(await storedText(tab)).not.toContain('3.jpg');
    expect(await tab.pick('Top/Trip')).toMatchObject({ added: 5, removed: 1 });
  });
});
