// What following a folder costs besides decoding, under Node; and an archive of zeros, in Chromium.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { Lister } from '../../web/store/import/listing.ts';
import { Tally } from '../../web/store/import/tally.ts';
import { sourcesOfFiles } from '../../web/store/import/tree.ts';
import { serve } from '../support/browser.ts';
import { zipOf } from '../support/camera-roll.ts';
import { follower, photo } from '../support/disk.ts';
import { addPhotos, openApp, skippedFiles } from '../support/importing.ts';
import { scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { launchUnwatched, memoryOf } from './chromium.ts';

const SIZES = [10_000, 100_000];
const PHOTOS_PER_FOLDER = 20;
const ZEROS = 480 << 20;

const fileAt = (path, content) =>
  Object.assign(new File([content], path.split('/').at(-1), { lastModified: 1e12 }), {
    webkitRelativePath: path,
  });

async function seconds(work) {
  const start = performance.now();
  await work();
  return ((performance.now() - start) / 1000).toFixed(2);
}

async function following(size) {
  const pathOf = (number) => `Pictures/${Math.floor(number / PHOTOS_PER_FOLDER)}/IMG_${number}.JPG`;
  const files = Array.from({ length: size }, (_, number) => fileAt(pathOf(number), photo(number)));
  const tab = await follower();
  const [folder] = sourcesOfFiles(files);
  const list = async () => {
    for await (const _ of new Lister(new Tally()).through(folder.node));
  };
  const changed = sourcesOfFiles([
    ...files.slice(10),
    ...files.slice(0, 10).map((_, at) => fileAt(`Pictures/new/${at}.jpg`, photo(`new ${at}`))),
  ]);
  return [
    size.toLocaleString('en'),
    await seconds(list),
    await seconds(() => tab.run([folder])),
    await seconds(() => tab.run([folder])),
    await seconds(() => tab.run(changed)),
    await seconds(() => tab.run(sourcesOfFiles([fileAt('one.jpg', photo('one'))]))),
  ];
}

async function zeros() {
  const folder = scratch();
  const site = await serve();
  const browser = await launchUnwatched(join(folder.path, 'profile'));
  try {
    const page = await openApp(await browser.newPage(), site.url);
    const session = await browser.target().createCDPSession();
    const rows = [];
    const measure = async (title, paths) => {
      const before = (await memoryOf(session)).browser;
      let [peak, isDone] = [before, false];
      const took = addPhotos(page, paths).finally(() => {
        isDone = true;
      });
      for (; !isDone; await setTimeout(20)) peak = Math.max(peak, (await memoryOf(session)).browser);
      rows.push([
        title,
        ((await took) / 1000).toFixed(2),
        (peak - before).toFixed(0),
        Object.values(await skippedFiles(page)).join(),
      ]);
    };
    await measure('One small JPEG', await writeScenes(folder.path, 1));
    for (const [title, start] of [
      ['Zeros', []],
      ['A JPEG’s start, then zeros', [0xff, 0xd8, 0xff, 0xe0]],
    ]) {
      const member = Buffer.alloc(ZEROS);
      member.set(start);
      await measure(title, [
        writeFile(join(folder.path, `${start.length}.zip`), await zipOf({ 'a.jpg': member })),
      ]);
    }
    return rows;
  } finally {
    await browser.close();
    site.close();
    folder.remove();
  }
}

const rows = [];
for (const size of SIZES) rows.push(await following(size));
console.log(
  markdownTable([
    ['photos', 'listing alone, s', 'first import', 'unchanged', '10 gone, 10 new', 'one loose file'],
    ...rows,
  ]),
);
console.log(markdownTable([['added', 's', 'memory added, MB', 'answer'], ...(await zeros())]));
