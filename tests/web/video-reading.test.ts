// Videos through the reader under Node, which has ffmpeg where a browser has WebCodecs.
import { existsSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import sharp from 'sharp';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { framesIn } from '../../web/catalogue/video.ts';
import { frameByFfmpeg } from '../../web/cli/ffmpeg.ts';
import { instantOf } from '../../web/media/facts/zones.ts';
import { imaging } from '../../web/media/imaging.ts';
import { photoIdOf } from '../../web/media/photo-id.ts';
import { platform } from '../../web/media/platform.ts';
import { readFrames, readItem } from '../../web/media/read-item.ts';
import { containerOf } from '../../web/media/video/container.ts';
import { avchdStatement, notesIn } from '../../web/media/video/makers.ts';
import { listArchive } from '../../web/store/import/archive.ts';
import { zipOf } from '../support/camera-roll.ts';
import { casesFolder } from '../support/cases.ts';
import { clip, differenceOf, inHdr, liveClip, shot, turnedQuarter } from '../support/clips.ts';
import { be, box, joined } from '../support/heic.ts';
import { seeded } from '../support/random.ts';
import { filesUnder, shared } from '../support/shared.ts';

const DAMAGED = 'The video is cut off or damaged.';
const shots = await Promise.all(Array.from({ length: 12 }, (_, number) => shot(number)));
const black = sharp({ create: { width: 240, height: 180, channels: 3, background: '#000' } });
const KINDS = [
  'mp4 avc',
  'mov hevc',
  'webm vp8',
  'mkv vp9',
  'm2ts hevc',
  'avi mjpeg',
  'mov mjpeg',
  'm4v mpeg4',
];
const samples = Object.fromEntries(
  await Promise.all(
    KINDS.map(async (kind) => {
      const [type, codec] = kind.split(' ');
      const tags = { creation_time: '2021-06-05T14:30:00Z', location: '+37.1028-008.6731/' };
      const options = type === 'm4v' ? ['-f', 'mp4'] : [];
      return [kind, await clip({ type, codec, shots: shots.slice(0, 1), each: 2, tags, options })];
    }),
  ),
);

const read = async (bytes, name = 'clip.mp4') => (await readItem(new Blob([bytes]), { name })).photo;

beforeEach(() => {
  platform.videoFrame = undefined;
});

describe('facts', () => {
  const table = shared('videos/expected.tsv');
  const rows = existsSync(table) ? Papa.parse(readFileSync(table, 'utf8').trim(), { header: true }).data : [];
  test.skipIf(rows.length === 0)('of real clips are those that exiftool gives', async () => {
    for (const { file, taken, position, seconds, codec, ...row } of rows) {
      const got = await read(readFileSync(shared('videos', file)), file);
      const isInstant = taken.includes('T');
      expect(
        {
          taken: isInstant ? [got.taken, instantOf(got)] : got.taken,
          position: got.position,
          size: `${got.width}x${got.height}`,
          video: got.video,
        },
        file,
      ).toMatchObject({
        taken: isInstant ? [taken.slice(0, 19), Date.parse(taken)] : taken || undefined,
        position: position ? position.split(',').map((it) => expect.closeTo(Number(it), 4)) : undefined,
        size: row['shown size'],
        video: { seconds: expect.closeTo(Number(seconds), 1), codec: codec.replace('h264', 'avc') },
      });
    }
  });

  test.each(KINDS)('%s gives its length and its picture', async (kind) => {
    const codec = kind.split(' ')[1];
    if (!['hevc', 'mjpeg'].includes(codec)) platform.videoFrame = frameByFfmpeg;
    const got = await read(samples[kind]);
    expect(got).toMatchObject({ width: 240, height: 180, video: { seconds: 2, codec } });
    expect(await differenceOf(got.thumbnail, shots[0])).toBeLessThan(10);
    expect(got.id).toBe(await photoIdOf(new Blob([samples[kind]])));
  });

  test('an iPhone’s keys come before the container’s time, and its matrix turns the poster', async () => {
    const tags = {
      creation_time: '2025-01-01T00:00:00Z',
      'com.apple.quicktime.creationdate': '2021-06-05T14:30:00-03:30',
      'com.apple.quicktime.location.ISO6709': '-3351.5+15112.6+010.000/',
      'com.apple.quicktime.make': 'Apple',
      'com.apple.quicktime.model': 'iPhone 12',
    };
    const got = await read(turnedQuarter(await liveClip('A-1', { codec: 'hevc', shots: [shots[1]], tags })));
    expect(got).toMatchObject({
      ...{ taken: '2021-06-05T14:30:00', offset: -210, camera: 'Apple iPhone 12', liveId: 'A-1' },
      ...{ position: [-33.858333, 151.21], width: 180, height: 240 },
    });
    expect(await differenceOf(got.thumbnail, shots[1].clone().rotate(90))).toBeLessThan(10);
  });

  test.each([
    ['clip.mp4', { taken: '2021-06-05T14:30:00', offset: 0, offsetFrom: 'utc' }],
    ['VID_20210605_195958.mp4', { taken: '2021-06-05T20:00:00', offset: 330 }],
    ['VID_20190101_120000.mp4', { taken: '2021-06-05T14:30:00', offsetFrom: 'utc' }],
  ])('the container’s time, in %s', async (name, date) => {
    expect(await read(samples['mp4 avc'], name)).toMatchObject({ ...date, position: [37.102798, -8.673096] });
  });

  test('without a date it takes its name’s, and 0,0 is no position', async () => {
    const got = await read(
      await clip({ tags: { location: '+00.0000+000.0000/' } }),
      'VID-20190512-WA0001.mp4',
    );
    expect([got.taken, got.takenFrom, got.position]).toEqual(['2019-05-12', 'name', undefined]);
  });

  test('an old camera’s AVI has its date in words', async () => {
    const avi = Buffer.from(samples['avi mjpeg']);
    const at = avi.indexOf('JUNK');
    avi.write('IDIT', at);
    avi.write('MON MAR  3 09:44:56 2008\n\0', at + 8);
    expect((await read(avi)).taken).toBe('2008-03-03T09:44:56');
  });

  test('a camcorder’s notes in a frame', () => {
    const tags = '07 182b201904 192422000003 e001033100 b14e202020 b200610002 b557202020 b600070002';
    expect(avchdStatement(joined('MDPM', Buffer.from(tags.replaceAll(' ', ''), 'hex')))).toMatchObject({
      position: [48.5, -3.5],
      taken: '2019-04-24T22:00:00',
      offset: -330,
      camera: 'Panasonic',
    });
  });

  test('what a trim cut away counts for neither the length nor the poster', async () => {
    const whole = await clip({ codec: 'hevc', shots: [shots[2], shots[3].clone().linear(0.6)], each: 2 });
    const edit = whole.indexOf('elst') + 12;
    whole.writeUInt32BE(1500, edit);
    whole.writeUInt32BE(whole.readUInt32BE(edit + 4) + 2.5 * 10240, edit + 4);
    const got = await read(whole);
    expect(got.video.seconds).toBe(1.5);
    expect(await differenceOf(got.thumbnail, shots[3].clone().linear(0.6))).toBeLessThan(10);
  });

  test('a codec that can’t be decoded gives facts and a plain tile', async () => {
    const got = await read(samples['webm vp8']);
    expect(got).toMatchObject({ taken: '2021-06-05T14:30:00', video: { seconds: 2 } });
    expect(got.video.posterAt).toBeUndefined();
    expect((await sharp(got.thumbnail).stats()).channels[0].stdev).toBeLessThan(1);
  });

  test('sound alone is no video, and no picture passes for one', async () => {
    const song = await clip({ hasSound: true, options: ['-map', '1'] });
    expect(await readItem(new Blob([song]), { name: 'song.mp4' })).toEqual({ kind: 'other' });
    for (const bytes of [
      ...filesUnder(casesFolder).map((path) => readFileSync(path)),
      ...Object.values(samples),
    ]) {
      const head = new Uint8Array(bytes.subarray(0, 512));
      expect(containerOf(head) !== undefined).toBe(imaging.readHead(head).format === 'video');
    }
  });
});

describe('frames', () => {
  test.each(['arib-std-b67', 'smpte2084'])('HDR in %s is not washed out', async (transfer) => {
    const picture = shots[4].clone().linear(0.75);
    const got = await read(await clip({ codec: 'hevc', shots: [picture], options: inHdr(transfer) }));
    expect(await differenceOf(got.thumbnail, picture)).toBeLessThan(8);
  });

  const good = shots[5];
  const poor = [black, good.clone().linear(0.45), good.clone().blur(5), good.clone().linear(0.5, 127)];
  test.each([
    ['from key frames alone', 'hevc', []],
    ['with one key frame', 'avc', ['-g', '999']],
  ])('the poster is not black, blurred or faded, %s', async (_, codec, options) => {
    if (codec === 'avc') platform.videoFrame = frameByFfmpeg;
    for (const place of [1, 3, 4]) {
      const got = await read(await clip({ codec, shots: poor.toSpliced(place, 0, good), options }));
      expect(Math.floor(got.video.posterAt)).toBe(place);
    }
  });

  const scenesOf = async (pictures, each = 2) => {
    const file = new Blob([await clip({ codec: 'hevc', shots: pictures, each })]);
    const { record, poster } = await readFrames(file);
    const frames = framesIn(record);
    expect(frames[0].at).toBe(poster.at);
    for (const { at, jpeg } of frames)
      expect(await differenceOf(jpeg, pictures[Math.floor(at / each)])).toBeLessThan(10);
    return frames.map(({ at }) => Math.floor(at / each)).sort((a, b) => a - b);
  };

  test('each scene has one frame, and a fade or a black one has none', async () => {
    const [a, b, c] = shots;
    expect(await scenesOf([black, a, a.clone().linear(0.5), b, black, c.clone().blur(5), c])).toEqual([
      1, 3, 6,
    ]);
  });

  test('there are at most eight beside the poster, and none in a short clip', async () => {
    expect(new Set(await scenesOf(shots, 1)).size).toBe(9);
    expect(await scenesOf(shots.slice(0, 3), 1)).toHaveLength(1);
  });
});

describe('reading', () => {
  /** The bytes that `work` takes out of blobs. */
  async function bytesReadBy(work) {
    const spy = vi.spyOn(Blob.prototype, 'arrayBuffer');
    await work();
    const sum = spy.mock.contexts.reduce((all, { size }) => all + size, 0);
    spy.mockRestore();
    return sum;
  }
  const padded = (size) => joined(samples['mov hevc'], box('free', Buffer.alloc(size)));

  test('takes a few parts of a long film, also in an archive', async () => {
    const film = padded(30 << 20);
    const [member] = await listArchive(new Blob([await zipOf({ 'a.mov': film }, { level: 0 })]));
    const ids = [];
    for (const open of [async () => new Blob([film]), member.open]) {
      const readIt = async () => ids.push((await readItem(await open(), { name: 'a.mov' })).photo.id);
      expect(await bytesReadBy(readIt)).toBeLessThan(1 << 20);
    }
    expect(ids[1]).toBe(ids[0]);
  });

  test('gives another id and the same picture after an edit of metadata', async () => {
    const [a, b] = [await read(padded(1 << 20)), await read(padded(2 << 20))];
    expect([a.id === b.id, a.pictureHash === b.pictureHash]).toEqual([false, true]);
  });

  test('finds the length of a long recording that states none, from its two ends', async () => {
    const noise = '-vf fps=10,scale=640:480,noise=alls=100:allf=t -q:v 1 -live 1 -cluster_size_limit 500000';
    const recording = await clip({
      type: 'mkv',
      codec: 'mjpeg',
      shots: shots.slice(0, 4),
      each: 2,
      options: noise.split(' '),
    });
    expect(recording.length).toBeGreaterThan(8 << 20);
    expect((await read(recording)).video.seconds).toBeCloseTo(8, 0);
  });

  test.each(KINDS.filter((kind) => !kind.startsWith('m2ts')))('refuses %s that is cut off', async (kind) => {
    await expect(read(samples[kind].subarray(0, samples[kind].length >> 1))).rejects.toThrow(DAMAGED);
  });

  test('refuses a cut-off MP4 whose index comes first', async () => {
    const whole = await clip({ options: ['-movflags', 'faststart'] });
    await expect(read(whole.subarray(0, -100))).rejects.toThrow(DAMAGED);
  });

  test.each(KINDS)('ends in sound facts or a refusal, however %s is damaged', async (kind) => {
    const random = seeded(KINDS.indexOf(kind));
    for (let round = 0; round < Number(process.env.FUZZ_ROUNDS ?? 40); round++) {
      const bytes = Buffer.from(samples[kind]);
      for (let hits = 1 + random.below(6); hits > 0; hits--) {
        // The headers are at the two ends.
        const from = random.below(1000);
        const at = random.oneOf([from, bytes.length - 4 - from, random.below(bytes.length - 4)]);
        bytes.set(random.oneOf([be(1, random.below(256)), be(4, 0), be(4, 0xffffffff), be(4, 1)]), at);
      }
      const got = await read(bytes).catch((error) => void expect(error.name, error.stack).toBe('Refusal'));
      if (!got) continue;
      expect([got.width, got.height].every(Number.isInteger) && got.video.seconds >= 0, `${round}`).toBe(
        true,
      );
      expect(got.thumbnail.length).toBeGreaterThan(0);
    }
  });

  test('makes no fuss over notes of random bytes', () => {
    const random = seeded(1);
    const junk = () =>
      Uint8Array.from({ length: random.below(60) }, () => random.oneOf([0, 3, 24, 25, 43, 49, 254]));
    for (let round = 0; round < 500; round++) {
      const { statements } = notesIn({ raw: { loci: junk(), date: junk(), '©xyz': junk(), '©mod': junk() } });
      for (const { position = [0, 0] } of [...statements, avchdStatement(joined('MDPM', junk()))])
        expect(position.every(Number.isFinite)).toBe(true);
    }
  });
});
