// Links under FOLDER: random tangles against the disk's own answers, and then the built command.
import { mkdirSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { folderTree } from '../../web/cli/folder-tree.ts';
import { liesIn } from '../../web/cli/paths.ts';
import { START_PATH } from '../../web/site/gallery-format.ts';
import { upFrom } from '../../web/store/locations.ts';
import { commandIn, linesOf } from '../support/command.ts';
import { seeded } from '../support/random.ts';
import { scratch, writeFile, writeScenes } from '../support/scenes.ts';

const temporary = scratch();
afterAll(temporary.remove);
const at = (...path) => join(realpathSync(temporary.path), ...path);

async function filesIn(node, path = '') {
  if ('file' in node) return [{ path, folder: await (await node.file()).text() }];
  const children = await node.children();
  return (await Promise.all(children.map((it) => filesIn(it, path ? `${path}/${it.name}` : it.name)))).flat();
}

/** The real folders that one gets to from here without going back up. */
function reachable(folder, above, found = new Set()) {
  found.add(folder);
  for (const name of readdirSync(folder)) {
    const real = realpathSync(join(folder, name));
    if (statSync(real).isDirectory() && ![...above, folder].some((it) => liesIn(it, real)))
      reachable(real, [...above, folder], found);
  }
  return found;
}

test.each(Array.from({ length: 16 }, (_, seed) => seed))(
  'reads each real folder once, and knows what a path leads to: seed %s',
  async (seed) => {
    const random = seeded(seed);
    const root = at(`${seed}/photos`);
    const folders = [root, at(`${seed}/disk`), at(`${seed}/other`)];
    for (let count = 0; count < 9; count++) folders.push(join(random.oneOf(folders), `folder ${count}`));
    for (const folder of folders) writeFile(join(folder, 'a.jpg'), folder);
    for (let count = 0; count < 14; count++)
      symlinkSync(random.oneOf(folders), join(random.oneOf(folders), `link ${count}`));

    const { node, links } = await folderTree(root);
    const files = await filesIn(node);
    expect(files.map(({ folder }) => folder).sort()).toEqual([...reachable(root, [])].sort());
    for (const { path, folder } of files) {
      expect(realpathSync(join(root, path))).toBe(join(folder, 'a.jpg'));
      if (liesIn(folder, root)) expect(join(root, path)).toBe(join(folder, 'a.jpg'));
      const parent = path.slice(0, -'a.jpg'.length);
      for (const name of readdirSync(folder).filter((it) => it !== 'a.jpg')) {
        const real = realpathSync(join(folder, name));
        const above = [root, ...[...upFrom(parent.slice(0, -1))].map((it) => realpathSync(join(root, it)))];
        if (above.some((it) => liesIn(it, real))) continue;
        const reached = links.reachedFrom(parent + name);
        const behind = reachable(real, above);
        const escaped = files.filter(
          (it) => behind.has(it.folder) && !reached.some((each) => liesIn(it.path, each)),
        );
        expect(escaped, parent + name).toEqual([]);
      }
    }
  },
);

test('folders that all link to one another are listed once, and a bin is a bin by any name', async () => {
  const names = [...'abcdefg'];
  const binned = ['ring/$RECYCLE.BIN/h.jpg', 'home/.local/share/Trash/files/i.jpg'];
  await writeScenes(at(), 10, {
    pathOf: (_, index) =>
      [...names.map((it) => `ring/${it}/${it}.jpg`), ...binned, 'ring/.git/annex/j.jpg'][index],
  });
  for (const from of names) for (const to of names) symlinkSync(`../${to}`, at('ring', from, `to ${to}`));
  symlinkSync(at('ring/$RECYCLE.BIN'), at('ring/old'));
  symlinkSync(at('home/.local/share/Trash/files'), at('ring/older'));
  symlinkSync(at(binned[1]), at('ring/i.jpg'));
  symlinkSync('.git/annex/j.jpg', at('ring/j.jpg'));
  const result = await commandIn(at())('list', 'ring');
  expect(linesOf(result).map(({ path, copies }) => [path, copies])).toEqual(
    [...names.map((it) => `${it}/${it}.jpg`), 'j.jpg'].map((path) => [path, undefined]),
  );
  expect(result.stderr).toContain('Left out 2 files behind links into a bin');
});

test('options may name a photo through a link, and all behind a left-out link stays out', async () => {
  const paths = ['own/open/1.jpg', 'own/open/2.jpg', 'own/family/3.jpg', 'away/4.jpg', 'own/work/5.jpg'];
  await writeScenes(at(), paths.length, { pathOf: (_, index) => paths[index] });
  mkdirSync(at('own/private'));
  for (const [link, target] of [
    ['best', 'own/open'],
    ['kin', 'own/family'],
    ['a disk', 'away'],
    ['private/disk', 'away'],
    ['private/up', 'own'],
    ['job', 'own/work'],
  ])
    symlinkSync(at(target), at('own', link));
  const leftOut = ['kin', 'own/private', at('own/job/5.jpg')].flatMap((path) => ['--leave-out', path]);
  await commandIn(at())(
    'publish',
    'own',
    '--out',
    'site',
    '--names',
    '--order',
    'name',
    '--cover',
    'best/2.jpg',
    ...leftOut,
  );
  const { cover, album } = JSON.parse(readFileSync(at('site', START_PATH)));
  expect(album.map(({ tile }) => tile.name)).toEqual(['1.jpg', '2.jpg']);
  expect(cover.thumbnail).toContain(album[1].tile.id);
});
