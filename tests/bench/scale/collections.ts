import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { seeded } from '../../support/random.ts';
import { writeFile } from '../../support/scenes.ts';
import { filesUnder, shared } from '../../support/shared.ts';

const madeUnique = (bytes, index) => Buffer.concat([bytes, Buffer.from(String(index))]);

/** Files so small that decoding hides none of the library's own cost. */
export async function writeVariedFolders(folder, { rounds, photos }) {
  const random = seeded(3);
  const sources = random.shuffled(filesUnder(shared('photos')).filter((path) => path.endsWith('.jpg')));
  const folders = Array.from({ length: rounds }, (_, round) => join(folder, `Round ${round}`));
  for (const [index, source] of sources.slice(0, rounds * photos).entries()) {
    const varied = sharp(source)
      .resize(240 + random.below(80), 180 + random.below(60), { fit: 'cover' })
      .flop(random.below(2) === 1)
      .modulate({ hue: random.below(30) - 15 });
    writeFile(join(folders[index % rounds], `${index}.jpg`), await varied.jpeg().toBuffer());
  }
  return folders;
}

/** The shared camera files over and over, each copy made a photo of its own by a few bytes at its end. */
export function writeCameraFolder(folder, count) {
  const sources = filesUnder(shared('camera')).filter((path) => /\.jpe?g$/i.test(path));
  for (let index = 0; index < count; index++) {
    const bytes = madeUnique(readFileSync(sources[index % sources.length]), index);
    writeFile(join(folder, 'Camera', `${index}.jpg`), bytes);
  }
  return join(folder, 'Camera');
}
