// What a still says of its clip.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { liveIdIn } from '../../web/media/facts/maker-note.ts';
import { motionIn } from '../../web/media/facts/motion.ts';
import { readFacts } from '../../web/media/read.ts';
import { be, box, joined } from '../support/heic.ts';
import { read } from '../support/media.ts';
import { liveStill, newPixel, oldPixel, samsung } from '../support/motion.ts';
import { seeded } from '../support/random.ts';
import { scene } from '../support/scenes.ts';
import { hasShared, shared } from '../support/shared.ts';

const ID = 'E905E6C6-C747-4805-942F-9904A0281F02';
const jpeg = await scene().jpeg().toBuffer();
const clip = joined(box('ftyp', 'mp42', be(4, 0)), box('mdat', Buffer.alloc(300, 7)), box('moov', 'index'));

test.each([oldPixel, newPixel, samsung])('the clip inside a file is found: %o', async (write) => {
  const file = write(jpeg, clip);
  const { motion } = await read(file);
  expect(file.subarray(motion.start, motion.start + motion.length)).toEqual(clip);
  expect((await readFacts(new Blob([file]), 'a.jpg')).motion).toEqual(motion);
  // An editor has kept the note and dropped the clip, or a download has stopped within it.
  for (const length of [0, 100])
    expect((await read(file.subarray(0, motion.start + length))).motion).toBeUndefined();
});

test('Apple’s maker note gives the identifier', async () => {
  expect((await read(liveStill(jpeg, ID))).liveId).toBe(ID);
  expect(await read(jpeg)).not.toHaveProperty('liveId');
});

test('damaged bytes give a clip within the file, or none', () => {
  const random = seeded(3);
  const files = [
    samsung('', clip),
    joined(box('ftyp', 'heic'), box('mpvd', clip)),
    liveStill(jpeg, ID).subarray(0, 200),
  ];
  for (let round = 0; round < 6000; round++) {
    const bytes = Buffer.from(random.oneOf(files)).subarray(
      0,
      random.below(4) ? undefined : random.below(400),
    );
    for (let count = random.below(8); count > 0; count--)
      bytes[random.below(bytes.length)] = random.oneOf([0, 1, 255, random.below(256)]);
    const { start = 0, length = 0 } = motionIn(bytes, [{ clipFromEnd: [random.below(500)] }]).motion ?? {};
    expect(start >= 0 && length >= 0 && start + length <= bytes.length).toBe(true);
    expect(liveIdIn(bytes) ?? '').toMatch(/^[\w-]*$/);
  }
});

test.runIf(hasShared)('real files', async () => {
  const factsOf = (name) => readFacts(new Blob([readFileSync(shared('videos', name))]), name);
  expect((await factsOf('live_photo.jpg')).liveId).toBe(ID);
  expect((await factsOf('motion_photo_samsung.heic')).motion).toEqual({ start: 452_284, length: 3_226_469 });
});
