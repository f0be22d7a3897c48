// A heart, an album and a date stay with their picture, whatever becomes of its files, and pass to no other.
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { CORRECTED_DATES } from '../../web/store/schema.ts';
import { TAKEN } from '../support/camera-roll.ts';
import { Disk, follower, photo, roll } from '../support/disk.ts';
import { backupOf } from '../support/library.ts';
import { seeded } from '../support/random.ts';

const LIVES = Number(process.env.HUETRAIL_LIVES ?? 15);

async function mark(tab, path) {
  const { id } = tab.at(path);
  await tab.addToAlbum('favourites', [id]);
  await tab.addToAlbum(tab.page.albums[0]?.id ?? (await tab.createAlbum('Best', [])), [id]);
  await tab.correctDates(new Map([[id, '1985']]));
}

/** The paths of the photos that have all three marks. Throws if one has only some. */
async function markedPaths(tab) {
  const [hearts, album] = [tab.page.hearts, await tab.albumPhotos(tab.page.albums[0]?.id)];
  const dated = tab.photos().filter(({ id }) => tab.store.view.table(CORRECTED_DATES).has(id));
  const ids = dated.map(({ id }) => id).sort();
  expect([hearts.toSorted(), album.toSorted()]).toEqual([ids, ids]);
  return dated.flatMap(({ locations }) => locations.map(({ path }) => path)).sort();
}

const scans = (facts) =>
  Object.fromEntries([1, 2, 3, 4, 5, 6].map((at) => [`Scans/scan${at}.jpg`, photo(`scan ${at}`, facts)]));
/** Other picture data that shows the same. */
const saveAnew = (disk, path, more = {}) => {
  const { picture, look = picture } = JSON.parse(disk.files.get(path).content);
  disk.editMetadata(path, { picture: `${picture}'`, look, ...more });
};

describe.each(['pick', 'drop'])('by %s', (way) => {
  async function marked(files, path) {
    const tab = await follower(new Disk(files));
    await tab[way]([...new Set(Object.keys(files).map((it) => it.split('/')[0]))]);
    await mark(tab, path);
    return tab;
  }

  describe.each([
    ['undated', {}],
    ['all of one time', { taken: TAKEN }],
  ])('among scans that are %s', (_, facts) => {
    test.each([false, true])(
      'no mark passes to the one that takes a deleted one’s name (saved anew: %s)',
      async (isSavedAnew) => {
        const tab = await marked(scans(facts), 'Scans/scan2.jpg');
        await mark(tab, 'Scans/scan5.jpg');
        for (const at of [3, 4, 5, 6]) tab.disk.move(`Scans/scan${at}.jpg`, `Scans/scan${at - 1}.jpg`);
        if (isSavedAnew) for (const at of [2, 4]) saveAnew(tab.disk, `Scans/scan${at}.jpg`);
        await tab[way]('Scans');
        expect(await markedPaths(tab)).toEqual(['Scans/scan4.jpg']);
      },
    );

    test('nor to a new scan under that name', async () => {
      const tab = await marked(scans(facts), 'Scans/scan2.jpg');
      tab.disk.write('Scans/scan2.jpg', photo('another', facts));
      await tab[way]('Scans');
      expect(await markedPaths(tab)).toEqual([]);
    });
  });

  test.each([['A', 'B'], ['B', 'A'], [['A', 'B']]])(
    'a photo moves to another folder and is rated: %j, then %j',
    async (...order) => {
      const tab = await marked({ ...roll('A', 4), ...roll('B', 4) }, 'A/0.jpg');
      tab.disk.move('A/0.jpg', 'B/moved.jpg');
      tab.disk.editMetadata('B/moved.jpg', { rating: 4 });
      for (const folders of order) await tab[way](folders);
      expect(await markedPaths(tab)).toEqual(['B/moved.jpg']);
    },
  );

  test('a photo is cropped in place while a backup holds a copy', async () => {
    const files = roll('A', 4);
    const tab = await marked({ ...files, 'Backup/0.jpg': files['A/0.jpg'] }, 'A/0.jpg');
    tab.disk.editMetadata('A/0.jpg', { picture: 'cropped' });
    await tab[way]('A');
    expect(await markedPaths(tab)).toEqual(['A/0.jpg', 'Backup/0.jpg']);
  });

  test.each([
    ['saved anew', 'A/best.png', (disk) => saveAnew(disk, 'A/0.jpg'), true],
    ['saved without its date', 'A/best.png', (disk) => saveAnew(disk, 'A/0.jpg', { taken: undefined }), true],
    ['cropped', 'A/0-edited.jpg', (disk) => disk.editMetadata('A/0.jpg', { picture: 'cropped' }), true],
    [
      'another frame of that second',
      'A/01.jpg',
      (disk) => disk.editMetadata('A/0.jpg', { picture: 'next' }),
      false,
    ],
    [
      'shot again from the tripod',
      'A/again.jpg',
      (disk) => saveAnew(disk, 'A/0.jpg', { taken: TAKEN }),
      false,
    ],
  ])('a file gives way to one that is %s, as %s', async (_, path, change, isSamePicture) => {
    const tab = await marked(roll('A', 4), 'A/0.jpg');
    change(tab.disk);
    tab.disk.move('A/0.jpg', path);
    await tab[way]('A');
    expect(await markedPaths(tab)).toEqual(isSamePicture ? [path] : []);
  });

  test('an edit that a cancelled import filed gets its marks from the next', async () => {
    const tab = await marked(roll('A', 4), 'A/0.jpg');
    saveAnew(tab.disk, 'A/0.jpg');
    const target = { ...tab, finishImport: () => Promise.reject(new Error('Closed.')) };
    await expect(tab[way]('A', { target })).rejects.toThrow('Closed.');
    expect((await tab.reminders()).unfinished).toEqual(['A']);
    await tab[way]('A');
    expect([await markedPaths(tab), tab.paths().length, (await tab.reminders()).unfinished]).toEqual([
      ['A/0.jpg'],
      4,
      [],
    ]);
  });
});

/** The model knows only which scene each file shows, and which scenes were marked. */
class Life {
  disk = new Disk();
  tops = ['Pics', 'Scans', 'Backup'];
  marked = new Set();
  touched = new Set();
  made = 0;
  done = [];

  constructor(seed) {
    this.random = seeded(seed);
  }

  sceneAt = (path) => JSON.parse(this.disk.files.get(path).content).look;
  filesIn = (top) => this.disk.under(top).sort();
  anyFile = (top = this.random.oneOf(this.tops.slice(0, 2))) => this.random.oneOf(this.filesIn(top));
  isAlone = (path) =>
    [...this.disk.files.keys()].filter((it) => this.sceneAt(it) === this.sceneAt(path)).length === 1;
  /** A picture that is both saved anew and moved to another root is for Duplicates to find, from thumbnails. */
  isUntouched = (path) => !this.touched.has(this.sceneAt(path)) && this.touched.add(this.sceneAt(path));
  freePath = (top) => `${top}/n${++this.made}.jpg`;

  write(top) {
    const look = `scene ${++this.made}`;
    const taken = top === 'Scans' ? undefined : new Date(this.made * 6e7).toISOString().slice(0, 19);
    this.disk.write(this.freePath(top), photo(look, { look, taken }));
  }

  changes = {
    add: (top) => this.write(top),
    delete: (top) => this.filesIn(top).length > 4 && this.disk.remove(this.anyFile(top)),
    deleteMost: (top) => {
      for (const path of this.random.shuffled(this.filesIn(top)).slice(3)) this.disk.remove(path);
      for (let count = this.random.below(6); count > 0; count--) this.write(top);
    },
    renumber: (top) => {
      const files = this.random.shuffled(this.filesIn(top)).map((path) => this.disk.files.get(path));
      this.disk.remove(top);
      for (const [at, file] of files.entries()) this.disk.files.set(`${top}/${at}.jpg`, file);
    },
    tagAndRenameAll: (top) => {
      for (const path of this.filesIn(top)) {
        this.disk.editMetadata(path, { keywords: [`tag ${this.made}`] });
        this.disk.move(path, this.freePath(top));
      }
    },
    moveAndRate: (top, path = this.anyFile(top)) => {
      if (this.filesIn(top).length <= 4 || !this.isUntouched(path)) return;
      this.disk.editMetadata(path, { rating: 1 + this.random.below(5) });
      this.disk.move(path, this.freePath(top === 'Pics' ? 'Scans' : 'Pics'));
    },
    backUp: (top) => this.disk.copy(this.anyFile(top), this.freePath('Backup')),
    // Beside another version of itself, its look would not tell which of the two it comes from.
    edit: (top, path = this.anyFile(top)) =>
      this.isAlone(path) && this.isUntouched(path) && saveAnew(this.disk, path),
    saveAs: (top, path = this.anyFile(top)) => {
      if (!this.isAlone(path) || !this.isUntouched(path)) return;
      saveAnew(this.disk, path);
      this.disk.move(path, this.freePath(top));
    },
  };

  /** Adds every folder again, and says yes to whatever the report asks. */
  async addAll() {
    this.touched.clear();
    for (const top of this.random.shuffled(this.tops)) {
      const report = await this.tab[this.random.oneOf(['pick', 'drop'])](top);
      const doubt = report.found('resembles');
      const joined = doubt?.isNamesake ? await this.tab.joinFolders(doubt.folder, doubt.other) : undefined;
      await this.tab.removeMissing(joined?.missing ?? report.found('missing')?.ids ?? []);
    }
  }

  async check() {
    const story = this.done.join(', ');
    const paths = this.tab.photos().flatMap(({ locations }) => locations.map(({ path }) => path));
    expect(paths.sort(), story).toEqual([...this.disk.files.keys()].sort());
    const onDisk = new Set(paths.map(this.sceneAt));
    this.marked = new Set([...this.marked].filter((scene) => onDisk.has(scene)));
    expect(new Set((await markedPaths(this.tab)).map(this.sceneAt)), story).toEqual(this.marked);
  }
}

test.each(Array.from({ length: LIVES }, (_, seed) => seed + 1))(
  'marks keep to their pictures in life %i',
  async (seed) => {
    const life = new Life(seed * 104_729);
    const { random } = life;
    for (const top of life.tops) for (let count = 0; count < 9; count++) life.write(top);
    life.tab = await follower(life.disk);
    await life.addAll();
    for (let round = 0; round < 8; round++) {
      for (const path of [life.anyFile(), life.anyFile()]) {
        await mark(life.tab, path);
        life.marked.add(life.sceneAt(path));
      }
      for (let count = 1 + random.below(3); count > 0; count--) {
        const [name, top] = [random.oneOf(Object.keys(life.changes)), random.oneOf(['Pics', 'Scans'])];
        life.changes[name](top);
        life.done.push(`${name} ${top}`);
      }
      if (random.below(6) === 0) {
        const backup = await backupOf(life.tab);
        life.tab = await follower(life.disk);
        await restoreBackup(backup, life.tab.store);
        life.done.push('restore');
      }
      await life.addAll();
      life.done.push('add all');
      await life.check();
    }
  },
);
