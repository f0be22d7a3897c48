// Videos in a site: what goes out, and what is gone from it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { readClipFacts } from '../../web/media/video/clip-facts.ts';
import { videoMaker } from '../../web/media/video/public-video.ts';
import { screenVideos } from '../../web/site/videos.ts';
import { clip, ffmpeg, liveClip } from '../support/clips.ts';
import { commandIn, contentsOf } from '../support/command.ts';
import { be, joined } from '../support/heic.ts';
import '../support/media.ts';
import { liveStill } from '../support/motion.ts';
import { scene, scratch, writeFile } from '../support/scenes.ts';
import { brokenLinks, leaksOf } from '../support/site.ts';

const { path: home, remove } = scratch();
afterAll(remove);

const TAGS = {
  'com.apple.quicktime.location.ISO6709': '+48.8577+002.2950/',
  'com.apple.quicktime.model': 'Secretphone',
  'com.apple.quicktime.creationdate': '2019-04-23T10:00:00+0200',
  creation_time: '2019-04-23T08:00:00Z',
};
// The encoder's own note lies among the pictures, as a camcorder's date and position do.
const SECRETS = [
  '48.8577',
  'Secretphone',
  '2019-04',
  'x264',
  'Lavf',
  be(4, Date.parse(TAGS.creation_time) / 1000 + 2_082_844_800),
];
const plain = (colour) => scene({ top: colour, bottom: colour, centre: 'white' });
const shots = ['red', 'green', 'blue', 'yellow'].map(plain);
const tagged = await clip({ shots, hasSound: true, tags: TAGS });
const copier = videoMaker({ codecFor: async () => undefined, lack: 'nothing converts it' });

let made = 0;
/** The colours that the file holds, whatever its edit list says, and the hash of each frame. */
async function framesOf(bytes) {
  const path = writeFile(join(home, `${made++}`), bytes);
  const edits = bytes.includes('ftyp') ? ['-ignore_editlist', '1'] : [];
  await ffmpeg([
    ...edits,
    '-i',
    path,
    ...'-vf crop=8:8:0:0,scale=1:1 -pix_fmt rgb24 -f rawvideo'.split(' '),
    `${path}.rgb`,
  ]);
  const pixels = readFileSync(`${path}.rgb`);
  return Array.from({ length: pixels.length / 3 }, (_, at) => nameOf(pixels.subarray(3 * at)));
}
const nameOf = ([red, green]) =>
  red > 150 ? (green > 150 ? 'yellow' : 'red') : green > 165 ? 'green' : 'blue';
const coloursOf = async (bytes) => [...new Set(await framesOf(bytes))];

/** With edit lists that play from `start` for so many `seconds`, as a phone trims: all else stays in the file. */
function trimmed(bytes, start, seconds) {
  const file = Buffer.from(bytes);
  for (let at = file.indexOf('elst'); at >= 0; at = file.indexOf('elst', at + 1)) {
    const scale = file.readUInt32BE(file.indexOf('mdhd', at) + 16);
    file.set(joined(be(4, 1000 * seconds), be(4, start * scale)), at + 12);
  }
  return file;
}

async function copied(...parts) {
  const file = new Blob(parts);
  const facts = await readClipFacts(file, 'a');
  return Buffer.from(await copier.make(file, await copier.plan(file, facts)));
}

test.each(['mp4', 'mov', 'mkv', 'mts', 'webm'])(
  'a copy of %s has every frame, its sound, and no note',
  async (type) => {
    const options = {
      mts: ['-c:a', 'aac'],
      mkv: ['-c:a', 'aac'],
      mov: ['-metadata:s:v', 'handler_name=Secretphone'],
    }[type];
    const bytes = await clip({ shots, type, hasSound: true, tags: TAGS, options });
    expect(leaksOf(new Map([['', bytes]]), SECRETS)).not.toEqual([]);
    const copy = await copied(bytes);
    expect(leaksOf(new Map([['', copy]]), SECRETS)).toEqual([]);
    expect(await framesOf(copy)).toEqual(await framesOf(tagged));
    expect(await readClipFacts(new Blob([copy]), 'a')).toEqual({
      width: 240,
      height: 180,
      video: { codec: type === 'webm' ? 'vp8' : 'avc', hasSound: true, seconds: expect.closeTo(4, 0) },
    });
  },
);

test('what a trim cut away is not in a copy', async () => {
  expect(await coloursOf(trimmed(tagged, 1, 2))).toHaveLength(4);
  const copy = await copied(trimmed(tagged, 1, 2));
  expect(await coloursOf(copy)).toEqual(['green', 'blue']);
  expect((await readClipFacts(new Blob([copy]), 'a')).video.seconds).toBeCloseTo(2, 1);
  expect(await coloursOf(await copied(trimmed(tagged, 1.7, 2.3)))).toEqual(['blue', 'yellow']);
  await expect(copied(trimmed(tagged, 1.2, 0.6))).rejects.toThrow(
    'what was trimmed away, and nothing converts it',
  );
});

test('a video that plays at another speed is not copied', async () => {
  const slow = Buffer.from(tagged);
  slow.set(be(4, 0x8000), slow.indexOf('elst') + 20);
  await expect(copied(slow)).rejects.toThrow('cut in several places');
});

test('a video stays out where it is too large for a file, or for the site', async () => {
  await expect(copied(tagged, be(4, 101e6), 'free', Buffer.alloc(101e6 - 8))).rejects.toThrow(
    'larger than the 100 MB',
  );
  const videos = Array.from({ length: 12 }, (_, at) => ({ id: at, bytes: (95 - at) * 1e6 }));
  const workshop = {
    original: async () => new Blob(),
    videoMaker: async () => ({ plan: async (_, it) => it }),
  };
  const screen = (kind) => screenVideos(workshop, videos, { kind, count: 12 }, new AbortController().signal);
  expect((await screen('gallery')).refused.map(({ photo }) => photo.id)).toEqual([2, 1, 0]);
  expect((await screen('file')).plans.size).toBe(0);
});

test('the command publishes videos only with --videos, and names those that stay out', async () => {
  const at = (path) => join(home, path);
  writeFile(at('roll/live.jpg'), liveStill(await scene().jpeg().toBuffer(), 'F00D1E-7E57A1'));
  writeFile(at('roll/live.mov'), await liveClip('F00D1E-7E57A1'));
  writeFile(
    at('roll/cut.mp4'),
    trimmed(await clip({ shots, tags: TAGS, options: ['-g', '100', '-sc_threshold', '0'] }), 1.5, 1),
  );
  writeFile(at('roll/old.avi'), await clip({ shots: [plain('yellow')], type: 'avi', hasSound: true }));
  const publish = (env, ...options) =>
    commandIn(home, { XDG_CACHE_HOME: at('cache'), ...env })(
      'publish',
      'roll',
      '--out',
      'site',
      '--kind',
      'plain',
      ...options,
    );
  const videosIn = (site) =>
    [...site].flatMap(([path, bytes]) => (/\.(mp4|webm)$/.test(path) ? [bytes] : []));

  expect((await publish({}, '--videos')).stderr).toContain('Published 1 photo, 2 videos');
  const site = contentsOf(at('site'));
  expect([...leaksOf(site, [...SECRETS, 'F00D1E']), ...brokenLinks(site)]).toEqual([]);
  expect((await Promise.all(videosIn(site).map(coloursOf))).sort()).toEqual([['green', 'blue'], ['yellow']]);
  expect(String(site.get('index.html'))).toContain('.mp4"');
  // Nor does a poster show what was cut away.
  for (const [path, bytes] of site)
    if (path.endsWith('.jpg')) expect(nameOf(await sharp(bytes).raw().toBuffer())).not.toBe('red');

  const { stderr } = await publish({ PATH: '' }, '--videos');
  expect(stderr).toContain('Left out old.avi: not every browser plays its codec, and there is no ffmpeg');
  expect((await publish({})).stderr).toContain(
    'Left out 2 videos. To publish videos, with their sound, add --videos.',
  );
  expect(videosIn(contentsOf(at('site')))).toEqual([]);
});
