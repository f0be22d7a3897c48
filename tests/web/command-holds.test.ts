// What `huetrail publish` keeps out of a site unasked.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { START_PATH } from '../../web/site/gallery-format.ts';
import { commandIn, contentsOf } from '../support/command.ts';
import { croppedPicture, jpegsIn, redIn, xmpWith } from '../support/crops.ts';
import { scene, scratch, writeFile } from '../support/scenes.ts';

const temporary = scratch();
afterAll(temporary.remove);
const at = (path) => join(temporary.path, path);

async function publish(folder, ...options) {
  const out = `${folder.replace(/.*\//, '')} site`;
  const { stderr } = await commandIn(temporary.path)('publish', folder, '--out', out, '--names', ...options);
  const site = contentsOf(at(out));
  return { stderr, site, names: JSON.parse(site.get(START_PATH)).album.map(({ tile }) => tile.name) };
}

test('copies and near copies of what is left out stay out, unless they are included', async () => {
  const real = readFileSync(join(import.meta.dirname, '../../docs/screenshot.jpg'));
  writeFile(at('Roll/Private/secret.jpg'), real);
  writeFile(at('Roll/copy.jpg'), real);
  writeFile(at('Roll/small.jpg'), await sharp(real).resize(700).jpeg({ quality: 60 }).toBuffer());
  writeFile(at('Roll/open.jpg'), await scene({}).jpeg().toBuffer());
  const { names, stderr } = await publish('Roll', '--leave-out', 'Private');
  expect(names).toEqual(['open.jpg']);
  expect(stderr).toContain('Left out copy.jpg: --leave-out Private names a copy of it.');
  expect((await publish('Roll', '--leave-out', 'Private', '--include', 'copy.jpg')).names).toEqual([
    'copy.jpg',
    'open.jpg',
  ]);
});

test('a crop is applied, also one made since the last run, and one that is not understood keeps its photo out', async () => {
  const [slanted, straight] = [croppedPicture(8), croppedPicture()];
  writeFile(at('Edited/kept.jpg'), await slanted.image.toBuffer());
  await publish('Edited');
  writeFile(at('Edited/kept.xmp'), xmpWith(slanted.crop));
  writeFile(at('Edited/warped.jpg'), await straight.image.toBuffer());
  writeFile(at('Edited/warped.xmp'), xmpWith('crs:HasCrop="True"'));
  const { site, stderr } = await publish('Edited');
  expect(await Promise.all(jpegsIn(site).map(redIn))).toEqual([0, 0, 0]);
  expect(stderr).toContain('Left out warped.jpg: it is cropped');
});

test('ties go by fractions of a second and by name', async () => {
  const { names } = await publish(join(import.meta.dirname, '../fixtures/cases/publish-order'));
  expect(names.join().replaceAll('.jpg', '')).toBe(
    'IMG_8,IMG_9,IMG_10,IMG_11,IMG_9999,IMG_0001,scan 1,scan 2,scan 10',
  );
});
