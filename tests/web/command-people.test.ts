import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { xmpSidecar } from '../../web/media/xmp-export.ts';
import { clip, shot } from '../support/clips.ts';
import { commandIn, contentsOf, linesOf } from '../support/command.ts';
import { faceModels } from '../support/face-models.ts';
import { countsOf, peopleTab } from '../support/people.ts';
import { scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { hasShared, shared } from '../support/shared.ts';

const portrait = (person, number) => shared('faces', person, `00${number}.jpg`);

async function commandWithModels() {
  const { path, remove } = scratch();
  onTestFinished(remove);
  const { detector, describer } = await faceModels();
  for (const [at, model] of [detector, describer].entries()) cpSync(model, join(path, `models/${at}`));
  const env = { XDG_CACHE_HOME: join(path, 'cache'), HUETRAIL_MODEL: join(path, 'models') };
  return { path, huetrail: commandIn(path, env) };
}

test('list --people finds no face in drawings, and list alone does not look', async () => {
  const { path, huetrail } = await commandWithModels();
  await writeScenes(join(path, 'Photos'), 2);
  expect(linesOf(await huetrail('list', 'Photos', '--people')).map(({ faces }) => faces)).toEqual([[], []]);
  expect(linesOf(await huetrail('list', 'Photos'))[0]).not.toHaveProperty('faces');
});

test.skipIf(!hasShared)(
  'faces are grouped and named for list and index, and no site tells of them',
  async () => {
    const { path, huetrail } = await commandWithModels();
    const at = (name) => join(path, 'Photos', name);
    for (const number of [1, 2]) cpSync(portrait('person-003', number), at(`a${number}.jpg`));
    cpSync(portrait('person-006', 1), at('b.jpg'));
    // A small face in a large photo that is stored on its side.
    const large = await sharp({ create: { width: 1800, height: 2400, channels: 3, background: '#789' } })
      .composite([{ input: portrait('person-003', 3), left: 1225, top: 475 }])
      .jpeg()
      .toBuffer();
    writeFile(at('a3.jpg'), await sharp(large).rotate(270).withMetadata({ orientation: 6 }).toBuffer());
    const shots = [await shot(1, { width: 240, height: 240 }), sharp(portrait('person-003', 4)).resize(240)];
    writeFile(at('c.mp4'), await clip({ shots, each: 3 }));
    const named = [{ left: 0.3, top: 0.3, right: 0.7, bottom: 0.75, name: 'Zebedee' }];
    const people = {
      names: ['Zebedee'],
      named,
      marked: [],
      overruled: [],
      size: { width: 250, height: 250 },
    };
    writeFile(at('a1.xmp'), xmpSidecar({ albums: [], said: { people } }));

    const middles = [
      [0.5, 0.5],
      [0.5, 0.5],
      [0.75, 0.25],
      [0.5, 0.5],
      [0.5, 0.5],
    ];
    const faces = linesOf(await huetrail('list', 'Photos', '--people')).map(({ faces }, line) =>
      faces.find(({ box }) =>
        middles[line].every((share, axis) => box[axis] < share && share < box[axis] + box[axis + 2]),
      ),
    );
    expect(faces.map(({ person, name }) => [person === 1, name])).toEqual([
      ...Array(3).fill([true, 'Zebedee']),
      [false, undefined],
      [true, 'Zebedee'],
    ]);
    expect(faces[4].at).toBeGreaterThanOrEqual(3);

    expect((await huetrail('index', 'Photos', '--out', 'all.huetrail', '--people')).stderr).toContain(
      'face data',
    );
    const tab = await peopleTab();
    await tab.restore(new Blob([readFileSync(join(path, 'all.huetrail'))]));
    expect(tab.page.hasPeople).toBe(true);
    expect(await countsOf(tab)).toEqual(['Zebedee 4']);
    const pictures = await tab.facePictures(await tab.facesOf('Zebedee'));
    expect(pictures.filter(({ square }) => !square)).toHaveLength(1);

    await huetrail('publish', 'Photos', '--out', 'site', '--kind', 'plain', '--names', '--captions');
    expect([...contentsOf(join(path, 'site'))].filter(([, bytes]) => bytes.includes('Zebedee'))).toEqual([]);
  },
);
