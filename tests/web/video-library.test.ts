// What rescans, backups, removals and queries do with videos and their frames.
import { describe, expect, test } from 'vitest';
import { joinBytes } from '../../web/base/bytes.ts';
import { derivedKinds } from '../../web/catalogue/derived-kinds.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { labelRecordOf, SUBJECT_LABELS, VECTORS } from '../../web/catalogue/subjects.ts';
import { FRAMES, frameRecordOf, framesIn } from '../../web/catalogue/video.ts';
import { frameByFfmpeg } from '../../web/cli/ffmpeg.ts';
import { platform } from '../../web/media/platform.ts';
import { readFrames, readItem } from '../../web/media/read-item.ts';
import { sniff } from '../../web/media/sniff.ts';
import { loadTraits, traitsOf } from '../../web/media/traits.ts';
import { OTHERS } from '../../web/store/follow/tables.ts';
import { Lending } from '../../web/store/lending.ts';
import { organise } from '../../web/store/organise.ts';
import { sidecar, zipOf } from '../support/camera-roll.ts';
import { clip, differenceOf, shot } from '../support/clips.ts';
import { Disk, follower } from '../support/disk.ts';
import { axis, backupOf, bytesOf, madePhoto, tabWith, vectorRecord } from '../support/library.ts';
import '../support/media.ts';
import { loadWasm } from '../support/model.ts';
import { suggest, understand } from '../support/search.ts';

const shots = await Promise.all([0, 1].map((number) => shot(number)));
const film = await clip({ shots, each: 2 });
const still = await shots[0].clone().jpeg().toBuffer();
const kinds = derivedKinds;

/** The library of a browser that can, or can't, decode the film. */
async function libraryOf(files = { 'Trip/a.mp4': film, 'Trip/b.jpg': still }) {
  const tab = await follower(new Disk(files), { kinds });
  const add = (canDecode = true, path = 'Trip') => {
    platform.videoFrame = canDecode ? frameByFfmpeg : undefined;
    const read = async (file, options) => readItem(await file.open(), options);
    return tab.drop(path, { reader: { read, sniff: async (head) => sniff(head) } });
  };
  const video = () => tab.at('Trip/a.mp4');
  return {
    ...tab,
    add,
    video,
    frameCount: async (id = video().id) => framesIn((await tab.derived(FRAMES.name, [id]))[0]).length,
    async addFrames() {
      platform.videoFrame = frameByFfmpeg;
      await tab.putFrames(video().id, await readFrames(new Blob([film]), video().video.posterAt));
    },
    /** Whether the tile shows the film, and the facts say the same. */
    async hasPoster() {
      const [thumbnail] = await tab.store.thumbnails([video().id]);
      const isShown = Math.min(...(await Promise.all(shots.map((it) => differenceOf(thumbnail, it))))) < 6;
      expect(video().video.posterAt !== undefined).toBe(isShown);
      return isShown;
    },
  };
}

describe('following', () => {
  test('a library from before videos gains them at a rescan, and its photos stay as they are', async () => {
    const tab = await libraryOf({ 'Trip/a.mp4': film, 'Trip/b.jpg': still, 'Trip/c.flv': 'FLV\x01' });
    const read = async (file, options) =>
      options.name.endsWith('jpg') ? readItem(await file.open(), options) : { kind: 'video' };
    await tab.drop('Trip', { reader: { read } });
    await tab.store.write((draft) => {
      const rows = draft.table(OTHERS).get('Trip');
      draft.table(OTHERS).set(
        'Trip',
        rows.map(([path, { version, ...other }]) => [path, other]),
      );
    });
    const before = tab.photos();
    expect(await tab.add()).toMatchObject({ added: 1, addedVideos: 1, known: 1, videos: 1 });
    expect(tab.photos()).toEqual([...before, tab.video()]);
    expect(
      tab.store.view
        .table(OTHERS)
        .get('Trip')
        .map(([path]) => path),
    ).toEqual(['/c.flv']);
    expect(await tab.add()).toMatchObject({ total: 0, known: 2, videos: 1 });
  });

  test.each([0, 6])('Takeout’s sidecars and bin apply, in an archive of level %i', async (level) => {
    const inTakeout = {
      'Takeout/Google Photos/2019/a.mp4': film,
      'Takeout/Google Photos/2019/a.mp4.json': sidecar('2019-07-14T12:00:00'),
      'Takeout/Google Photos/2019/b.mp4': await clip(),
      'Takeout/Google Photos/2019/b.mp4.json': JSON.stringify({
        ...JSON.parse(sidecar('2019')),
        trashed: true,
      }),
    };
    const tab = await libraryOf({ 'Trip/takeout.zip': await zipOf(inTakeout, { level }) });
    expect(await tab.add()).toMatchObject({ added: 1, frameless: 0, keptOut: { bin: 1 } });
    expect(tab.photos()).toMatchObject([{ taken: '2019-07-14T12:00:00', takenFrom: 'takeout' }]);
  });

  test('a poster comes from whichever browser can, and no other takes it or the frames away', async () => {
    const tab = await libraryOf();
    expect(await tab.add(false)).toMatchObject({ added: 2, addedVideos: 1, frameless: 1 });
    expect(await tab.hasPoster()).toBe(false);
    tab.disk.write('Trip/a.mp4', film);
    await tab.add(true);
    expect(await tab.hasPoster()).toBe(true);
    await tab.addFrames();
    for (const canDecode of [false, true]) {
      tab.disk.write('Trip/a.mp4', film);
      await tab.add(canDecode);
      expect([await tab.hasPoster(), await tab.frameCount()]).toEqual([true, 2]);
    }
  });

  test('only videos await frames, which bring a missing poster and go when the video is erased', async () => {
    const tab = await libraryOf();
    await tab.add(false);
    const { id } = tab.video();
    expect(await tab.missingDerived(FRAMES.name, 9)).toEqual({ ids: [id], remaining: 1 });
    await tab.addFrames();
    expect([await tab.hasPoster(), await tab.frameCount()]).toEqual([true, 2]);
    expect((await tab.missingDerived(FRAMES.name, 9)).ids).toEqual([]);
    await tab.store.write((draft) => draft.remove([id], 'user'));
    expect([await tab.frameCount(id), (await tab.add()).removed]).toEqual([2, 1]);
    await tab.store.write((draft) => draft.eraseForGood([id]));
    expect(
      await tab.store.peek(['pictures'], (reader) => reader.get('pictures', [FRAMES.name, 0, id])),
    ).toBeUndefined();
    expect(await tab.frameCount(id)).toBe(0);
  });

  test('a backup carries frames, and its merge keeps the better of two posters', async () => {
    const [rich, plain, empty] = await Promise.all([libraryOf(), libraryOf(), libraryOf()]);
    await rich.add();
    await rich.addFrames();
    await plain.add(false);
    const [ofRich, ofPlain] = await Promise.all([rich, plain].map((tab) => backupOf(tab)));
    for (const [tab, backup] of [
      [empty, ofRich],
      [plain, ofRich],
      [rich, ofPlain],
    ]) {
      await tab.restore(backup);
      expect([await tab.hasPoster(), await tab.frameCount()]).toEqual([true, 2]);
    }
  });

  test('videos are in no stack, with each other or with a photo of their poster', async () => {
    const twin = await clip({ shots: [shots[0]] });
    const copy = await shots[0].clone().jpeg({ quality: 60 }).toBuffer();
    const tab = await libraryOf({ 'Trip/a.mp4': twin, 'Trip/b.jpg': still, 'Trip/c.jpg': copy });
    await tab.add();
    await loadTraits({ wasmBinary: loadWasm('traits') });
    const ids = tab.photos().map(({ id }) => id);
    const records = await Promise.all((await tab.store.thumbnails(ids)).map(traitsOf));
    await tab.putDerived(
      TRAITS.name,
      records.map((bytes, at) => ({ id: ids[at], bytes })),
    );
    await organise(tab.store);
    expect(tab.store.mirror.catalogue.core.stacks(false).map(({ members }) => members.length)).toEqual([2]);
  });
});

describe('finding', () => {
  const TIMES = [5, 1, 9];
  async function found() {
    const video = {
      ...madePhoto(0, { path: 'Trip/a.mov' }),
      video: { seconds: 10, codec: 'avc', posterAt: 5 },
    };
    const live = { ...madePhoto(1, { path: 'Trip/Videos/b.jpg' }), motion: { start: 1, length: 1 } };
    const tab = await tabWith([video, live, madePhoto(2)], { kinds });
    const put = (kind, { id }, bytes) => tab.putDerived(kind.name, [{ id, bytes }]);
    await put(VECTORS, video, vectorRecord(0));
    await tab.putFrames(video.id, {
      record: frameRecordOf(TIMES.map((at) => ({ at, jpeg: bytesOf('frame') }))),
    });
    expect((await tab.missingDerived(VECTORS.name, 9)).ids).toContain(video.id);
    await put(VECTORS, video, joinBytes([0, 1, 2].map(vectorRecord)));
    await put(VECTORS, live, vectorRecord(3));
    const labels = [
      [],
      [['animal/dog', 0.6]],
      [
        ['animal/dog', 0.9],
        ['animal/cat', 0.7],
      ],
    ].map((ofFrame) =>
      labelRecordOf(ofFrame.map(([name, membership]) => ({ label: `subject:${name}`, membership }))),
    );
    await put(SUBJECT_LABELS, video, joinBytes(labels));
    return { tab, video, live, browsing: new Lending(tab.store).browsing };
  }
  const saying = (number) => ({
    ...emptyQuery,
    steps: [{ kind: 'sentence', text: 'zzz', vector: axis(number) }],
  });

  test('a sentence finds a video by any frame, at that moment', async () => {
    const { tab, video, live, browsing } = await found();
    for (const [frame, at] of TIMES.entries()) {
      expect(await browsing.ids(saying(frame), 'close')).toEqual([video.id]);
      expect(await tab.momentOf(video.id, saying(frame))).toBe(at);
    }
    expect(await browsing.ids(saying(3), 'close')).toEqual([live.id]);
  });

  test('so does a subject, and what says nothing of its frames leaves it at its start', async () => {
    const { tab, video, browsing } = await found();
    for (const [label, at] of [
      ['subject:animal/cat', 9],
      ['subject:animal', 1],
      ['medium:video', undefined],
    ]) {
      const query = { ...emptyQuery, filters: [[label]] };
      expect(await browsing.ids(query, 'close')).toEqual([video.id]);
      expect(await tab.momentOf(video.id, query)).toBe(at);
    }
    const { labels } = await browsing.details(video.id);
    expect(labels.filter(({ label }) => label === 'subject:animal/dog')).toHaveLength(1);
  });

  test('the words for them', async () => {
    const { browsing } = await found();
    const chipsOf = (text) =>
      browsing.page(understand(browsing, emptyQuery, text)).chips.map(({ words }) => words);
    for (const text of ['videos', 'Video', 'video clips', 'movies'])
      expect(chipsOf(text)).toEqual(['videos']);
    for (const text of ['live photos', 'motion photo']) expect(chipsOf(text)).toEqual(['live photos']);
    expect(chipsOf('a video of a dog 2024')).toEqual(['videos', '2024', expect.stringContaining('dog')]);
    expect(chipsOf('boy with a video game')).toEqual([expect.stringContaining('video game')]);
    expect(browsing.count(understand(browsing, emptyQuery, 'without videos'))).toBe(2);
    expect(JSON.stringify(suggest(browsing, emptyQuery, 'liv'))).toContain('live photos');
  });
});
