// Random lives of a disk and a library. The model is a plain list of the files that were last seen.
import { expect, test } from 'vitest';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { zipOf } from '../support/camera-roll.ts';
import { Disk, follower, hashOf, isDisallowed, photo } from '../support/disk.ts';
import { backupOf } from '../support/library.ts';
import { seeded } from '../support/random.ts';

const LIVES = Number(process.env.HUETRAIL_LIVES ?? 15);
const STEPS = 60;
const TOPS = ['card 1/DCIM', 'card 2/DCIM', 'home/Pictures', 'home/Łódź 2019'];
const FOLDERS = [
  '',
  '/100CANON',
  '/2024',
  '/2024/Été',
  '/Washington D.C.',
  '/Who is this?',
  '/Con',
  '/Summer ',
];
const NESTED = ['/100CANON', '/2024'];

const isIn = (path, folder) => `${path}/`.startsWith(`${folder}/`);
const isHidden = (path) => path.split('/').some(isDisallowed);

class Life {
  disk = new Disk();
  /** Each with its folder's `path` on disk, and what its last look there found. */
  seen = [];
  /** The folders on disk that the library has as roots, each with whether it has a handle. */
  roots = new Map();
  tops = [...TOPS];
  ids = new Map();
  unwanted = new Set();
  /** Pictures that have been in two places. An edit of one copy's metadata would make it a photo of its own. */
  spread = new Set();
  zips = new Map();
  made = 0;
  done = [];

  constructor(seed) {
    this.random = seeded(seed);
  }

  /** Every third is an undated scan. */
  newPhoto = () =>
    photo(
      `p${++this.made}`,
      this.made % 3 ? { taken: new Date(this.made * 6e7).toISOString().slice(0, 19) } : {},
    );
  anyFile = () => this.random.oneOf([...this.disk.files.keys()].filter((path) => path.endsWith('.JPG')));
  topOf = (path) => this.tops.find((top) => isIn(path, top));
  pictureAt = (path) => JSON.parse(this.disk.files.get(path).content).picture;

  /** Names repeat from folder to folder, as a camera's do. */
  freePath(top = this.random.oneOf(this.tops)) {
    const folder = top + this.random.oneOf(FOLDERS);
    for (let number = 1; ; number++)
      if (!this.disk.files.has(`${folder}/IMG_${number}.JPG`)) return `${folder}/IMG_${number}.JPG`;
  }

  async begin() {
    for (const top of this.tops) {
      for (let count = 0; count < 16; count++) this.disk.write(this.freePath(top), this.newPhoto());
      const members = { 'in/z.jpg': this.newPhoto() };
      this.zips.set(top, { members, bytes: await zipOf(members), isDamaged: false });
      this.disk.write(`${top}/pack.zip`, this.zips.get(top).bytes);
    }
    this.tab = await follower(this.disk);
  }

  /** What a complete look at the folder finds. */
  filesIn(folder) {
    return this.disk.under(folder).flatMap((path) => {
      if (!path.endsWith('.zip'))
        return { path, ...this.disk.files.get(path), picture: this.pictureAt(path) };
      const { members, isDamaged } = this.zips.get(this.topOf(path));
      return Object.entries(isDamaged ? {} : members).map(([name, content]) => ({
        path: `${path}/${name}`,
        content,
        picture: JSON.parse(content).picture,
      }));
    });
  }

  /** Whether more than half of what was seen in the folder is still there untouched, if anything was. */
  isRecognisable(folder, files) {
    const seen = this.seen.filter(({ path }) => isIn(path, folder));
    const same = (a) =>
      files.some((b) => a.path === b.path && a.content === b.content && a.modified === b.modified);
    return seen.length === 0 || seen.filter(same).length > seen.length / 2;
  }

  /** `add` is the library's way of following the folder. Skipped where it may rightly be in doubt. */
  async follow(folder, add, { hasHandle, isByHandle = false }) {
    const isUnseen = (path) =>
      (isByHandle && isHidden(path)) || (path.includes('.zip/') && this.zips.get(this.topOf(path)).isDamaged);
    const files = this.filesIn(folder).filter(({ path }) => !isUnseen(path));
    const staying = this.seen.filter(({ path }) => !isIn(path, folder) || isUnseen(path));
    const inner = [...this.roots.keys()].filter((root) => isIn(root, folder));
    const outer = [...this.roots.keys()].find((root) => root !== folder && isIn(folder, root));
    const hasTwin = files.some((a) =>
      staying.some((b) => a.picture === b.picture && a.content !== b.content),
    );
    const isCopied = files.some(({ picture }) => this.spread.has(picture)) && files.length < 4;
    const isKnown = (root) => this.seen.some(({ path }) => isIn(path, root));
    if (files.length === 0 || hasTwin || isCopied || (outer && !isKnown(folder))) return false;
    if (![folder, ...inner].every((root) => this.isRecognisable(root, files))) return false;

    await add();
    this.seen = [...staying, ...files.filter(({ picture }) => !this.unwanted.has(picture))];
    const hadHandle = this.roots.get(folder);
    for (const root of inner) this.roots.delete(root);
    if (!outer) this.roots.set(folder, hasHandle || hadHandle);
    return true;
  }

  async nameOf(folder) {
    const seen = this.seen.find(({ path, picture }) => isIn(path, folder) && !this.spread.has(picture));
    return seen && this.tab.store.view.photo(this.ids.get(seen.picture)).locations[0].path.split('/')[0];
  }

  anyFolder = () =>
    this.random.oneOf(this.tops) + (this.random.below(3) === 0 ? this.random.oneOf(NESTED) : '');

  moves = {
    add: () => this.disk.write(this.freePath(), this.newPhoto()),
    delete: () => this.disk.remove(this.anyFile()),
    edit: () => this.disk.write(this.anyFile(), this.newPhoto()),
    move: (path = this.anyFile()) => this.disk.move(path, this.freePath(this.topOf(path))),
    moveAway: (path = this.anyFile()) => {
      this.spread.add(this.pictureAt(path));
      this.disk.move(path, this.freePath());
    },
    copy: (path = this.anyFile()) => {
      this.spread.add(this.pictureAt(path));
      this.disk.copy(path, this.freePath());
    },
    rate: (path = this.anyFile()) =>
      !this.spread.has(this.pictureAt(path)) &&
      this.disk.editMetadata(path, { rating: 1 + this.random.below(5) }),
    damageOrMendZip: (top = this.random.oneOf(this.tops)) => {
      const zip = this.zips.get(top);
      zip.isDamaged = !zip.isDamaged;
      this.disk.write(`${top}/pack.zip`, zip.isDamaged ? zip.bytes.subarray(0, 50) : zip.bytes);
    },
    drop: (folder = this.anyFolder()) =>
      this.follow(folder, () => this.tab.drop(folder), { hasHandle: true }),
    pick: (folder = this.anyFolder()) =>
      this.follow(folder, () => this.tab.pick(folder), { hasHandle: false }),
    rescan: async (folder = this.anyFolder()) => {
      const name = this.roots.has(folder) && (await this.nameOf(folder));
      const add = () => (this.roots.get(folder) ? this.tab.rescan(name) : this.tab.reconnect(name, folder));
      return Boolean(name) && this.follow(folder, add, { hasHandle: true, isByHandle: true });
    },
    rescanUnplugged: async (top = this.random.oneOf(this.tops)) => {
      const name = this.roots.get(top) && (await this.nameOf(top));
      if (!name) return false;
      this.disk.move(top, 'drawer');
      expect((await this.tab.rescan(name)).found('unreachable')).toBeDefined();
      this.disk.move('drawer', top);
    },
    rename: async (top = this.random.oneOf(this.tops)) => {
      const name = this.roots.has(top) && (await this.nameOf(top));
      if (!name || !(await this.moves.pick(top))) return false;
      const renamed = `${top} ${++this.made}`;
      const hadHandle = this.roots.get(top);
      const files = this.seen.map((file) => ({ ...file, path: file.path.replace(`${top}/`, `${renamed}/`) }));
      this.disk.move(top, renamed);
      await this.tab.run([{ ...this.disk.dropped(renamed), wanted: hadHandle ? undefined : name }]);
      this.zips.set(renamed, this.zips.get(top));
      this.tops[this.tops.indexOf(top)] = renamed;
      this.roots.delete(top);
      this.roots.set(renamed, true);
      this.seen = files;
    },
    remove: async (file = this.random.oneOf(this.seen)) => {
      if (!file || this.seen.filter(({ path }) => isIn(path, file.path.replace(/\/[^/]*$/, ''))).length < 3)
        return false;
      await this.tab.remove([this.ids.get(file.picture)]);
      this.unwanted.add(file.picture);
      this.seen = this.seen.filter(({ picture }) => picture !== file.picture);
    },
    restoreOverItself: async () => void (await restoreBackup(await backupOf(this.tab), this.tab.store)),
    restoreElsewhere: async () => {
      // What went from the disk is in no backup, so it has a new id when it comes back changed.
      for (const picture of this.ids.keys())
        if (!this.seen.some((it) => it.picture === picture)) this.ids.delete(picture);
      const backup = await backupOf(this.tab);
      this.tab = await follower(this.disk);
      await restoreBackup(backup, this.tab.store);
      for (const root of this.roots.keys()) this.roots.set(root, false);
    },
  };

  async check() {
    const pictures = await this.tab.pictures();
    const actual = this.tab.photos().flatMap(({ id, locations, rating }, index) => {
      const picture = pictures[index];
      expect(id, `the id of ${picture}`).toBe(this.ids.get(picture) ?? id);
      this.ids.set(picture, id);
      return locations.map(({ path, hash = id }) =>
        [picture, path.replace(/^([^/]*) \(\d+\)/, '$1'), hash, rating].join(' | '),
      );
    });
    const expected = this.seen.map(({ path, picture, content }) => {
      const root = [...this.roots.keys()].find((it) => isIn(path, it));
      return [
        picture,
        path.slice(root.lastIndexOf('/') + 1),
        hashOf(content),
        JSON.parse(content).rating,
      ].join(' | ');
    });
    expect(actual.sort(), this.done.join(', ')).toEqual(expected.sort());
    expect(new Set(pictures).size).toBe(pictures.length);
  }
}

test.each(Array.from({ length: LIVES }, (_, seed) => seed + 1))(
  'the library tells the truth about disk %i',
  async (seed) => {
    const life = new Life(seed * 7919);
    await life.begin();
    const names = [...Object.keys(life.moves), ...Array(2).fill(['drop', 'pick', 'rescan', 'rate']).flat()];
    for (let step = 0; step < STEPS; step++) {
      const name = life.random.oneOf(names);
      if ((await life.moves[name]()) === false) continue;
      life.done.push(name);
      await life.check();
    }
    expect(life.done.filter((name) => ['drop', 'pick', 'rescan'].includes(name)).length).toBeGreaterThan(3);
  },
);
