// What people wrote, through the built command.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { casesFolder } from '../support/cases.ts';
import { commandIn, contentsOf, linesOf } from '../support/command.ts';
import { bagOf, xmpOf } from '../support/containers.ts';
import { scratch, writeFile } from '../support/scenes.ts';

const { path: home, remove } = scratch();
afterAll(remove);

for (const folder of ['captions', 'people', 'takeout-favourite', 'takeout-zone', 'iptc-codepage'])
  cpSync(join(casesFolder, folder), join(home, 'photos', folder), { recursive: true });
cpSync(join(casesFolder, 'city-district/01.jpg'), join(home, 'photos/tower.jpg'));
writeFile(
  join(home, 'photos/tower.jpg.xmp'),
  xmpOf('', bagOf('dc:description', '&lt;img src=x onerror="alert(1)"&gt;')),
);
const huetrail = commandIn(home, { XDG_CACHE_HOME: join(home, 'cache'), TZ: 'America/Denver' });

test('list has each fact where it is known, and no guess at an offset', async () => {
  const lines = linesOf(await huetrail('list', 'photos'));
  const line = (end) => {
    const { path, width, height, copies, stack, ...facts } = lines.find((it) => it.path.endsWith(end));
    return facts;
  };
  expect(['captions/3.jpg', 'captions/7.jpg', 'people/1.jpg', 'utf-8.jpg', 'IMG_0001.jpg'].map(line)).toEqual(
    [
      { title: 'Harvest supper', caption: 'Marrows on the trestle' },
      {},
      { people: ['Ada Example', 'Bo Sample'] },
      { caption: 'Café à côté', keywords: ['Frühstück'] },
      { taken: '2021-08-10T06:00:00', favourite: true, albums: ['Lakes: day 1/2'] },
    ],
  );
  expect(line('sunrise.jpg')).toMatchObject({
    taken: '2021-04-03T05:40:00',
    offset: '+09:00',
    town: 'Kyoto',
  });
  expect(line('tower.jpg')).toMatchObject({ country: 'France', town: 'Paris', district: 'Paris 16 Passy' });
});

test.each(['gallery', 'plain', 'file'])(
  'a %s site has captions only when asked, as text, and never a name',
  async (kind) => {
    const published = async (...options) => {
      await huetrail(
        'publish',
        'photos',
        '--out',
        kind,
        '--kind',
        kind,
        '--size',
        '100',
        '--names',
        '--dates',
        '--towns',
        ...options,
      );
      return Array.from(contentsOf(join(home, kind)), ([path, bytes]) => [
        path,
        `${path.endsWith('index.bin') ? gunzipSync(bytes) : bytes}`,
      ]);
    };
    const holding = (files, pattern) => files.filter(([, text]) => pattern.test(text)).map(([path]) => path);
    const asked = await published('--captions');
    for (const pattern of [/Harvest supper/, /wobbly bicycle/, /onerror=/])
      expect(holding(asked, pattern)).not.toEqual([]);
    expect(holding(asked, /<img src=x/).filter((path) => /html$/.test(path))).toEqual([]);
    expect(holding(asked, /Ada Example|Eira Dummy|Passy|Lakes: day|"offset":|"faces":/)).toEqual([]);
    expect(holding(await published(), /Harvest supper|wobbly bicycle|onerror="?alert/)).toEqual([]);
  },
);
