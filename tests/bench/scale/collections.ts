import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import sharp from 'sharp';
import { wasmOptions } from '../../../scripts/load-wasm.ts';
import { Catalogue } from '../../../web/catalogue/catalogue.ts';
import { writeBackup } from '../../../web/store/backup/write.ts';
import { PHOTOS_PER_CHUNK } from '../../../web/store/draft.ts';
import { seeded } from '../../support/random.ts';
import { writeFile } from '../../support/scenes.ts';
import { filesUnder, shared } from '../../support/shared.ts';
import { picked, tenfoldPhotos } from '../../support/shared-photos.ts';

const THUMBNAIL_SIDE = 384;
const DISTINCT_THUMBNAILS = 500;
/** As in a phone's camera roll: mostly 4:3, some of it upright, with a little 3:2 and 16:9. */
const SHAPES = [...Array(6).fill([4032, 3024]), [3024, 4032], [3024, 4032], [6000, 4000], [3840, 2160]];
const CAMERAS = ['Apple iPhone 13', 'Google Pixel 8', 'Canon EOS R6', 'FUJIFILM X-T4'];
const PHOTOS_PER_FOLDER = 80;
const MS_BETWEEN_PHOTOS = 5_400_000;

/** Facts as long and as varied as those of a real collection, since they weigh on opening and memory. */
function withFacts({ id }, index) {
  const [width, height] = SHAPES[index % SHAPES.length];
  const modified = Date.UTC(2025, 0) - index * MS_BETWEEN_PHOTOS;
  const taken = new Date(modified).toISOString().slice(0, 19);
  const path = `Pictures/${taken.slice(0, 4)}/Outing ${Math.floor(index / PHOTOS_PER_FOLDER)}/IMG_${index}.JPG`;
  const locations = [{ root: 'named', path, size: 3_000_000 + index, modified }];
  return { id, width, height, taken, camera: CAMERAS[index % CAMERAS.length], locations };
}

/** Enlarged to a camera file's thumbnail. Each photo stores a copy of one, whose subject costs nothing. */
const someThumbnails = (photos, side) =>
  Promise.all(
    photos.slice(0, DISTINCT_THUMBNAILS).map(({ locations }, index) => {
      const shape = SHAPES[index % SHAPES.length];
      return sharp(shared(locations[0].path))
        .resize(...shape.map((length) => Math.round((length * side) / Math.max(...shape))))
        .jpeg({ quality: 70 })
        .toBuffer();
    }),
  );

/** The browser decodes equal bytes only once, which a real library would not let it. */
const madeUnique = (bytes, index) => Buffer.concat([bytes, Buffer.from(String(index))]);

/** Importing 100,000 files would take too long for a benchmark, so the libraries come from backups. */
export async function writeBackups(folder, sizes, thumbnailSide = THUMBNAIL_SIDE) {
  const all = await tenfoldPhotos();
  const thumbnails = await someThumbnails(all.photos, thumbnailSide);
  const paths = [];
  for (const size of sizes) {
    const catalogue = await Catalogue.create(wasmOptions('catalogue'));
    const state = { keySettings: catalogue.defaultKeySettings, leftOut: [], albums: [], selection: [] };
    const indices = [...Array(size).keys()];
    const chunks = indices
      .filter((index) => index % PHOTOS_PER_CHUNK === 0)
      .map((start) => indices.slice(start, start + PHOTOS_PER_CHUNK));
    const readPart = (chunk) => {
      const { photos, descriptions } = picked(all, chunk);
      const keys = catalogue.chooseKeys(descriptions, state.keySettings);
      const filed = { photos: photos.map((photo, at) => withFacts(photo, chunk[at])), descriptions, keys };
      catalogue.add(filed);
      return {
        ...filed,
        thumbnails: chunk.map((index) => madeUnique(thumbnails[index % thumbnails.length], index)),
      };
    };
    paths.push(join(folder, `${size}.huetrail`));
    await pipeline(
      writeBackup({ snapshot: () => ({ chunks, state }), readPart }),
      createWriteStream(paths.at(-1)),
    );
  }
  return paths;
}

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
