import { expect, test } from 'vitest';
import { frameOf } from '../../web/media/crop.ts';
import { turnedBy } from '../../web/media/orientation.ts';
import { XmpDocument } from '../../web/media/xmp-document.ts';
import { amendedSidecar, xmpSidecar } from '../../web/media/xmp-export.ts';
import { subjectEdits } from '../../web/store/work/corrected.ts';
import {
  backupOf,
  bytesOf,
  idsOf,
  madePhoto,
  madePhotos,
  openTab,
  tabWith,
  textOf,
} from '../support/library.ts';
import { workOf } from '../support/work-folder.ts';

const FACTS = {
  rating: 2,
  caption: 'Old',
  keywords: ['Pets', 'Dog'],
  keywordPaths: ['Pets|Dog'],
  factsVersion: 3,
  turn: 6,
};
const PHOTOS = madePhotos(0, 2).map((photo) => ({ ...photo, ...FACTS }));
const [a, b] = idsOf(PHOTOS);
const ALL = {
  rating: 0,
  caption: 'Gran <b>& “Rex”\nat home',
  town: 'Portugal/Faro/Lagos',
  quarters: 1,
  keywords: [
    ['dog', false],
    ['Łódź', true],
  ] as [string, boolean][],
  subjects: [['subject:animal/cat', true]] as [string, boolean][],
};

const shown = async (tab, id = a) => (await tab.filed([id])).photos[0];

test('corrections outlast a new reading of the file and a backup, and undo leaves what was done since', async () => {
  const tab = await tabWith(PHOTOS);
  const changed = await tab.correct([a], ALL);
  await tab.store.write((draft) => draft.amend(a, (photo) => ({ ...photo, caption: 'Newer', rating: 5 })));
  const away = await openTab();
  await away.restore(await backupOf(tab));
  const { caption, town } = ALL;
  for (const each of [tab, away])
    expect(await shown(each)).toMatchObject({
      rating: undefined,
      caption,
      town,
      keywords: ['Pets', 'Łódź'],
      keywordPaths: undefined,
    });
  expect(await shown(tab, b)).toMatchObject(FACTS);

  await tab.correct([a], { keywords: [['Summer', true]] });
  await tab.uncorrect(changed);
  expect(await shown(tab)).toMatchObject({
    rating: 5,
    caption: 'Newer',
    keywords: ['Pets', 'Dog', 'Summer'],
  });
  expect(await workOf(tab)).toMatchObject({ addedSubjects: {}, turns: {}, towns: {} });
});

test('a subject that is added overrules one taken off, and the other way round', async () => {
  const tab = await tabWith(PHOTOS);
  await tab.takeOffLabel(a, 'subject:animal');
  await tab.correct([a], { subjects: [['subject:animal/cat', true]] });
  expect((await workOf(tab)).takenOff).toEqual({});
  await tab.takeOffLabel(a, 'subject:animal/cat');
  expect(subjectEdits(a, tab.store.view)).toEqual(['-subject:animal/cat']);
  await tab.correct([a], { subjects: [['subject:animal', false]] });
  expect((await workOf(tab)).addedSubjects).toEqual({});
});

test('a turn is made once, also from two tabs and after it has reached the sidecar, and can be undone', async () => {
  const tab = await tabWith(PHOTOS);
  const changed = await tab.correct([a], { quarters: 1 });
  const made = (await tab.turnsToMake()).map((due) => ({
    ...due,
    picture: { ...madePhoto(7), width: 300, height: 400 },
  }));
  for (const _ of [1, 2]) await tab.putTurned(made);
  expect([await shown(tab), await tab.turnsToMake()]).toMatchObject([{ turned: 1, width: 300 }, []]);
  expect((await tab.corrections([a, b])).get(a)?.orientation).toBe(3);
  await tab.uncorrect(changed);
  expect(await tab.turnsToMake()).toMatchObject([{ id: a, quarters: 3 }]);

  await tab.correct([b], { quarters: 1 });
  await tab.store.write((draft) => draft.amend(b, (photo) => ({ ...photo, orientation: 3 })));
  expect(idsOf(await tab.turnsToMake())).toEqual([a]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('a crop turns with a photo of orientation %i', (turn) => {
  const crop = { left: 0, top: 0.1, right: 0.5, bottom: 0.4, angle: 0 };
  const photo = { ...madePhoto(0), width: 400, height: 400, crop, turn };
  const { x, y, width, height } = frameOf(photo) as never;
  expect(frameOf({ ...photo, turned: 1 })).toMatchObject({
    x: expect.closeTo(1 - y),
    y: expect.closeTo(x),
    width: height,
    height: width,
  });
  expect(turnedBy(turnedBy(turn, 1), 3)).toBe(turn);
});

test.each(['new', 'existing'])('they all reach a sidecar that is %s', async (which) => {
  const tab = await tabWith(PHOTOS);
  const old = xmpSidecar({ ...PHOTOS[0], albums: [] });
  await tab.correct([a], ALL);
  const content = { ...(await shown(tab)), albums: [], said: (await tab.corrections([a])).get(a) };
  const xmp = new XmpDocument(
    which === 'new' ? xmpSidecar(content) : textOf(amendedSidecar(bytesOf(old), content)),
  );
  const expected = {
    'xmp:Rating': ['0'],
    'tiff:Orientation': ['3'],
    'dc:description': [ALL.caption],
    'dc:subject': ['Pets', 'Łódź', 'cat'],
    'lr:hierarchicalSubject': which === 'new' ? [] : ['Pets', 'Łódź', 'cat'],
    'photoshop:City': ['Lagos'],
    'photoshop:State': ['Faro'],
    'photoshop:Country': ['Portugal'],
  };
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, xmp.values(name as never)]))).toEqual(
    expected,
  );
});
